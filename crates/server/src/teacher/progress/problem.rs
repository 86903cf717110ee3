//! Who has solved one problem, who is stuck on it, and who has not started.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use maud::{Markup, html};

use super::common::{self, Sighting};
use super::{Class, bars};
use crate::catalogue::Shown;
use crate::db::failures::FailedTry;
use crate::db::grades::Tally;
use crate::db::progress::Headcount;
use crate::db::students::Student;
use crate::http::App;
use crate::http::refusal::Refusal;
use crate::teacher::layout::{self, Page, link, visible};
use crate::teacher::people::particulars;

/// One student's work on the problem.
struct Work<'a> {
    student: &'a Student,
    /// SE is no try.
    tries: i64,
    is_solved: bool,
    /// Absent while their first try is being judged.
    last_failed: Option<&'a FailedTry>,
}

pub async fn page(app: &App, class: &Class, id: &str) -> Page {
    let (title, ids) = title_and_ids(&app.catalogue.shown(), id).ok_or_else(Refusal::not_found)?;
    let (mut tallies, mut failed) = (HashMap::<String, Tally>::new(), Vec::new());
    for id in &ids {
        for tally in app.database.tallies_on(id).await? {
            tallies.entry(tally.student.clone()).or_default().absorb(tally);
        }
        failed.extend(app.database.failed_tries(id).await?);
    }
    let counted: HashSet<_> = class.students.iter().map(|student| &student.id).collect();
    failed.retain(|failed| counted.contains(&failed.student));
    failed.sort_by_key(|failed| Reverse(failed.submitted_at));

    let (solved, unsolved): (Vec<_>, _) = work(class, &tallies, &failed).into_iter().partition(|work| work.is_solved);
    let (mut stuck, not_started): (Vec<_>, _) = unsolved.into_iter().partition(|work| work.tries > 0);
    stuck.sort_by_key(|work| Reverse(work.tries));
    let headcount = Headcount { tried: solved.len() + stuck.len(), solved: solved.len() };
    let content = html! {
        .title {
            h1 { a href=(class.address_of(None)) { "Progress" } " · " (title) }
            (class.filter(Some(id)))
            a.button href=(link("submissions", [("problem", id)])) { "Submissions" }
        }
        .card.headcount { (bars::progress(headcount, class.students.len())) }
        (common::charts(&sightings(&failed, &stuck)))
        h2 { "Students" }
        .cases {
            details open { summary { "Stuck: " (stuck.len()) } @if !stuck.is_empty() { (stuck_table(&stuck, id)) } }
            details { summary { "Not started: " (not_started.len()) } (names(&not_started, id)) }
            details { summary { "Solved: " (solved.len()) } (names(&solved, id)) }
        }
    };
    Ok(layout::page(&format!("Progress · {title}"), content))
}

/// A problem's title, and every id that its work was sent under.
fn title_and_ids(catalogue: &Shown, id: &str) -> Option<(String, Vec<String>)> {
    if let Some(offered) = catalogue.problems.iter().find(|problem| problem.answers_to(id)) {
        return Some((offered.title.clone(), offered.ids().cloned().collect()));
    }
    let removed = catalogue.removed.iter().find(|problem| problem.id == id)?;
    Some((removed.title.clone(), vec![removed.id.clone()]))
}

/// `failed` is newest first.
fn work<'a>(class: &'a Class, tallies: &HashMap<String, Tally>, failed: &'a [FailedTry]) -> Vec<Work<'a>> {
    let last_failed: HashMap<_, _> = failed.iter().rev().map(|failed| (&failed.student, failed)).collect();
    let work = |student: &'a Student| {
        let tally = tallies.get(&student.id);
        Work {
            student,
            tries: tally.map_or(0, |tally| tally.tries - tally.unjudged),
            is_solved: tally.is_some_and(|tally| tally.is_solved),
            last_failed: last_failed.get(&student.id).copied(),
        }
    };
    class.students.iter().map(work).collect()
}

fn sightings<'a>(failed: &'a [FailedTry], stuck: &[Work]) -> Vec<Sighting<'a>> {
    let stuck_on: HashSet<_> = stuck.iter().filter_map(|work| Some(&work.last_failed?.submission)).collect();
    failed.iter().map(|failed| Sighting { failed, is_stuck: stuck_on.contains(&failed.submission) }).collect()
}

fn stuck_table(stuck: &[Work], problem: &str) -> Markup {
    html! {
        .scroll.stuck-students tabindex="0" role="region" aria-label="Students who are stuck" { table.pinned {
            thead { tr { @for title in ["Student", "Tries", "Latest result", "Submitted"] { th scope="col" { (title) } } } }
            tbody { @for work in stuck { tr {
                th.name scope="row" { (name(work, problem)) }
                td { (work.tries) }
                @match work.last_failed {
                    Some(failed) => { td.effect { (result(failed)) } td { (layout::time(failed.submitted_at)) } }
                    None => { td { span.badge.plain { "being judged" } } td {} }
                }
            } } }
        } }
    }
}

fn result(failed: &FailedTry) -> Markup {
    html! {
        a href=(link("submission", [("id", &failed.submission)])) {
            @match &failed.failure {
                Some(failure) => { (layout::badge(failure.verdict, None)) " " (visible(&failure.error)) }
                None => "Not solved",
            }
        }
    }
}

fn names(students: &[Work], problem: &str) -> Markup {
    html! {
        ul.names { @for work in students {
            li { (name(work, problem)) @if work.tries > 0 { " " span.quiet title="Tries" { "×" (work.tries) } } }
        } }
    }
}

fn name(Work { student, tries, .. }: &Work, problem: &str) -> Markup {
    html! {
        @if *tries == 0 { (student.name) } @else {
            a href=(link("submissions", [("student", student.id.as_str()), ("problem", problem)])) { (student.name) }
        }
        (particulars(student))
    }
}

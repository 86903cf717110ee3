//! What the teacher has to know about the problems, at the top of the Class page.

use maud::{Markup, html};

use super::layout::{badge, link, visible};
use crate::catalogue::{Offered, Removed, Shown};
use crate::db::Database;
use crate::db::rejudge::{ChangedResult, FailedRejudges};
use crate::marks::gradebook::Gradebook;

const MOST_CHANGES_LISTED: i64 = 200;

pub async fn notices(database: &Database, catalogue: &Shown, book: &Gradebook) -> anyhow::Result<Markup> {
    let mut stale = Vec::new();
    for problem in catalogue.problems.iter() {
        let mut count = 0;
        for id in problem.ids() {
            count += database.count_stale(id, problem.fingerprint()).await?;
        }
        stale.extend((count > 0).then_some((&problem.id, count)));
    }
    let offered = |id: &str| catalogue.problems.iter().find(|problem| problem.answers_to(id));
    let failed = database.failed_rejudges().await?;
    let unsent = database.count_failing_scores().await?;
    Ok(html! {
        @if unsent > 0 {
            p.notice.warn {
                "Grades that have not reached the course platform: " (unsent) ". A teacher can see why under "
                a href="platforms" { "Platforms" } "."
            }
        }
        @if let Some(fault) = &catalogue.fault { (refused_folder(fault)) }
        @for problem in catalogue.problems.iter() { (refused_problem(problem)) }
        // Until there are students, a renamed folder leaves nothing behind.
        @if !book.rows.is_empty() { @for problem in catalogue.removed.iter() { (likely_rename(problem)) } }
        @for failure in &failed {
            @if let Some(problem) = offered(&failure.problem) { (kept_results(problem, failure)) }
        }
        @if !stale.is_empty() {
            p.notice.warn {
                "Judged on an older version of the problem, or could not be judged: "
                (stale.iter().map(|(_, count)| count).sum::<i64>()) "."
                @for (id, count) in &stale {
                    " " a href=(link("submissions", [("problem", id)])) { (id) ": " (count) } "."
                }
            }
        }
    })
}

/// What a rejudge has done so far, so that a wrong edit is noticed.
pub async fn changed_results(database: &Database, book: &Gradebook, since: i64) -> anyhow::Result<Markup> {
    let changed = database.changed_results(since, MOST_CHANGES_LISTED).await?;
    let name_of = |id: &str| book.rows.iter().find(|row| row.student.id == id).map(|row| row.student.name.as_str());
    Ok(html! {
        @if !changed.is_empty() {
            details.notice.warn open {
                summary {
                    "Results that this rejudge has changed: " (changed.len())
                    @if changed.len() as i64 == MOST_CHANGES_LISTED { " or more" } "."
                }
                ul { @for ChangedResult { submission, student, problem, before, after } in &changed { li {
                    a href=(link("submission", [("id", submission)])) {
                        (name_of(student).unwrap_or(student)) ", " (problem)
                    }
                    ": " (badge(before.grade.verdict, before.grade.score))
                    " is now " (badge(after.grade.verdict, after.grade.score))
                } } }
                "To undo it, take the edit back and rejudge again."
            }
        }
    })
}

pub fn refusal(headline: &str, cause: &str) -> Markup {
    html! { .notice.bad role="alert" { strong { (headline) } pre { (visible(&format!("{cause:.4000}"))) } } }
}

pub fn refused_folder(fault: &str) -> Markup {
    refusal("The folder of problems was refused, so every problem stays as it was, with its dates and points.", fault)
}

fn refused_problem(Offered { id, version, fault, .. }: &Offered) -> Markup {
    let headline = match version {
        Some(_) => format!("The edit to {id} was refused. Students still have the problem as it was."),
        None => format!("The problem {id} cannot be judged until it is mended. Its submissions wait."),
    };
    html! { @if let Some(fault) = fault { (refusal(&headline, fault)) } }
}

fn likely_rename(problem: &Removed) -> Markup {
    html! {
        @if let Some((successor, line)) = problem.successor.as_ref().zip(problem.renaming_line()) {
            .notice.warn {
                "The problem " code { (problem.id) } " is gone, and " code { (successor) } " has the same content. "
                "If you renamed it, put this at the end of site.toml, with the heading only once, and reload the "
                "problems. Grades and students' drafts then follow."
                pre { "[renamed]\n" (line) }
            }
        }
    }
}

fn kept_results(problem: &Offered, FailedRejudges { count, example, .. }: &FailedRejudges) -> Markup {
    html! {
        p.notice.warn {
            "Submissions to " (problem.id) " that could not be judged again, and keep their results: " (count) ". "
            a href=(link("submission", [("id", example)])) { "See why" } "."
        }
    }
}

//! Lists of submissions.

use std::borrow::Cow;

use axum::extract::{Query, State};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::submission::Agreement;

use super::layout::{self, ErrorPage, Page, link, visible};
use super::people::{People, label, particulars};
use crate::db::all_submissions::Line;
use crate::db::records::Brief;
use crate::db::submissions::Filter;
use crate::http::AppState;
use crate::http::staff::Staff;
use crate::marks::deadlines::Deadlines;
use crate::spreadsheet::{cell, points};
use crate::system::timestamp;

const COLUMNS: [&str; 6] = ["Submitted", "Student", "Result", "Problem", "Language", "Claim"];
const PAGE_LENGTH: u32 = 100;

/// A word for how the claim fared, and the first difference.
fn claim(brief: Option<&Brief>) -> (&'static str, &str) {
    match brief.and_then(|brief| brief.agreement.as_ref()) {
        None => ("", ""),
        Some(Agreement::Agrees) => ("agrees", ""),
        Some(Agreement::OutOfDate(why)) => ("out of date", why),
        Some(Agreement::Differs(how)) => ("differs", how),
    }
}

pub fn claim_markup(brief: Option<&Brief>) -> Markup {
    let (word, difference) = claim(brief);
    html! { span.flag[word == "differs"] { (word) } " " span.quiet.wrap { (visible(&format!("{difference:.300}"))) } }
}

#[derive(Deserialize)]
pub struct Place {
    #[serde(default)]
    skip: u32,
}

pub async fn list(
    State(app): AppState,
    staff: Staff,
    Query(filter): Query<Filter>,
    Query(Place { skip }): Query<Place>,
) -> Page {
    let summaries = app.database.summaries(&filter, Some((skip, PAGE_LENGTH + 1))).await?;
    let people = People::read(&app).await?;
    let deadlines = Deadlines::read(&app.database, app.catalogue.shown(), None).await?;
    let title = if filter.disputed == Some(true) { "Disagreements" } else { "Submissions" };
    let from = |skip: u32| format!("{}&skip={skip}", link("submissions", &filter));
    let content = html! {
        .title {
            h1 {
                (title)
                @if filter.student.is_some() { " · " (label(people.of(filter.student.as_ref()))) }
                @if let Some(problem) = &filter.problem { " · " (problem) }
            }
            a.button href=(link("submissions.csv", &filter)) { "Export" }
            @if let Some(student) = filter.student.as_deref().and_then(|id| people.find(id)) {
                a.button href=(link("marks", [("student", &student.id)])) { "Marks" }
            }
            @if let (Some(problem), None, true) = (&filter.problem, &filter.student, staff.is_teacher()) {
                form method="post" action="rejudge" { button name="problem" value=(problem) { "Rejudge this problem" } }
            }
        }
        @if filter.disputed == Some(true) {
            p.quiet {
                "The browser's report differs from the server's, on the same problem and packs. The server's counts."
            }
        }
        @if summaries.is_empty() {
            p.card { "There are none." }
        } @else { .scroll tabindex="0" role="region" aria-label=(title) { table {
            thead {
                tr { @for name in COLUMNS { th scope="col" { (name) } } }
            }
            tbody { @for summary in summaries.iter().take(PAGE_LENGTH as usize) { tr {
                td.when { a href=(link("submission", [("id", &summary.id)])) { (layout::time(summary.submitted_at)) } }
                @let student = people.of(summary.student.as_ref());
                td.name { (student.name) (particulars(student)) }
                td { (layout::result(summary.brief(), summary.state)) (layout::late(deadlines.is_late(summary))) }
                td { (summary.problem) }
                td { (summary.language) }
                td { (claim_markup(summary.brief())) }
            } } }
        } } }
        p.pages {
            @if skip > 0 { a.button href=(from(skip.saturating_sub(PAGE_LENGTH))) { "Newer" } }
            @if summaries.len() > PAGE_LENGTH as usize { a.button href=(from(skip + PAGE_LENGTH)) { "Older" } }
        }
    };
    Ok(layout::page(title, content))
}

pub async fn csv(State(app): AppState, Query(filter): Query<Filter>) -> Result<Response, ErrorPage> {
    let (all, some);
    let lines = if filter == Filter::default() {
        all = app.database.all_submissions().await?;
        all.lines()?
    } else {
        some = app.database.summaries(&filter, None).await?;
        some.iter().map(Line::from).collect()
    };
    let people = People::read(&app).await?;
    let deadlines = Deadlines::read(&app.database, app.catalogue.shown(), None).await?;
    let has_deadlines = app.catalogue.shown().course.has_assignments();
    let titles = "submission,submitted,id,name,problem,language,state,verdict,score,claim,difference";
    let titles: Vec<Cow<str>> = titles.split(',').chain(has_deadlines.then_some("late")).map(Into::into).collect();
    let rows = lines.iter().map(|line| {
        let (grade, (word, difference)) = (line.brief.as_ref().map(|brief| brief.grade), claim(line.brief.as_ref()));
        let terms = deadlines.terms(line.student.as_deref(), line.problem);
        let mut cells: Vec<Cow<str>> = vec![
            line.id.into(),
            timestamp(line.submitted_at).into(),
            line.student.as_deref().unwrap_or_default().into(),
            people.of(line.student.as_ref()).name.as_str().into(),
            line.problem.into(),
            line.language.into(),
            line.state.to_string().into(),
            cell(grade.map(|grade| grade.verdict)).into(),
            cell(grade.and_then(|grade| grade.score).map(points)).into(),
            word.into(),
            format!("{difference:.300}").into(),
            if terms.is_some_and(|terms| terms.is_late(line.submitted_at)) { "late" } else { "" }.into(),
        ];
        cells.truncate(titles.len());
        cells
    });
    Ok(layout::download_csv("submissions.csv", [titles.clone()].into_iter().chain(rows)))
}

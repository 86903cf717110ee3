//! Lists of submissions.

use axum::extract::{Query, State};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::submission::Agreement;

use super::layout::{self, ErrorPage, Page, link, visible};
use super::people::{People, label, particulars};
use crate::db::records::{Brief, Summary};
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
    let (summaries, people) = (app.database.summaries(&filter, None).await?, People::read(&app).await?);
    let deadlines = Deadlines::read(&app.database, app.catalogue.shown(), None).await?;
    let has_deadlines = app.catalogue.shown().course.has_assignments();
    let titles = "submission,submitted,id,name,problem,language,state,verdict,score,claim,difference";
    let line = |summary: &Summary| {
        let (grade, (word, difference)) = (summary.brief().map(|brief| brief.grade), claim(summary.brief()));
        let mut line = vec![
            summary.id.clone(),
            timestamp(summary.submitted_at),
            cell(summary.student.as_ref()),
            people.of(summary.student.as_ref()).name.clone(),
            summary.problem.clone(),
            summary.language.clone(),
            summary.state.to_string(),
            cell(grade.map(|grade| grade.verdict)),
            cell(grade.and_then(|grade| grade.score).map(points)),
            word.into(),
            format!("{difference:.300}"),
        ];
        line.extend(has_deadlines.then(|| cell(deadlines.is_late(summary).then_some("late"))));
        line
    };
    let titles = titles.split(',').chain(has_deadlines.then_some("late")).map(Into::into).collect();
    Ok(layout::download_csv("submissions.csv", [titles].into_iter().chain(summaries.iter().map(line))))
}

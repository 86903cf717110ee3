//! What staff have changed, and who did it.

use axum::extract::{Query, State};
use maud::{Markup, html};
use serde::Deserialize;

use super::extensions;
use super::layout::{self, Page, link, visible};
use super::people::{People, label};
use crate::catalogue::Shown;
use crate::db::changes::{Change, Entry};
use crate::http::AppState;
use crate::http::staff::Staff;
use crate::marks::adjustments::Extension;

const PAGE_LENGTH: usize = 100;

#[derive(Deserialize)]
pub struct Place {
    /// The number of the last change on the page before.
    before: Option<i64>,
}

pub async fn show(State(app): AppState, staff: Staff, Query(Place { before }): Query<Place>) -> Page {
    let entries = app.database.changes_before(before.unwrap_or(i64::MAX), PAGE_LENGTH as i64 + 1).await?;
    let people = People::read(&app).await?;
    let content = html! {
        .title {
            h1 { "History" }
            @if staff.is_teacher() { a.button href="changes" { "Changes to the roster" } }
        }
        @if entries.is_empty() {
            p.card { "Overrides, extensions and comments will be listed here, each with who made it." }
        } @else {
            (table(entries.iter().take(PAGE_LENGTH), &app.catalogue.shown(), Some(&people)))
        }
        @if entries.len() > PAGE_LENGTH {
            p.pages { a.button href=(link("history", [("before", entries[PAGE_LENGTH - 1].number)])) { "Older" } }
        }
    };
    Ok(layout::page("History", content))
}

/// With `people`, it has a column for the student.
pub fn table<'a>(entries: impl Iterator<Item = &'a Entry>, catalogue: &Shown, people: Option<&People>) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label="History" { table {
            thead { tr {
                th scope="col" { "When" } th scope="col" { "Who" }
                @if people.is_some() { th scope="col" { "Student" } }
                th scope="col" { "Change" }
            } }
            tbody { @for Entry { made_at, made_by, student, change, .. } in entries { tr {
                td.when { (layout::time(*made_at)) }
                td.name { (made_by) }
                @if let Some(people) = people { td.name { @if !student.is_empty() {
                    @match people.find(student) {
                        Some(found) => a href=(link("marks", [("student", student)])) { (label(found)) },
                        None => (student),
                    }
                } } }
                td.wrap.change { (description(change, catalogue)) }
            } } }
        } }
    }
}

fn description(change: &Change, catalogue: &Shown) -> Markup {
    let title = |id: &String| catalogue.problem(id).map_or(id, |problem| &problem.title).clone();
    let quoted = |text: &str| html! { @if text.is_empty() { "." } @else { ": " (visible(text)) } };
    html! { @match change {
        Change::Override { problem, mark: Some(mark), reason } => { "Set the mark on " (title(problem)) " to " (mark) (quoted(reason)) }
        Change::Override { problem, mark: None, .. } => { "Removed the override on " (title(problem)) "." }
        Change::Extension { assignment, seconds, submissions, reason } => {
            @let extension = Extension { seconds: *seconds, submissions: *submissions };
            @if extension == Extension::default() { "Took back the extension" } @else { "Gave " (extensions::in_words(extension)) }
            " on " (assignment.title.as_deref().unwrap_or_default())
            @let title_now = catalogue.course.find(assignment).and_then(|section| section.title.as_ref());
            @if let Some(title) = title_now.filter(|_| title_now != assignment.title.as_ref()) { " (now " (title) ")" }
            (quoted(reason))
        }
        Change::Comment { submission, problem, line, text, .. } => {
            "Commented on "
            a href=(link("submission", [("id", submission)])) {
                @if let Some(line) = line { "line " (line) " of " } (title(problem))
            }
            (quoted(text))
        }
        Change::CommentRemoved { submission, excerpt, .. } => {
            "Removed a comment from " a href=(link("submission", [("id", submission)])) { "a submission" } (quoted(excerpt))
        }
        Change::Note { description } => (visible(description)),
    } }
}

//! The roster, and the changes that were made to it.

use axum::Form;
use axum::extract::{Query, State};
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, ErrorPage, Page, link};
use super::people::{self, Details};
use crate::db::roster_changes::RosterChange;
use crate::db::students::Student;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::roster::number_of;
use crate::http::staff::Teacher;

#[derive(Deserialize)]
pub struct Notice {
    /// The number of the change that has just been made.
    change: Option<i64>,
}

/// Leads back to the roster, which then offers to undo this change.
pub fn after(change: Option<i64>) -> Redirect {
    Redirect::to(&change.map_or("roster".into(), |number| link("roster", [("change", number)])))
}

pub async fn show(State(app): AppState, Query(notice): Query<Notice>) -> Page {
    let (students, changes) = (app.database.students().await?, app.database.roster_changes().await?);
    let content = html! {
        .title {
            h1 { "Roster" }
            @if !students.is_empty() {
                a.button href="slips" { "Slips to print" } a.button href="codes.csv" { "Export codes" }
            }
            @if !changes.is_empty() { a.button href="changes" { "Undo a change" } }
        }
        @if let Some(change) = changes.iter().find(|change| Some(change.number) == notice.change) {
            .notice.good.row role="status" { span { (change.description) "." } (undo_button(change)) }
        }
        form.card method="post" action="roster" enctype="multipart/form-data" {
            label for="file" { "Import a class list, as CSV or .xlsx" }
            input #file type="file" name="file" accept=".csv,.tsv,.txt,.xlsx" required; " "
            button.primary { "Preview" }
            p.quiet {
                "You see what would change before anything is stored. Students who are listed already keep their "
                "codes. Once there is a roster, submitting needs a code."
            }
        }
        @if !students.is_empty() { (table(&students)) }
    };
    Ok(layout::page("Roster", content))
}

fn table(students: &[Student]) -> Markup {
    let details = Details::of(students.iter());
    let titles = ["Name", "Id"].into_iter().chain(details.pick("E-mail", "Section")).chain(["Code", "Change"]);
    let action = |student: &Student, action: &str, words: &str| {
        let address = link("student", [("id", student.id.as_str()), ("action", action)]);
        html! { a.button.small href=(address) aria-label={ (words) ": " (people::label(student)) } { (words) "…" } }
    };
    html! {
        .scroll tabindex="0" role="region" aria-label="Students" { table.pinned {
            thead { tr { @for title in titles { th scope="col" { (title) } } } }
            tbody { @for student in students { tr {
                th.name scope="row" { a href=(link("submissions", [("student", &student.id)])) { (student.name) } }
                td { (student.id) }
                @for detail in details.cells(student) { td { (detail) } }
                @match &student.code {
                    Some(text) => {
                        td { code { (text) } }
                        td { (action(student, "new_code", "New code")) " " (action(student, "remove", "Remove")) }
                    }
                    None => { td { span.quiet { "removed" } } td { (action(student, "new_code", "Put back")) } }
                }
            } } }
        } }
    }
}

pub async fn changes(State(app): AppState) -> Page {
    let changes = app.database.roster_changes().await?;
    let content = html! {
        .title { h1 { "Changes to the roster" } }
        p.quiet { "Undoing a change brings back the codes and names from before it. That can be undone too." }
        @if changes.is_empty() { p.card { "There are none." } }
        @for change in &changes {
            .card.row {
                span { (change.description) " " span.quiet { (change.made_by) ", " (layout::time(change.made_at)) } }
                (undo_button(change))
            }
        }
    };
    Ok(layout::page("Changes to the roster", content))
}

fn undo_button(change: &RosterChange) -> Markup {
    html! { form method="post" action="undo" { button name="change" value=(change.number) { "Undo" } } }
}

#[derive(Deserialize)]
pub struct Undo {
    change: i64,
}

pub async fn undo(
    State(app): AppState,
    Teacher(teacher): Teacher,
    Form(Undo { change }): Form<Undo>,
) -> Result<Redirect, ErrorPage> {
    let changed =
        app.database.undo_roster_change(change, &teacher.signature()).await?.ok_or_else(Refusal::not_found)?;
    Ok(after(number_of(changed)?))
}

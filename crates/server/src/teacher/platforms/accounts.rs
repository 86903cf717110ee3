//! Which platform user each student is, and putting a wrong match right.

use std::collections::HashMap;

use axum::Form;
use axum::extract::{Query, State};
use axum::response::Redirect;
use maud::html;
use serde::Deserialize;

use super::Id;
use crate::db::lti::accounts::Account;
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::http::{App, AppState};
use crate::lti::DERIVED_ID_PREFIX;
use crate::teacher::layout::{self, ErrorPage, Page};

pub async fn list(State(app): AppState) -> Page {
    let (students, accounts) = (app.database.students().await?, app.database.accounts().await?);
    let accounts: HashMap<_, _> = accounts.iter().map(|account| (&account.student, account)).collect();
    let linked = students.iter().filter_map(|student| Some((student, accounts.get(&student.id)?)));
    let content = html! {
        .title { h1 { "Students' accounts" } p.quiet { (accounts.len()) " of " (students.len()) " students have come from a platform." } }
        .scroll { table {
            thead { tr { th { "On the roster" } th { "On the platform" } th { "Matched by" } th { "Action" } } }
            tbody { @for (student, account) in linked { tr {
                th.name scope="row" { (student.name) " " span.quiet { (student.id) } }
                td.name { (account.label) }
                td { @if account.matched_by.is_empty() { span.quiet { "added by the launch" } } @else { (account.matched_by) } }
                td { a href=(layout::link("account", [("id", &student.id)])) { "Change" } }
            } } }
        } }
    };
    Ok(layout::page("Students' accounts", content))
}

async fn account_of(app: &App, student: &str) -> anyhow::Result<Option<Account>> {
    Ok(app.database.accounts().await?.into_iter().find(|account| account.student == student))
}

pub async fn show(State(app): AppState, Query(Id { id }): Query<Id>) -> Page {
    let account = account_of(&app, &id).await?.ok_or_else(Refusal::not_found)?;
    let content = html! {
        form.card.narrow method="post" action="account" {
            h1 { "Who is this?" }
            p.wrap { "The platform knows them as " strong { (account.label) } "." }
            input type="hidden" name="id" value=(id);
            label for="student" { "Their id on the roster" }
            input #student type="text" name="student" value=(id);
            p.quiet {
                "Leave it empty to have them matched afresh. Either way they must open a link in the course again. "
                "Work stays with the id that it was sent under."
            }
            p.pages { button.primary { "Save" } a.button href="accounts" { "Cancel" } }
        }
    };
    Ok(layout::page("Who is this?", content))
}

#[derive(Deserialize)]
pub struct Change {
    /// The student whom the account is now.
    id: String,
    student: String,
}

pub async fn change(State(app): AppState, staff: Staff, Form(change): Form<Change>) -> Result<Redirect, ErrorPage> {
    let student = change.student.trim();
    // After a double click it has gone.
    if let Some(account) = account_of(&app, &change.id).await?.filter(|account| account.student != student) {
        let mut description = format!("Unlinked the platform's user {} from {}", account.label, account.student);
        if student.is_empty() {
            app.database.unlink_account(&account).await?;
        } else {
            require_free(&app, student).await?;
            let moved = Account { student: student.into(), matched_by: "a teacher".into(), ..account };
            app.database.link_account(&moved).await?;
            description += &format!(", and linked them to {student}");
        }
        app.database.add_note(&staff.signature(), description).await?;
    }
    Ok(Redirect::to("accounts"))
}

async fn require_free(app: &App, id: &str) -> Result<(), Refusal> {
    if !app.database.students().await?.iter().any(|student| student.id == id) {
        return Err(Refusal::invalid(format!("No student on the roster has the id {id}.")));
    }
    if let Some(account) = account_of(app, id).await? {
        return Err(Refusal::invalid(format!("That student is {} already. Change that account first.", account.label)));
    }
    if id.starts_with(DERIVED_ID_PREFIX) {
        return Err(Refusal::invalid(
            "Such an id belongs to one account for good. Leave the field empty to go back to it.",
        ));
    }
    Ok(())
}

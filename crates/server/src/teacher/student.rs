//! Replacing a student's code, or taking them off the roster. Each is asked about first.

use axum::Form;
use axum::extract::{Query, State};
use axum::response::Redirect;
use maud::html;
use serde::Deserialize;

use super::layout::{self, ErrorPage, Page};
use super::{people, roster};
use crate::db::roster_changes::Edit;
use crate::db::students::Student;
use crate::http::AppState;
use crate::http::roster::number_of;
use crate::http::staff::Teacher;
use crate::roster::new_code;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    NewCode,
    Remove,
}

#[derive(Deserialize)]
pub struct Change {
    id: String,
    action: Action,
    /// The code that the student had when the teacher was asked, or empty text if none.
    asked_with: Option<String>,
}

pub async fn ask(State(app): AppState, Query(Change { id, action, .. }): Query<Change>) -> Page {
    let student = people::find(&app, &id).await?;
    let who = people::label(&student);
    let (question, effect, answer) = match (action, &student.code) {
        (Action::Remove, _) => {
            (format!("Remove {who}?"), "Their code will stop working. Their work and grades stay.", "Remove")
        }
        (Action::NewCode, Some(_)) => {
            (format!("Give {who} a new code?"), "The code that they have will stop working.", "Give a new code")
        }
        (Action::NewCode, None) => (format!("Put {who} back?"), "They will get a new code.", "Put back"),
    };
    let content = html! {
        form.card.narrow method="post" action="student" {
            h1.wrap { (question) }
            p { (effect) " You can undo this." }
            input type="hidden" name="id" value=(id);
            input type="hidden" name="asked_with" value=(student.code.unwrap_or_default());
            @let action = match action { Action::NewCode => "new_code", Action::Remove => "remove" };
            p.pages { button.primary name="action" value=(action) { (answer) } a.button href="roster" { "Cancel" } }
        }
    };
    Ok(layout::page(&question, content))
}

pub async fn change(
    State(app): AppState,
    Teacher(teacher): Teacher,
    Form(change): Form<Change>,
) -> Result<Redirect, ErrorPage> {
    let before = people::find(&app, &change.id).await?;
    // A double click sends the form twice.
    if change.asked_with.is_some_and(|code| code != before.code.as_deref().unwrap_or_default()) {
        return Ok(Redirect::to("changes"));
    }
    let who = people::label(&before);
    let (description, code) = match (change.action, &before.code) {
        (Action::Remove, _) => (format!("Removed {who}"), None),
        (Action::NewCode, Some(_)) => (format!("Gave {who} a new code"), Some(new_code())),
        (Action::NewCode, None) => (format!("Put {who} back"), Some(new_code())),
    };
    let edit = Edit { after: Some(Student { code, ..before.clone() }), before: Some(before) };
    let changed = app.database.change_roster(&description, vec![edit], &teacher.signature()).await?;
    Ok(roster::after(number_of(changed)?))
}

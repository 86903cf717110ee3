//! Changing the role, the code or the access of a member of staff. Each is asked about first.

use std::sync::Arc;

use anyhow::Context;
use axum::Form;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::layout::{self, ErrorPage, Page, link};
use super::{session, staff_code};
use crate::db::staff::{Member, StaffChange};
use crate::http::refusal::Refusal;
use crate::http::staff::{Role, Staff, Teacher};
use crate::http::{App, AppState};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    MakeTeacher,
    MakeAssistant,
    NewCode,
    Revoke,
    Restore,
}

impl Action {
    /// Those that the Staff page offers.
    pub fn open_to(teacher: &Staff, member: &Member) -> Vec<Self> {
        let other_role = if member.role == Role::Teacher { Self::MakeAssistant } else { Self::MakeTeacher };
        let actions =
            if member.is_revoked { vec![Self::Restore] } else { vec![other_role, Self::NewCode, Self::Revoke] };
        actions.into_iter().filter(|action| action.obstacle(teacher, member).is_none()).collect()
    }

    fn obstacle(self, teacher: &Staff, member: &Member) -> Option<&'static str> {
        match self {
            Self::MakeAssistant | Self::Revoke if member.id == teacher.id => {
                Some("You would lock yourself out of this page. Another teacher can do it.")
            }
            Self::MakeTeacher | Self::MakeAssistant | Self::NewCode if member.code_hash.is_none() => {
                Some("They sign in from a course platform, which decides their role. They have no code.")
            }
            _ => None,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::MakeTeacher => "Make teacher",
            Self::MakeAssistant => "Make assistant",
            Self::NewCode => "New code",
            Self::Revoke => "Revoke",
            Self::Restore => "Restore",
        }
    }

    /// The question, and what a yes will do.
    fn question(self, who: &str) -> (String, &'static str) {
        match self {
            Self::MakeTeacher => (
                format!("Make {who} a teacher?"),
                "They will see the students' codes, and can change the roster and the staff.",
            ),
            Self::MakeAssistant => (
                format!("Make {who} an assistant?"),
                "They will still see all work, comment, override marks and export grades.",
            ),
            Self::NewCode => (
                format!("Give {who} a new code?"),
                "The code that they have will stop working, and other browsers that used it will be signed out.",
            ),
            Self::Revoke => (
                format!("Revoke the sign-in of {who}?"),
                "They will be signed out at once. What they did keeps their name. You can restore them later.",
            ),
            Self::Restore => (format!("Restore the sign-in of {who}?"), "They can sign in again as they did before."),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Asked {
    id: String,
    action: Action,
}

impl Asked {
    /// The one whom it is about, if this teacher may do it to them.
    async fn member(&self, app: &App, teacher: &Staff) -> Result<Member, Refusal> {
        let member = app.database.member(&self.id).await?.ok_or_else(Refusal::not_found)?;
        match self.action.obstacle(teacher, &member) {
            Some(obstacle) => Err(Refusal::new(StatusCode::CONFLICT, "cannot_change", obstacle)),
            None => Ok(member),
        }
    }
}

pub fn button(member: &Member, action: Action) -> Markup {
    let (address, words) = (link("member", Asked { id: member.id.clone(), action }), action.words());
    html! { a.button.small href=(address) aria-label={ (words) ": " (member.signature) } { (words) "…" } }
}

pub async fn ask(State(app): AppState, Teacher(teacher): Teacher, Query(asked): Query<Asked>) -> Page {
    let member = asked.member(&app, &teacher).await?;
    let (question, effect) = asked.action.question(&member.signature);
    let content = html! {
        form.card.narrow method="post" action=(link("member", &asked)) {
            h1.wrap { (question) }
            p { (effect) }
            (staff_code::nonce_field())
            input type="hidden" name="asked_with" value=(member.code_hash.unwrap_or_default());
            p.pages { button.primary { (asked.action.words()) } a.button href="staff" { "Cancel" } }
        }
    };
    Ok(layout::page(&question, content))
}

#[derive(Deserialize)]
pub struct Answer {
    nonce: Uuid,
    /// The hash of the code that they had when the teacher was asked, so that an old form replaces no later code.
    asked_with: String,
}

pub async fn change(
    State(app): AppState,
    Teacher(teacher): Teacher,
    cookies: CookieJar,
    Query(asked): Query<Asked>,
    Form(answer): Form<Answer>,
) -> Result<Response, ErrorPage> {
    let id = asked.member(&app, &teacher).await?.id;
    let code = staff_code::code_for(&app, answer.nonce, &id);
    let change = match asked.action {
        Action::MakeTeacher => StaffChange::Role(Role::Teacher),
        Action::MakeAssistant => StaffChange::Role(Role::Assistant),
        Action::NewCode => StaffChange::Code { old_hash: answer.asked_with, new_code: code.clone() },
        Action::Revoke => StaffChange::Revoke,
        Action::Restore => StaffChange::Restore,
    };
    // A double click drops the first request. A task of its own still goes on to end the sessions.
    let changed = tokio::spawn(make(app.clone(), id, change, teacher.signature(), cookies));
    changed.await.context("changing a member of staff failed")??;
    if asked.action == Action::NewCode {
        return Ok(staff_code::page(&asked.member(&app, &teacher).await?, &code).into_response());
    }
    Ok(Redirect::to("staff").into_response())
}

async fn make(
    app: Arc<App>,
    id: String,
    change: StaffChange,
    made_by: String,
    cookies: CookieJar,
) -> anyhow::Result<()> {
    let signs_out = !matches!(change, StaffChange::Role(_));
    if app.database.change_member(&id, change, &made_by).await? && signs_out {
        app.sessions.end_all_of(&id, session::secret_in(&app, &cookies));
    }
    Ok(())
}

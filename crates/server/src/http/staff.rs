//! Which member of staff is asking for one of the teacher's pages.

use anyhow::{Context, Result};
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::App;
use super::refusal::Refusal;
pub use crate::db::staff::Role;
use crate::db::staff::{Member, OPERATOR};
use crate::teacher::ErrorPage;

pub const LONGEST_NAME: usize = 100;
const OPERATORS_ID: &str = "operator";

tokio::task_local! {
    /// Set for the whole of a request, so that a page's header, an error's too, can name them.
    static SIGNED_IN: Staff;
}

/// Whoever is signed in. Only handlers under the guard of `/teacher/` can take it.
#[derive(Clone)]
pub struct Staff {
    pub id: String,
    pub name: String,
    pub role: Role,
    signature: String,
}

/// The same, but an assistant is refused.
pub struct Teacher(pub Staff);

impl Staff {
    pub fn operator() -> Self {
        Self { id: OPERATORS_ID.into(), name: OPERATOR.into(), role: Role::Teacher, signature: OPERATOR.into() }
    }

    /// Nothing for one who has been revoked.
    pub fn of(Member { id, name, role, signature, is_revoked, .. }: Member) -> Option<Self> {
        (!is_revoked).then_some(Self { id, name, role, signature })
    }

    /// The one for whom this request is being answered.
    pub fn signed_in() -> Option<Self> {
        SIGNED_IN.try_get().ok()
    }

    /// Works out an answer with them as the one who is signed in.
    pub async fn while_signed_in<T>(self, answer: impl Future<Output = T>) -> T {
        SIGNED_IN.scope(self, answer).await
    }

    pub fn is_teacher(&self) -> bool {
        self.role == Role::Teacher
    }

    /// What their changes are kept under: their name, with a number if another had it first.
    pub fn signature(&self) -> String {
        self.signature.clone()
    }
}

impl App {
    /// Who has this id, unless they have been revoked.
    pub async fn staff(&self, id: &str) -> Result<Option<Staff>> {
        if id == OPERATORS_ID {
            return Ok(Some(Staff::operator()));
        }
        Ok(self.database.member(id).await?.and_then(Staff::of))
    }

    /// Finds or adds the member of staff whom a course platform knows by `key`, which no other platform may give.
    /// The name and role that it states replace those from before. One who has been revoked is refused.
    pub async fn outside_staff(&self, platform: &str, key: &str, name: &str, role: Role) -> Result<Staff, Refusal> {
        let name: String = name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        let name = if name.is_empty() { format!("Unnamed {role}") } else { name };
        let member = self.database.outside_member(key, &name, role, platform).await?;
        let error = "Your sign-in has been revoked. A teacher can restore it on the Staff page.";
        Staff::of(member).ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, "revoked", error))
    }

    /// An address, relative to the server's root, that signs them in once within five minutes.
    /// It needs a tab of its own, since the teacher's pages refuse to be in a frame.
    pub fn sign_in_link(&self, staff: &Staff) -> String {
        format!("teacher/enter?ticket={}", self.sessions.links.issue(&staff.id))
    }
}

impl<S: Sync> FromRequestParts<S> for Staff {
    type Rejection = ErrorPage;

    async fn from_request_parts(_: &mut Parts, _: &S) -> Result<Self, ErrorPage> {
        Ok(Self::signed_in().context("a page for staff is outside the guard")?)
    }
}

impl<S: Sync> FromRequestParts<S> for Teacher {
    type Rejection = ErrorPage;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ErrorPage> {
        let staff = Staff::from_request_parts(parts, state).await?;
        if !staff.is_teacher() {
            let error = "Only a teacher may do this, and you are signed in as an assistant.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, "teachers_only", error).into());
        }
        Ok(Self(staff))
    }
}

//! Who is asking. A handler that takes one of these types is reached by no one else.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use anyhow::Context;
use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use wasmjudge_site::course::Course;

use super::App;
use super::refusal::Refusal;
use crate::db::records::Summary;
use crate::db::students::Student;
use crate::lti::ticket::TOKEN_PREFIX;
use crate::system::now;

/// Anyone who may submit.
pub enum Caller {
    Operator,
    Student(Student),
    /// Someone without a code, while there is no roster.
    Visitor(IpAddr),
}

/// The holder of the operator's token.
pub struct Operator;

impl Caller {
    pub fn student_id(&self) -> Option<&str> {
        match self {
            Self::Student(student) => Some(&student.id),
            _ => None,
        }
    }

    /// Only the operator knows of a problem before it opens.
    pub fn may_know_of(&self, problem: &str, course: &Course) -> bool {
        matches!(self, Self::Operator) || course.is_open_at(problem, now())
    }

    /// A student sees their own work, and a visitor what came without a code.
    pub fn may_see(&self, submission: &Summary, course: &Course) -> bool {
        let is_own = matches!(self, Self::Operator) || self.student_id() == submission.student.as_deref();
        is_own && self.may_know_of(&submission.problem, course)
    }
}

/// The token or code that a request carries.
pub fn credential(headers: &HeaderMap) -> Option<&str> {
    let text = |name: &str| Some(std::str::from_utf8(headers.get(name)?.as_bytes()).ok()?.trim());
    let bearer = text(header::AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
    let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    text("x-auth-token").filter(|token| !token.is_empty()).or(bearer)
}

impl App {
    pub fn is_token(&self, given: &str) -> bool {
        Sha256::digest(given)[..].ct_eq(&Sha256::digest(&self.token)[..]).into()
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let refuse = |code, error| Refusal::new(StatusCode::UNAUTHORIZED, code, error);
        match credential(&parts.headers) {
            Some(token) if app.is_token(token) => Ok(Self::Operator),
            Some(token) if token.starts_with(TOKEN_PREFIX) => {
                let student = app.database.student_with_launch_token(token).await?;
                let error = "This sign-in has ended. Open the link in your course again.";
                student.map(Self::Student).ok_or_else(|| refuse("wrong_code", error))
            }
            Some(code) => {
                let student = app.database.student_with(code).await?;
                student.map(Self::Student).ok_or_else(|| refuse("wrong_code", "No student has this code."))
            }
            None if app.database.has_roster().await? => {
                Err(refuse("code_needed", "This server needs the personal code that your teacher gave you."))
            }
            None => {
                let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().context("the peer is unknown")?;
                Ok(Self::Visitor(peer.ip()))
            }
        }
    }
}

impl FromRequestParts<Arc<App>> for Operator {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let error = "This needs the operator's token, as `Authorization: Bearer` or `X-Auth-Token`.";
        let token = credential(&parts.headers).filter(|token| app.is_token(token));
        token.map(|_| Self).ok_or_else(|| Refusal::new(StatusCode::UNAUTHORIZED, "token_needed", error))
    }
}

//! Signing in with the operator's token, and refusing forms that another site has sent.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Form;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;
use serde::Deserialize;
use wasmjudge_core::Digest;

use super::layout::{self, Trouble};
use crate::http::refusal::Refusal;
use crate::http::{AppState, caller};
use crate::system::random;

const COOKIE: &str = "wasmjudge_teacher=";
const LIFETIME: Duration = Duration::from_secs(12 * 3600);

/// When each session began, by the hash of its cookie.
#[derive(Default)]
pub struct Sessions(Mutex<HashMap<Digest, Instant>>);

impl Sessions {
    fn current(&self) -> MutexGuard<'_, HashMap<Digest, Instant>> {
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sessions.retain(|_, start| start.elapsed() < LIFETIME);
        sessions
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn cookies(headers: &HeaderMap) -> impl Iterator<Item = Digest> {
    let pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    pairs.filter_map(|pair| pair.trim_ascii().strip_prefix(COOKIE.as_bytes())).map(Digest::of)
}

/// Browsers name a form's source in one of these headers, which no page can set.
fn require_own_page(headers: &HeaderMap) -> Result<(), Trouble> {
    let origin = text(headers, "origin").and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    let is_own = match text(headers, "sec-fetch-site") {
        Some(site) => site == "same-origin",
        None => origin.is_some() && origin == text(headers, "host"),
    };
    let error = "This form did not come from the teacher's pages, so nothing was done.";
    is_own.then_some(()).ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, "cross_site", error).into())
}

pub async fn guard(State(app): AppState, request: Request, next: Next) -> Result<Response, Trouble> {
    let headers = request.headers();
    if !caller::credential(headers).is_some_and(|token| app.is_token(token)) {
        if !cookies(headers).any(|cookie| app.sessions.current().contains_key(&cookie)) {
            return Ok(sign_in_page(None));
        }
        if !request.method().is_safe() {
            require_own_page(headers)?;
        }
    }
    Ok(next.run(request).await)
}

fn sign_in_page(fault: Option<&str>) -> Response {
    let form = html! {
        form.card.narrow method="post" action="sign-in" {
            h1 { "Teacher's pages" }
            @if let Some(fault) = fault { p.notice.bad role="alert" { (fault) } }
            label for="token" { "Operator's token" }
            input #token type="password" name="token" autocomplete="current-password" required autofocus;
            p.quiet {
                "It is in the file " code { "token" } " in the server's data folder, or in " code { "WASMJUDGE_TOKEN" } "."
            }
            button.primary { "Sign in" }
        }
    };
    (StatusCode::UNAUTHORIZED, layout::document("Sign in", html! { main { (form) } })).into_response()
}

#[derive(Deserialize)]
pub struct SignIn {
    token: String,
}

pub async fn sign_in(State(app): AppState, headers: HeaderMap, Form(form): Form<SignIn>) -> Result<Response, Trouble> {
    require_own_page(&headers)?;
    if !app.is_token(form.token.trim()) {
        tracing::warn!("refused a sign-in with the wrong token");
        return Ok(sign_in_page(Some("That is not the token.")));
    }
    let session = hex::encode(random::<32>());
    app.sessions.current().insert(Digest::of(session.as_bytes()), Instant::now());
    let secure =
        if text(&headers, "origin").is_some_and(|origin| origin.starts_with("https:")) { "; Secure" } else { "" };
    // With no path of its own, the cookie is sent only to this page's folder.
    let cookie = format!("{COOKIE}{session}; HttpOnly; SameSite=Strict{secure}");
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("./")).into_response())
}

pub async fn sign_out(State(app): AppState, headers: HeaderMap) -> impl IntoResponse {
    cookies(&headers).for_each(|cookie| _ = app.sessions.current().remove(&cookie));
    ([(header::SET_COOKIE, format!("{COOKIE}; Max-Age=0"))], Redirect::to("./"))
}

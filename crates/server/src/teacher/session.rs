//! Signing in with the operator's token, and refusing forms that another site has sent.

use axum::Form;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use maud::html;
use serde::Deserialize;

use super::layout::{self, ErrorPage};
use crate::http::refusal::Refusal;
use crate::http::{AppState, caller};

const COOKIE: &str = "wasmjudge_teacher";

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Browsers name a form's source in one of these headers, which no page can set.
fn require_own_page(headers: &HeaderMap) -> Result<(), ErrorPage> {
    let origin = header_text(headers, "origin").and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    let is_own = match header_text(headers, "sec-fetch-site") {
        Some(site) => site == "same-origin",
        None => origin.is_some() && origin == header_text(headers, "host"),
    };
    let error = "This form did not come from the teacher's pages, so nothing was done.";
    is_own.then_some(()).ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, "cross_site", error).into())
}

pub async fn guard(
    State(app): AppState,
    cookies: CookieJar,
    request: Request,
    next: Next,
) -> Result<Response, ErrorPage> {
    let headers = request.headers();
    if !caller::credential(headers).is_some_and(|token| app.is_token(token)) {
        if !cookies.get(COOKIE).is_some_and(|cookie| app.sessions.is_open(cookie.value())) {
            return Ok(sign_in_page(None, page_to_return_to(&request)));
        }
        if !request.method().is_safe() {
            require_own_page(headers)?;
        }
    }
    Ok(app.unless_database_is_down(next.run(request)).await?)
}

/// The page that was asked for or, for a form, the one that it is on.
fn page_to_return_to(request: &Request) -> &str {
    let asked = request.uri().path_and_query().map(|asked| asked.as_str());
    let address = if request.method().is_safe() { asked } else { header_text(request.headers(), "referer") };
    address.and_then(|address| address.split_once("/teacher/")).map_or("", |(_, page)| page)
}

/// Only one of these pages is gone on to, whatever the form says.
fn own_page(page: &str) -> String {
    let name = page.split('?').next().unwrap_or_default();
    let is_a_name = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'.') && !name.starts_with('.');
    let is_own = is_a_name && page.bytes().all(|byte| byte.is_ascii_graphic());
    format!("./{}", if is_own { page } else { "" })
}

fn sign_in_page(fault: Option<&str>, next: &str) -> Response {
    let form = html! {
        form.card.narrow method="post" action="sign-in" {
            h1 { "Teacher's pages" }
            @if let Some(fault) = fault { p.notice.bad role="alert" { (fault) } }
            input type="hidden" name="next" value=(next);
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
    /// The page to go on to.
    #[serde(default)]
    next: String,
}

pub async fn sign_in(
    State(app): AppState,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Result<Response, ErrorPage> {
    require_own_page(&headers)?;
    if !app.is_token(form.token.trim()) {
        tracing::warn!("refused a sign-in with the wrong token");
        return Ok(sign_in_page(Some("That is not the token."), &form.next));
    }
    let is_secure = header_text(&headers, "origin").is_some_and(|origin| origin.starts_with("https:"));
    // With no path of its own, the cookie is sent only to this page's folder.
    let cookie = Cookie::build((COOKIE, app.sessions.begin())).http_only(true).same_site(SameSite::Strict);
    Ok((CookieJar::new().add(cookie.secure(is_secure)), Redirect::to(&own_page(&form.next))).into_response())
}

pub async fn sign_out(State(app): AppState, cookies: CookieJar) -> impl IntoResponse {
    cookies.get(COOKIE).inspect(|cookie| app.sessions.end(cookie.value()));
    (cookies.remove(COOKIE), Redirect::to("./"))
}

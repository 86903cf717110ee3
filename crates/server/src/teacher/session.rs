//! Signing in with a staff code, the operator's token or a link, and refusing forms that another site has sent.

use axum::Form;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use maud::html;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::layout::{self, ErrorPage};
use super::unsent::{Fields, Unsent};
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::http::{App, AppState, caller};

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Browsers name a form's source in one of these headers, which no page can set.
pub fn is_from_own_page(headers: &HeaderMap) -> bool {
    let origin = header_text(headers, "origin").and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    match header_text(headers, "sec-fetch-site") {
        Some(site) => site == "same-origin",
        None => origin.is_some() && origin == header_text(headers, "host"),
    }
}

fn require_own_page(headers: &HeaderMap) -> Result<(), ErrorPage> {
    let error = "This form did not come from the teacher's pages, so nothing was done.";
    is_from_own_page(headers)
        .then_some(())
        .ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, "cross_site", error).into())
}

pub async fn guard(
    State(app): AppState,
    cookies: CookieJar,
    request: Request,
    next: Next,
) -> Result<Response, ErrorPage> {
    let has_token = caller::credential(request.headers()).is_some_and(|token| app.is_token(token));
    let staff = if has_token {
        Some(Staff::operator())
    } else {
        // Staff are looked up for each request, so that a revocation or a new role holds at once.
        let holder = secret_in(&app, &cookies).and_then(|secret| app.sessions.open.holder_of(secret));
        app.unless_database_is_down(staff_of(&app, holder)).await??
    };
    let Some(staff) = staff else { return Ok(ask_to_sign_in(request).await) };
    if !has_token && !request.method().is_safe() {
        require_own_page(request.headers())?;
    }
    Ok(app.unless_database_is_down(staff.while_signed_in(next.run(request))).await?)
}

async fn ask_to_sign_in(request: Request) -> Response {
    let next = page_to_return_to(&request).to_owned();
    // Another site's form must not be sent by the next sign-in.
    if request.method().is_safe() || !is_from_own_page(request.headers()) || request.uri().path().ends_with("/sign-out")
    {
        return sign_in_page(None, &next, None);
    }
    let unsent = Unsent::of_request(request).await;
    let fault = "Your sign-in had ended, so nothing was done. Sign in, and then send the form again.";
    sign_in_page(unsent.is_none().then_some(fault), &next, unsent)
}

/// Each server has its own, since a browser shares cookies among the ports of a host.
fn cookie_name(app: &App) -> String {
    let hash = Sha256::new().chain_update("cookie name").chain_update(app.key.as_bytes()).finalize();
    format!("wasmjudge_teacher_{}", hex::encode(&hash[..4]))
}

/// The secret of the browser's session.
pub fn secret_in<'a>(app: &App, cookies: &'a CookieJar) -> Option<&'a str> {
    cookies.get(&cookie_name(app)).map(Cookie::value)
}

async fn staff_of(app: &App, holder: Option<String>) -> anyhow::Result<Option<Staff>> {
    let Some(id) = holder else { return Ok(None) };
    app.staff(&id).await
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

fn sign_in_page(fault: Option<&str>, next: &str, unsent: Option<Unsent>) -> Response {
    let form = html! {
        form.card.narrow method="post" action="sign-in" {
            h1 { "Teacher's pages" }
            @if let Some(fault) = fault { p.notice.bad role="alert" { (fault) } }
            @if let Some(unsent) = &unsent { (unsent.notice()) }
            input type="hidden" name="next" value=(next);
            label for="token" { "Operator's token or staff code" }
            input #token type="password" name="token" autocomplete="current-password" required autofocus;
            p.quiet {
                "The token is in the file " code { "token" } " in the server's data folder, or in "
                code { "WASMJUDGE_TOKEN" } ". Staff get their codes from a teacher."
            }
            button.primary { "Sign in" }
            @if let Some(unsent) = &unsent { (unsent.other_ways()) }
        }
    };
    (StatusCode::UNAUTHORIZED, layout::page("Sign in", form)).into_response()
}

pub async fn sign_in(
    State(app): AppState,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Result<Response, ErrorPage> {
    require_own_page(&headers)?;
    let field = |wanted| fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.clone());
    let (token, next) = (field("token").unwrap_or_default(), field("next").unwrap_or_default());
    let unsent = Unsent::of_sign_in(fields);
    let Some(staff) = app.unless_database_is_down(holder_of(&app, token.trim())).await?? else {
        tracing::warn!("refused a sign-in with a wrong or revoked code");
        let fault = "That is neither the operator's token nor a sign-in code that is in use.";
        return Ok(sign_in_page(Some(fault), &next, unsent));
    };
    let onward = match unsent {
        // After this kind of redirect, a browser posts the same fields again.
        Some(unsent) => Redirect::temporary(&format!("./{}", unsent.page)),
        None => Redirect::to(&own_page(&next)),
    };
    Ok((begin(&app, &staff, &headers), onward).into_response())
}

async fn holder_of(app: &App, typed: &str) -> anyhow::Result<Option<Staff>> {
    if app.is_token(typed) {
        return Ok(Some(Staff::operator()));
    }
    Ok(app.database.member_with(typed).await?.and_then(Staff::of))
}

#[derive(Deserialize)]
pub struct Link {
    ticket: String,
}

/// Follows a link of [`App::sign_in_link`].
pub async fn enter(State(app): AppState, headers: HeaderMap, Query(link): Query<Link>) -> Result<Response, ErrorPage> {
    let staff = app.unless_database_is_down(staff_of(&app, app.sessions.links.take(&link.ticket))).await??;
    let Some(staff) = staff else {
        let fault = "This link has been used or has expired. Open the activity in your course platform again.";
        return Ok(sign_in_page(Some(fault), "", None));
    };
    // A redirect would still count as coming from the platform's site, and the browser would withhold the cookie.
    let go_on = [(header::REFRESH, "0; url=./")];
    let content = html! { .card.narrow { h1 { "You are signed in" } a.button.primary href="./" { "Continue" } } };
    Ok((begin(&app, &staff, &headers), go_on, layout::page("Signed in", content)).into_response())
}

/// Begins a session, and gives its cookie.
fn begin(app: &App, staff: &Staff, headers: &HeaderMap) -> CookieJar {
    // A link has no origin, so there only a proxy can tell.
    let scheme = header_text(headers, "origin").or(header_text(headers, "x-forwarded-proto"));
    let is_secure = scheme.is_some_and(|scheme| scheme.starts_with("https"));
    // With no path of its own, the cookie is sent only to this page's folder.
    let cookie = Cookie::build((cookie_name(app), app.sessions.open.issue(&staff.id)));
    CookieJar::new().add(cookie.http_only(true).same_site(SameSite::Strict).secure(is_secure))
}

pub async fn sign_out(State(app): AppState, cookies: CookieJar) -> impl IntoResponse {
    if let Some(secret) = secret_in(&app, &cookies) {
        app.sessions.open.take(secret);
    }
    (cookies.remove(cookie_name(&app)), Redirect::to("./"))
}

//! Hands a student who has launched over to the site's page, which exchanges a ticket for a token.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use utoipa::{OpenApi, ToSchema};

use super::expiring::Expiring;
use super::login::nonce_of;
use super::new_secret;
use super::page::{Page, refuse};
use super::target::Target;
use crate::db::students::Student;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};
use crate::system::now;

/// No personal code has an underscore.
pub const TOKEN_PREFIX: &str = "lti_";
const TOKEN_LIFETIME: Duration = Duration::from_secs(24 * 3600);
/// Long enough to load the page on a slow line.
const TICKET_LIFETIME: Duration = Duration::from_secs(5 * 60);
const MOST_TICKETS: usize = 10_000;

/// By the nonce of their launch.
pub(super) type Tickets = Expiring<Ticket>;

#[derive(Clone)]
pub(super) struct Ticket {
    pub student: Student,
    pub course: String,
    pub target: Target,
}

#[derive(OpenApi)]
#[openapi(paths(redeem))]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/api/v1/launch", post(redeem).layer(DefaultBodyLimit::max(1 << 10)))
}

pub(super) fn new_tickets() -> Tickets {
    Expiring::new(TICKET_LIFETIME, MOST_TICKETS)
}

/// The address of the site, from a page under `/lti/`.
pub(super) async fn site_address(app: &App) -> Result<String, Refusal> {
    let Some(origin) = &app.site_elsewhere else { return Ok("../".into()) };
    let address = app.database.site_address().await?.unwrap_or_else(|| origin.clone());
    let unknown = |_| refuse("This server does not know where the site is.", "A teacher can say so on the Slips page.");
    let mut address = url::Url::parse(&address).map_err(unknown)?;
    address.set_fragment(None);
    Ok(address.into())
}

/// The ticket is of no use without the browser's secret, so it is safe to forward.
/// A site on another origin cannot read that secret, and is given it as the ticket.
pub(super) async fn send_to_site(app: &App, secret: &str, ticket: Ticket) -> Page {
    let (site, nonce) = (site_address(app).await?, nonce_of(secret));
    app.lti.tickets.insert(&nonce, ticket)?;
    let shown = if app.site_elsewhere.is_some() { secret } else { &nonce };
    Ok(Redirect::to(&format!("{site}#/launch/{shown}")).into_response())
}

#[derive(Deserialize, ToSchema)]
#[schema(as = LaunchTicket)]
struct Presented {
    /// What follows `#/launch/` in the address that the launch led to.
    ticket: String,
    /// The `secret` in the JSON that the launch left in `localStorage` under `wasmjudge:launch:TICKET`.
    proof: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Launch)]
struct Redeemed {
    /// It is used like a personal code, for 24 hours.
    token: String,
    student: Named,
    /// The id of the problem that was linked.
    problem: Option<String>,
    /// The title of the section that was linked.
    section: Option<String>,
    /// When what was linked opens, in seconds since 1970, if it is not open yet.
    opens: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = LaunchedStudent)]
struct Named {
    id: String,
    name: String,
}

/// Exchanges the ticket of a launch from a course platform for a token. A ticket works once.
#[utoipa::path(post, path = "/api/v1/launch", tag = "students", request_body = Presented,
    responses((status = 200, body = Redeemed), (status = 401, body = Refusal)))]
async fn redeem(State(app): AppState, body: Result<Json<Presented>, JsonRejection>) -> Result<Json<Redeemed>, Refusal> {
    let Json(presented) = body.map_err(|rejection| Refusal::bad_request(rejection.body_text()))?;
    let secret = if app.site_elsewhere.is_some() { Some(presented.ticket) } else { presented.proof };
    let Some(Ticket { student, course, target }) = secret.and_then(|secret| app.lti.tickets.take(&nonce_of(&secret)))
    else {
        let error = "This launch has expired. Open the link in your course again.";
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "launch_expired", error));
    };
    let token = format!("{TOKEN_PREFIX}{}", new_secret());
    app.database.add_launch_token(&token, &student, &course, now() + TOKEN_LIFETIME.as_millis() as i64).await?;

    let shown = app.catalogue.shown();
    let found = target.find(&shown);
    let opens = found.as_ref().and_then(|found| found.opens_after(now()));
    let open = found.filter(|_| opens.is_none());
    let problem = open.as_ref().and_then(|found| found.problem).map(String::from);
    let section = open.filter(|_| problem.is_none()).and_then(|found| found.section?.title.clone());
    Ok(Json(Redeemed { token, student: Named { id: student.id, name: student.name }, problem, section, opens }))
}

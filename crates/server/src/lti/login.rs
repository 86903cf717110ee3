//! The first step of a launch, which anyone can ask for. The server therefore stores nothing of it.
//!
//! The browser keeps a secret. The hash of that is the nonce, which the platform signs into its token.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Context;
use axum::Form;
use axum::extract::State;
use axum::extract::rejection::FormRejection;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use maud::html;
use serde::{Deserialize, Serialize};
use url::Url;
use wasmjudge_core::Digest;

use super::expiring::Expiring;
use super::page::{self, Page, TRY_AGAIN, refuse};
use super::{description, new_secret, one_line};
use crate::db::lti::platforms::Platform;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::system::{now, random};

const LIFETIME: Duration = Duration::from_secs(10 * 60);
const MOST_FINISHED: usize = 50_000;
/// So that no one user can fill the list of finished logins.
const LAUNCHES_A_MINUTE: NonZero<u32> = NonZero::new(30).unwrap();

pub struct Logins {
    /// It lasts only as long as `finished` does, so a restart allows no replay.
    state_key: [u8; 32],
    /// By nonce.
    finished: Expiring<()>,
    rates: DefaultKeyedRateLimiter<(String, String)>,
}

/// What goes to the platform and back, signed, as OpenID Connect's `state`.
#[derive(Serialize, Deserialize)]
pub struct Login {
    pub platform: String,
    pub nonce: String,
    exp: u64,
}

impl Logins {
    pub fn new() -> Self {
        let finished = Expiring::new(LIFETIME + Duration::from_secs(60), MOST_FINISHED);
        Self { state_key: random(), finished, rates: RateLimiter::keyed(Quota::per_minute(LAUNCHES_A_MINUTE)) }
    }

    fn state_for(&self, platform: &Platform, nonce: &str) -> anyhow::Result<String> {
        let exp = now() as u64 / 1000 + LIFETIME.as_secs();
        let login = Login { platform: platform.id.clone(), nonce: nonce.into(), exp };
        Ok(jsonwebtoken::encode(&Header::new(Algorithm::HS256), &login, &EncodingKey::from_secret(&self.state_key)?)?)
    }

    pub fn unfinished(&self, state: &str) -> Result<Login, Refusal> {
        let key = DecodingKey::from_secret(&self.state_key).context("cannot check a login")?;
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = 0;
        let login = jsonwebtoken::decode::<Login>(state, &key, &validation).map(|token| token.claims);
        let login = login.map_err(|_| refuse("This launch took too long, or did not begin here.", TRY_AGAIN))?;
        if self.finished.get(&login.nonce).is_some() { Err(used()) } else { Ok(login) }
    }

    /// Uses a login up, for the platform's user with this id.
    pub fn finish(&self, login: &Login, subject: &str) -> Result<(), Refusal> {
        self.rates.retain_recent();
        if self.rates.check_key(&(login.platform.clone(), subject.into())).is_err() {
            let error = format!("The limit is {LAUNCHES_A_MINUTE} launches a minute. Wait a little, and try again.");
            return Err(Refusal::too_many(error, 60));
        }
        if self.finished.insert(&login.nonce, ())? { Ok(()) } else { Err(used()) }
    }
}

fn used() -> Refusal {
    refuse("This launch has been used already.", TRY_AGAIN)
}

pub fn nonce_of(secret: &str) -> String {
    Digest::of(secret.as_bytes()).to_string()
}

#[derive(Deserialize)]
pub struct Request {
    iss: String,
    login_hint: String,
    lti_message_hint: Option<String>,
    client_id: Option<String>,
}

impl Request {
    /// Those that the platform needs back.
    fn hints(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let message_hint = self.lti_message_hint.as_deref().map(|hint| ("lti_message_hint", hint));
        [("login_hint", self.login_hint.as_str())].into_iter().chain(message_hint)
    }
}

pub async fn begin(State(app): AppState, request: Result<Form<Request>, FormRejection>) -> Page {
    let Form(request) = request.map_err(|_| refuse("This address is for a course platform to open.", TRY_AGAIN))?;
    let platform = platform_for(&request, app.database.platforms().await?)?;
    let own_address = app.database.public_address().await?.context("the server's public address is not set")?;
    let secret = new_secret();
    let nonce = nonce_of(&secret);
    let state = app.lti.logins.state_for(&platform, &nonce)?;
    let next = authentication_request(&platform, &request, &own_address, &state, &nonce);
    let content = html! {
        p #step data-kind="login" data-nonce=(nonce) data-secret=(secret) data-next=(next.as_str()) { "One moment…" }
        form #no-storage hidden method="post" action="login" target="_blank" {
            p { "Your browser does not let this site keep anything here. Open it in a tab of its own." }
            p.quiet { "If you see this there too, allow this site to store data in your browser's settings." }
            (page::hidden("iss", &request.iss))
            (page::hidden("client_id", &platform.registration.client_id))
            @for (name, value) in request.hints() { (page::hidden(name, value)) }
            button.primary { "Open in a new tab" }
        }
    };
    Ok(page::step("Opening", content))
}

fn platform_for(request: &Request, mut platforms: Vec<Platform>) -> Result<Platform, Refusal> {
    platforms.retain(|Platform { registration, .. }| {
        registration.issuer == request.iss && request.client_id.as_ref().is_none_or(|id| *id == registration.client_id)
    });
    let (issuer, client) = (one_line(&request.iss), one_line(request.client_id.as_deref().unwrap_or("none")));
    let cause = match platforms.len() {
        1 => return Ok(platforms.remove(0)),
        0 => format!("No platform with the issuer {issuer} and the client id {client} is registered here."),
        _ => format!("The platform {issuer} is registered more than once, and did not say its client id."),
    };
    Err(refuse(&cause, "A teacher can put that right on the Platforms page."))
}

fn authentication_request(platform: &Platform, request: &Request, own_address: &str, state: &str, nonce: &str) -> Url {
    let mut address = platform.registration.login_url.clone();
    let parameters = [
        ("scope", "openid"),
        ("response_type", "id_token"),
        ("response_mode", "form_post"),
        ("prompt", "none"),
        ("client_id", &platform.registration.client_id),
        ("redirect_uri", &description::launch_url(own_address)),
        ("state", state),
        ("nonce", nonce),
    ];
    address.query_pairs_mut().extend_pairs(parameters).extend_pairs(request.hints());
    address
}

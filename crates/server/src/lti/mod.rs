//! LTI 1.3: launches from course platforms, links to problems, and grades sent back.
//!
//! A launch uses no cookies. [`login`] leaves a secret in the browser's storage and sends it to the platform,
//! which posts a signed token back. [`launch`] takes that token only with the secret. A student then goes to the site
//! with a [`ticket`], and a member of staff begins a [`visit`].

mod calls;
mod claims;
mod deep_link;
pub mod description;
mod dynamic;
mod enrolment;
mod expiring;
mod grades;
mod key;
mod key_sets;
mod launch;
mod link;
mod login;
mod page;
pub mod registration;
mod roles;
mod score_service;
pub mod target;
pub mod ticket;
mod verify;
mod visit;

use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header;
use axum::middleware::{self, Next};
use axum::routing::{get, post};
pub use enrolment::DERIVED_ID_PREFIX;
pub use grades::send_grades;
use tokio::sync::{Mutex, Notify};

use crate::http::{App, AppState, with_header};

/// Any site may frame these pages, and their forms go to platforms, which may redirect anywhere.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; base-uri 'none'";
const LARGEST_FORM: usize = 128 << 10;

/// What the server holds in memory for platforms. None of it costs anything until a platform is used.
pub struct Lti {
    key: key::ToolKey,
    key_sets: key_sets::KeySets,
    logins: login::Logins,
    tickets: ticket::Tickets,
    visits: visit::Visits,
    /// Held while a new learner is matched with the roster.
    enrolling: Mutex<()>,
    /// Held while a platform registers itself.
    registering: Mutex<()>,
    /// Told of each launch, since the sender of grades sleeps while there is no platform.
    launched: Notify,
}

impl Lti {
    pub fn new(data_folder: PathBuf) -> Self {
        Self {
            key: key::ToolKey::in_folder(data_folder),
            key_sets: Default::default(),
            logins: login::Logins::new(),
            tickets: ticket::new_tickets(),
            visits: visit::new_visits(),
            enrolling: Mutex::default(),
            registering: Mutex::default(),
            launched: Notify::new(),
        }
    }

    /// Makes the server's key if there is none. That takes a moment, for which a platform might not wait.
    pub async fn prepare_for_a_platform(&self) -> anyhow::Result<()> {
        self.key.prepare().await
    }
}

/// All are directly under `/lti/` and refer to each other by relative address.
pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let script = ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], include_str!("steps.js"));
    Router::new()
        .route("/lti/login", get(login::begin).post(login::begin))
        .route("/lti/launch", get(launch::explain).post(launch::receive))
        .route("/lti/enter", get(launch::explain).post(launch::enter))
        .route("/lti/visit", post(visit::resume))
        .route("/lti/sign-in", post(visit::sign_in))
        .route("/lti/choose", post(deep_link::choose))
        .route("/lti/register", get(dynamic::register))
        .route("/lti/keys", get(key::key_set))
        .route_layer(middleware::from_fn_with_state(app.clone(), needs_database))
        .route("/lti/steps.js", get(script))
        .layer(DefaultBodyLimit::max(LARGEST_FORM))
        .layer(with_header(header::CONTENT_SECURITY_POLICY, POLICY))
        .layer(with_header(header::REFERRER_POLICY, "strict-origin"))
}

async fn needs_database(State(app): AppState, request: Request, next: Next) -> page::Page {
    Ok(app.unless_database_is_down(next.run(request)).await?)
}

/// 256 random bits.
pub fn new_secret() -> String {
    hex::encode(crate::system::random::<32>())
}

/// Another party's text as one line of at most 200 letters, which is what a cell of the roster may hold.
fn one_line(text: &str) -> String {
    let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.take(200).collect::<String>().trim().into()
}

//! What all routes share, and the routes of our own API.

pub mod admission;
pub mod answer;
pub mod caller;
pub mod grades;
mod intake;
mod listing;
pub mod marks;
pub mod operating;
pub mod refusal;
pub mod roster;
pub mod sessions;
pub mod staff;
pub mod submissions;
pub mod upload;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::extract::State;
use axum::http::{HeaderName, HeaderValue};
use ed25519_dalek::SigningKey;
use tokio::time::Instant;
use tower_http::set_header::SetResponseHeaderLayer;

use self::admission::Admission;
use self::refusal::Refusal;
use self::sessions::Sessions;
use crate::Stop;
use crate::catalogue::Catalogue;
use crate::db::Database;
use crate::lti::Lti;
use crate::worker::Explainer;

/// The longest that a request waits for a result. A first submission may have to build a pack.
pub const LONGEST_WAIT: Duration = Duration::from_secs(1800);
/// How often a waiting request looks for itself, in case a notification was lost.
const RECHECK: Duration = Duration::from_secs(5);

pub struct App {
    pub database: Database,
    pub catalogue: Arc<Catalogue>,
    pub admission: Admission,
    pub token: String,
    pub key: SigningKey,
    pub sessions: Sessions,
    pub lti: Lti,
    /// Absent if this server has the site. Otherwise the site's origin, which is empty if it is not known.
    pub site_elsewhere: Option<String>,
    pub stop: Stop,
    /// The most jobs that this process judges at once.
    pub jobs: usize,
    /// Absent if this process runs no programs.
    pub explainer: Option<Explainer>,
}

pub type AppState = State<Arc<App>>;

impl App {
    /// Returns once a submission or run has no job, `timeout` has run out or the server is stopping.
    pub async fn wait_until_done(&self, id: &str, timeout: Duration) -> Result<()> {
        let (mut subscription, deadline) = (self.database.signals.watch(id), Instant::now() + timeout);
        while Instant::now() < deadline && !self.stop.is_requested() && self.database.has_job(id).await? {
            tokio::select! {
                () = subscription.settled() => break,
                () = tokio::time::sleep_until(deadline.min(Instant::now() + RECHECK)) => {}
                () = self.stop.requested() => {}
            }
        }
        Ok(())
    }

    /// Gives up on a request as soon as the database is known to be down, where its queries would wait long.
    pub async fn unless_database_is_down<T>(&self, answer: impl Future<Output = T>) -> Result<T, Refusal> {
        tokio::select! {
            biased;
            () = self.database.outage() => Err(Refusal::no_database()),
            answer = answer => Ok(answer),
        }
    }
}

/// Gives each response this header, unless it has one.
pub fn with_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}

//! The routes, and what they share.

pub mod admission;
pub mod caller;
mod operating;
pub mod refusal;
mod submissions;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, Uri, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use ed25519_dalek::SigningKey;
use tokio::time::Instant;
use tower_http::cors::CorsLayer;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use self::admission::Admission;
use self::refusal::Refusal;
use crate::catalogue::Catalogue;
use crate::db::Database;
use crate::db::submissions::Record;
use crate::{Stop, judge0, teacher};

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
    pub sessions: teacher::Sessions,
    pub stop: Stop,
}

pub type AppState = State<Arc<App>>;

impl App {
    /// A submission that `is_visible`, once it is done, `patience` has run out or the server is stopping.
    pub async fn awaited(
        &self,
        id: &str,
        patience: Duration,
        is_visible: impl Fn(&Record) -> bool,
    ) -> Result<Option<Record>> {
        let (mut interest, deadline) = (self.database.signals.watch(id), Instant::now() + patience);
        loop {
            let record = self.database.record(id).await?.filter(&is_visible);
            let is_over = Instant::now() >= deadline || self.stop.is_requested();
            if is_over || record.as_ref().is_none_or(|record| record.summary.is_done()) {
                return Ok(record);
            }
            tokio::select! {
                () = interest.settled() => {}
                () = tokio::time::sleep_until(deadline.min(Instant::now() + RECHECK)) => {}
                () = self.stop.requested() => {}
            }
        }
    }
}

/// Lets pages from these origins use the students' API.
pub fn cors(origins: &[String]) -> Result<CorsLayer> {
    let origin = |given: &String| {
        let address: Uri = given.to_lowercase().parse().unwrap_or_default();
        let (scheme, host) = (address.scheme_str().unwrap_or_default(), address.host().unwrap_or_default());
        ensure!(matches!(scheme, "http" | "https"), "{given:?} is not an origin such as https://example.org");
        let port = address.port_u16().filter(|port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
        Ok(HeaderValue::try_from(format!(
            "{scheme}://{host}{}",
            port.map_or(String::new(), |port| format!(":{port}"))
        ))?)
    };
    let layer = CorsLayer::new().allow_origin(origins.iter().map(origin).collect::<Result<Vec<_>>>()?);
    let headers = [header::AUTHORIZATION, header::CONTENT_TYPE, submissions::IDEMPOTENCY_KEY];
    let layer = layer.allow_methods([Method::GET, Method::POST]).allow_headers(headers);
    Ok(layer.expose_headers([header::RETRY_AFTER]).max_age(Duration::from_secs(3600)))
}

/// Gives each response this header, unless it has one.
pub fn with_header(name: HeaderName, value: &'static str) -> SetResponseHeaderLayer<HeaderValue> {
    SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
}

pub fn router(app: Arc<App>, site: Option<PathBuf>, live_reload: bool, cors: CorsLayer) -> Router {
    let mut api = submissions::routes().layer(cors).merge(operating::routes());
    if live_reload {
        api = api.route("/api/v1/reload", get(operating::reloads));
    }
    let routes = api.merge(judge0::routes(&app)).merge(teacher::routes(&app));
    let routes = routes.layer(with_header(header::CACHE_CONTROL, "no-store"));
    let routes = match site {
        Some(site) => routes.fallback_service(ServeDir::new(site).precompressed_gzip()),
        None => routes.fallback(async || Refusal::not_found()),
    };
    let routes = routes.layer(with_header(header::CACHE_CONTROL, "no-cache"));
    let routes = routes.layer(with_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"));
    routes.layer(middleware::from_fn_with_state(app.clone(), observe)).with_state(app)
}

/// Counts and logs a request by its route. Its own path may hold an id that opens a submission.
async fn observe(State(app): AppState, request: Request, next: Next) -> Response {
    let (matched, method) = (request.extensions().get::<MatchedPath>().cloned(), request.method().clone());
    let start = Instant::now();
    let response = next.run(request).await;
    let (route, status) = (matched.as_ref().map_or("site", MatchedPath::as_str), response.status().as_u16());
    app.database.signals.metrics.count_request(route, status);
    tracing::debug!(%method, route, status, seconds = start.elapsed().as_secs_f64(), "answered");
    response
}

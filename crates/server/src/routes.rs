//! Puts the APIs, the teacher's pages and the site together.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, Uri, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, get_service};
use axum::{Json, Router};
use tower_http::cors::CorsLayer;
use tower_http::services::ServeDir;
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};

use crate::http::refusal::Refusal;
use crate::http::upload::Received;
use crate::http::{App, AppState, grades, marks, operating, roster, submissions, with_header};
use crate::{judge0, lti, system, teacher};

/// Lets pages from these origins use the students' API and load the site's files.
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

pub fn router(app: Arc<App>, site: Option<PathBuf>, live_reload: bool, cors: CorsLayer) -> Router {
    let needs_database = middleware::from_fn_with_state(app.clone(), needs_database);
    let for_students = submissions::routes().merge(lti::ticket::routes()).merge(marks::routes());
    let for_students = for_students.layer(needs_database.clone()).layer(cors.clone());
    let for_operator = operating::routes()
        .merge(roster::routes())
        .merge(grades::routes())
        .merge(judge0::routes(&app))
        .layer(needs_database);
    let mut api = for_students.merge(for_operator).route("/api/v1/openapi.json", get(async || Json(description())));
    if live_reload {
        api = api.route("/api/v1/reload", get(operating::reloads));
    }
    let routes = api.merge(teacher::routes(&app)).merge(lti::routes(&app));
    let routes = routes.layer(with_header(header::CACHE_CONTROL, "no-store"));
    let routes = match site {
        Some(site) => routes.fallback_service(get_service(ServeDir::new(site).precompressed_gzip()).layer(cors)),
        None => routes.fallback(async || Refusal::not_found()),
    };
    let routes = routes.layer(with_header(header::CACHE_CONTROL, "no-cache"));
    let routes = routes.layer(with_header(header::X_CONTENT_TYPE_OPTIONS, "nosniff"));
    routes.layer(middleware::from_fn_with_state(app.clone(), observe)).with_state(app)
}

/// Counts and logs a request by its route. Its own path may hold an id that opens a submission.
async fn observe(State(app): AppState, mut request: Request, next: Next) -> Response {
    request.extensions_mut().insert(Received(system::now()));
    let (matched, method) = (request.extensions().get::<MatchedPath>().cloned(), request.method().clone());
    let start = Instant::now();
    let response = next.run(request).await;
    let (route, status) = (matched.as_ref().map_or("site", MatchedPath::as_str), response.status().as_u16());
    app.database.signals.metrics.count_request(route, status);
    tracing::debug!(%method, route, status, seconds = start.elapsed().as_secs_f64(), "answered");
    response
}

async fn needs_database(State(app): AppState, request: Request, next: Next) -> Result<Response, Refusal> {
    app.unless_database_is_down(next.run(request)).await
}

fn description() -> utoipa::openapi::OpenApi {
    let others = [
        roster::Api::openapi(),
        submissions::Api::openapi(),
        marks::Api::openapi(),
        grades::Api::openapi(),
        judge0::Api::openapi(),
        lti::ticket::Api::openapi(),
    ];
    let mut api = others.into_iter().fold(operating::Api::openapi(), utoipa::openapi::OpenApi::merge_from);
    let components = api.components.get_or_insert_default();
    components.add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme("token", SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new("X-Auth-Token"))));
    api
}

//! Routes for the operator and their tools.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::get;
use axum::{Json, Router};
use futures::{Stream, StreamExt};
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::caller::Operator;
use super::refusal::Refusal;
use super::{App, AppState};

#[derive(OpenApi)]
#[openapi(
    info(title = "wasmjudge", description = "Confirms submissions, and runs programs through Judge0's API."),
    security(("bearer" = []), ("token" = [])),
    paths(health, metrics)
)]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/health", get(health)).route("/metrics", get(metrics))
}

/// Says whether the server can reach its database.
#[utoipa::path(get, path = "/health", tag = "operating", security(()), responses(
    (status = 200, description = "It can"), (status = 503, description = "It cannot", body = Refusal)))]
async fn health(State(app): AppState) -> Result<Json<Value>, Refusal> {
    app.database.ping().await.map_err(|_| Refusal::no_database())?;
    Ok(Json(json!({ "status": "ok" })))
}

/// Gives figures for Prometheus.
#[utoipa::path(get, path = "/metrics", tag = "operating",
    responses((status = 200, description = "In the OpenMetrics text format", body = String)))]
async fn metrics(State(app): AppState, _: Operator) -> Result<impl IntoResponse, Refusal> {
    let backlog = app.database.backlog().await?;
    let text = app.database.signals.metrics.encode(backlog.queued, backlog.running)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}

/// Tells open pages of each rebuild. Why one failed is for the teacher alone, since it may quote a secret.
pub async fn reloads(State(app): AppState) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let events = futures::stream::unfold(app.catalogue.reloads.subscribe(), async |mut reloads| {
        let event = match reloads.recv().await {
            Ok(false) => {
                Event::default().event("failed").data("An edit was refused. The teacher's Class page says why.")
            }
            _ => Event::default().event("reload").data("now"),
        };
        Some((Ok(event), reloads))
    });
    Sse::new(events.take_until(async move { app.stop.requested().await })).keep_alive(KeepAlive::default())
}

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
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::{OpenApi, ToSchema};

use super::caller::Operator;
use super::refusal::Refusal;
use super::upload::Upload;
use super::{App, AppState};
use crate::db::students::Student;
use crate::roster;

#[derive(OpenApi)]
#[openapi(
    info(title = "wasmjudge", description = "Confirms submissions, and runs programs through Judge0's API."),
    security(("bearer" = []), ("token" = [])),
    paths(health, metrics, students, enrol)
)]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .route("/api/v1/roster", get(students).post(enrol))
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

#[derive(Serialize, ToSchema)]
struct Roster {
    students: Vec<Student>,
}

/// Lists the students with their codes.
#[utoipa::path(get, path = "/api/v1/roster", tag = "operating",
    responses((status = 200, description = "The roster", body = Roster)))]
async fn students(State(app): AppState, _: Operator) -> Result<Json<Roster>, Refusal> {
    Ok(Json(Roster { students: app.database.students().await? }))
}

/// Adds the students in a CSV file. Those who are known keep their codes.
#[utoipa::path(post, path = "/api/v1/roster", tag = "operating",
    request_body(content = String, content_type = "text/csv"),
    responses(
        (status = 200, description = "The whole roster", body = Roster),
        (status = 422, description = "The file is faulty, and nothing was changed", body = Refusal)))]
async fn enrol(app: AppState, operator: Operator, upload: Upload) -> Result<Json<Roster>, Refusal> {
    app.database.enrol(&roster::parse(&upload.bytes).map_err(Refusal::invalid)?).await?;
    students(app, operator).await
}

/// Tells open pages of each rebuild. Why one failed is only in the log, since it may quote a secret.
pub async fn reloads(State(app): AppState) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let events = futures::stream::unfold(app.catalogue.reloads.subscribe(), async |mut reloads| {
        let event = match reloads.recv().await {
            Ok(false) => {
                Event::default().event("failed").data("The problems could not be loaded. The server's log says why.")
            }
            _ => Event::default().event("reload").data("now"),
        };
        Some((Ok(event), reloads))
    });
    Sse::new(events.take_until(async move { app.stop.requested().await })).keep_alive(KeepAlive::default())
}

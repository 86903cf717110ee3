//! A student's own marks.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};
use utoipa::OpenApi;
use wasmjudge_site::marks::Marks;

use super::caller::Caller;
use super::refusal::Refusal;
use super::{App, AppState};
use crate::marks::{of_nobody, of_student};

#[derive(OpenApi)]
#[openapi(paths(marks))]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/api/v1/marks", get(marks))
}

/// Gives the server's time and, to a student, their deadlines, marks and comments.
#[utoipa::path(get, path = "/api/v1/marks", tag = "students", responses(
    (status = 200, description = "`now`, `total`, `out_of`, `sections` and `comments`", body = Object),
    (status = 401, description = "The code is missing or wrong", body = Refusal)))]
async fn marks(State(app): AppState, caller: Caller) -> Result<Json<Marks>, Refusal> {
    let Some(student) = caller.student_id() else { return Ok(Json(of_nobody())) };
    Ok(Json(of_student(&app.database, &app.catalogue.shown(), student).await?))
}

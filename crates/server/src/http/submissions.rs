//! The students' API.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::{IntoParams, OpenApi, ToSchema};
use wasmjudge_core::submission::Submission;
use wasmjudge_core::{Digest, Report};
use wasmjudge_site::Preparation;

use super::answer::{Answer, JudgementView};
use super::caller::{self, Caller, Operator};
use super::refusal::Refusal;
use super::upload::Upload;
use super::{App, AppState, LONGEST_WAIT, intake, listing};
use crate::catalogue::Subject;
use crate::db::records::Summary;
use crate::system::now;

pub const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");

#[derive(OpenApi)]
#[openapi(paths(session, preparation, submit, show, source, report, judgements, listing::list, key))]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/v1/session", get(session))
        .route("/api/v1/preparation", get(preparation))
        .route("/api/v1/submissions", get(listing::list).post(submit))
        .route("/api/v1/submissions/{id}", get(show))
        .route("/api/v1/submissions/{id}/source", get(source))
        .route("/api/v1/submissions/{id}/report", get(report))
        .route("/api/v1/submissions/{id}/judgements", get(judgements))
        .route("/api/v1/key", get(key))
}

/// A submission, as a file or a request.
#[derive(ToSchema)]
#[schema(as = Submission)]
#[expect(dead_code, reason = "it describes the core's type to OpenAPI")]
struct SubmissionSchema {
    problem: String,
    #[schema(example = "python")]
    language: String,
    /// A program in one file: text, or base64 for a `.wasm` module. There is either this or `files`.
    source: Option<String>,
    /// A program in any number of such files, by name.
    files: Option<BTreeMap<String, String>>,
    /// The report that the browser gave.
    #[schema(value_type = Option<Object>)]
    claimed: Option<Report>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Waiting {
    /// Answer when judging is done.
    wait: Option<bool>,
    /// With `wait`, answer after this many seconds in any case.
    timeout: Option<f64>,
}

impl Waiting {
    fn timeout(&self) -> Duration {
        let asked = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(LONGEST_WAIT);
        if self.wait == Some(true) { asked.min(LONGEST_WAIT) } else { Duration::ZERO }
    }
}

async fn own_summary(app: &App, caller: &Caller, id: &str) -> Result<Summary, Refusal> {
    let summary = app.database.summary(id).await?;
    summary.filter(|summary| caller.may_see(summary, &app.catalogue.shown().course)).ok_or_else(Refusal::not_found)
}

/// The caller is known to be one who may wait for this submission.
async fn answer(app: &App, caller: &Caller, id: &str, waiting: Waiting) -> Result<Answer, Refusal> {
    app.wait_until_done(id, waiting.timeout()).await?;
    Ok(Answer::of(own_summary(app, caller, id).await?, app).await?)
}

/// Says whether a code is needed, and whose the one given is.
#[utoipa::path(get, path = "/api/v1/session", tag = "students", responses(
    (status = 200, description = "`needs_code`, and `student` with `id` and `name` or null", body = Object),
    (status = 401, description = "The code is wrong", body = Refusal)))]
async fn session(
    State(app): AppState,
    headers: HeaderMap,
    who: Result<Caller, Refusal>,
) -> Result<Json<Value>, Refusal> {
    let student = match who {
        Ok(Caller::Student(student)) => Some(json!({ "id": student.id, "name": student.name })),
        Err(refusal) if caller::credential(&headers).is_some() => return Err(refusal),
        _ => None,
    };
    Ok(Json(json!({ "needs_code": app.database.has_roster().await?, "student": student })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Awaited {
    /// The id of a language to prepare first.
    language: Option<String>,
    /// The id of a problem to prepare first.
    problem: Option<String>,
}

/// Says how far the languages have been prepared, as on a first start.
#[utoipa::path(get, path = "/api/v1/preparation", tag = "students", security(()), params(Awaited), responses(
    (status = 200, description = "The `languages` that are not ready, and the current `step`", body = Object)))]
async fn preparation(
    State(app): AppState,
    awaited: Result<Query<Awaited>, QueryRejection>,
) -> Result<Json<Preparation>, Refusal> {
    let Query(Awaited { language, problem }) = awaited?;
    let problem = problem.filter(|id| app.catalogue.shown().course.is_open_at(id, now()));
    let subjects = [language.map(Subject::Language), problem.map(Subject::Problem)];
    Ok(Json(app.catalogue.preparation_for(&subjects.into_iter().flatten().collect::<Vec<_>>())))
}

/// Stores a submission and has it judged.
#[utoipa::path(post, path = "/api/v1/submissions", tag = "students", request_body = SubmissionSchema,
    params(Waiting, ("Idempotency-Key" = Option<String>, Header, description = "Makes sending it again harmless")),
    responses(
        (status = 200, description = "Judged", body = Answer),
        (status = 202, description = "Stored, and not yet judged", body = Answer),
        (status = 400, description = "Not a submission", body = Refusal),
        (status = 401, description = "The code is missing or wrong", body = Refusal),
        (status = 403, description = "The assignment has closed, or no submissions are left", body = Refusal),
        (status = 404, description = "No such problem, or it has not opened", body = Refusal),
        (status = 409, description = "The key was used for another submission", body = Refusal),
        (status = 413, description = "Too large", body = Refusal),
        (status = 422, description = "No such language, a bad file name, or a module that is not base64", body = Refusal),
        (status = 429, description = "Too many from this student", body = Refusal),
        (status = 503, description = "The queue is full, or the database is down", body = Refusal)))]
async fn submit(
    State(app): AppState,
    caller: Caller,
    waiting: Result<Query<Waiting>, QueryRejection>,
    headers: HeaderMap,
    upload: Upload,
) -> Result<(StatusCode, Json<Answer>), Refusal> {
    let Query(waiting) = waiting?;
    // A page of any origin can post other types without asking first.
    let is_json =
        headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
    if headers.contains_key(header::ORIGIN) && !is_json {
        return Err(Refusal::bad_request("Send the submission as application/json."));
    }
    let key =
        headers.get(IDEMPOTENCY_KEY).map(|key| Digest::of_value(&(caller.student_id(), key.as_bytes())).to_string());
    let id = intake::store(&app, &caller, key.as_deref(), upload).await?;
    let answer = answer(&app, &caller, &id, waiting).await?;
    Ok((if answer.has_result() { StatusCode::OK } else { StatusCode::ACCEPTED }, Json(answer)))
}

/// Gives one of the caller's submissions.
#[utoipa::path(get, path = "/api/v1/submissions/{id}", tag = "students", params(("id" = String, Path), Waiting),
    responses(
        (status = 200, description = "The submission so far", body = Answer),
        (status = 401, description = "The code is missing or wrong", body = Refusal),
        (status = 404, description = "There is none, or it is someone else's", body = Refusal)))]
async fn show(
    State(app): AppState,
    caller: Caller,
    Path(id): Path<String>,
    waiting: Result<Query<Waiting>, QueryRejection>,
) -> Result<Json<Answer>, Refusal> {
    let Query(waiting) = waiting?;
    own_summary(&app, &caller, &id).await?;
    Ok(Json(answer(&app, &caller, &id, waiting).await?))
}

/// Gives one of the caller's submissions as it was sent, without its claim.
#[utoipa::path(get, path = "/api/v1/submissions/{id}/source", tag = "students", params(("id" = String, Path)),
    responses(
        (status = 200, description = "The submission", body = SubmissionSchema),
        (status = 401, description = "The code is missing or wrong", body = Refusal),
        (status = 404, description = "There is none, or it is someone else's", body = Refusal)))]
async fn source(State(app): AppState, caller: Caller, Path(id): Path<String>) -> Result<Json<Submission>, Refusal> {
    let problem = own_summary(&app, &caller, &id).await?.problem;
    Ok(Json(Submission { problem, claimed: None, ..app.database.submission(&id).await? }))
}

/// Gives a submission's latest report whole, with its secret cases.
#[utoipa::path(get, path = "/api/v1/submissions/{id}/report", tag = "operating", params(("id" = String, Path)),
    responses(
        (status = 200, description = "The report", body = Object),
        (status = 401, description = "The token is missing or wrong", body = Refusal),
        (status = 404, description = "There is no such submission, or it has no result yet", body = Refusal)))]
async fn report(State(app): AppState, _: Operator, Path(id): Path<String>) -> Result<Json<Report>, Refusal> {
    let latest = own_summary(&app, &Caller::Operator, &id).await?.latest.ok_or_else(Refusal::not_found)?;
    Ok(Json(app.database.report(&id, latest.number).await?))
}

/// Gives every result that one of the caller's submissions has had, newest first.
#[utoipa::path(get, path = "/api/v1/submissions/{id}/judgements", tag = "students", params(("id" = String, Path)),
    responses(
        (status = 200, description = "The results, each with its receipt", body = Vec<JudgementView>),
        (status = 401, description = "The code is missing or wrong", body = Refusal),
        (status = 404, description = "There is none, or it is someone else's", body = Refusal)))]
async fn judgements(
    State(app): AppState,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<Vec<JudgementView>>, Refusal> {
    let summary = own_summary(&app, &caller, &id).await?;
    let mut views = Vec::new();
    for judgement in app.database.judgements(&summary).await? {
        views.push(JudgementView::of(&summary, &judgement, &app).await?);
    }
    Ok(Json(views))
}

/// Gives the public key that checks receipts.
#[utoipa::path(get, path = "/api/v1/key", tag = "students", security(()),
    responses((status = 200, description = "64 hexadecimal digits", body = String)))]
async fn key(State(app): AppState) -> String {
    hex::encode(app.key.verifying_key().as_bytes()) + "\n"
}

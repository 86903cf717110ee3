//! Judge0's API, for the holder of the operator's token. Its runs share the queue with students' work.

mod facts;
mod health;
mod list;
mod program;
mod request;
mod run;
mod view;

use std::sync::Arc;

use anyhow::Context;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use request::RunRequest;
pub use run::{RunResult, run};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use utoipa::{IntoParams, OpenApi};

use crate::http::caller::{Caller, Operator};
use crate::http::refusal::Refusal;
use crate::http::upload::Upload;
use crate::http::{App, AppState, LONGEST_WAIT};

const LARGEST_BATCH: usize = 20;

#[derive(OpenApi)]
#[openapi(paths(
    create,
    show,
    create_batch,
    show_batch,
    facts::languages,
    facts::language,
    facts::statuses,
    facts::about,
    facts::version,
    facts::config,
    list::list,
    health::system_info,
    health::workers,
    health::statistics
))]
pub struct Api;

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/submissions", get(list::list).post(create))
        .route("/submissions/", get(list::list).post(create))
        .route("/submissions/batch", get(show_batch).post(create_batch))
        .route("/submissions/{token}", get(show))
        .route("/languages", get(facts::languages))
        .route("/languages/", get(facts::languages))
        .route("/languages/all", get(facts::languages))
        .route("/languages/{id}", get(facts::language))
        .route("/statuses", get(facts::statuses))
        .route("/about", get(facts::about))
        .route("/config_info", get(facts::config))
        .route("/version", get(facts::version))
        .route("/system_info", get(health::system_info))
        .route("/workers", get(health::workers))
        .route("/statistics", get(health::statistics))
        .route("/authenticate", post(async || ()))
        .route("/authorize", post(async || ()))
        .route_layer(middleware::from_extractor_with_state::<Operator, _>(app.clone()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Parameters {
    /// With `true`, texts are in base64 both ways.
    base64_encoded: Option<String>,
    /// With `true`, a new single submission is answered with its result.
    wait: Option<String>,
    /// The fields to give, between commas, or `*`.
    fields: Option<String>,
    /// For a batch, the tokens, between commas.
    tokens: Option<String>,
}

impl Parameters {
    fn base64(&self) -> bool {
        self.base64_encoded.as_deref() == Some("true")
    }
}

/// Judge0 takes a form as well as JSON.
fn fields_of(headers: &HeaderMap, upload: &Upload) -> Result<Map<String, Value>, Refusal> {
    let is_form =
        headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/x-www"));
    match is_form && !upload.bytes.starts_with(b"{") {
        true => serde_urlencoded::from_bytes(&upload.bytes).map_err(Refusal::bad_request),
        false => serde_json::from_slice(&upload.bytes).map_err(Refusal::bad_request),
    }
}

async fn enqueue(app: &App, request: RunRequest) -> Result<String, Refusal> {
    let (owner, language) = (app.admission.admit(&Caller::Operator)?, &request.language);
    app.catalogue.expect_submission(language, None);
    let request = serde_json::to_string(&request).context("cannot encode a run")?;
    app.database.add_run(request, language, &owner).await?.ok_or_else(queue_is_full)
}

fn queue_is_full() -> Refusal {
    Refusal::busy("queue is full")
}

/// The chosen fields of a run, or the reason why they cannot be given as text; `None` for an unknown token.
async fn look_up(app: &App, token: &str, parameters: &Parameters) -> Result<Option<Result<Value, Value>>, Refusal> {
    let fields = view::chosen(parameters.fields.as_deref()).map_err(Refusal::bad_request)?;
    let Some(run) = app.database.run(token).await? else { return Ok(None) };
    Ok(Some(view::render(&run, &fields, parameters.base64()).context("a stored run is damaged")?))
}

/// Runs a program on one input.
#[utoipa::path(post, path = "/submissions", tag = "judge0", params(Parameters), request_body = Object, responses(
    (status = 201, description = "The token or, with `wait`, the result", body = Object),
    (status = 422, description = "What is wrong, by field", body = Object),
    (status = 503, description = "The queue is full", body = Refusal)))]
async fn create(
    State(app): AppState,
    Query(parameters): Query<Parameters>,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, Refusal> {
    view::chosen(parameters.fields.as_deref()).map_err(Refusal::bad_request)?;
    let read = RunRequest::read(&fields_of(&headers, &upload)?, parameters.base64());
    let token = match read {
        Ok(request) => enqueue(&app, request).await?,
        Err(faults) => return Ok((StatusCode::UNPROCESSABLE_ENTITY, Json(faults)).into_response()),
    };
    drop(upload);
    let answer = match parameters.wait.as_deref() {
        Some("true") => {
            app.wait_until_done(&token, LONGEST_WAIT).await?;
            look_up(&app, &token, &parameters).await?.ok_or_else(Refusal::not_found)?
        }
        _ => Ok(json!({ "token": token })),
    };
    Ok((StatusCode::CREATED, Json(answer.unwrap_or_else(|error| error))).into_response())
}

/// Gives a run's state or result.
#[utoipa::path(get, path = "/submissions/{token}", tag = "judge0", params(("token" = String, Path), Parameters),
    responses(
        (status = 200, description = "The chosen fields", body = Object),
        (status = 400, description = "A field is unknown, or needs base64", body = Object),
        (status = 404, description = "The token is unknown", body = Refusal)))]
async fn show(
    State(app): AppState,
    Path(token): Path<String>,
    Query(parameters): Query<Parameters>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    Ok(match look_up(&app, &token, &parameters).await?.ok_or_else(Refusal::not_found)? {
        Ok(run) => (StatusCode::OK, Json(run)),
        Err(error) => (StatusCode::BAD_REQUEST, Json(error)),
    })
}

fn require_batch_size(size: usize) -> Result<(), Refusal> {
    let error = || Refusal::bad_request(format!("a batch has 1 to {LARGEST_BATCH} submissions, not {size}"));
    (1..=LARGEST_BATCH).contains(&size).then_some(()).ok_or_else(error)
}

/// Starts up to 20 runs, given as `submissions`.
#[utoipa::path(post, path = "/submissions/batch", tag = "judge0", params(Parameters), request_body = Object, responses(
    (status = 201, description = "For each, its token or what is wrong", body = Vec<Object>),
    (status = 422, description = "None is valid", body = Vec<Object>),
    (status = 503, description = "The queue is full", body = Refusal)))]
async fn create_batch(
    State(app): AppState,
    Query(parameters): Query<Parameters>,
    upload: Upload,
) -> Result<(StatusCode, Json<Vec<Value>>), Refusal> {
    #[derive(Deserialize)]
    struct Batch {
        submissions: Vec<Map<String, Value>>,
    }
    let Batch { submissions } = serde_json::from_slice(&upload.bytes).map_err(Refusal::bad_request)?;
    require_batch_size(submissions.len())?;
    if app.database.backlog().await?.new + submissions.len() as i64 > app.admission.queue.into() {
        return Err(queue_is_full());
    }
    let answers = futures::future::join_all(submissions.iter().map(|fields| async {
        match RunRequest::read(fields, parameters.base64()) {
            Ok(request) => {
                enqueue(&app, request).await.map_or_else(|refusal| json!(refusal), |id| json!({ "token": id }))
            }
            Err(faults) => json!(faults),
        }
    }));
    let answers = answers.await;
    let has_any = answers.iter().any(|answer| answer.get("token").is_some());
    Ok((if has_any { StatusCode::CREATED } else { StatusCode::UNPROCESSABLE_ENTITY }, Json(answers)))
}

/// Gives the state or result of up to 20 runs.
#[utoipa::path(get, path = "/submissions/batch", tag = "judge0", params(Parameters),
    responses((status = 200, description = "`submissions`, with null for an unknown token", body = Object)))]
async fn show_batch(
    State(app): AppState,
    Query(parameters): Query<Parameters>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let tokens: Vec<_> = parameters.tokens.as_deref().unwrap_or_default().split_terminator(',').collect();
    require_batch_size(tokens.len())?;
    let mut runs = Vec::new();
    for token in tokens {
        match look_up(&app, token.trim(), &parameters).await?.transpose() {
            Ok(run) => runs.push(run),
            Err(error) => return Ok((StatusCode::BAD_REQUEST, Json(error))),
        }
    }
    Ok((StatusCode::OK, Json(json!({ "submissions": runs }))))
}

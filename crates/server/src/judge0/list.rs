//! All runs, a page at a time.

use anyhow::Context;
use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::IntoParams;

use super::{Parameters, view};
use crate::http::AppState;
use crate::http::refusal::Refusal;

const USUAL_PAGE: u32 = 20;
/// A run may hold megabytes, and a page is read whole.
const LARGEST_PAGE: u32 = 100;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// From 1.
    page: Option<u32>,
    /// 20 by default, and at most 100.
    per_page: Option<u32>,
}

/// Lists the runs, the newest first.
#[utoipa::path(get, path = "/submissions", tag = "judge0", params(Paging, Parameters), responses(
    (status = 200, description = "`submissions`, and `meta` with the numbers of pages", body = Object),
    (status = 400, description = "A parameter is invalid, or a field needs base64", body = Object)))]
pub async fn list(
    State(app): AppState,
    Query(paging): Query<Paging>,
    Query(parameters): Query<Parameters>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let fields = view::chosen(parameters.fields.as_deref()).map_err(Refusal::bad_request)?;
    let (page, size) = (paging.page.unwrap_or(1), paging.per_page.unwrap_or(USUAL_PAGE));
    if page == 0 {
        return Err(Refusal::bad_request("invalid page: 0"));
    }
    if !(1..=LARGEST_PAGE).contains(&size) {
        return Err(Refusal::bad_request(format!("invalid per_page: {size}; it must be 1 to {LARGEST_PAGE}")));
    }
    let (page, size) = (i64::from(page), i64::from(size));
    let mut shown = Vec::new();
    for run in app.database.runs((page - 1) * size, size).await? {
        match view::render(&run, &fields, parameters.base64()).context("a stored run is damaged")? {
            Ok(run) => shown.push(run),
            Err(error) => return Ok((StatusCode::BAD_REQUEST, Json(error))),
        }
    }
    let count = app.database.count_runs().await?;
    let pages = ((count + size - 1) / size).max(1);
    let meta = json!({
        "current_page": page, "next_page": (page < pages).then_some(page + 1),
        "prev_page": (page > 1).then_some(page - 1), "total_pages": pages, "total_count": count,
    });
    Ok((StatusCode::OK, Json(json!({ "submissions": shown, "meta": meta }))))
}

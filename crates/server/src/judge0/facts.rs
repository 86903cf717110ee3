//! Judge0's numbers for languages and statuses, and what the server says of itself.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::{Path, State};
use serde_json::{Value, json};

use super::LARGEST_BATCH;
use super::request::{self, Limit, language_with};
use crate::http::AppState;
use crate::http::refusal::Refusal;

/// The release of Judge0 whose API this is. Its clients choose language ids by it.
pub const VERSION: &str = "1.13.1";

/// By id, from 1.
const STATUSES: [&str; 14] = [
    "In Queue",
    "Processing",
    "Accepted",
    "Wrong Answer",
    "Time Limit Exceeded",
    "Compilation Error",
    "Runtime Error (SIGSEGV)",
    "Runtime Error (SIGXFSZ)",
    "Runtime Error (SIGFPE)",
    "Runtime Error (SIGABRT)",
    "Runtime Error (NZEC)",
    "Runtime Error (Other)",
    "Internal Error",
    "Exec Format Error",
];

pub fn status_name(id: u8) -> &'static str {
    STATUSES.get(usize::from(id).wrapping_sub(1)).copied().unwrap_or_default()
}

pub fn status(id: u8) -> Value {
    json!({ "id": id, "description": status_name(id) })
}

pub fn brief_language(id: u64) -> Option<Value> {
    language_with(id)
        .map(|language| json!({ "id": id, "name": format!("{} ({})", language.name, language.implementation) }))
}

/// Lists the languages.
#[utoipa::path(get, path = "/languages", tag = "judge0",
    responses((status = 200, description = "Each with `id` and `name`", body = Vec<Object>)))]
pub async fn languages() -> Json<Vec<Value>> {
    let ids = wasmjudge_packs::languages().iter().flat_map(|language| language.aliases_in("judge0"));
    let ids: BTreeSet<u64> = ids.filter_map(|id| id.parse().ok()).collect();
    Json(ids.into_iter().filter_map(brief_language).collect())
}

/// Describes a language.
#[utoipa::path(get, path = "/languages/{id}", tag = "judge0", params(("id" = u64, Path)),
    responses((status = 200, description = "The language", body = Object)))]
pub async fn language(Path(id): Path<u64>) -> Result<Json<Value>, Refusal> {
    let (mut described, language) = brief_language(id).zip(language_with(id)).ok_or_else(Refusal::not_found)?;
    (described["is_archived"], described["source_file"]) = (false.into(), language.main.as_str().into());
    Ok(Json(described))
}

/// Lists the statuses.
#[utoipa::path(get, path = "/statuses", tag = "judge0",
    responses((status = 200, description = "Each with `id` and `description`", body = Vec<Object>)))]
pub async fn statuses() -> Json<Vec<Value>> {
    Json((1..=STATUSES.len() as u8).map(status).collect())
}

/// Gives the version of the API, and of the server behind it.
#[utoipa::path(get, path = "/about", tag = "judge0", responses((status = 200, description = "Both", body = Object)))]
pub async fn about() -> Json<Value> {
    Json(json!({ "version": VERSION, "wasmjudge": env!("CARGO_PKG_VERSION") }))
}

/// Gives the version of the API.
#[utoipa::path(get, path = "/version", tag = "judge0",
    responses((status = 200, description = "As text", body = String)))]
pub async fn version() -> &'static str {
    VERSION
}

/// Gives the limits, and which options are honoured.
#[utoipa::path(get, path = "/config_info", tag = "judge0",
    responses((status = 200, description = "In Judge0's terms", body = Object)))]
pub async fn config(State(app): AppState) -> Json<Value> {
    let mut config = json!({
        "max_queue_size": app.admission.queue, "max_submission_batch_size": LARGEST_BATCH,
        "max_extract_size": request::MOST_EXTRACTED_BYTES >> 10, "allowed_languages_for_compile_options": ["C", "C++", "Java"],
        "callbacks_max_tries": 0, "callbacks_timeout": 0, "submission_cache_duration": 0,
    });
    for name in [
        "enable_additional_files",
        "enable_batched_submissions",
        "enable_command_line_arguments",
        "enable_compiler_options",
        "enable_wait_result",
        "allow_enable_per_process_and_thread_memory_limit",
        "allow_enable_per_process_and_thread_time_limit",
    ] {
        config[name] = true.into();
    }
    let others = [
        "allow_enable_network",
        "enable_callbacks",
        "enable_submission_delete",
        "maintenance_mode",
        "use_docs_as_homepage",
    ];
    for name in request::REFUSED_SWITCHES.iter().chain(request::IDLE_SWITCHES).chain(&others) {
        config[name] = false.into();
    }
    for Limit { name, default, most, .. } in request::LIMITS {
        (config[name], config[format!("max_{name}")]) = (request::number(*default), request::number(*most));
    }
    Json(config)
}

//! What the server says of its machine, its queue and its past runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde_json::{Map, Value, json};

use super::facts;
use super::run::{IN_QUEUE, PROCESSING};
use crate::db::run_counts::{DAY_MILLISECONDS, RunCount};
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::system::{self, now, timestamp};

const DAYS_SHOWN: i64 = 30;

/// Describes the machine.
#[utoipa::path(get, path = "/system_info", tag = "judge0",
    responses((status = 200, description = "`Architecture`, `CPU(s)` and `Mem`", body = Object)))]
pub async fn system_info() -> Json<Value> {
    let cores = std::thread::available_parallelism().ok().map(|cores| cores.to_string());
    let memory = system::memory().map(|bytes| format!("{}Mi", bytes >> 20));
    Json(json!({ "Architecture": std::env::consts::ARCH, "CPU(s)": cores, "Mem": memory }))
}

/// Describes the one queue. A worker is a place for a job, and those of other processes count only while they work.
#[utoipa::path(get, path = "/workers", tag = "judge0",
    responses((status = 200, description = "A list of one", body = Vec<Object>)))]
pub async fn workers(State(app): AppState) -> Result<Json<Value>, Refusal> {
    let backlog = app.database.backlog().await?;
    let available = backlog.running.max(app.jobs as i64);
    Ok(Json(json!([{
        "queue": facts::VERSION, "size": backlog.queued, "available": available,
        "idle": available - backlog.running, "working": backlog.running, "paused": 0,
    }])))
}

/// Counts the runs by day, language and status.
#[utoipa::path(get, path = "/statistics", tag = "judge0",
    responses((status = 200, description = "In Judge0's terms", body = Object)))]
pub async fn statistics(State(app): AppState) -> Result<Json<Value>, Refusal> {
    let (counts, size, now) = (app.database.run_counts().await?, app.database.size().await?, now());
    let today = now / DAY_MILLISECONDS;
    let on = |day: i64| counts.iter().filter(|runs| runs.day == day).map(|runs| runs.count).sum::<i64>();
    let date = |day: i64| format!("{:.10}", timestamp(day * DAY_MILLISECONDS));
    let days: Map<_, _> = (today - DAYS_SHOWN..today).map(|day| (date(day), on(day).into())).collect();
    let total: i64 = counts.iter().map(|runs| runs.count).sum();
    let language = |(id, count)| json!({ "language": facts::brief_language(id), "count": count });
    let status = |(id, count)| json!({ "status": { "id": id, "name": facts::status_name(id) }, "count": count });
    Ok(Json(json!({
        "created_at": timestamp(now),
        "cached_until": timestamp(now),
        "submissions": { "total": total, "today": on(today), "last_30_days": days },
        "languages": Vec::from_iter(totals(&counts, |runs| runs.language_id as u64).into_iter().map(language)),
        "statuses": Vec::from_iter(totals(&counts, status_of).into_iter().map(status)),
        "database": { "size_pretty": format!("{} kB", size >> 10), "size_in_bytes": size },
    })))
}

fn status_of(runs: &RunCount) -> u8 {
    runs.status.map_or(if runs.has_started { PROCESSING } else { IN_QUEUE }, |status| status as u8)
}

/// The greatest first.
fn totals<K: Ord>(counts: &[RunCount], key: impl Fn(&RunCount) -> K) -> Vec<(K, i64)> {
    let mut totals = BTreeMap::new();
    counts.iter().for_each(|runs| *totals.entry(key(runs)).or_default() += runs.count);
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|(_, count)| Reverse(*count));
    totals
}

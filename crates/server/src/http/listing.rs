//! Submissions in brief, from which a page learns of rejudges and of what was sent from other devices.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::caller::Caller;
use super::refusal::Refusal;
use super::{App, AppState};
use crate::db::records::Summary;
use crate::db::submissions::Filter;
use crate::marks::deadlines::Deadlines;

const MOST_LISTED: u32 = 1000;
const MOST_IDS: usize = 100;

#[derive(Deserialize)]
pub struct Chosen {
    ids: Option<String>,
}

/// Lists a student's latest submissions, newest first; for the operator, everyone's.
#[utoipa::path(get, path = "/api/v1/submissions", tag = "students",
    params(
        ("problem" = Option<String>, Query),
        ("ids" = Option<String>, Query, description = "Only these: up to 100, with commas. Visitors may ask too")),
    responses(
        (status = 200, description = "`submissions`, each with its verdict and score", body = Object),
        (status = 400, description = "Too many ids", body = Refusal),
        (status = 401, description = "The code is missing or wrong", body = Refusal)))]
pub async fn list(
    State(app): AppState,
    caller: Caller,
    filter: Result<Query<Filter>, QueryRejection>,
    chosen: Result<Query<Chosen>, QueryRejection>,
) -> Result<Json<Value>, Refusal> {
    let mut summaries = match chosen?.0.ids {
        Some(ids) => with_ids(&app, &ids).await?,
        None => latest(&app, &caller, filter?.0).await?,
    };
    let catalogue = app.catalogue.shown();
    summaries.retain(|summary| caller.may_see(summary, &catalogue.course));
    let deadlines = Deadlines::read(&app.database, catalogue, caller.student_id()).await?;
    let briefs: Vec<_> = summaries.iter().map(|summary| brief(summary, deadlines.is_late(summary))).collect();
    Ok(Json(json!({ "submissions": briefs })))
}

async fn latest(app: &App, caller: &Caller, filter: Filter) -> Result<Vec<Summary>, Refusal> {
    let filter = match caller {
        Caller::Operator => filter,
        Caller::Student(student) => Filter { student: Some(student.id.clone()), ..filter },
        Caller::Visitor(_) => {
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, "code_needed", "Only a student has a list."));
        }
    };
    Ok(app.database.summaries(&filter, Some((0, MOST_LISTED))).await?)
}

async fn with_ids(app: &App, ids: &str) -> Result<Vec<Summary>, Refusal> {
    if ids.split(',').count() > MOST_IDS {
        return Err(Refusal::bad_request(format!("Ask for at most {MOST_IDS} ids at once.")));
    }
    let mut summaries = Vec::new();
    for id in ids.split(',') {
        summaries.extend(app.database.summary(id).await?);
    }
    Ok(summaries)
}

fn brief(summary: &Summary, late: bool) -> Value {
    let grade = summary.brief().map(|brief| brief.grade);
    json!({
        "id": summary.id, "student": summary.student, "problem": summary.problem, "language": summary.language,
        "submitted_at": summary.submitted_at / 1000, "state": summary.state, "times_judged": summary.times_judged(),
        "verdict": grade.map(|grade| grade.verdict), "score": grade.and_then(|grade| grade.score), "late": late,
    })
}

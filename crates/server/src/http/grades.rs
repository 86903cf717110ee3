//! The gradebook, for the operator's programs.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};
use wasmjudge_core::Verdict;

use super::caller::Operator;
use super::refusal::Refusal;
use super::{App, AppState};
use crate::marks::gradebook::{Column, Gradebook, Group, Row};

#[derive(OpenApi)]
#[openapi(paths(grades))]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/api/v1/grades", get(grades))
}

/// What `grades.csv` holds.
#[derive(Serialize, ToSchema)]
struct Grades<'a> {
    /// The most that a total could be.
    out_of: f64,
    /// The sections that make up the total.
    assignments: Vec<AssignmentHeading<'a>>,
    /// In the order of the site.
    problems: Vec<ProblemHeading<'a>>,
    /// By name.
    students: Vec<StudentGrades<'a>>,
}

#[derive(Serialize, ToSchema)]
struct AssignmentHeading<'a> {
    title: &'a str,
    problems: &'a [String],
    out_of: f64,
}

#[derive(Serialize, ToSchema)]
struct ProblemHeading<'a> {
    id: &'a str,
    title: &'a str,
    out_of: f64,
    removed: bool,
}

#[derive(Serialize, ToSchema)]
struct StudentGrades<'a> {
    /// Empty for the work that came without a code.
    id: &'a str,
    name: &'a str,
    email: &'a str,
    section: &'a str,
    removed: bool,
    solved: usize,
    disagreements: i64,
    total: f64,
    /// Each mark, by the assignment's title.
    assignments: BTreeMap<&'a str, Option<f64>>,
    /// By id. It has only those that were tried or overridden.
    problems: BTreeMap<&'a str, ProblemGrade>,
}

#[derive(Serialize, ToSchema)]
struct ProblemGrade {
    /// That of the best result, whenever it came.
    #[schema(value_type = Option<String>)]
    verdict: Option<Verdict>,
    score: Option<f64>,
    tries: i64,
    mark: Option<f64>,
    overridden: bool,
    /// When the submission that counts arrived, in seconds since 1970.
    submitted_at: Option<i64>,
    late: bool,
}

/// Gives everyone's results and marks.
#[utoipa::path(get, path = "/api/v1/grades", tag = "operating", responses(
    (status = 200, description = "The gradebook", body = Grades),
    (status = 401, description = "The token is missing or wrong", body = Refusal)))]
async fn grades(State(app): AppState, _: Operator) -> Result<Response, Refusal> {
    let book = Gradebook::read(&app.database, &app.catalogue.shown()).await?;
    let grades = Grades {
        out_of: book.out_of(),
        assignments: book.counted().map(AssignmentHeading::of).collect(),
        problems: book.columns.iter().map(ProblemHeading::of).collect(),
        students: book.rows.iter().map(|row| StudentGrades::of(row, &book)).collect(),
    };
    Ok(Json(grades).into_response())
}

impl<'a> AssignmentHeading<'a> {
    fn of(group: &'a Group) -> Self {
        Self { title: group.title(), problems: &group.section.problems, out_of: group.out_of() }
    }
}

impl<'a> ProblemHeading<'a> {
    fn of(Column { id, title, out_of, is_removed, .. }: &'a Column) -> Self {
        Self { id, title, out_of: *out_of, removed: *is_removed }
    }
}

impl<'a> StudentGrades<'a> {
    fn of(row: &'a Row, book: &'a Gradebook) -> Self {
        let has_work = |index: &usize| row.cells[*index].tries > 0 || row.marks[*index].is_overridden;
        let worked_on = (0..book.columns.len()).filter(has_work);
        Self {
            id: &row.student.id,
            name: &row.student.name,
            email: &row.student.email,
            section: &row.student.section,
            removed: row.is_removed(),
            solved: row.solved(),
            disagreements: row.disputed(),
            total: book.total(row),
            assignments: book.counted().map(|group| (group.title(), row.mark_on(group))).collect(),
            problems: worked_on.map(|index| (&*book.columns[index].id, ProblemGrade::of(row, index))).collect(),
        }
    }
}

impl ProblemGrade {
    fn of(row: &Row, index: usize) -> Self {
        let (tally, mark) = (&row.cells[index], row.marks[index]);
        let best = tally.best.as_ref().map(|best| best.grade);
        Self {
            verdict: best.map(|best| best.verdict),
            score: best.and_then(|best| best.score),
            tries: tally.tries,
            mark: mark.points,
            overridden: mark.is_overridden,
            submitted_at: mark.counted.map(|counted| counted.submitted_at / 1000),
            late: mark.is_late(),
        }
    }
}

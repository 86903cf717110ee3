//! Students against problems, with each one's best submission.

use std::collections::HashMap;
use std::sync::Arc;

use wasmjudge_core::Verdict;

use crate::catalogue::Offered;
use crate::db::students::Student;
use crate::db::submissions::{Filter, Standing, Summary};
use crate::http::App;

/// The name for whoever submitted without a code, whose id is empty.
pub const NO_CODE: &str = "Without a code";

pub struct Gradebook {
    pub problems: Arc<[Offered]>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub student: Student,
    /// For each problem, the submissions, newest first.
    pub cells: Vec<Vec<Summary>>,
}

impl Gradebook {
    pub async fn read(app: &App) -> anyhow::Result<Self> {
        let mut work: HashMap<_, Vec<_>> = HashMap::new();
        for summary in app.database.summaries(&Filter::default(), None).await? {
            let key = (summary.student.clone().unwrap_or_default(), summary.problem.clone().unwrap_or_default());
            work.entry(key).or_default().push(summary);
        }
        let problems = app.catalogue.problems();
        let nobody = Student { id: String::new(), name: NO_CODE.into(), code: None };
        let rows = app.database.students().await?.into_iter().chain([nobody]).map(|student| {
            let cells = problems.iter().map(|problem| work.remove(&(student.id.clone(), problem.id.clone())));
            Row { cells: cells.map(Option::unwrap_or_default).collect(), student }
        });
        let rows =
            rows.filter(|row| row.student.code.is_some() || row.cells.iter().any(|cell| !cell.is_empty())).collect();
        Ok(Self { problems, rows })
    }

    /// The submissions to the problem in this column.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Summary> {
        self.rows.iter().flat_map(move |row| &row.cells[index])
    }
}

impl Row {
    pub fn solved(&self) -> usize {
        self.cells.iter().filter(|cell| is_solved(cell)).count()
    }
}

pub fn is_solved(cell: &[Summary]) -> bool {
    cell.iter().filter_map(|summary| summary.standing.as_ref()).any(|standing| standing.grade().is_solved())
}

/// The highest score; among equals, an accepted one; among those, the latest.
pub fn best(cell: &[Summary]) -> Option<&Standing> {
    let rank = |standing: &Standing| standing.grade().rank();
    let standings = cell.iter().filter_map(|summary| summary.standing.as_ref());
    standings.reduce(|best, older| if rank(older) > rank(best) { older } else { best })
}

/// Whether it was judged on another version of its problem, or could not be judged.
pub fn is_stale(summary: &Summary, problem: &Offered) -> bool {
    let is_old =
        |standing: &Standing| problem.version.as_ref().is_some_and(|it| standing.problem_sha256 != Some(it.sha256));
    let is_stale = |standing: &Standing| standing.verdict == Verdict::SE || is_old(standing);
    summary.is_done() && summary.standing.as_ref().is_some_and(is_stale)
}

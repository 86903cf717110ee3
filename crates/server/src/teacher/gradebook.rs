//! Students against problems, with each one's best submission.

use std::collections::HashMap;
use std::sync::Arc;

use crate::catalogue::Offered;
use crate::db::grades::Tally;
use crate::db::students::Student;
use crate::http::App;

/// The name for whoever submitted without a code, whose id is empty.
pub const NO_CODE: &str = "Without a code";

pub struct Gradebook {
    pub problems: Arc<[Offered]>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub student: Student,
    /// One for each problem.
    pub cells: Vec<Tally>,
}

impl Gradebook {
    pub async fn read(app: &App) -> anyhow::Result<Self> {
        let tallies = app.database.tallies().await?.into_iter();
        let mut work: HashMap<_, _> = tallies.map(|it| ((it.student.clone(), it.problem.clone()), it)).collect();
        let problems = app.catalogue.problems();
        let nobody = Student { id: String::new(), name: NO_CODE.into(), code: None };
        let rows = app.database.students().await?.into_iter().chain([nobody]).map(|student| {
            let cells = problems.iter().map(|problem| work.remove(&(student.id.clone(), problem.id.clone())));
            Row { cells: cells.map(Option::unwrap_or_default).collect(), student }
        });
        let rows = rows.filter(|row| row.student.code.is_some() || row.tries() > 0).collect();
        Ok(Self { problems, rows })
    }

    /// Each student's work on the problem in this column.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Tally> {
        self.rows.iter().map(move |row| &row.cells[index])
    }
}

impl Row {
    pub fn tries(&self) -> i64 {
        self.cells.iter().map(|cell| cell.tries).sum()
    }

    pub fn solved(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_solved).count()
    }

    pub fn disputed(&self) -> i64 {
        self.cells.iter().map(|cell| cell.disputed).sum()
    }
}

//! Students against problems, with each one's best submission.

use std::collections::{BTreeSet, HashMap};

use crate::catalogue::Shown;
use crate::db::Database;
use crate::db::grades::Tally;
use crate::db::students::Student;

/// The name for whoever submitted without a code, whose id is empty.
pub const NO_CODE: &str = "Without a code";

pub struct Gradebook {
    /// The problems in the order of the site, and then the removed ones that have work.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub id: String,
    pub title: String,
    pub former_ids: Vec<String>,
    pub is_removed: bool,
}

pub struct Row {
    pub student: Student,
    /// One for each column.
    pub cells: Vec<Tally>,
}

impl Gradebook {
    pub async fn read(database: &Database, catalogue: &Shown) -> anyhow::Result<Self> {
        let tallies = database.tallies().await?;
        let columns = columns(catalogue, &tallies);
        let mut work: HashMap<_, _> =
            tallies.into_iter().map(|it| ((it.student.clone(), it.problem.clone()), it)).collect();
        let nobody = Student { name: NO_CODE.into(), ..Student::default() };
        let rows = database.students().await?.into_iter().chain([nobody]).map(|student| {
            let cell = |column: &Column| {
                let mut take = |id: &String| work.remove(&(student.id.clone(), id.clone()));
                let mut tally = take(&column.id).unwrap_or_default();
                column.former_ids.iter().filter_map(take).for_each(|earlier| tally.absorb(earlier));
                tally
            };
            Row { cells: columns.iter().map(cell).collect(), student }
        });
        let rows = rows.filter(|row| row.student.code.is_some() || row.tries() > 0).collect();
        Ok(Self { columns, rows })
    }

    /// Each student's work on the problem in this column.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Tally> {
        self.rows.iter().map(move |row| &row.cells[index])
    }
}

fn columns(Shown { problems, removed, .. }: &Shown, tallies: &[Tally]) -> Vec<Column> {
    let offered = problems.iter().map(|problem| Column {
        id: problem.id.clone(),
        title: problem.title.clone(),
        former_ids: problem.former_ids.clone(),
        is_removed: false,
    });
    let mut gone: BTreeSet<_> = tallies.iter().map(|tally| &tally.problem).collect();
    gone.retain(|id| !problems.iter().any(|problem| problem.answers_to(id)));
    let gone = gone.into_iter().map(|id| {
        let title = removed.iter().find(|problem| problem.id == *id).map_or(id, |problem| &problem.title);
        Column { id: id.clone(), title: title.clone(), former_ids: Vec::new(), is_removed: true }
    });
    offered.chain(gone).collect()
}

impl Row {
    pub fn is_removed(&self) -> bool {
        self.student.code.is_none() && !self.student.id.is_empty()
    }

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

//! Students against problems, with each one's best result and mark.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::Result;
use wasmjudge_site::course::CourseSection;

use super::adjustments::Adjustments;
use super::mark::{self, Mark};
use crate::catalogue::{Offered, Shown};
use crate::db::Database;
use crate::db::changes::Entry;
use crate::db::grades::Tally;
use crate::db::students::Student;
use crate::system::now;

/// The name for whoever submitted without a code, whose id is empty.
pub const NO_CODE: &str = "Without a code";
const NO_SECTION: &str = "Other problems";

pub struct Gradebook {
    /// The problems in the order of the site, and then the removed ones that have work.
    pub columns: Vec<Column>,
    /// The sections of the site, in order. The removed problems are in none.
    pub groups: Vec<Group>,
    pub rows: Vec<Row>,
    /// Whether marks say more than how many problems are solved.
    pub has_marks: bool,
}

pub struct Column {
    pub id: String,
    pub title: String,
    pub former_ids: Vec<String>,
    pub is_removed: bool,
    pub out_of: f64,
}

/// The columns of one section of the site.
pub struct Group {
    pub section: CourseSection,
    pub columns: Range<usize>,
    pub is_open: bool,
    /// Whether it is part of the total, once it is open.
    pub counts: bool,
}

pub struct Row {
    pub student: Student,
    /// One for each column.
    pub cells: Vec<Tally>,
    /// One for each column.
    pub marks: Vec<Mark>,
    pub adjustments: Adjustments,
}

impl Gradebook {
    /// Has everyone on the roster, and anyone else who has work.
    pub async fn read(database: &Database, catalogue: &Shown) -> Result<Self> {
        let nobody = Student { name: NO_CODE.into(), ..Student::default() };
        let students = database.students().await?.into_iter().chain([nobody]).collect();
        let mut book = Self::new(catalogue, students, database.tallies().await?, &database.adjustments().await?);
        book.rows.retain(|row| row.student.code.is_some() || row.tries() > 0);
        Ok(book)
    }

    /// Has this student alone. It comes with the changes that concern them, oldest first.
    pub async fn of_student(database: &Database, catalogue: &Shown, student: Student) -> Result<(Self, Vec<Entry>)> {
        let (tallies, changes) = (database.tallies_of(&student.id).await?, database.changes_of(&student.id).await?);
        Ok((Self::new(catalogue, vec![student], tallies, &changes), changes))
    }

    fn new(catalogue: &Shown, students: Vec<Student>, tallies: Vec<Tally>, changes: &[Entry]) -> Self {
        let (mut columns, groups) = columns_and_groups(catalogue);
        columns.extend(removed_columns(catalogue, &tallies));
        let mut adjustments = Adjustments::by_student(changes, catalogue);
        let cells = cells(&students, &columns, tallies);
        let row = |(student, cells): (Student, Vec<Tally>)| {
            let adjustments = adjustments.remove(&student.id).unwrap_or_default();
            Row { marks: marks(&columns, &groups, &cells, &adjustments), student, cells, adjustments }
        };
        let rows: Vec<_> = students.into_iter().zip(cells).map(row).collect();
        let has_override = rows.iter().flat_map(|row| &row.marks).any(|mark| mark.is_overridden);
        Self { columns, groups, rows, has_marks: catalogue.course.has_assignments() || has_override }
    }

    /// Where students get marks, work without a code is the operator's trials, or is from before the roster.
    pub fn is_of_class(&self, row: &Row) -> bool {
        !(row.student.id.is_empty() && self.has_marks && self.rows.len() > 1)
    }

    /// Each student's work on the problem in this column.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Tally> {
        self.rows.iter().map(move |row| &row.cells[index])
    }

    /// The index of the column of the problem that now has this id.
    pub fn column_of(&self, problem: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.id == problem)
    }

    /// A removed problem's column has none.
    pub fn group_of(&self, column: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.columns.contains(&column))
    }

    /// The sections that make up the total.
    pub fn counted(&self) -> impl Iterator<Item = &Group> + Clone {
        self.groups.iter().filter(|group| group.counts && group.is_open)
    }

    pub fn out_of(&self) -> f64 {
        mark::sum(self.counted().map(|group| Some(group.out_of()))).unwrap_or_default()
    }

    pub fn total(&self, row: &Row) -> f64 {
        mark::sum(self.counted().map(|group| row.mark_on(group))).unwrap_or_default()
    }
}

fn columns_and_groups(catalogue: &Shown) -> (Vec<Column>, Vec<Group>) {
    let (mut columns, mut groups) = (Vec::new(), Vec::new());
    for section in &catalogue.course.sections {
        let start = columns.len();
        for Offered { id, title, former_ids, .. } in catalogue.problems.iter().filter(|it| section.has(&it.id)) {
            let (title, former_ids, out_of) = (title.clone(), former_ids.clone(), section.points_for(id));
            columns.push(Column { id: id.clone(), title, former_ids, is_removed: false, out_of });
        }
        let (is_open, counts) = (section.is_open_at(now()), catalogue.course.counts(section));
        groups.push(Group { section: section.clone(), columns: start..columns.len(), is_open, counts });
    }
    (columns, groups)
}

fn removed_columns(catalogue: &Shown, tallies: &[Tally]) -> Vec<Column> {
    let ids: BTreeSet<_> = tallies.iter().map(|tally| &tally.problem).collect();
    let column = |id: &String| {
        let title = catalogue.removed.iter().find(|problem| problem.id == *id).map_or(id, |problem| &problem.title);
        Column { id: id.clone(), title: title.clone(), former_ids: Vec::new(), is_removed: true, out_of: 0.0 }
    };
    ids.into_iter().filter(|id| catalogue.problem(id).is_none()).map(column).collect()
}

/// Each student's tallies, one for each column. Work under a problem's former ids joins the rest.
fn cells(students: &[Student], columns: &[Column], tallies: Vec<Tally>) -> Vec<Vec<Tally>> {
    let row_of: HashMap<_, _> = students.iter().map(|student| &student.id).zip(0..).collect();
    let mut column_of = HashMap::new();
    for (index, column) in columns.iter().enumerate() {
        column_of.extend([&column.id].into_iter().chain(&column.former_ids).map(|id| (id, index)));
    }
    let blank_row = |_| columns.iter().map(|_| Tally::default()).collect();
    let mut cells: Vec<Vec<Tally>> = students.iter().map(blank_row).collect();
    for tally in tallies {
        let Some((row, column)): Option<(&usize, _)> = row_of.get(&tally.student).zip(column_of.get(&tally.problem))
        else {
            continue;
        };
        match &mut cells[*row][*column] {
            cell if cell.tries == 0 => *cell = tally,
            cell => cell.absorb(tally),
        }
    }
    cells
}

fn marks(columns: &[Column], groups: &[Group], cells: &[Tally], adjustments: &Adjustments) -> Vec<Mark> {
    let mut marks = vec![Mark::default(); columns.len()];
    for group in groups {
        let terms = adjustments.terms(&group.section);
        for index in group.columns.clone() {
            let overridden = adjustments.override_of(&columns[index].id).map(|(mark, _)| *mark);
            marks[index] = Mark::new(&cells[index].improvements, &terms, columns[index].out_of, overridden);
        }
    }
    marks
}

impl Group {
    pub fn title(&self) -> &str {
        self.section.title.as_deref().unwrap_or(NO_SECTION)
    }

    pub fn out_of(&self) -> f64 {
        mark::rounded(self.section.points())
    }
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

    /// There is none until one of the section's problems has a mark.
    pub fn mark_on(&self, group: &Group) -> Option<f64> {
        mark::sum(self.marks[group.columns.clone()].iter().map(|mark| mark.points))
    }
}

//! Marks. They are worked out when they are asked for, from the results, `site.toml` and what staff have set.

pub mod adjustments;
pub mod comments;
pub mod deadlines;
pub mod gradebook;
pub mod mark;

use anyhow::Result;
use gradebook::{Gradebook, Group, Row};
use wasmjudge_site::marks::{Marks, ProblemMark, SectionMarks};

use crate::catalogue::Shown;
use crate::db::Database;
use crate::db::students::Student;
use crate::system::now;

/// What someone who is not on the roster is told.
pub fn of_nobody() -> Marks {
    Marks { now: now() as f64 / 1e3, ..Marks::default() }
}

/// What a student is told. It has nothing of the sections that have not opened.
pub async fn of_student(database: &Database, catalogue: &Shown, id: &str) -> Result<Marks> {
    let student = Student { id: id.into(), ..Student::default() };
    let (book, changes) = Gradebook::of_student(database, catalogue, student).await?;
    let row = &book.rows[0];
    let sections = book.groups.iter().filter(|group| group.is_open).map(|group| section(&book, row, group)).collect();
    let mut comments = comments::standing(&changes, catalogue);
    comments.retain(|comment| catalogue.course.is_open_at(&comment.problem, now()));
    Ok(Marks { total: book.total(row), out_of: book.out_of(), sections, comments, ..of_nobody() })
}

fn section(book: &Gradebook, row: &Row, group: &Group) -> SectionMarks {
    let problem = |index: usize| {
        let (column, tally, mark) = (&book.columns[index], &row.cells[index], row.marks[index]);
        ProblemMark {
            id: column.id.clone(),
            mark: mark.points,
            out_of: column.out_of,
            late: mark.is_late(),
            penalty: mark.counted.map_or(0.0, |counted| counted.penalty),
            after_close: mark.counted.is_some_and(|counted| counted.is_after_close),
            submissions: (tally.tries - tally.unjudged) as u32,
            r#override: row.adjustments.override_of(&column.id).map(|(_, why)| why.clone()),
        }
    };
    SectionMarks {
        title: group.section.title.clone(),
        counts: group.counts,
        terms: row.adjustments.terms(&group.section).into_owned(),
        is_extended: row.adjustments.extension_of(&group.section).is_some(),
        mark: row.mark_on(group),
        out_of: group.out_of(),
        problems: group.columns.clone().map(problem).collect(),
    }
}

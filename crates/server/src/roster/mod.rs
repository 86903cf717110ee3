//! Reads a class list as spreadsheets and learning platforms save it, and works out what importing it would do.
//!
//! A file becomes a [`Table`], its [`Columns`] are picked, and each row becomes an [`Entry`]. Nothing here stores.

mod code;
mod columns;
mod entries;
pub mod names;
mod rows;
mod table;
mod titles;
mod workbook;

pub use code::{code_of, new_code, tidy_code};
pub use columns::Columns;
pub use entries::{Entry, Outcome};
use serde::{Deserialize, Serialize};
pub use table::{Kind, SEPARATORS, Table};
use utoipa::IntoParams;

use crate::db::students::Student;

const MOST_STUDENTS: usize = 20_000;

/// How to read a file. What is absent is worked out from it.
#[derive(Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Choices {
    /// That of a text file, such as `shift_jis`.
    pub encoding: Option<String>,
    /// `comma`, `semicolon`, `tab` or `bar`.
    pub separator: Option<String>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// The number of the line with the column titles, or 0 if there is none.
    pub titles: Option<String>,
    /// The column of ids: its title, or its number from 1. With 0, names serve as ids.
    pub id: Option<String>,
    /// The column of names, or of their first part.
    pub name: Option<String>,
    /// The column with the rest of each name.
    pub rest_of_name: Option<String>,
    /// The column of e-mail addresses.
    pub email: Option<String>,
    /// The column of sections.
    pub section: Option<String>,
}

/// A file as it was read, and what each of its rows would do to the roster.
pub struct Import {
    pub table: Table,
    pub columns: Columns,
    /// Empty if there is neither a column of ids nor one of names.
    pub entries: Vec<Entry>,
}

impl Import {
    /// An error is a sentence on why there is nothing to show.
    pub fn read(file: &[u8], choices: &Choices, roster: &[Student]) -> Result<Self, String> {
        let table = Table::read(file, choices)?;
        let columns = Columns::pick(&table, choices, roster)?;
        let entries =
            if columns.name_anyone() { entries::compare(rows::read(&table, &columns), roster) } else { Vec::new() };
        if entries.iter().filter(|entry| entry.is_student()).count() > MOST_STUDENTS {
            return Err(table::too_many_students());
        }
        Ok(Self { table, columns, entries })
    }

    /// Why it has no student at all, if it has none.
    pub fn emptiness(&self) -> Option<&'static str> {
        if !self.columns.name_anyone() {
            return Some(
                "No row has column titles that are known. Put \"id\" and \"name\" above those columns, or choose them.",
            );
        }
        let is_left_out = |entry: &Entry| matches!(entry.outcome, Outcome::LeftOut(_));
        self.entries.iter().all(is_left_out).then_some("The file lists no students below its column titles.")
    }

    /// A sentence on each row that cannot be imported.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| match &entry.outcome {
            Outcome::Faulty(fault) => Some(fault.as_str()),
            _ => None,
        })
    }
}

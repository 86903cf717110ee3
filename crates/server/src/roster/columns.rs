//! Picks the columns that hold each student's id, name, e-mail address and section.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::table::{Row, Table};
use super::{Choices, rows, titles};
use crate::db::students::Student;

/// Each column is counted from 0.
#[derive(Clone, Default)]
pub struct Columns {
    /// The line with the titles, or 0 if there is none.
    pub line: usize,
    pub titles: Vec<String>,
    /// Without one, the name is the id.
    pub id: Option<usize>,
    pub name: Option<usize>,
    pub rest_of_name: Option<usize>,
    pub email: Option<usize>,
    pub section: Option<usize>,
}

impl Columns {
    pub(super) fn pick(table: &Table, choices: &Choices, roster: &[Student]) -> Result<Self, String> {
        let row = row_of_titles(table, choices.titles.as_deref())?;
        let mut columns = row.map_or_else(Self::default, |row| Self::by_titles(row, table));
        let find = |given: &Option<String>, automatic| match given {
            Some(given) => find_column(given, row, table),
            None => Ok(automatic),
        };
        columns.name = find(&choices.name, columns.name)?;
        // A column that is chosen for the name holds all of it, unless another is chosen too.
        columns.rest_of_name = find(&choices.rest_of_name, columns.rest_of_name.filter(|_| choices.name.is_none()))?;
        columns.email = find(&choices.email, columns.email)?;
        columns.section = find(&choices.section, columns.section)?;
        columns.id = find(&choices.id, columns.likeliest_id(table, roster))?;
        Ok(columns)
    }

    pub fn name_anyone(&self) -> bool {
        self.id.is_some() || self.name_parts().next().is_some()
    }

    pub fn name_parts(&self) -> impl Iterator<Item = usize> {
        self.name.into_iter().chain(self.rest_of_name)
    }

    /// A column's title or, if it has none, its number.
    pub fn title(&self, column: usize) -> String {
        let title = self.titles.get(column).filter(|title| !title.is_empty());
        title.map_or_else(|| format!("column {}", column + 1), |title| format!("{title:.100}"))
    }

    /// The rows below the titles.
    pub(super) fn body<'a>(&self, table: &'a Table) -> impl Iterator<Item = &'a Row> {
        let line = self.line;
        table.rows.iter().filter(move |row| row.line > line)
    }

    /// All but the id.
    fn by_titles(row: &Row, table: &Table) -> Self {
        let columns = Self { line: row.line, titles: row.cells.clone(), ..Self::default() };
        let find = |words| columns.filled(words, table).first().copied();
        let (first, last, full) = (find(titles::FIRST_NAMES), find(titles::LAST_NAMES), find(titles::FULL_NAMES));
        let (name, rest_of_name) = match (first, last, full) {
            (Some(_), Some(_), _) if last == find(titles::LEADING_LAST_NAMES) => (last, first),
            (Some(_), Some(_), _) => (first, last),
            // Beside a first name, "Name" is the last one, and the other way round.
            (Some(_), None, Some(_)) => (first, full),
            (None, Some(_), Some(_)) => (full, last),
            _ => (full.or(first).or(last), None),
        };
        let (email, section) = (find(titles::EMAILS), find(titles::SECTIONS));
        Self { name, rest_of_name, email, section, ..columns }
    }

    /// The columns with one of these titles. Platforms export a column even where nobody has filled it in.
    fn filled(&self, words: &str, table: &Table) -> Vec<usize> {
        let mut found = titles::find(words, &self.titles);
        let has_no_body = self.body(table).next().is_none();
        found.retain(|column| has_no_body || self.body(table).any(|row| !row.cell(*column).is_empty()));
        found
    }

    /// A file that is imported again must not add everyone anew, so the column that the roster has its ids from wins.
    fn likeliest_id(&self, table: &Table, roster: &[Student]) -> Option<usize> {
        let names: HashMap<_, _> = roster.iter().map(|it| (rows::loose_id(&it.id), it.name.as_str())).collect();
        let count_known = |id: &Option<usize>| {
            let columns = Self { id: *id, ..self.clone() };
            let listed = self.body(table).map(|row| rows::Listed::of(row, &columns));
            listed.filter(|it| names.get(&rows::loose_id(&it.id)) == Some(&it.name_or_id())).count()
        };
        let candidates =
            [titles::IDS, titles::EMAILS, titles::ROLL_CALL_NUMBERS].map(|words| self.filled(words, table));
        candidates.into_iter().flatten().map(Some).chain([None]).min_by_key(|id| Reverse(count_known(id))).flatten()
    }
}

fn row_of_titles<'a>(table: &'a Table, chosen: Option<&str>) -> Result<Option<&'a Row>, String> {
    match chosen {
        None => Ok(titles::likeliest_row(&table.rows)),
        Some("0") => Ok(None),
        Some(line) => {
            let row = table.rows.iter().find(|row| line.parse() == Ok(row.line));
            row.map(Some).ok_or_else(|| format!("The file has no titles on line {line:.20}."))
        }
    }
}

/// By its number from 1, or its title. The number 0 stands for none.
fn find_column(given: &str, titles: Option<&Row>, table: &Table) -> Result<Option<usize>, String> {
    if let Some(number) = given.parse::<usize>().ok().filter(|number| *number <= table.width()) {
        return Ok(number.checked_sub(1));
    }
    let wanted = titles::plain(given);
    let column = titles.and_then(|row| row.cells.iter().position(|title| titles::plain(title) == wanted));
    column.map(Some).ok_or_else(|| format!("The file has no column \"{given:.100}\"."))
}

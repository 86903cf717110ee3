//! Tells what each row of a table is: a student, something else, or a mistake.

use serde::Serialize;

use super::columns::Columns;
use super::table::{Kind, Row, Table};
use super::titles;

const LONGEST_CELL: usize = 200;

/// A student as a row has them. What the row does not say is empty.
#[derive(Default, Serialize)]
pub struct Listed {
    pub line: usize,
    pub id: String,
    pub name: String,
    pub email: String,
    pub section: String,
}

/// Why a row is not imported.
pub enum Objection {
    NotAStudent(&'static str),
    /// In a sentence that names the line.
    Fault(String),
}

impl Listed {
    pub(super) fn of(row: &Row, columns: &Columns) -> Self {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column)).to_owned();
        let words: Vec<_> = columns.name_parts().flat_map(|column| row.cell(column).split_whitespace()).collect();
        let name = words.join(" ");
        let id = if columns.id.is_some() { cell(columns.id) } else { name.clone() };
        Self { line: row.line, id, name, email: cell(columns.email), section: cell(columns.section) }
    }

    pub(super) fn name_or_id(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

/// An id without what a spreadsheet does to a number: `00123` and `123.0` are both `123`.
pub fn loose_id(id: &str) -> String {
    let whole = id.strip_suffix(".0").unwrap_or(id);
    let is_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { format!("{:0>1}", whole.trim_start_matches('0')) } else { id.to_lowercase() }
}

pub fn read(table: &Table, columns: &Columns) -> Vec<(Listed, Option<Objection>)> {
    let is_from_canvas = !titles::find(titles::CANVAS_TITLES, &columns.titles).is_empty();
    // Only in text can a stray separator shift the cells of a row.
    let can_shift = matches!(table.kind, Kind::Text { .. }) && columns.line > 0;
    let judge = |row: &Row| {
        let listed = Listed::of(row, columns);
        let has_shifted = can_shift && row.cells.iter().skip(columns.titles.len()).any(|cell| !cell.is_empty());
        let objection = if is_from_canvas && titles::is_among(titles::TEST_STUDENTS, &listed.name) {
            Some(Objection::NotAStudent("Canvas's test student"))
        } else if let Some(what) = what_else(row, &listed, columns) {
            Some(Objection::NotAStudent(what))
        } else if has_shifted {
            Some(fault_in(row, "has more cells than there are column titles; put a name with a comma in quotes"))
        } else {
            fault(row, &listed, columns).map(|fault| fault_in(row, &fault))
        };
        (listed, objection)
    };
    columns.body(table).map(judge).collect()
}

fn fault_in(row: &Row, fault: &str) -> Objection {
    Objection::Fault(format!("Line {} {fault}.", row.line))
}

/// What a row is, if it is plainly no student.
fn what_else(row: &Row, Listed { id, name, email, .. }: &Listed, columns: &Columns) -> Option<&'static str> {
    let is_label = |text: &String| titles::is_among(titles::LABELS, text);
    // A student may be called Sum or Date, but then has an id, or a name beside that id.
    let says_nothing_else = |text: &String| is_label(text) || !text.chars().any(char::is_alphabetic);
    let has_label = row.cells.iter().any(is_label);
    let has_own_id = columns.id.is_some() && !id.is_empty() && !is_label(id);
    if row.cells == columns.titles {
        Some("the column titles again")
    } else if id.is_empty() && name.is_empty() && email.is_empty() {
        Some("no id and no name")
    } else if has_label && !has_own_id && says_nothing_else(name) && email.is_empty() {
        Some("about the assignments or the whole class")
    } else {
        None
    }
}

fn fault(row: &Row, listed: &Listed, columns: &Columns) -> Option<String> {
    let Listed { id, name, email, section, .. } = listed;
    let texts = [id, name, email, section];
    let mut used = columns.name_parts().chain(columns.id).chain(columns.email).chain(columns.section);
    Some(if used.any(|column| row.cell(column).contains(['\r', '\n'])) {
        "has a cell that goes on to the next line; a quotation mark may be missing".into()
    } else if texts.iter().any(|text| text.len() > LONGEST_CELL) {
        format!("has a cell of more than {LONGEST_CELL} bytes")
    } else if texts.iter().any(|text| text.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
        "has letters that cannot be read; choose another encoding, or save the file as \"CSV UTF-8\"".into()
    } else if id.is_empty() {
        "has no id; give it one, or delete the line".into()
    } else if name.is_empty() && columns.name_parts().next().is_some() {
        format!("has no name for {id:?}; give it one, or delete the line")
    } else if id.contains(['.', ',']) && id.contains("E+") {
        format!("has the id {id}, which a spreadsheet has rounded; format that column as text")
    } else {
        return None;
    })
}

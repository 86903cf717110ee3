//! Reads a class list as spreadsheets save it, and makes personal codes.

use std::collections::HashMap;

use bytes::Bytes;

use crate::system::random;

/// Column titles in lower case without spaces or marks, the likeliest first.
const IDS: &[&str] = &[
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "id",
    "matriculationnumber",
    "userid",
    "username",
    "login",
    "email",
    "emailaddress",
];
const FULL_NAMES: &[&str] = &["fullname", "studentname", "name", "student"];
const FIRST_NAMES: &[&str] = &["firstname", "givenname", "forename", "first"];
const LAST_NAMES: &[&str] = &["lastname", "familyname", "surname", "last"];
const SEPARATORS: &[u8] = b",;\t|";
const LONGEST_CELL: usize = 200;
const MOST_STUDENTS: usize = 20_000;
/// How far down the column titles may stand.
const MOST_TITLE_ROWS: usize = 50;
/// No two of them look alike in print.
const CODE_LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

/// A row of the list.
pub struct Listed {
    pub id: String,
    pub name: String,
}

/// A code of 80 random bits, such as `k7mq-2xfp-9wtd-hb4r`.
pub fn new_code() -> String {
    tidy_code(&random::<16>().map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)])).iter().collect::<String>())
}

/// A code as it is stored, however it was typed.
pub fn tidy_code(typed: &str) -> String {
    let letters: Vec<_> = typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}

/// Where the column titles stand, and what they say.
struct Header {
    separator: u8,
    row: usize,
    width: usize,
    id: Option<usize>,
    /// The columns that make up the name.
    name: Vec<usize>,
}

impl Header {
    fn of(separator: u8, row: usize, cells: &[String]) -> Option<Self> {
        let plain = |title: &String| title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let titles: Vec<_> = cells.iter().map(plain).collect();
        let find = |known: &[&str]| known.iter().find_map(|known| titles.iter().position(|title| title == known));
        let name = match (find(FIRST_NAMES), find(LAST_NAMES), find(FULL_NAMES)) {
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
                vec![first, last]
            }
            (first, last, full) => full.or(first).or(last).into_iter().collect(),
        };
        let header = Self { separator, row, width: cells.len(), id: find(IDS), name };
        (header.known_columns() > 0).then_some(header)
    }

    fn known_columns(&self) -> usize {
        self.id.iter().len() + self.name.len()
    }
}

/// Each row's line number and cells.
fn rows(text: &[u8], separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text);
    let (mut line, mut counted) = (1, 0);
    reader.into_records().flatten().map(move |row| {
        // The reader's position is before any empty lines.
        let start = row.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        line +=
            (counted..start).filter(|at| text[*at] == b'\n' || (text[*at] == b'\r' && text[at + 1] != b'\n')).count();
        counted = start;
        (line, row.iter().map(|cell| cell.trim().to_owned()).collect())
    })
}

/// The students in a file, or a sentence on what is wrong with it.
pub fn parse(file: &Bytes) -> Result<Vec<Listed>, String> {
    if file.starts_with(b"PK\x03\x04") {
        return Err("This is a workbook, not CSV. Save it as \"CSV UTF-8\".".into());
    }
    let text = wasmjudge_core::text::decode(file).filter(|text| !text.contains(&0));
    let text = text.ok_or("The file is not UTF-8 text. Save it as \"CSV UTF-8\".")?;
    let layouts = SEPARATORS.iter().flat_map(|&separator| {
        let top = rows(&text, separator).take(MOST_TITLE_ROWS).enumerate();
        top.filter_map(move |(row, (_, cells))| Header::of(separator, row, &cells))
    });
    let header =
        layouts.min_by_key(|header| (usize::MAX - header.known_columns(), header.row, usize::MAX - header.width));
    let header = header.ok_or("No row has column titles. Put \"id\" and \"name\" above those columns.")?;

    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    let filled = rows(&text, header.separator).skip(header.row + 1).filter(|(_, cells)| !cells.concat().is_empty());
    for (line, cells) in filled {
        let student = student(&header, &cells).map_err(|fault| format!("Line {line} {fault}."))?;
        if let Some(first) = lines.insert(student.id.to_lowercase(), line) {
            return Err(format!(
                "Lines {first} and {line} are both {:?}. Give each student an id of their own.",
                student.id
            ));
        }
        if students.len() == MOST_STUDENTS {
            return Err(format!("The file lists more than {MOST_STUDENTS} students."));
        }
        students.push(student);
    }
    if students.is_empty() { Err("The file lists no students below its column titles.".into()) } else { Ok(students) }
}

fn student(header: &Header, cells: &[String]) -> Result<Listed, String> {
    if cells.iter().skip(header.width).any(|cell| !cell.is_empty()) {
        return Err("has more cells than there are column titles; put a name with a comma in quotes".into());
    }
    let cell = |column: usize| cells.get(column).map_or("", String::as_str);
    if header.id.iter().chain(&header.name).any(|column| cell(*column).contains(['\r', '\n'])) {
        return Err("has an id or name that goes on to the next line; a quotation mark may be missing".into());
    }
    let name = header.name.iter().flat_map(|column| cell(*column).split_whitespace()).collect::<Vec<_>>().join(" ");
    let id = header.id.map_or(name.as_str(), cell).to_owned();
    if id.is_empty() {
        return Err("has no id; give it one, or delete the line".into());
    }
    if name.is_empty() && !header.name.is_empty() {
        return Err(format!("has no name for {id:?}; give it one, or delete the line"));
    }
    if id.contains(['.', ',']) && id.contains("E+") {
        return Err(format!("has the id {id}, which a spreadsheet has rounded; format that column as text"));
    }
    if id.len().max(name.len()) > LONGEST_CELL {
        return Err(format!("has a cell of more than {LONGEST_CELL} bytes"));
    }
    Ok(Listed { name: if name.is_empty() { id.clone() } else { name }, id })
}

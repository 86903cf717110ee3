//! A file as rows of cells, whether it is text or a workbook.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Choices, MOST_STUDENTS, titles, workbook};

pub const SEPARATORS: [(&str, u8); 4] = [("comma", b','), ("semicolon", b';'), ("tab", b'\t'), ("bar", b'|')];
/// Room for titles and totals around the largest class.
pub(super) const MOST_ROWS: usize = MOST_STUDENTS + 100;
pub(super) const MOST_COLUMNS: usize = 1000;
pub(super) const MOST_CELLS: usize = 2_000_000;
const ZIP: &[u8] = b"PK\x03\x04";
/// That of `.xls`, and of any workbook with a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub struct Table {
    pub kind: Kind,
    /// Those that are not empty.
    pub rows: Vec<Row>,
}

pub enum Kind {
    Text { encoding: &'static str, separator: &'static str },
    Workbook { sheet: String, sheets: Vec<String> },
}

pub struct Row {
    /// From 1, as an editor or a spreadsheet numbers it.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    pub(super) fn read(file: &[u8], choices: &Choices) -> Result<Self, String> {
        if file.starts_with(ZIP) {
            return workbook::read(file, choices.sheet.as_deref());
        }
        if file.starts_with(COMPOUND_FILE) {
            return Err("This is an old workbook, or one with a password. Save it as .xlsx, without a password.".into());
        }
        let (text, encoding, _) = encoding(file, choices.encoding.as_deref())?.decode(file);
        if text.contains('\0') {
            return Err("The file is neither text nor an .xlsx workbook. Save it as \"CSV UTF-8\".".into());
        }
        let (separator, byte) = separator(&text, choices.separator.as_deref())?;
        let (mut all, mut cells) = (Vec::new(), 0);
        for row in rows(&text, byte) {
            cells += row.cells.len();
            all.push(row);
            check_size(all.len(), all[all.len() - 1].cells.len(), cells)?;
        }
        Ok(Self { kind: Kind::Text { encoding: encoding.name(), separator }, rows: all })
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

pub(super) fn too_many_students() -> String {
    format!("The file lists more than {MOST_STUDENTS} students.")
}

pub(super) fn check_size(rows: usize, columns: usize, cells: usize) -> Result<(), String> {
    if rows > MOST_ROWS {
        return Err(too_many_students());
    }
    if columns > MOST_COLUMNS || cells > MOST_CELLS {
        return Err(format!(
            "The file has more than {MOST_COLUMNS} columns or {MOST_CELLS} cells. Delete some columns."
        ));
    }
    Ok(())
}

fn encoding(file: &[u8], chosen: Option<&str>) -> Result<&'static Encoding, String> {
    if let Some(label) = chosen {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        return encoding.ok_or_else(|| format!("There is no encoding {label:?}."));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    Ok(detector.guess(None, Utf8Detection::Allow))
}

/// The one that shows the most known titles or, failing that, the most cells.
fn separator(text: &str, chosen: Option<&str>) -> Result<(&'static str, u8), String> {
    let merit = |(_, byte): &(&str, u8)| {
        let top: Vec<_> = rows(text, *byte).take(titles::MOST_ROWS_ABOVE).collect();
        let known = titles::likeliest_row(&top).map_or(0, |row| titles::count_known(&row.cells));
        Reverse((known, top.iter().map(|row| row.cells.len()).sum::<usize>()))
    };
    let possible = SEPARATORS.into_iter().filter(|(name, _)| chosen.is_none_or(|chosen| chosen == *name));
    possible.min_by_key(merit).ok_or_else(|| "The separator must be comma, semicolon, tab or bar.".into())
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let text = text.as_bytes();
    let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text);
    let ends_line = |at: &usize| text[*at] == b'\n' || (text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    let (mut line, mut counted) = (1, 0);
    let all = reader.into_records().flatten().map(move |record| {
        // The reader's position is before any empty lines.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        line += (counted..start).filter(ends_line).count();
        counted = start;
        Row { line, cells: record.iter().take(MOST_COLUMNS + 1).map(|cell| cell.trim().to_owned()).collect() }
    });
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

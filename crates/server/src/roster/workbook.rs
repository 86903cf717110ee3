//! Reads one sheet of an `.xlsx` workbook.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::table::{self, Kind, Row, Table};
use super::titles;

/// For its files once they are inflated, and again for the text of its cells, which may share their texts.
const MOST_BYTES: usize = 64 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Unless one is chosen, the sheet is the first that has known column titles.
pub fn read(file: &[u8], chosen: Option<&str>) -> Result<Table, String> {
    check_inflated_size(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let sheets: Vec<_> = shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|it| it.name.clone()).collect();
    let mut has_titles =
        |sheet: &&String| rows(&mut workbook, sheet).is_ok_and(|rows| titles::likeliest_row(&rows).is_some());
    let sheet = match chosen {
        Some(name) => {
            sheets.iter().find(|sheet| *sheet == name).ok_or(format!("The workbook has no sheet {name:?}."))?
        }
        None => sheets.iter().find(&mut has_titles).or(sheets.first()).ok_or("The workbook has no sheet.")?,
    };
    Ok(Table { rows: rows(&mut workbook, sheet)?, kind: Kind::Workbook { sheet: sheet.clone(), sheets } })
}

/// Cell by cell, since a sheet as a whole would take room for every cell up to its farthest.
fn rows(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, String> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (mut lines, mut count, mut bytes) = (BTreeMap::<usize, Vec<String>>::new(), 0, 0);
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let text = Data::from(cell.get_value().clone()).to_string();
        bytes += text.len();
        if bytes > MOST_BYTES {
            return Err(too_large());
        }
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let (line, column, earlier_lines) = (row as usize + 1, column as usize, lines.len());
        let cells = lines.entry(line).or_default();
        count += (column + 1).saturating_sub(cells.len());
        table::check_size(earlier_lines, column + 1, count)?;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.trim().into();
    }
    Ok(lines.into_iter().map(|(line, cells)| Row { line, cells }).collect())
}

/// The sizes that an archive states need not be true, so its files are inflated and counted.
fn check_inflated_size(file: &[u8]) -> Result<(), String> {
    let (mut archive, mut room) = (ZipArchive::new(Cursor::new(file)).map_err(unreadable)?, MOST_BYTES as u64);
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(unreadable)?.take(room + 1);
        room = room.checked_sub(io::copy(&mut member, &mut io::sink()).map_err(unreadable)?).ok_or_else(too_large)?;
    }
    Ok(())
}

fn too_large() -> String {
    format!("The workbook holds more than {} MiB. Save the sheet with the students as CSV.", MOST_BYTES >> 20)
}

fn unreadable(cause: impl Display) -> String {
    format!("This is not a workbook that can be read ({cause}). Save it as .xlsx or CSV.")
}

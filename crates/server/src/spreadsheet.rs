//! Tables for spreadsheets to open.

use std::borrow::Cow;

/// Without this at its start, Excel takes a file for a legacy encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Rows as CSV, in which no cell can be taken for a formula.
pub fn csv(rows: impl IntoIterator<Item = Vec<impl AsRef<str>>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| defuse(cell.as_ref()))).expect("writing to memory succeeds");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory succeeds")).into_owned()
}

/// A cell for a figure that may be absent.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Points without the noise of floating-point sums.
pub fn points(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

fn defuse(cell: &str) -> Cow<'_, [u8]> {
    let is_plain = cell.bytes().next().is_none_or(|first| first.is_ascii_alphanumeric())
        && !cell.bytes().any(|byte| matches!(byte, b';' | b'\t' | b'\n' | b'\r'));
    if is_plain || cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return cell.as_bytes().into();
    }
    // Where spreadsheets split at semicolons, what follows one starts a cell too.
    let parts = cell.split_inclusive([';', '\t', '\n', '\r']);
    let parts =
        parts.flat_map(|part| [if part.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }, part]);
    parts.collect::<String>().into_bytes().into()
}

//! Columns of numbers, each stored as they are or as the differences between them, whichever is shorter.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Column<'a> {
    has_differences: bool,
    /// Numbers as postcard writes them.
    bytes: &'a [u8],
}

#[derive(Default)]
pub(super) struct ColumnWriter {
    columns: Vec<Vec<u64>>,
    pub blobs: Vec<u8>,
}

impl ColumnWriter {
    pub fn push(&mut self, column: usize, number: u64) {
        if column >= self.columns.len() {
            self.columns.resize(column + 1, Vec::new());
        }
        self.columns[column].push(number);
    }

    pub fn finish(self) -> Option<Vec<u8>> {
        let encoded = self.columns.iter().map(|numbers| shorter_form(numbers)).collect::<Option<Vec<_>>>()?;
        let columns: Vec<_> = encoded
            .iter()
            .map(|(has_differences, bytes)| Column { has_differences: *has_differences, bytes })
            .collect();
        Some([postcard::to_stdvec(&columns).ok()?, self.blobs].concat())
    }
}

fn shorter_form(numbers: &[u64]) -> Option<(bool, Vec<u8>)> {
    let (mut plain, mut differences, mut last) = (Vec::new(), Vec::new(), 0);
    for number in numbers {
        plain = postcard::to_extend(number, plain).ok()?;
        differences = postcard::to_extend(&number.wrapping_sub(last).cast_signed(), differences).ok()?;
        last = *number;
    }
    Some(if differences.len() < plain.len() { (true, differences) } else { (false, plain) })
}

pub(super) struct ColumnReader<'a> {
    /// What is left of each, and its last number.
    columns: Vec<(Column<'a>, u64)>,
    pub blobs: &'a [u8],
}

impl<'a> ColumnReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (columns, blobs) = postcard::take_from_bytes::<Vec<Column>>(bytes).ok()?;
        Some(Self { columns: columns.into_iter().map(|column| (column, 0)).collect(), blobs })
    }

    pub fn next(&mut self, column: usize) -> Option<u64> {
        let (column, last) = self.columns.get_mut(column)?;
        (*last, column.bytes) = if column.has_differences {
            let (difference, rest) = postcard::take_from_bytes(column.bytes).ok()?;
            (last.wrapping_add_signed(difference), rest)
        } else {
            postcard::take_from_bytes(column.bytes).ok()?
        };
        Some(*last)
    }

    pub fn is_at_end(&self) -> bool {
        self.columns.iter().all(|(column, _)| column.bytes.is_empty())
    }
}

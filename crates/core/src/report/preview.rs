//! Bounded parts of inputs and outputs.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text;

const MOST_BYTES: usize = 4096;
const MOST_LINES: usize = 100;
/// How much comes before the place of interest, when the start cannot be shown too.
const LINES_BEFORE: usize = 5;
const BYTES_BEFORE: usize = 512;

/// A part of a text that may be huge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preview {
    /// The part. Bytes that are not UTF-8 are written as `\xFE`; control characters are left in.
    pub text: String,
    /// The number, from 1, of the line on which it starts.
    pub first_line: u32,
    /// The size of the whole.
    pub bytes: u64,
    /// Whether anything comes before it.
    pub cut_before: bool,
    /// Whether anything comes after it.
    pub cut_after: bool,
}

impl Preview {
    /// The start of `whole`.
    pub fn head(whole: &[u8]) -> Self {
        Self::from(whole, 0)
    }

    /// The end of `whole`.
    pub fn tail(whole: &[u8]) -> Self {
        Self::from(whole, step_back(whole, whole.len(), MOST_LINES - 1, MOST_BYTES - 4))
    }

    /// The part of `whole` that shows the byte at `offset`.
    pub fn around(whole: &[u8], offset: usize) -> Self {
        let shows_start = step_back(whole, offset, MOST_LINES * 3 / 4, MOST_BYTES * 3 / 4) == 0;
        Self::from(whole, if shows_start { 0 } else { step_back(whole, offset, LINES_BEFORE, BYTES_BEFORE) })
    }

    fn from(whole: &[u8], start: usize) -> Self {
        let part = &whole[start..text::character_start(whole, start + MOST_BYTES)];
        let part = memchr::memchr_iter(b'\n', part).nth(MOST_LINES - 1).map_or(part, |last| &part[..=last]);
        Self {
            text: text::escape_invalid(part),
            first_line: text::line_number(whole, start),
            bytes: whole.len() as u64,
            cut_before: start > 0,
            cut_after: start + part.len() < whole.len(),
        }
    }
}

/// The start of the line `lines` before `offset`, unless that is more than `bytes` back.
fn step_back(whole: &[u8], offset: usize, lines: usize, bytes: usize) -> usize {
    let earliest = text::character_start(whole, offset.saturating_sub(bytes));
    memchr::memrchr_iter(b'\n', &whole[earliest..offset]).nth(lines).map_or(earliest, |before| earliest + before + 1)
}

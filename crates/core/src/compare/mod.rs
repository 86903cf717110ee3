//! Compares an output with an answer, on bytes and in linear time.

mod number;
mod regex;
mod units;

use std::borrow::Cow;
use std::ops::Range;

use bytes::Bytes;
pub use number::Tolerance;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use units::{FilledLines, Lines, Runs, Tokens, Units, WholeLines, first_mismatch};

use crate::exercise::Mistake;
use crate::text;

/// How much of each side a message quotes.
const QUOTED_BYTES: usize = 60;

/// A rule for when an output is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Comparison {
    /// Which white space matters.
    pub mode: Mode,
    /// ASCII letters match in either case.
    pub ignore_case: bool,
    /// Where the answer has a number, the output may have any number this close.
    pub tolerance: Option<Tolerance>,
    /// CRLF differs from LF. Only the modes that keep white space at line ends can tell.
    pub strict_line_endings: bool,
    /// A wrong output earns the share of the answer's lines that it has right, as [`Mode::TrimmedLines`] sees them.
    pub scores_each_line: bool,
}

/// Which white space matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Line by line. Blanks at line ends and empty lines at the end are ignored.
    #[default]
    Lines,
    /// All of it.
    Exact,
    /// All but line breaks at the very end.
    ExactButFinalNewlines,
    /// None: only the tokens count.
    Tokens,
    /// Tokens, line by line. Empty lines are ignored.
    TokensByLine,
    /// Line by line, without the blanks at either end. Empty lines are ignored.
    TrimmedLines,
    /// As [`Mode::Lines`], in any order. Numbers are text here, whatever the tolerance.
    UnorderedLines,
    /// The answer is a regular expression for all of the output. Blanks are ignored as by [`Mode::Lines`].
    Regex,
}

/// Where an output first departs from the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The line of the output, from 1.
    pub line: u32,
    /// The offset of the difference in the answer.
    pub expected_at: usize,
    /// Its offset in the output.
    pub actual_at: usize,
    /// One sentence that names it.
    pub message: String,
}

/// The units that differ. One is absent if its text ended first.
type Mismatch = (Option<Range<usize>>, Option<Range<usize>>);

impl Comparison {
    /// The first difference, or `None` if the output is right.
    pub fn compare(&self, expected: &Bytes, actual: &Bytes) -> Option<Difference> {
        if expected == actual && self.mode != Mode::Regex {
            return None;
        }
        let (expected, actual) = (self.significant(expected), self.significant(actual));
        let by_runs = |expected: &[u8], actual: &[u8]| self.same_line(Runs, expected, actual);
        let mismatch = match self.mode {
            Mode::Lines => first_mismatch(Lines { skip_empty: false }, expected, actual, by_runs),
            Mode::Exact | Mode::ExactButFinalNewlines => first_mismatch(WholeLines, expected, actual, |one, other| {
                let ((one, one_ending), (other, other_ending)) = (self.split_ending(one), self.split_ending(other));
                one_ending == other_ending && by_runs(one, other)
            }),
            Mode::Tokens => first_mismatch(Tokens, expected, actual, |one, other| self.same_token(one, other)),
            Mode::TokensByLine => first_mismatch(Lines { skip_empty: true }, expected, actual, |one, other| {
                self.same_line(Tokens, one, other)
            }),
            Mode::TrimmedLines => {
                first_mismatch(FilledLines, expected, actual, |one, other| self.same_when_trimmed(one, other))
            }
            Mode::UnorderedLines => return self.compare_unordered(expected, actual),
            Mode::Regex => return regex::compare(expected, actual, self.ignore_case),
        };
        Some(describe(expected, actual, mismatch?))
    }

    /// Fails if no output could be compared with this answer.
    pub fn check_answer(&self, expected: &[u8]) -> Result<(), Mistake> {
        let found = if self.mode == Mode::Regex { regex::mistake(expected) } else { None };
        found.map_or(Ok(()), |(line, reason)| Err(Mistake { line, reason }))
    }

    /// The share of its points that a wrong output earns, if it can earn any. With lines to spare it earns none.
    pub(crate) fn share_earned(&self, expected: &[u8], actual: &[u8]) -> Option<f64> {
        if !self.scores_each_line {
            return None;
        }
        let wanted = FilledLines.all(expected).count();
        if wanted == 0 || FilledLines.all(actual).count() > wanted {
            return None;
        }
        let pairs = FilledLines.all(expected).zip(FilledLines.all(actual));
        let right = pairs.filter(|(one, other)| self.same_when_trimmed(&expected[one.clone()], &actual[other.clone()]));
        Some(right.count() as f64 / wanted as f64)
    }

    /// The rule in words, for a statement page or a terminal.
    pub fn description(&self) -> String {
        let mode = match self.mode {
            Mode::Lines => "line by line, ignoring blanks at line ends and empty lines at the end",
            Mode::Exact => "exactly",
            Mode::ExactButFinalNewlines => "exactly, apart from line breaks at the end",
            Mode::Tokens => "token by token, ignoring white space",
            Mode::TokensByLine => "token by token within each line, ignoring empty lines",
            Mode::TrimmedLines => "line by line, ignoring blanks at either end and empty lines",
            Mode::UnorderedLines => "line by line in any order, ignoring blanks at line ends",
            Mode::Regex => "with a regular expression, ignoring blanks at line ends",
        };
        let case = if self.ignore_case { ", in either letter case" } else { "" };
        let tolerance = self.tolerance.filter(|_| self.mode != Mode::UnorderedLines);
        let numbers = tolerance.map(|tolerance| format!(", with numbers within {tolerance}")).unwrap_or_default();
        format!("{mode}{case}{numbers}")
    }

    fn significant<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        match self.mode {
            Mode::Exact | Mode::TrimmedLines => text,
            Mode::ExactButFinalNewlines => units::trim_end(text, |byte| matches!(byte, b'\r' | b'\n')),
            _ => units::trim_end(text, units::is_space),
        }
    }

    fn split_ending<'a>(&self, line: &'a [u8]) -> (&'a [u8], bool) {
        let Some(line) = line.strip_suffix(b"\n") else { return (line, false) };
        (line.strip_suffix(b"\r").filter(|_| !self.strict_line_endings).unwrap_or(line), true)
    }

    fn same_line(&self, units: impl Units, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || first_mismatch(units, expected, actual, |one, other| self.same_token(one, other)).is_none()
    }

    fn same_when_trimmed(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.same_line(Runs, units::trim(expected), units::trim(actual))
    }

    fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
            || self.tolerance.is_some_and(|tolerance| tolerance.accepts(expected, actual))
    }

    fn compare_unordered(&self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let fold = |text| if self.ignore_case { Cow::Owned(<[u8]>::to_ascii_lowercase(text)) } else { Cow::from(text) };
        let (folded_expected, folded_actual) = (fold(expected), fold(actual));
        let lines = |text| Lines { skip_empty: false }.all(text);
        let mut unmatched = std::collections::HashMap::<&[u8], usize>::new();
        lines(expected).for_each(|line| *unmatched.entry(&folded_expected[line]).or_default() += 1);
        let mut take = |line: &[u8]| {
            unmatched.get_mut(line).is_some_and(|count| count.checked_sub(1).map(|left| *count = left).is_some())
        };
        if let Some(extra) = lines(actual).find(|line| !take(&folded_actual[line.clone()])) {
            let (line, found) = (text::line_number(actual, extra.start), excerpt(actual, &extra, 0));
            let message = format!("Line {line}: found {found}, which the answer does not have, or not so often");
            return Some(Difference { line, expected_at: 0, actual_at: extra.start, message });
        }
        let missing = lines(expected).find(|line| take(&folded_expected[line.clone()]))?;
        let message = format!("The output lacks the line {}", excerpt(expected, &missing, 0));
        let line = text::line_number(actual, actual.len());
        Some(Difference { line, expected_at: missing.start, actual_at: actual.len(), message })
    }
}

fn describe(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Difference {
    // Where one text has ended, it is not an empty line in the other that is wrong, but what follows that.
    let past_empty_lines = |text, unit: Range<usize>| {
        if unit.is_empty() { Lines { skip_empty: true }.next(text, &mut { unit.start }) } else { Some(unit) }
    };
    let (wanted, found) = match mismatch {
        (Some(wanted), None) => (past_empty_lines(expected, wanted), None),
        (None, Some(found)) => (None, past_empty_lines(actual, found)),
        both => both,
    };
    let shared = match (&wanted, &found) {
        (Some(wanted), Some(found)) => units::common_prefix(&expected[wanted.clone()], &actual[found.clone()]),
        _ => 0,
    };
    let offset =
        |unit: &Option<Range<usize>>, text: &[u8]| unit.as_ref().map_or(text.len(), |unit| unit.start + shared);
    let (expected_at, actual_at) = (offset(&wanted, expected), offset(&found, actual));
    let line = text::line_number(actual, actual_at);
    let show = |unit: Option<Range<usize>>, text| unit.map(|unit| excerpt(text, &unit, shared));
    let message = match (show(wanted, expected), show(found, actual)) {
        (Some(wanted), Some(found)) => format!("Line {line}: expected {wanted}, found {found}"),
        (Some(wanted), None) if actual.is_empty() => format!("Expected {wanted}, but the output is empty"),
        (Some(wanted), None) => {
            let last_line = text::line_number(actual, actual.len() - 1);
            format!("Expected {wanted} next, but the output ends at line {last_line}")
        }
        (None, found) => format!("Line {line}: expected the end of the output, found {}", found.unwrap_or_default()),
    };
    Difference { line, expected_at, actual_at, message }
}

/// Quotes a unit, or the part of a long one around the byte at `focus`.
fn excerpt(text: &[u8], unit: &Range<usize>, focus: usize) -> String {
    let unit = &text[unit.clone()];
    let start =
        if unit.len() > QUOTED_BYTES { text::character_start(unit, focus.saturating_sub(QUOTED_BYTES / 2)) } else { 0 };
    let end = text::character_start(unit, start + QUOTED_BYTES);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), text::quote(&unit[start..end]), mark(end < unit.len()))
}

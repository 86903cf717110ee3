//! Lines up the previews of an answer and an output, for showing side by side.
//!
//! Previews are bounded, so the work here is too.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use ts_rs::TS;

use crate::report::Preview;

/// One row of the two columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct DiffRow {
    /// The answer's line, unless the output has one too many here.
    pub expected: Option<DiffLine>,
    /// The output's line, unless it lacks one here.
    pub actual: Option<DiffLine>,
    /// Whether they differ in more than blanks at the end.
    pub differs: bool,
}

/// One line, without its line break.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct DiffLine {
    /// Its number in the whole text.
    pub number: u32,
    /// Its words and the blanks between them, each with whether it differs.
    pub spans: Vec<(String, bool)>,
}

/// Matches lines with each other, and within changed lines, words.
pub fn diff(expected: &Preview, actual: &Preview) -> Vec<DiffRow> {
    let (old, new): (Vec<_>, Vec<_>) = (expected.text.lines().collect(), actual.text.lines().collect());
    let mut rows = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &trimmed(&old), &trimmed(&new)) {
        let (tag, mut olds, mut news) = operation.as_tag_tuple();
        let differs = tag != DiffTag::Equal;
        while !olds.is_empty() || !news.is_empty() {
            let (one, other) = (olds.next(), news.next());
            let (left, right) = spans(one.map_or("", |at| old[at]), other.map_or("", |at| new[at]), differs);
            let line = |at: Option<usize>, preview: &Preview, spans| {
                at.map(|at| DiffLine { number: preview.first_line + at as u32, spans })
            };
            rows.push(DiffRow { expected: line(one, expected, left), actual: line(other, actual, right), differs });
        }
    }
    rows
}

fn trimmed<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| line.trim_ascii_end()).collect()
}

type Spans = Vec<(String, bool)>;

fn spans(old: &str, new: &str, differs: bool) -> (Spans, Spans) {
    if !differs {
        return (vec![(old.into(), false)], vec![(new.into(), false)]);
    }
    let (old, new) = (words(old), words(new));
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, olds, news) = operation.as_tag_tuple();
        for (spans, text) in [(&mut left, old[olds].concat()), (&mut right, new[news].concat())] {
            if !text.is_empty() {
                spans.push((text, tag != DiffTag::Equal));
            }
        }
    }
    (left, right)
}

fn words(line: &str) -> Vec<&str> {
    similar::DiffableStr::tokenize_words(line)
}

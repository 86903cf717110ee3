//! Lines up the previews of an answer and an output, for showing side by side.
//!
//! Previews are bounded, so the work here is too.

use std::collections::BTreeSet;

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
    let (old, new) = (lines(expected), lines(actual));
    let mut rows = Vec::new();
    let is_whole = [expected, actual].iter().all(|preview| !preview.cut_before && !preview.cut_after);
    // The judge compares lines by their place, and so does this, unless one is plainly missing or extra.
    let anchors = if is_whole && old.len() == new.len() { BTreeSet::new() } else { &unique(&old) & &unique(&new) };
    let (old_keys, new_keys) = (keys(&old, &anchors, "expected"), keys(&new, &anchors, "actual"));
    for operation in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        let (_, mut olds, mut news) = operation.as_tag_tuple();
        while !olds.is_empty() || !news.is_empty() {
            let (one, other) = (olds.next().map(|at| old[at]), news.next().map(|at| new[at]));
            let differs = !one.zip(other).is_some_and(|(one, other)| one.may_be(other) || other.may_be(one));
            let (left, right) = spans(one.map_or("", |line| line.text), other.map_or("", |line| line.text), differs);
            let show = |line: Option<Line>, spans| line.map(|line| DiffLine { number: line.number, spans });
            rows.push(DiffRow { expected: show(one, left), actual: show(other, right), differs });
        }
    }
    // A line does not differ just because the other preview starts after it or stops short of it.
    let is_out_of_sight = |row: &DiffRow, is_cut: fn(&Preview) -> bool| {
        (row.expected.is_none() && is_cut(expected)) || (row.actual.is_none() && is_cut(actual))
    };
    let before = rows.iter().take_while(|row| is_out_of_sight(row, |preview| preview.cut_before)).count();
    let after = rows.iter().rev().take_while(|row| is_out_of_sight(row, |preview| preview.cut_after)).count();
    match rows.get(before..rows.len() - after) {
        Some(in_sight) if in_sight.iter().any(|row| row.differs) => in_sight.to_vec(),
        _ => rows,
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    text: &'a str,
    /// The preview stops in the middle of it.
    is_cut: bool,
}

impl<'a> Line<'a> {
    fn trimmed(&self) -> &'a str {
        self.text.trim_ascii_end()
    }

    fn may_be(self, other: Self) -> bool {
        self.trimmed() == other.trimmed() || (self.is_cut && other.text.starts_with(self.text))
    }
}

fn lines(preview: &Preview) -> Vec<Line<'_>> {
    let line = |(index, text)| Line { number: preview.first_line.saturating_add(index as u32), text, is_cut: false };
    let mut lines: Vec<_> = preview.text.lines().enumerate().map(line).collect();
    if let Some(last) = lines.last_mut() {
        last.is_cut = preview.cut_after && !preview.text.ends_with('\n');
    }
    lines
}

/// The whole lines that occur once. Only such a line shows where its neighbours belong.
fn unique<'a>(lines: &[Line<'a>]) -> BTreeSet<&'a str> {
    let texts = || lines.iter().filter(|line| !line.is_cut).map(Line::trimmed);
    texts().filter(|text| texts().filter(|other| other == text).count() == 1).collect()
}

/// What lines are matched by. One that is no anchor bears the name of its side, and so matches none.
fn keys<'a>(lines: &[Line<'a>], anchors: &BTreeSet<&str>, side: &'a str) -> Vec<(&'a str, Option<&'a str>)> {
    let is_anchor = |line: &Line| !line.is_cut && anchors.contains(line.trimmed());
    lines.iter().map(|line| (line.trimmed(), (!is_anchor(line)).then_some(side))).collect()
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

//! Turns previews into cells: escaped, cut to size, and with their differences picked out.

use std::ops::Range;

use anstyle::Style;
use bytes::Bytes;
use unicode_width::UnicodeWidthStr;
use wasmjudge_core::compare::{Comparison, Mode};
use wasmjudge_core::report::Preview;

use super::frame::{Cell, Span};
use super::{Highlight, size};
use crate::terminal::{self, DIM, GREEN, RED};

/// A text of more lines is cut to [`KEPT_LINES`], of which [`LINES_BEFORE`] precede the first difference.
const MOST_LINES: usize = 40;
const KEPT_LINES: usize = 20;
const LINES_BEFORE: usize = 5;
/// A longer line is cut likewise.
const MOST_BYTES: usize = 600;
const KEPT_BYTES: usize = 160;
const BYTES_BEFORE: usize = 40;
const TAB_WIDTH: usize = 4;

/// Some lines of a preview, with their line breaks.
struct Excerpt<'a> {
    preview: &'a Preview,
    lines: Vec<&'a str>,
    /// How many lines of the preview come before them.
    skipped: usize,
    goes_on: bool,
}

impl<'a> Excerpt<'a> {
    fn new(preview: &'a Preview) -> Self {
        Self { preview, lines: preview.text.split_inclusive('\n').collect(), skipped: 0, goes_on: preview.cut_after }
    }

    fn first_line(&self) -> usize {
        self.preview.first_line as usize + self.skipped
    }

    fn is_cut_before(&self) -> bool {
        self.preview.cut_before || self.skipped > 0
    }

    fn keep(&mut self, rows: Range<usize>) {
        self.goes_on |= rows.end < self.lines.len();
        self.lines.truncate(rows.end);
        self.skipped += self.lines.drain(..rows.start.min(self.lines.len())).len();
    }

    /// Adds numbers, and notes on what is left out. `has_head` keeps two panes level.
    fn finish(&self, mut cells: Vec<Cell>, is_numbered: bool, has_head: bool) -> Vec<Cell> {
        for (cell, number) in cells.iter_mut().zip(self.first_line() as u32..).take(self.lines.len()) {
            cell.number = is_numbered.then_some(number);
        }
        if self.preview.bytes == 0 {
            cells = vec![Cell { is_marked: cells.iter().any(|cell| cell.is_marked), ..Cell::note("empty") }];
        }
        if self.goes_on {
            cells.push(Cell::note(format_args!("… {} in all", size(self.preview.bytes))));
        }
        if has_head {
            let note = self.is_cut_before().then(|| match self.first_line() {
                1 => Cell::note("… from mid-line"),
                line => Cell::note(format_args!("… from line {line}")),
            });
            cells.insert(0, note.unwrap_or_default());
        }
        cells
    }

    fn plain(&self, cell: fn(&str) -> Cell, is_numbered: bool) -> Vec<Cell> {
        self.finish(self.lines.iter().map(|text| cell(text)).collect(), is_numbered, self.is_cut_before())
    }
}

/// All of a preview.
pub fn whole(preview: &Preview, is_numbered: bool) -> Vec<Cell> {
    Excerpt::new(preview).plain(line, is_numbered)
}

/// A preview, or the start of a long one.
pub fn start(preview: &Preview) -> Vec<Cell> {
    let mut excerpt = Excerpt::new(preview);
    if excerpt.lines.len() > MOST_LINES {
        excerpt.keep(0..KEPT_LINES);
    }
    excerpt.plain(short_line, false)
}

/// A line with nothing picked out.
pub fn line(text: &str) -> Cell {
    let text = without_break(text);
    paint(text, 0..text.len(), false, &[(0..text.len(), Style::new())])
}

fn short_line(text: &str) -> Cell {
    let text = without_break(text);
    paint(text, window(text, 0), false, &[(0..text.len(), Style::new())])
}

fn without_break(line: &str) -> &str {
    line.strip_suffix('\n').map_or(line, |line| line.strip_suffix('\r').unwrap_or(line))
}

/// How to compare an answer and an output for show. The verdict is already in.
pub struct Contrast {
    /// Absent if the output was accepted, so that nothing in it is wrong.
    pub comparison: Option<Comparison>,
    pub highlight: Highlight,
    /// The line of the output that the verdict names.
    pub first_difference: Option<u32>,
    /// For the answer and for the output.
    pub is_numbered: [bool; 2],
}

impl Contrast {
    /// The cells of the answer and of the output, row for row.
    pub fn cells(&self, expected: &Preview, actual: &Preview) -> [Vec<Cell>; 2] {
        let mut sides = [Excerpt::new(expected), Excerpt::new(actual)];
        let common = sides[0].first_line().max(sides[1].first_line());
        if sides.iter().all(|side| common < side.first_line() + side.lines.len()) {
            sides.iter_mut().for_each(|side| side.keep(common - side.first_line()..usize::MAX));
        }
        let height = |sides: &[Excerpt; 2]| sides[0].lines.len().max(sides[1].lines.len());
        if height(&sides) > MOST_LINES {
            let named = self.first_difference.and_then(|line| (line as usize).checked_sub(sides[1].first_line()));
            let first = named.or_else(|| (0..height(&sides)).find(|row| self.differs(&sides, *row) != [false; 2]));
            let start = first.unwrap_or(0).saturating_sub(LINES_BEFORE);
            sides.iter_mut().for_each(|side| side.keep(start..start + KEPT_LINES));
        }
        let has_head = sides.iter().any(Excerpt::is_cut_before);
        [0, 1].map(|own| {
            let cell = |(row, text): (usize, &&str)| match self.differs(&sides, row)[own] {
                true => self.pick_out(own, text, sides[1 - own].lines.get(row).copied()),
                false => short_line(text),
            };
            let cells = sides[own].lines.iter().enumerate().map(cell).collect();
            sides[own].finish(cells, self.is_numbered[own], has_head)
        })
    }

    /// For each side, whether its line in this row is not matched by the other side.
    fn differs(&self, sides: &[Excerpt; 2], row: usize) -> [bool; 2] {
        let Some(comparison) = self.comparison else { return [false; 2] };
        let lines = [0, 1].map(|own| sides[own].lines.get(row).copied());
        if comparison.mode == Mode::UnorderedLines {
            let is_matched = |own: usize, text| sides[1 - own].lines.iter().any(|other| self.same(text, other));
            return [0, 1].map(|own| lines[own].is_some_and(|text| !sides[1 - own].goes_on && !is_matched(own, text)));
        }
        let [expected, actual] = lines.map(Option::unwrap_or_default);
        let is_unfinished = |own: usize| sides[own].goes_on && !lines[own].is_some_and(|text| text.ends_with('\n'));
        let is_unknown =
            (is_unfinished(0) && actual.starts_with(expected)) || (is_unfinished(1) && expected.starts_with(actual));
        let is_named = self.first_difference == Some((sides[1].first_line() + row) as u32) && expected != actual;
        [is_named || (!is_unknown && !self.same(expected, actual)); 2]
    }

    fn same(&self, expected: &str, actual: &str) -> bool {
        let [expected, actual] = [expected, actual].map(|text| Bytes::copy_from_slice(text.as_bytes()));
        self.comparison.is_none_or(|comparison| comparison.compare(&expected, &actual).is_none())
    }

    /// Words are compared by position. Where all agree, it is the blanks that differ, and they are shown.
    fn pick_out(&self, own: usize, text: &str, other: Option<&str>) -> Cell {
        let other_words: Vec<_> = other.unwrap_or_default().split_ascii_whitespace().collect();
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let is_wrong = |(index, word): &(usize, &&str)| {
            other_words
                .get(*index)
                .is_none_or(|other| !if own == 0 { self.same(word, other) } else { self.same(other, word) })
        };
        let wrong: Vec<_> =
            words.iter().enumerate().filter(is_wrong).map(|(_, it)| offset(it)..offset(it) + it.len()).collect();
        let shows_blanks = wrong.is_empty() && words.len() == other_words.len();
        let shared =
            text.bytes().zip(other.unwrap_or_default().bytes()).take_while(|(one, other)| one == other).count();
        let ending = |line: &str| line.len() - without_break(line).len();
        let shows_break = shows_blanks && other.map(ending) != Some(ending(text));
        let text = if shows_break { text } else { without_break(text) };

        let colour = [GREEN, RED][own];
        let parts = match self.highlight {
            Highlight::None => vec![(0..text.len(), Style::new())],
            Highlight::Word if !shows_blanks => {
                let (mut parts, mut at) = (Vec::new(), 0);
                for word in &wrong {
                    parts.extend([(at..word.start, Style::new()), (word.clone(), colour.bold())]);
                    at = word.end;
                }
                [parts, vec![(at..text.len(), Style::new())]].concat()
            }
            _ => vec![(0..text.len(), colour)],
        };
        let focus = wrong.first().map_or(shared, |word| shared.clamp(word.start, word.end));
        Cell { is_marked: self.highlight != Highlight::None, ..paint(text, window(text, focus), shows_blanks, &parts) }
    }
}

/// All of a line, or the part of a long one around the byte at `focus`.
fn window(text: &str, focus: usize) -> Range<usize> {
    let start = text.floor_char_boundary(focus.saturating_sub(BYTES_BEFORE));
    if text.len() > MOST_BYTES { start..text.floor_char_boundary(start + KEPT_BYTES) } else { 0..text.len() }
}

/// A window on a line, in its styled parts.
fn paint(text: &str, window: Range<usize>, shows_blanks: bool, parts: &[(Range<usize>, Style)]) -> Cell {
    let mut spans: Vec<Span> = Vec::new();
    spans.extend((window.start > 0).then(|| ("…".into(), DIM)));
    let mut column = 0;
    for (range, style) in parts {
        let Some(part) = text.get(range.start.max(window.start)..range.end.min(window.end)) else { continue };
        let mut shown = String::new();
        for character in part.chars() {
            match character {
                ' ' if shows_blanks => shown.push('·'),
                '\t' if shows_blanks => shown.push('→'),
                '\n' => shown.push_str("\\n"),
                '\t' => shown.push_str(&" ".repeat(TAB_WIDTH - (column + shown.width()) % TAB_WIDTH)),
                _ if terminal::is_control(character) => shown.push_str(&terminal::escape(&character.to_string())),
                _ => shown.push(character),
            }
        }
        column += shown.width();
        spans.extend((!shown.is_empty()).then_some((shown, *style)));
    }
    spans.extend((window.end < text.len()).then(|| ("…".into(), DIM)));
    Cell { spans, ..Cell::default() }
}

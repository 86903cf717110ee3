//! Draws panes of text in one box, with straight columns whatever the text.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::terminal::{BOLD, DIM, YELLOW};

/// A border and a blank on each side of the text.
const PADDING: usize = 3;
const NARROWEST: usize = 8;

/// Text that is safe to print and has no tabs or line breaks.
pub type Span = (String, Style);

/// One line of a pane.
#[derive(Clone, Default)]
pub struct Cell {
    pub number: Option<u32>,
    pub spans: Vec<Span>,
    /// Its left border shows that it differs from its counterpart, even without colour.
    pub is_marked: bool,
}

pub struct Pane {
    pub title: &'static str,
    pub cells: Vec<Cell>,
}

/// Panes side by side.
pub type Band = Vec<Pane>;

impl Cell {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { spans: vec![(text.into(), style)], ..Self::default() }
    }

    /// A remark of ours among a program's lines.
    pub fn note(text: impl std::fmt::Display) -> Self {
        Self::new(format!("({text})"), DIM.italic())
    }

    /// Its rows, styled, each filled out to `width`. A word is split only if it is wider than that.
    fn wrap(&self, width: usize) -> Vec<String> {
        let (mut rows, mut row, mut used) = (Vec::new(), Vec::<Span>::new(), 0);
        for (text, style) in &self.spans {
            for word in text.split_inclusive(' ') {
                let length = word.trim_end().width();
                let mut starts_row = length <= width && used + length > width;
                for character in word.chars() {
                    let own = character.width().unwrap_or(0);
                    if std::mem::take(&mut starts_row) || used + own > width {
                        rows.push(std::mem::take(&mut row));
                        used = 0;
                        if character == ' ' {
                            continue;
                        }
                    }
                    match row.last_mut() {
                        Some((part, own_style)) if own_style == style => part.push(character),
                        _ => row.push((character.into(), *style)),
                    }
                    used += own;
                }
            }
        }
        rows.extend((rows.is_empty() || !row.is_empty()).then_some(row));
        let paint = |row: &Vec<Span>| {
            let text: String = row.iter().map(|(text, style)| format!("{style}{text}{style:#}")).collect();
            text + &" ".repeat(width.saturating_sub(width_of(row)))
        };
        rows.iter().map(paint).collect()
    }
}

fn width_of(spans: &[Span]) -> usize {
    spans.iter().map(|(text, _)| text.width()).sum()
}

impl Pane {
    /// The columns that its line numbers take.
    fn gutter(&self) -> usize {
        self.cells.iter().filter_map(|cell| cell.number).max().map_or(0, |most| most.to_string().len() + 2)
    }

    fn natural_width(&self) -> usize {
        let widest = self.cells.iter().map(|cell| width_of(&cell.spans)).max().unwrap_or(0);
        (self.gutter() + widest).max(self.title.len() + 1)
    }
}

/// The lines of a box no wider than `most`, with each band below the one before.
pub fn draw(bands: &[Band], most: usize) -> Vec<String> {
    let natural = |band: &Band| band.iter().map(|pane| pane.natural_width() + PADDING).sum::<usize>();
    let least =
        |band: &Band| band.iter().map(|pane| pane.natural_width().min(pane.gutter() + NARROWEST) + PADDING).sum();
    let Some(widest) = bands.iter().map(natural).max() else { return Vec::new() };
    let width = bands.iter().map(least).fold(widest.min(most.saturating_sub(1)), usize::max);
    let (mut lines, mut above) = (Vec::new(), Vec::new());
    for band in bands {
        let widths = share(band, width);
        lines.push(rule(&above, &widths, band));
        for row in 0..band.iter().map(|pane| pane.cells.len()).max().unwrap_or(0) {
            lines.extend(draw_row(band, &widths, row));
        }
        above = widths;
    }
    lines.push(rule(&above, &[], &[]));
    lines
}

/// Narrow panes get what they need, and the others equal parts of the rest. What is left over goes
/// to the last.
fn share(band: &Band, width: usize) -> Vec<usize> {
    let mut left = width - PADDING * band.len();
    let mut order: Vec<_> = (0..band.len()).collect();
    order.sort_by_key(|index| band[*index].natural_width());
    let mut widths = vec![0; band.len()];
    for (done, index) in order.into_iter().enumerate() {
        widths[index] = band[index].natural_width().min(left / (band.len() - done));
        left -= widths[index];
    }
    widths[band.len() - 1] += left;
    widths
}

/// The line between two bands, with the titles of the lower. Either band may have no panes.
fn rule(above: &[usize], below: &[usize], panes: &[Pane]) -> String {
    let borders = |widths: &[usize]| -> Vec<usize> {
        (0..=widths.len()).map(|count| widths[..count].iter().sum::<usize>() + count * PADDING).collect()
    };
    let (upper, lower) = (borders(above), borders(below));
    let end = upper[above.len()].max(lower[below.len()]);
    let (first, last) = if above.is_empty() {
        ('╭', '╮')
    } else if below.is_empty() {
        ('╰', '╯')
    } else {
        ('├', '┤')
    };
    let (mut line, mut at) = (format!("{DIM}{first}"), 1);
    while at < end {
        let pane = lower
            .iter()
            .position(|border| border + 1 == at)
            .filter(|pane| !panes.is_empty() && !panes[*pane].title.is_empty());
        if let Some(pane) = pane {
            let title = &panes[pane].title[..panes[pane].title.len().min(below[pane])];
            _ = write!(line, "{DIM:#} {BOLD}{title}{BOLD:#} {DIM}");
            at += title.len() + 2;
            continue;
        }
        line.push(match (upper.contains(&at), lower.contains(&at)) {
            (true, true) => '┼',
            (true, false) => '┴',
            (false, true) => '┬',
            (false, false) => '─',
        });
        at += 1;
    }
    format!("{line}{last}{DIM:#}")
}

fn draw_row(band: &Band, widths: &[usize], row: usize) -> Vec<String> {
    let blank = Cell::default();
    let lay_out = |(pane, width): (&Pane, &usize)| {
        let cell = pane.cells.get(row).unwrap_or(&blank);
        let gutter = pane.gutter().min(width.saturating_sub(2));
        let border = if cell.is_marked { format!("{YELLOW}≠{YELLOW:#}") } else { format!("{DIM}│{DIM:#}") };
        let mut number = cell.number.map(|number| format!("{DIM}{number:>0$}{DIM:#}  ", gutter.saturating_sub(2)));
        let mut border = Some(border);
        let rows = cell.wrap(width - gutter).into_iter().map(|text| {
            let border = border.take().unwrap_or_else(|| format!("{DIM}│{DIM:#}"));
            format!("{border} {}{text} ", number.take().unwrap_or_else(|| " ".repeat(gutter)))
        });
        rows.collect::<Vec<_>>()
    };
    let columns: Vec<_> = band.iter().zip(widths).map(lay_out).collect();
    let line = |index: usize| {
        let part = |(rows, width): (&Vec<String>, &usize)| {
            rows.get(index).cloned().unwrap_or_else(|| format!("{DIM}│{DIM:#} {:width$} ", ""))
        };
        format!("{}{DIM}│{DIM:#}", columns.iter().zip(widths).map(part).collect::<String>())
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

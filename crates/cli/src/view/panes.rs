//! Arranges what a case read and wrote.

use anstyle::Style;
use wasmjudge_core::Verdict;
use wasmjudge_core::compare::Comparison;
use wasmjudge_core::report::{CaseReport, Cause, Preview, Speaker, Transcript, TranscriptLine};

use super::excerpt::{self, Contrast};
use super::frame::{Band, Cell, Pane};
use super::{Layout, Panes};
use crate::terminal::{CYAN, DIM, YELLOW};

/// A longer transcript is cut to its start and its end, where things went wrong.
const MOST_LINES: usize = 100;
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 50;

pub fn arrange(layout: &Layout, case: &CaseReport, comparison: Comparison) -> Vec<Band> {
    if let Some(code) = &case.code {
        return with_code(layout, case, code, comparison);
    }
    let input = case.input.as_ref().filter(|input| input.bytes > 0 || case.transcript.is_none());
    let mut input = input.map(|input| Pane { title: "Input", cells: excerpt::start(input) });
    let mut results = match &case.transcript {
        Some(transcript) => conversation(layout, transcript),
        None => outputs(layout, case, comparison),
    };
    if let (Panes::All, Some(input), None) = (layout.panes, &mut input, &case.transcript) {
        level_bottoms(input, &mut results);
    }
    let bands: Vec<Band> = match layout.panes {
        Panes::None => input.into_iter().chain(results).map(|pane| vec![pane]).collect(),
        Panes::Outputs => vec![input.into_iter().collect(), results],
        Panes::All => vec![input.into_iter().chain(results).collect()],
    };
    bands.into_iter().filter(|band| !band.is_empty()).collect()
}

/// A call, a snippet or a test. Only a snippet's output is compared.
fn with_code(layout: &Layout, case: &CaseReport, code: &Preview, comparison: Comparison) -> Vec<Band> {
    let is_call = case.returned.is_some();
    let pane = |title, text: Option<&Preview>| {
        text.filter(|text| text.bytes > 0).map(|text| Pane { title, cells: excerpt::whole(text, false) })
    };
    let mut panes = Vec::from_iter(pane(if is_call { "Call" } else { "Code" }, Some(code)));
    if is_call {
        panes.extend(
            pane("Expected", case.expected.as_ref()).into_iter().chain(pane("Returned", case.returned.as_ref())),
        );
    }
    if matches!(case.cause, Some(Cause::Differs { .. } | Cause::OnlyPrompts)) {
        panes.extend(pane("Input", case.input.as_ref()).into_iter().chain(outputs(layout, case, comparison)));
    } else {
        panes.extend(pane("Printed", case.stdout.as_ref()));
    }
    panes.into_iter().map(|pane| vec![pane]).collect()
}

/// An input usually ends in its queries, and each then stands beside its answer.
fn level_bottoms(input: &mut Pane, outputs: &mut [Pane]) {
    let (own, other) = (input.cells.len(), outputs.first().map_or(0, |pane| pane.cells.len()));
    let lower = |pane: &mut Pane, rows: usize| _ = pane.cells.splice(..0, vec![Cell::default(); rows]);
    lower(input, other.saturating_sub(own));
    outputs.iter_mut().for_each(|pane| lower(pane, own.saturating_sub(other)));
}

fn outputs(layout: &Layout, case: &CaseReport, comparison: Comparison) -> Vec<Pane> {
    let is_stacked = layout.panes == Panes::None;
    let Some(actual) = &case.stdout else { return Vec::new() };
    let Some(expected) = &case.expected else {
        return vec![Pane { title: "Output", cells: excerpt::whole(actual, layout.query_numbers) }];
    };
    let contrast = Contrast {
        comparison: (case.verdict != Verdict::AC).then_some(comparison),
        highlight: layout.highlight,
        first_difference: if let Some(Cause::Differs { line }) = case.cause { Some(line) } else { None },
        is_numbered: [layout.query_numbers, layout.query_numbers && is_stacked],
    };
    let [mut expected, mut actual] = contrast.cells(expected, actual);
    if !is_stacked {
        // One mark for a row, between the two.
        actual.resize(actual.len().max(expected.len()), Cell::default());
        for (expected, actual) in expected.iter_mut().zip(&mut actual) {
            actual.is_marked |= std::mem::take(&mut expected.is_marked);
        }
    }
    vec![Pane { title: "Expected", cells: expected }, Pane { title: "Output", cells: actual }]
}

fn conversation(layout: &Layout, transcript: &Transcript) -> Vec<Pane> {
    let mut lines: Vec<_> = transcript.head.iter().chain(&transcript.tail).map(Some).collect();
    let mut omitted = transcript.omitted;
    if lines.len() > MOST_LINES {
        omitted += lines.splice(FIRST_LINES..lines.len() - LAST_LINES, [None]).len() as u64;
    }
    let gap = || Cell::note(format_args!("… {omitted} more lines"));
    let text = |line: &TranscriptLine| excerpt::line(&line.text);
    let sign = |line: &TranscriptLine, signs: [&'static str; 2]| -> (&str, Style) {
        if line.from == Speaker::Judge { (signs[0], CYAN) } else { (signs[1], YELLOW) }
    };
    let pane = |title, cell: &dyn Fn(&TranscriptLine) -> Cell, gap: Cell| {
        let cells = lines.iter().map(|line| line.map_or_else(|| gap.clone(), cell)).collect();
        Pane { title, cells }
    };
    if lines.is_empty() {
        return vec![Pane { title: "Transcript", cells: vec![Cell::note("empty")] }];
    }
    if layout.panes == Panes::None {
        let marked = |line: &TranscriptLine| {
            let (sign, style) = sign(line, ["< ", "> "]);
            let spans = [vec![(sign.into(), style)], text(line).spans].concat();
            Cell { spans, number: layout.query_numbers.then_some(line.exchange), is_marked: false }
        };
        return vec![pane("Transcript", &marked, gap())];
    }
    let digits = lines.iter().flatten().map(|line| line.exchange.to_string().len()).max().unwrap_or(1);
    let between = |line: &TranscriptLine| match sign(line, ["→", "←"]) {
        _ if layout.query_numbers => Cell::new(format!("{:>digits$}", line.exchange), DIM),
        (arrow, style) => Cell::new(arrow, style),
    };
    let from = |speaker| move |line: &TranscriptLine| if line.from == speaker { text(line) } else { Cell::default() };
    vec![
        pane("Judge", &from(Speaker::Judge), gap()),
        pane("", &between, Cell::default()),
        pane("Solution", &from(Speaker::Solution), Cell::default()),
    ]
}

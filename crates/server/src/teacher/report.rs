//! A report in full, secret cases too.

use maud::{Markup, html};
use wasmjudge_core::report::{CaseReport, Preview, Speaker, Transcript};
use wasmjudge_core::{Report, Verdict};

use super::layout::{self, visible};
use crate::spreadsheet::points;

/// `actions` gives the buttons of a case.
pub fn report_markup(report: &Report, actions: impl Fn(&CaseReport) -> Markup) -> Markup {
    let first_failure = report.cases.iter().position(|case| case.verdict != Verdict::AC);
    html! {
        @if let Some(error) = &report.error { h2 { "Why it could not be judged" } pre tabindex="0" { (visible(error)) } }
        @if let Some(said) = &report.diagnostics { h2 { "Compiler" } pre tabindex="0" { (visible(said)) } }
        @if !report.groups.is_empty() {
            h2 { "Groups" }
            dl.card { @for group in &report.groups {
                dt { (group.name) }
                dd { (points(group.score)) @if let Some(most) = group.max_score { " of " (points(most)) } }
            } }
        }
        @if !report.cases.is_empty() {
            h2 { "Cases" }
            .cases {
                @for (index, case) in report.cases.iter().enumerate() {
                    (case_markup(case, Some(index) == first_failure, actions(case)))
                }
            }
        }
    }
}

fn case_markup(case: &CaseReport, is_open: bool, actions: Markup) -> Markup {
    let previews = [
        ("Code", &case.code),
        ("Input", &case.input),
        ("Answer", &case.expected),
        ("Returned", &case.returned),
        ("Output", &case.stdout),
        ("Errors", &case.stderr),
    ];
    html! {
        details open[is_open] {
            summary {
                (layout::badge(case.verdict, case.score)) " " strong { (case.name) }
                @if case.secret { " " span.badge.plain { "secret" } }
                span.quiet.usage {
                    @if let Some(time) = case.time { (format!("{time:.3} s")) }
                    @if let Some(memory) = case.memory { (format!(" · {:.1} MiB", memory as f64 / 1_048_576.0)) }
                }
            }
            @if !case.message.is_empty() { p.wrap { (visible(&case.message)) } }
            @if let Some(said) = &case.staff_message { p.wrap { "For staff: " (visible(said)) } }
            (actions)
            .previews {
                @for (name, preview) in previews { @if let Some(preview) = preview { (preview_markup(name, preview)) } }
            }
            @if let Some(transcript) = &case.transcript { (transcript_markup(transcript)) }
            @if case.verdict == Verdict::AC && case.input.is_none() && case.code.is_none() {
                p.quiet { "The data of this case was not kept. Rejudge the submission to see it." }
            } @else if case.verdict == Verdict::AC && case.stdout.is_none() {
                p.quiet { "The output was accepted, and was not kept." }
            }
        }
    }
}

fn preview_markup(name: &str, preview: &Preview) -> Markup {
    html! {
        figure {
            figcaption { (name) @if preview.cut_before { ", from line " (preview.first_line) } }
            // A browser drops a line break that opens the element itself.
            pre tabindex="0" { code { (visible(&preview.text)) @if preview.cut_after { "…" } } }
        }
    }
}

fn transcript_markup(transcript: &Transcript) -> Markup {
    let gap = (transcript.omitted > 0).then(|| format!("[{} lines left out]\n", transcript.omitted));
    html! {
        figure {
            figcaption { "Conversation (< interactor, > program)" }
            pre tabindex="0" { @for (part, after) in [(&transcript.head, gap), (&transcript.tail, None)] {
                @for line in part { (if line.from == Speaker::Judge { "< " } else { "> " }) (visible(&line.text)) "\n" }
                (after.unwrap_or_default())
            } }
        }
    }
}

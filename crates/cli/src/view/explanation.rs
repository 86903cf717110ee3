//! Where and why a program failed: a sentence, the line, its variables, the calls and the slowest lines.

use std::fmt::Write;

use wasmjudge_core::explain::{Explanation, Frame, LineProfile, in_round_words};

use super::{INDENT, fold, indent, one_line};
use crate::terminal::{self, BOLD, CYAN, DIM, YELLOW};

const MOST_CALLS: usize = 6;
const MOST_LINES: usize = 5;

/// `name_of` gives the user's name for a file.
pub fn render(explanation: &Explanation, name_of: impl Fn(&str) -> String) -> String {
    let place = |file: &str, line: u32| format!("{}:{line}", one_line(&name_of(file)));
    let (label, style, opening) = match explanation.case.as_ref().filter(|_| explanation.is_warning) {
        Some(case) => ("Warn", YELLOW, format!("Case {case} passed, but the program has a fault. ")),
        None => ("Why", CYAN, String::new()),
    };
    let sentence = fold(&one_line(&(opening + &explanation.message)), terminal::width().saturating_sub(INDENT.len()));
    let mut text = format!("\n{style}{label:0$}{style:#}{BOLD}{1}{BOLD:#}\n", INDENT.len(), indent(&sentence).trim());
    let mut details = String::new();
    if let Some((file, line)) = explanation.file.as_ref().zip(explanation.line) {
        let code = one_line(&explanation.code.as_deref().unwrap_or_default().replace('\t', " "));
        _ = writeln!(details, "{DIM}{}:{DIM:#} {code}", place(file, line));
    }
    for variable in &explanation.variables {
        _ = writeln!(details, "  {} = {}", one_line(&variable.name), one_line(&variable.text));
    }
    if explanation.depth > 1 {
        details += &calls(&explanation.stack, explanation.depth, place);
    }
    details += &slowest_lines(&explanation.profile, place);
    text += &indent(&details);
    text
}

fn calls(stack: &[Frame], depth: u32, place: impl Fn(&str, u32) -> String) -> String {
    let mut text = format!("{DIM}Calls, the innermost first:{DIM:#}\n");
    for frame in stack.iter().take(MOST_CALLS) {
        let function = if frame.function.is_empty() { "the top level" } else { &frame.function };
        _ = writeln!(text, "  {} at {}", one_line(function), place(&frame.file, frame.line));
    }
    if let more @ 1.. = u64::from(depth).saturating_sub(stack.len().min(MOST_CALLS) as u64) {
        _ = writeln!(text, "  and {} more", in_round_words(more));
    }
    text
}

fn slowest_lines(profile: &[LineProfile], place: impl Fn(&str, u32) -> String) -> String {
    let mut lines: Vec<_> = profile.iter().filter(|line| line.share >= 0.01).collect();
    lines.sort_by(|one, other| other.share.total_cmp(&one.share));
    let mut text = if lines.is_empty() { String::new() } else { format!("{DIM}Where the time went:{DIM:#}\n") };
    for LineProfile { file, line, count, share } in lines.into_iter().take(MOST_LINES) {
        let times = if *count == 1 { "once".into() } else { in_round_words(*count) + " times" };
        _ = writeln!(text, "  {:3.0}%  {} ran {times}", share * 100.0, place(file, *line));
    }
    text
}

//! A report as text for a terminal. All that is not ours is escaped on the way.

mod excerpt;
pub mod explanation;
mod frame;
pub mod junit;
mod panes;

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::Style;
use clap::ValueEnum;
use frame::Pane;
use unicode_width::UnicodeWidthStr;
use wasmjudge_core::compare::Comparison;
use wasmjudge_core::report::{CaseReport, Cause, GroupReport};
use wasmjudge_core::{Problem, Report, Verdict};

use crate::terminal::{self, BOLD, DIM, YELLOW, escape, verdict_style};

/// As wide as a verdict and the gap after it.
const INDENT: &str = "     ";
const WIDEST_NAME: usize = 32;

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Display")]
pub struct Layout {
    /// When to show a case's input and output (a, f, n) [default: failure, or always for a case with no answer]
    #[arg(short = 'v', long, value_name = "WHEN")]
    pub show_io: Option<ShowIo>,
    /// What to put side by side (1, 2, 3)
    #[arg(short, long, value_name = "WHICH", default_value = "none")]
    panes: Panes,
    /// Number the lines of the expected output, or the queries of a transcript
    #[arg(short = 'n', long)]
    query_numbers: bool,
    /// How to pick out differences: expected in green, actual in red
    #[arg(short = 'H', long, value_name = "UNIT", default_value = "line")]
    highlight: Highlight,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ShowIo {
    #[value(alias = "a")]
    Always,
    #[value(alias = "f")]
    Failure,
    #[value(alias = "n")]
    Never,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Panes {
    #[default]
    #[value(alias = "1")]
    None,
    #[value(alias = "2")]
    Outputs,
    #[value(alias = "3")]
    All,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Highlight {
    #[default]
    Line,
    Word,
    None,
}

impl Layout {
    pub fn showing(when: ShowIo) -> Self {
        Self { show_io: Some(when), ..Self::default() }
    }
}

/// Shows the cases of one problem.
pub struct View<'a> {
    layout: Layout,
    comparison: Comparison,
    /// For the cases that have their own.
    comparisons: HashMap<&'a str, Comparison>,
    name_width: usize,
    width: usize,
}

impl<'a> View<'a> {
    pub fn new(layout: Layout, problem: &'a Problem) -> Self {
        let comparisons =
            problem.cases.iter().filter_map(|case| Some((case.name.as_str(), case.comparison?))).collect();
        let name_width =
            problem.cases.iter().map(|case| one_line(&case.name).width()).max().unwrap_or(0).min(WIDEST_NAME);
        Self { layout, comparison: problem.comparison, comparisons, name_width, width: terminal::width() }
    }

    /// A line with the verdict and figures, then the reason, then a box with what is to be shown.
    pub fn case(&self, case: &CaseReport) -> String {
        let name = one_line(&case.name);
        let gap = " ".repeat(self.name_width.saturating_sub(name.width()));
        let time = time_of(case).map(duration).unwrap_or_default();
        let memory = case.memory.map(size).unwrap_or_default();
        let score = case.score.map(|score| format!("  {} pts", points(score))).unwrap_or_default();
        let figures = format!("  {time:>8}  {memory:>9}{score}");
        let mut text = format!("{}{name}{gap}{DIM}{}{DIM:#}", badge(case.verdict), figures.trim_end());

        let place = case.source_line.map(|line| format!(" (line {line})")).unwrap_or_default();
        let said = [case.message.clone() + &place, case.staff_message.clone().unwrap_or_default()];
        let said = escape(said.join("\n").trim());
        let room = self.width.saturating_sub(INDENT.len() + name.width() + gap.len() + figures.len() + 2);
        match said.as_str() {
            "" => text.push('\n'),
            _ if said.width() <= room && !said.contains('\n') => _ = writeln!(text, "  {said}"),
            _ => _ = write!(text, "\n{}", indent(&said)),
        }

        let shows_io = match self.layout.show_io {
            Some(ShowIo::Always) => true,
            Some(ShowIo::Failure) => case.verdict != Verdict::AC,
            Some(ShowIo::Never) => false,
            None => case.verdict != Verdict::AC || case.cause == Some(Cause::NotCompared),
        };
        let mut bands =
            if shows_io { panes::arrange(&self.layout, case, self.comparison_for(case)) } else { Vec::new() };
        let errors =
            case.stderr.iter().map(|stderr| Pane { title: "Standard error", cells: excerpt::whole(stderr, false) });
        bands.extend(errors.map(|pane| vec![pane]));
        text + &indent(&frame::draw(&bands, self.width.saturating_sub(INDENT.len())).join("\n"))
    }

    /// What follows the cases: scores by group, the verdict, the totals and any hints.
    pub fn conclusion(&self, report: &Report) -> String {
        let mut text = String::from(if report.cases.is_empty() { "" } else { "\n" });
        if !report.groups.is_empty() {
            text += &(groups(&report.groups) + "\n");
        }
        let summary = fold(&escape(&report.summary), self.width.saturating_sub(INDENT.len()));
        _ = writeln!(text, "{}{BOLD}{}{BOLD:#}", badge(report.verdict), indent(&summary).trim());
        if let Some(error) = report.error.as_ref().filter(|_| report.cases.is_empty()) {
            text += &indent(&escape(error.split_once('\n').unwrap_or_default().1));
        }
        let differing = report.cases.iter().find(|case| matches!(case.cause, Some(Cause::Differs { .. })));
        let rule = differing.map(|case| self.comparison_for(case).description());
        let mut remark = |label: &str, style: Style, words: &str| {
            let words = indent(&fold(&escape(words), self.width.saturating_sub(INDENT.len())));
            _ = writeln!(text, "{style}{label:0$}{1}{style:#}", INDENT.len(), words.trim());
        };
        totals(report).inspect(|totals| remark("", DIM, totals));
        rule.inspect(|rule| remark("Rule", DIM, rule));
        report.hints.iter().for_each(|hint| remark("Hint", YELLOW, hint));
        text
    }

    fn comparison_for(&self, case: &CaseReport) -> Comparison {
        self.comparisons.get(case.name.as_str()).copied().unwrap_or(self.comparison)
    }
}

/// What a compiler said, with its errors and warnings in colour.
pub fn diagnostics(said: &str) -> String {
    let colour = |line: &str| {
        let kinds = [("error", terminal::RED.bold()), ("warning", YELLOW.bold())];
        let found = kinds.into_iter().find_map(|(kind, style)| {
            let (before, after) = line.split_once(kind)?;
            let is_heading = after.starts_with([':', '[']) && !line.starts_with(' ');
            is_heading.then(|| format!("{BOLD}{before}{BOLD:#}{style}{kind}{style:#}{BOLD}{after}{BOLD:#}\n"))
        });
        found.unwrap_or_else(|| format!("{line}\n"))
    };
    escape(said).lines().map(colour).chain((!said.is_empty()).then(|| "\n".into())).collect()
}

/// A verdict, as wide as [`INDENT`].
pub fn badge(verdict: Verdict) -> String {
    let style = verdict_style(verdict);
    format!("{style}{verdict}{style:#}{}", &INDENT[verdict.to_string().len()..])
}

fn groups(groups: &[GroupReport]) -> String {
    let widest = groups.iter().map(|group| one_line(&group.name).width()).max().unwrap_or(0);
    let row = |group: &GroupReport| {
        let name = one_line(&group.name);
        let most = group.max_score.map(|most| format!(" of {}", points(most))).unwrap_or_default();
        let badge = group.verdict.map_or_else(|| INDENT.into(), badge);
        format!("{badge}Group {name}{}  {}{most}\n", " ".repeat(widest - name.width()), points(group.score))
    };
    groups.iter().map(row).collect()
}

fn totals(report: &Report) -> Option<String> {
    let limits = report.limits?;
    let timed = report.cases.iter().rev().filter_map(|case| Some((time_of(case)?, &case.name)));
    let (slowest, name) = timed.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let time = format!("Slowest: {} of {} (case {}).", duration(slowest), duration(limits.seconds), one_line(name));
    let most = report.cases.iter().filter_map(|case| case.memory).max();
    Some(
        time + &most
            .map(|most| format!(" Most memory: {} of {}.", size(most), size(limits.memory)))
            .unwrap_or_default(),
    )
}

/// The time that counts: judge time in the sandbox, wall time for a process.
fn time_of(case: &CaseReport) -> Option<f64> {
    case.time.or(case.wall_time)
}

fn duration(seconds: f64) -> String {
    let milliseconds = seconds * 1e3;
    format!("{milliseconds:.*} ms", usize::from(milliseconds < 9.95))
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} byte{}", if bytes == 1 { "" } else { "s" }),
        1024..0x10_0000 => format!("{} KiB", bytes.div_ceil(1024)),
        _ if bytes.is_multiple_of(1 << 20) => format!("{} MiB", bytes >> 20),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    }
}

fn points(score: f64) -> f64 {
    (score * 1e4).round() / 1e4
}

fn one_line(name: &str) -> String {
    escape(name).replace('\n', "\\n").replace('\t', "\\t")
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("{INDENT}{line}\n")).collect()
}

/// Breaks lines that would be wider than `width`: after a sentence, or failing that, a word.
fn fold(text: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    let pieces = text.split_inclusive(". ").flat_map(|sentence| {
        let is_long = sentence.trim_end().width() > width;
        sentence.split_inclusive(move |character| is_long && character == ' ')
    });
    for piece in pieces {
        match lines.last_mut() {
            Some(last) if last.width() + piece.trim_end().width() <= width => last.push_str(piece),
            _ => lines.push(piece.into()),
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

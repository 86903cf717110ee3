//! Draws a problem's solutions against its cases or groups.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;
use wasmjudge_core::{Finding, Report, Verdict, Verified};

use super::{Checked, Totals};
use crate::terminal::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, escape, verdict_style};

/// With more cases than this, each mark stands for several.
const MOST_MARKS: usize = 40;
const MOST_DIAGNOSTIC_LINES: usize = 8;

type Cell = (String, Style);

fn plain(text: impl AsRef<str>) -> Cell {
    (escape(text.as_ref()).replace(['\n', '\t'], " "), Style::new())
}

fn styled(text: impl AsRef<str>, style: Style) -> Cell {
    (plain(text).0, style)
}

pub(super) fn problem(checked: &Checked) -> String {
    let name = plain(if checked.title.is_empty() { &checked.path } else { &checked.title }).0;
    let mut text = format!("{BOLD}{name}{BOLD:#}");
    if let Some(error) = &checked.error {
        return format!("{text}\n  {CYAN}could not verify:{CYAN:#} {}\n\n", escape(error).replace('\n', "\n  "));
    }
    let is_used = |(id, _): &(&String, &f64)| {
        checked.solutions.iter().all(|it| it.report.is_none()) || checked.solutions.iter().any(|it| it.language == **id)
    };
    let limits: Vec<_> = checked
        .time_limits
        .iter()
        .filter(is_used)
        .map(|(language, seconds)| format!("{language} {seconds} s"))
        .collect();
    let (cases, how) = (checked.cases.len(), if checked.derived { "derived time limits" } else { "time limits" });
    let plural = if cases == 1 { "" } else { "s" };
    text += &format!(" {DIM}({}): {cases} case{plural}; {how}: {}{DIM:#}\n", plain(&checked.path).0, limits.join(", "));
    let judged: Vec<_> = checked.solutions.iter().filter_map(|it| Some((it, it.report.as_ref()?))).collect();
    if !judged.is_empty() {
        text += &table(checked, &judged);
    }
    checked.solutions.iter().filter_map(remark).for_each(|remark| text += &remark);
    if checked.solutions.is_empty() {
        text += "  It has no example solutions.\n";
    }
    text + "\n"
}

fn table(checked: &Checked, judged: &[(&Verified, &Report)]) -> String {
    let groups =
        judged.iter().map(|(_, report)| &report.groups[..]).find(|groups| groups.len() > 1).unwrap_or_default();
    let is_scored = judged.iter().any(|(_, report)| report.score.is_some());
    let mut heading = vec!["", "solution", "expected", "got", "time", "margin"];
    heading.extend(is_scored.then_some("score"));
    heading.extend(groups.iter().map(|group| group.name.rsplit('/').next().unwrap_or_default()));
    let mut rows = vec![heading.into_iter().map(|title| styled(title, DIM)).collect::<Vec<_>>()];
    for (solution, report) in judged {
        let mark = match solution.finding {
            Finding::AsExpected => styled("✓", GREEN),
            _ => styled("✗", RED.bold()),
        };
        let verdict = styled(report.verdict.to_string(), verdict_style(report.verdict));
        let mut row = vec![mark, plain(&solution.name), plain(&solution.expected), verdict];
        row.extend(timing(solution, report));
        row.extend(is_scored.then(|| plain(report.score.map(points).unwrap_or_default())));
        row.extend(report.groups.iter().take(groups.len()).map(|group| match group.verdict {
            Some(Verdict::AC) => styled(points(group.score), GREEN),
            Some(verdict) if group.score > 0.0 => {
                styled(format!("{verdict} {}", points(group.score)), verdict_style(verdict))
            }
            Some(verdict) => styled(verdict.to_string(), verdict_style(verdict)),
            None => styled("-", DIM),
        }));
        rows.push(row);
    }
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|(text, _)| text.width()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let per_mark = checked.cases.len().div_ceil(MOST_MARKS).max(1);
    let title = if per_mark == 1 { "cases".into() } else { format!("cases, {per_mark} to a mark") };
    let ends =
        [format!("{DIM}{title}{DIM:#}")].into_iter().chain(judged.iter().map(|(_, it)| marks(checked, it, per_mark)));
    let line = |(row, end): (&Vec<Cell>, String)| {
        let cell = |((text, style), width): (&Cell, &usize)| {
            format!("{style}{text}{style:#}{}  ", " ".repeat(width - text.width()))
        };
        let cells: String = row.iter().zip(&widths).map(cell).collect();
        format!("  {cells}{}", if groups.is_empty() { &end } else { "" }).trim_end().to_owned() + "\n"
    };
    rows.iter().zip(ends).map(line).collect()
}

fn points(score: f64) -> String {
    ((score * 100.0).round() / 100.0).to_string()
}

/// The time on the slowest case, and how many times under or over the limit that is.
fn timing(solution: &Verified, report: &Report) -> [Cell; 2] {
    let Some((seconds, limit)) = solution.seconds.zip(report.limits.map(|limits| limits.seconds)) else {
        return [plain(""), plain("")];
    };
    let at_least = if solution.stopped { ">" } else { "" };
    let margin = match seconds / limit {
        ratio if solution.stopped && ratio < 1.01 => String::new(),
        ratio if ratio >= 1.0 => format!("{at_least}{ratio:.1}× over"),
        ratio if ratio > 0.01 => format!("{:.1}× under", ratio.recip()),
        _ => ">100× under".into(),
    };
    [plain(format!("{at_least}{seconds:.3} s")), styled(margin, if solution.narrow { YELLOW } else { Style::new() })]
}

/// A dot for a passed case, the verdict's first letter for a failed one, and a dash for one not run.
fn marks(checked: &Checked, report: &Report, per_mark: usize) -> String {
    let verdicts: std::collections::BTreeMap<_, _> =
        report.cases.iter().map(|case| (&case.name, case.verdict)).collect();
    let mark = |names: &[String]| {
        let judged = || names.iter().filter_map(|name| verdicts.get(name).copied());
        let (letter, style) = match judged().find(|verdict| *verdict != Verdict::AC).or(judged().next()) {
            Some(Verdict::AC) => (".".into(), GREEN),
            Some(verdict) => (verdict.to_string()[..1].to_owned(), verdict_style(verdict)),
            None => ("-".into(), DIM),
        };
        format!("{style}{letter}{style:#}")
    };
    // A case that is neither judged nor skipped is for another language.
    let is_own = |name: &&String| verdicts.contains_key(name) || report.skipped.contains(name) || verdicts.is_empty();
    Vec::from_iter(checked.cases.iter().filter(is_own).cloned()).chunks(per_mark).map(mark).collect()
}

fn remark(solution: &Verified) -> Option<String> {
    let (style, what, why) = match &solution.finding {
        Finding::AsExpected if solution.narrow => (YELLOW, "narrow", "its time is too near the limit"),
        Finding::AsExpected => return None,
        Finding::Unexpected(why) => (RED, "unexpected", why.as_str()),
        Finding::Skipped(why) => (DIM, "skipped", why.as_str()),
        Finding::NotJudged(why) => (CYAN, "not judged", why.as_str()),
    };
    let unbuilt = solution.report.as_ref().filter(|report| report.verdict == Verdict::CE);
    let diagnostics = unbuilt.and_then(|report| report.diagnostics.as_deref()).unwrap_or_default();
    let why: Vec<_> = why.lines().chain(diagnostics.lines().take(MOST_DIAGNOSTIC_LINES)).map(escape).collect();
    Some(format!("  {style}{what}:{style:#} {}: {}\n", plain(&solution.name).0, why.join("\n    ")))
}

pub(super) fn totals(totals: &Totals) -> String {
    let mut text =
        format!("{} of {} solutions did as expected", totals.as_expected, totals.as_expected + totals.unexpected);
    for (count, what) in [(totals.skipped, "skipped"), (totals.not_judged, "could not be judged")] {
        if count > 0 {
            text += &format!("; {count} {what}");
        }
    }
    text + ".\n"
}

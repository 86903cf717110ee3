//! Reads an explanation from what was seen of a run.

use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_inspect::{Finding, Frame, Listing, Site, SiteProfile, State, Variable};
use wasmjudge_wasi::{Crash, Ending};

use super::replay::Watched;
use super::{Explanation, LineProfile, sentences};
use crate::language::Failures;
use crate::report::{Cause, Verdict};

/// A line that ran less often than this is slow by what it calls.
const MANY_TIMES: u64 = 100_000;
/// A loop may read past the end a few times and still stop.
const SPARE_READS: u64 = 10_000;
/// With fewer calls than this, it is their variables that fill the stack.
const DEEP: u32 = 100;
const LONGEST_CODE: usize = 500;
/// The finding of a checked build whose stack is full, though that of the ordinary one may not be.
const FULL_STACK: &str = "stack";

static REFUSED_INDEX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"__n \(which is (\d+)\) ?>= .*\(which is (\d+)\)").expect("the pattern is valid"));

impl Watched {
    /// A fault that the checked build found, whatever the verdict was.
    pub fn fault(&self, listing: &Listing) -> Option<Explanation> {
        let state = &self.seen.end.state;
        let finding = state.finding.clone().filter(|finding| finding.kind != FULL_STACK)?;
        // It has less memory to spare, and goes wrong when that is refused.
        (self.outcome.ending != Ending::OutOfMemory).then(|| in_state(state, finding, listing))?
    }

    /// Why it crashed, if it did so as the ordinary run did.
    pub fn crash(&self, cause: Option<&Cause>, listing: &Listing) -> Option<Explanation> {
        let has_crashed =
            matches!(self.outcome.ending, Ending::Crash(_) | Ending::Exit(_)) && self.outcome.ending != Ending::Exit(0);
        let reported = self.seen.failure.as_ref();
        let end = &self.seen.end.state;
        let state = match cause {
            _ if !has_crashed => return None,
            Some(Cause::Uncaught { .. }) => reported.unwrap_or(end),
            _ if self.has_full_stack() => end,
            _ => Some(end).filter(|end| !end.frames.is_empty()).or(reported)?,
        };
        let finding = match cause {
            Some(Cause::StackOverflow) => full_stack(state)?,
            _ if self.has_full_stack() => return None,
            _ if let Some(finding) = &state.finding => finding.clone(),
            Some(Cause::Uncaught { error }) if let Some(finding) = refused_index(error, state, listing) => finding,
            Some(Cause::Uncaught { error }) if let Some((_, call)) = error.split_once("invalid_argument: sto") => {
                Finding::new("no_number").with("call", format!("sto{call}"))
            }
            Some(Cause::Uncaught { error }) if !error.is_empty() => {
                Finding::new("error").with("error", error.trim_start_matches("Uncaught ").trim_end_matches('.'))
            }
            Some(Cause::Exit { code }) => Finding::new("exit").with("code", code),
            _ => Finding::new("crash"),
        };
        in_state(state, finding, listing)
    }

    /// Where the time, the memory or the output went.
    pub fn excess(
        &self,
        verdict: Verdict,
        patterns: &Failures,
        input_bytes: usize,
        listing: &Listing,
    ) -> Option<Explanation> {
        let reported = self.seen.failure.as_ref().filter(|_| verdict == Verdict::MLE);
        let state = reported.unwrap_or(&self.seen.end.state);
        if self.has_full_stack() {
            return in_state(state, full_stack(state)?, listing);
        }
        let lines = || (0..).zip(self.seen.profile.iter().copied()).filter(|(_, line)| line.count > 0);
        let reads_on = |(site, line): &(Site, SiteProfile)| {
            line.count > input_bytes as u64 + SPARE_READS
                && patterns.reading.iter().any(|reading| reading.occurs_in(listing.code(*site).as_bytes()))
        };
        let current = state.frames.first().and_then(|frame| listing.site(&frame.file, frame.line.into()));
        let last = lines().find(|(site, _)| *site == current.unwrap_or(self.seen.last_site));
        let (kind, (site, line)) = match (verdict, lines().find(reads_on), lines().max_by_key(|(_, line)| line.fuel)?) {
            (_, Some(reading), _) => ("reads_past_end", reading),
            (Verdict::MLE, _, slowest) => ("memory_line", last.filter(|_| self.passed_a_limit()).unwrap_or(slowest)),
            (Verdict::OLE, _, slowest) => ("output_line", last.filter(|_| self.passed_a_limit()).unwrap_or(slowest)),
            (_, _, slowest) if slowest.1.count < MANY_TIMES => ("slow_line", slowest),
            (_, _, slowest) => ("hot_line", slowest),
        };
        let percent = (100 * u128::from(line.fuel) / u128::from(self.profiled_fuel())).max(1);
        at_site(state, site, Finding::new(kind).with("count", line.count).with("percent", percent), listing)
    }

    pub fn profile(&self, listing: &Listing) -> Vec<LineProfile> {
        let total = self.profiled_fuel() as f64;
        let of_line = |(site, SiteProfile { count, fuel }): (Site, SiteProfile)| {
            let (file, line) = listing.place(site).filter(|_| count > 0)?;
            Some(LineProfile { file: file.into(), line, count, share: (1e3 * fuel as f64 / total).round() / 1e3 })
        };
        (0..).zip(self.seen.profile.iter().copied()).filter_map(of_line).collect()
    }

    fn profiled_fuel(&self) -> u64 {
        self.seen.profile.iter().map(|line| line.fuel).sum::<u64>().max(1)
    }

    fn passed_a_limit(&self) -> bool {
        self.outcome.ending != Ending::OutOfTime
    }

    fn has_full_stack(&self) -> bool {
        self.outcome.ending == Ending::Crash(Crash::StackOverflow)
            || self.seen.end.state.finding.as_ref().is_some_and(|finding| finding.kind == FULL_STACK)
    }
}

/// What a container's `at` has thrown.
fn refused_index(error: &str, state: &State, listing: &Listing) -> Option<Finding> {
    let (_, [index, length]) = REFUSED_INDEX.captures(error)?.extract();
    let frame = state.frames.first()?;
    let (before, _) = listing.code(listing.site(&frame.file, frame.line.into())?).split_once(".at(")?;
    let name = before.rsplit(|it: char| !it.is_alphanumeric() && !"_.[]".contains(it)).next()?;
    let index = index.parse::<u64>().ok()?.cast_signed();
    let kind = if index < 0 { "read_before" } else { "read_index" };
    Some(Finding::new(kind).with("name", name).with("index", index).with("length", length))
}

fn full_stack(state: &State) -> Option<Finding> {
    let kind = if state.depth < DEEP { "large_locals" } else { "recursion" };
    let known = state.finding.clone().filter(|finding| finding.kind != FULL_STACK);
    Some(
        known
            .unwrap_or(Finding::new(kind))
            .with("depth", state.depth)
            .with("function", &state.frames.first()?.function),
    )
}

/// A finding about the line that the innermost call has reached, unless it names another.
pub(super) fn in_state(state: &State, finding: Finding, listing: &Listing) -> Option<Explanation> {
    let named = finding.values.get("site").and_then(|site| site.parse().ok());
    let reached = || state.frames.first().and_then(|frame| listing.site(&frame.file, frame.line.into()));
    at_site(state, named.or_else(reached)?, finding, listing)
}

fn at_site(state: &State, site: Site, finding: Finding, listing: &Listing) -> Option<Explanation> {
    let (file, line) = listing.place(site)?;
    let mut finding = finding.with("line", line);
    finding.values.remove("site");
    Some(Explanation {
        message: sentences::sentence(&finding)?,
        finding,
        file: Some(file.into()),
        line: Some(line),
        code: Some(format!("{:.LONGEST_CODE$}", listing.text(site).trim())),
        variables: mentioned(&listing.names(site), state.frames.first(), &state.globals),
        stack: state.frames.clone(),
        depth: state.depth,
        ..Explanation::default()
    })
}

/// In the order of the line. A member function may mention the fields of its object by their names alone.
fn mentioned(names: &[&str], frame: Option<&Frame>, globals: &[Variable]) -> Vec<Variable> {
    let locals = frame.map_or(&[][..], |frame| &frame.variables);
    let fields = locals.iter().filter(|local| local.name == "this").flat_map(|object| &object.parts);
    let visible: Vec<_> = locals.iter().rev().chain(fields).chain(globals).collect();
    let mut found: Vec<Variable> = Vec::new();
    for name in names {
        let variable = visible.iter().find(|variable| variable.name == *name);
        if let Some(variable) = variable.filter(|_| found.iter().all(|known| known.name != *name)) {
            found.push((*variable).clone());
        }
    }
    found
}

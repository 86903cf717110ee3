//! Which case runs next, and what the results add up to.
//!
//! Cases finish in any order but are settled in the problem's. Whether one is skipped depends only
//! on those before it, and a result that arrives for a skipped case is dropped, so the report is
//! the same however many run at once. Cases that name the same files, as when packages link one
//! case into several groups, share one run.

use std::collections::BTreeMap;

use super::Options;
use crate::problem::{Case, Problem, Visibility};
use crate::report::{CaseReport, Cause, Report, Verdict};
use crate::scoring::{self, Award, Group, Need};
use crate::{Cancelled, Digest, Fault};

type Attempt = Result<(CaseReport, Option<Award>), Fault>;

pub(super) struct Schedule<'a> {
    problem: &'a Problem,
    fast_fail: bool,
    all_cases: bool,
    /// The cases before this one have been started or passed over.
    offered: usize,
    positions: BTreeMap<&'a str, usize>,
    /// For each case, the one whose run it shares.
    twins: Vec<usize>,
    /// The runs that have started, by twin, with the results of those that have ended.
    runs: BTreeMap<usize, Option<Attempt>>,
    /// In order; `None` for a skipped case.
    settled: Vec<Option<CaseReport>>,
    needed: Vec<Need>,
    /// The earliest case known to have failed, settled or not.
    first_failure: Option<usize>,
    /// The earliest case known to have run out of time, and sure not to be skipped for a group's sake.
    first_timeout: Option<usize>,
    /// For each case, whether the score depends on it.
    is_scored: Vec<bool>,
    cancelled: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem, Options { fast_fail, all_cases, .. }: Options) -> Self {
        let cases = || problem.cases.iter().enumerate();
        let scored = problem.scoring.as_ref().map(Group::case_names).unwrap_or_default();
        Self {
            problem,
            fast_fail,
            all_cases,
            offered: 0,
            positions: cases().map(|(index, case)| (case.name.as_str(), index)).collect(),
            twins: twins(&problem.cases),
            runs: BTreeMap::new(),
            settled: Vec::new(),
            needed: vec![Need::ForOthers; problem.cases.len()],
            first_failure: None,
            first_timeout: None,
            is_scored: problem.cases.iter().map(|case| scored.contains(case.name.as_str())).collect(),
            cancelled: false,
        }
    }

    pub fn next(&mut self) -> Option<usize> {
        let is_due =
            |index: &usize| !self.cancelled && !self.skips(*index) && !self.runs.contains_key(&self.twins[*index]);
        let index = (self.offered..self.problem.cases.len()).find(is_due)?;
        self.offered = index + 1;
        self.runs.insert(self.twins[index], None);
        Some(index)
    }

    /// Takes back a case that was not run after all, to offer it again.
    pub fn put_back(&mut self, index: usize) {
        self.runs.remove(&self.twins[index]);
        self.offered = self.offered.min(index);
    }

    /// The case to run for the one at `index`. Its name seeds the run, so it must not depend on which twin came up.
    pub fn case_to_run(&self, index: usize) -> &'a Case {
        &self.problem.cases[self.twins[index]]
    }

    /// Takes a result, and passes `announce` every case that it settles.
    pub fn record(&mut self, index: usize, result: Attempt, announce: impl Fn(&CaseReport)) {
        match &result {
            Err(Fault::Cancelled(_)) => return self.cancelled = true,
            Ok((report, _)) if report.verdict == Verdict::AC => {}
            _ => lower_to(&mut self.first_failure, index),
        }
        let is_timeout = result.as_ref().is_ok_and(|(report, _)| report.verdict == Verdict::TLE);
        if is_timeout && self.problem.scoring.is_none() {
            lower_to(&mut self.first_timeout, index);
        }
        self.runs.insert(self.twins[index], Some(result));
        while let Some(case) = self.problem.cases.get(self.settled.len()) {
            let next = self.settled.len();
            if self.skips(next) {
                self.settled.push(None);
                continue;
            }
            let Some(Some(attempt)) = self.runs.get(&self.twins[next]) else { break };
            let report = self.report(case, attempt.clone());
            announce(&report);
            let has_failed = report.verdict != Verdict::AC;
            if report.verdict == Verdict::TLE {
                lower_to(&mut self.first_timeout, next);
            }
            self.settled.push(Some(report));
            if has_failed {
                lower_to(&mut self.first_failure, next);
                if let Some(root) = self.problem.scoring.as_ref().filter(|_| self.needed[next] == Need::ForOthers) {
                    self.needed = scoring::needed(root, &self.positions, &self.settled, self.needed.len());
                }
            }
        }
    }

    fn report(&self, case: &Case, attempt: Attempt) -> CaseReport {
        let credited = attempt.and_then(|(report, award)| scoring::credit(self.problem, case, report, award));
        let cause = (case.visibility == Visibility::Own).then_some(Cause::BadOwnCase);
        let fault =
            |fault: Fault| CaseReport { verdict: Verdict::SE, cause, message: fault.to_string(), ..Default::default() };
        let secret = case.visibility == Visibility::Secret;
        CaseReport { name: case.name.clone(), secret, ..credited.unwrap_or_else(fault) }
    }

    pub fn conclude(self, report: &mut Report) -> Result<(), Cancelled> {
        if self.cancelled {
            return Err(Cancelled);
        }
        let (results, cases) = (self.settled.len(), self.problem.cases.len());
        for (case, result) in self.problem.cases.iter().zip(self.settled) {
            match result {
                Some(result) => report.cases.push(result),
                None => {
                    report.skipped.push(case.name.clone());
                    report.skipped_secret.extend((case.visibility == Visibility::Secret).then(|| case.name.clone()));
                }
            }
        }
        let is_bad_own = |case: &CaseReport| case.cause == Some(Cause::BadOwnCase);
        let has_only_bad_own = report.cases.iter().all(is_bad_own);
        let deciding = || report.cases.iter().filter(|case| has_only_bad_own || !is_bad_own(case));
        report.error = match deciding().find(|case| case.verdict == Verdict::SE) {
            Some(case) => Some(format!("case {}: {}", case.name, case.message)),
            None if results != cases => Some(format!("there are {results} results for {cases} cases")),
            None => super::require_cases(self.problem).err().map(|fault| fault.to_string()),
        };
        let first_failure = deciding().map(|case| case.verdict).find(|verdict| *verdict != Verdict::AC);
        report.verdict = if report.error.is_some() { Verdict::SE } else { first_failure.unwrap_or(Verdict::AC) };
        Ok(())
    }

    fn skips(&self, index: usize) -> bool {
        let follows = |earlier: Option<usize>| earlier.is_some_and(|earlier| earlier < index);
        // The verdict is that of the first failure, and each further TLE would take the whole limit.
        let is_moot = follows(self.first_timeout) && !self.is_scored[index];
        self.needed[index] == Need::NotAtAll
            || (is_moot && !self.all_cases)
            || (self.fast_fail && follows(self.first_failure))
    }
}

/// For each case, the one that stands for all with the same files: the first, or a sample, which every host has.
fn twins(cases: &[Case]) -> Vec<usize> {
    let run_of = |case: &Case| {
        let (name, visibility) = (String::new(), Visibility::Public);
        Digest::of_value(&Case { name, visibility, worth: None, hint: None, ..case.clone() })
    };
    let runs: Vec<_> = cases.iter().map(run_of).collect();
    let samples = (0..cases.len()).filter(|index| cases[*index].visibility == Visibility::Sample);
    let mut chosen = BTreeMap::new();
    for index in samples.chain(0..cases.len()) {
        chosen.entry(runs[index]).or_insert(index);
    }
    runs.iter().map(|run| chosen[run]).collect()
}

fn lower_to(earliest: &mut Option<usize>, index: usize) {
    *earliest = Some(earliest.map_or(index, |known| known.min(index)));
}

//! Which case runs next, and what the results add up to.
//!
//! Cases finish in any order but are settled in the problem's. Whether one is skipped depends only
//! on those before it, and a result that arrives for a skipped case is dropped, so the report is
//! the same however many run at once.

use std::collections::BTreeMap;

use crate::problem::{Problem, Visibility};
use crate::report::{CaseReport, Report, Verdict};
use crate::{Cancelled, Fault};

pub(super) struct Schedule<'a> {
    problem: &'a Problem,
    fast_fail: bool,
    started: usize,
    /// Results that wait for an earlier case.
    waiting: BTreeMap<usize, CaseReport>,
    /// In order; `None` for a skipped case.
    settled: Vec<Option<CaseReport>>,
    /// The earliest case known to have failed, settled or not.
    first_failure: Option<usize>,
    cancelled: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem, fast_fail: bool) -> Self {
        let (waiting, settled) = Default::default();
        Self { problem, fast_fail, started: 0, waiting, settled, first_failure: None, cancelled: false }
    }

    pub fn next(&mut self) -> Option<usize> {
        let index = (self.started..self.problem.cases.len()).find(|index| !self.cancelled && !self.skips(*index))?;
        self.started = index + 1;
        Some(index)
    }

    /// Takes a result, and passes `announce` every case that it settles.
    pub fn record(&mut self, index: usize, result: Result<CaseReport, Fault>, announce: impl Fn(&CaseReport)) {
        let case = &self.problem.cases[index];
        let report = match result {
            Ok(report) => report,
            Err(Fault::Cancelled(_)) => return self.cancelled = true,
            Err(Fault::Failed(message)) => {
                let secret = case.visibility == Visibility::Secret;
                CaseReport { name: case.name.clone(), verdict: Verdict::SE, message, secret, ..CaseReport::default() }
            }
        };
        if report.verdict != Verdict::AC {
            self.first_failure = Some(self.first_failure.map_or(index, |first| first.min(index)));
        }
        self.waiting.insert(index, report);
        while self.settled.len() < self.problem.cases.len() {
            let next = self.settled.len();
            match self.waiting.remove(&next) {
                _ if self.skips(next) => self.settled.push(None),
                Some(report) => {
                    announce(&report);
                    self.settled.push(Some(report));
                }
                None => break,
            }
        }
    }

    pub fn conclude(self, report: &mut Report) -> Result<(), Cancelled> {
        if self.cancelled {
            return Err(Cancelled);
        }
        let (results, cases) = (self.settled.len(), self.problem.cases.len());
        for (case, result) in self.problem.cases.iter().zip(self.settled) {
            match result {
                Some(result) => report.cases.push(result),
                None => report.skipped.push(case.name.clone()),
            }
        }
        report.error = match report.cases.iter().find(|case| case.verdict == Verdict::SE) {
            Some(case) => Some(format!("case {}: {}", case.name, case.message)),
            None if results != cases => Some(format!("there are {results} results for {cases} cases")),
            None => super::require_cases(self.problem).err().map(|fault| fault.to_string()),
        };
        let first_failure = report.cases.iter().map(|case| case.verdict).find(|verdict| *verdict != Verdict::AC);
        report.verdict = if report.error.is_some() { Verdict::SE } else { first_failure.unwrap_or(Verdict::AC) };
        Ok(())
    }

    fn skips(&self, index: usize) -> bool {
        self.fast_fail && self.first_failure.is_some_and(|first| first < index)
    }
}

//! What a student may see of a report.
//!
//! A program can turn a secret input into its own time, memory or verdict, so no figure of a single secret case is
//! shown, nor which of them failed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{CaseReport, Cause, Report, Verdict, summary};

/// The cause of an SE may quote a checker's source or a secret case.
const OUR_FAULT: &str = "the server or the problem is at fault, and the teacher's page says how";
/// The slowest secret case's time is given in this many parts of the limit.
const TIME_STEPS: f64 = 4.0;

/// A report that holds nothing secret. Only [`Report::for_student`] makes one.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct StudentReport(Report);

impl std::ops::Deref for StudentReport {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

/// All that a student learns of the secret cases, beside the points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct SecretCases {
    /// How many the problem has.
    pub count: u32,
    /// That of the first that failed, or else AC. It is absent if an earlier failure kept them from running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The clock decided that failure.
    pub by_clock: bool,
    /// If all passed, the judge time of the slowest in seconds, rounded up to a quarter of the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest: Option<f64>,
}

impl Report {
    /// The report as a student may see it.
    pub fn for_student(self) -> StudentReport {
        let (standing, secret) = (self.work_out_standing(), self.secret_cases());
        let is_secret: BTreeSet<_> = self.secret_names().cloned().collect();
        // Every field is named, so that a new one cannot reach students unnoticed.
        let Self {
            format,
            verdict,
            score,
            max_score,
            provenance,
            standing: _,
            summary: _,
            error,
            diagnostics,
            hints,
            explanation: _,
            basis,
            limits,
            cases,
            mut skipped,
            skipped_secret: _,
            secret: _,
            unchecked,
            mut groups,
        } = self;
        skipped.retain(|name| !is_secret.contains(name));
        groups.iter_mut().for_each(|group| group.cases.retain(|name| !is_secret.contains(name)));
        let mut shown = Self {
            format,
            verdict,
            score,
            max_score,
            provenance,
            standing,
            summary: String::new(),
            error: error.map(|_| OUR_FAULT.into()),
            diagnostics,
            hints,
            explanation: None,
            basis,
            limits,
            cases: cases.into_iter().filter(|case| !case.secret).map(without_words_for_staff).collect(),
            skipped,
            skipped_secret: Vec::new(),
            secret,
            unchecked,
            groups,
        };
        shown.summary = summary::summarize(&shown);
        StudentReport(shown)
    }

    /// The names of the secret cases, whether or not they were run.
    pub(crate) fn secret_names(&self) -> impl Iterator<Item = &String> {
        self.cases.iter().filter(|case| case.secret).map(|case| &case.name).chain(&self.skipped_secret)
    }

    fn secret_cases(&self) -> Option<SecretCases> {
        let count = self.secret_names().count() as u32;
        let judged = || self.cases.iter().filter(|case| case.secret);
        let failure = judged().find(|case| case.verdict != Verdict::AC);
        let all_passed = failure.is_none() && self.skipped_secret.is_empty();
        let slowest = judged().filter_map(|case| case.time).reduce(f64::max).filter(|_| all_passed);
        (count > 0).then(|| SecretCases {
            count,
            verdict: failure.map(|case| case.verdict).or(all_passed.then_some(Verdict::AC)),
            by_clock: failure.is_some_and(|case| case.cause == Some(Cause::Clock)),
            slowest: slowest.zip(self.limits).map(|(seconds, limits)| coarse(seconds, limits.seconds)),
        })
    }
}

fn coarse(seconds: f64, limit: f64) -> f64 {
    let step = limit / TIME_STEPS;
    (seconds / step).ceil().max(1.0) * step
}

fn without_words_for_staff(case: CaseReport) -> CaseReport {
    let message = if case.verdict == Verdict::SE { String::new() } else { case.message };
    CaseReport { staff_message: None, message, ..case }
}

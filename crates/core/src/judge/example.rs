//! Judges one example solution, and holds it to what is expected of it.

use serde::Serialize;

use super::{Judge, Options, Prepared, Program, Source};
use crate::report::Cause;
use crate::solution::{Scope, Solution, Timing};
use crate::{BuildError, Fault, Host, Language, Problem, Report, Verdict};

/// Whether a solution did what is expected of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "result", content = "reason", rename_all = "snake_case")]
pub enum Finding {
    /// It did.
    AsExpected,
    /// It did not, in this way.
    Unexpected(String),
    /// It was not run, for this reason.
    Skipped(String),
    /// Its verdict is SE, with this cause.
    NotJudged(String),
}

/// How an example solution fared.
#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    /// The solution's name.
    pub name: String,
    /// Its language.
    pub language: String,
    /// What is expected of it, in the package's word.
    pub expected: String,
    /// Whether that came true.
    #[serde(flatten)]
    pub finding: Finding,
    /// Its judge time on its slowest case. One that is meant to be too slow is timed past the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// It was stopped at `seconds`, and would have needed longer.
    pub stopped: bool,
    /// It did as expected, but nearer to the time limit than the package wants.
    pub narrow: bool,
    /// Its report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
}

impl<H: Host> Judge<'_, H> {
    pub(super) async fn try_solution(
        &self,
        prepared: &Prepared<'_, H>,
        solution: &Solution,
        timing: Timing,
        options: Options<'_>,
    ) -> Result<Verified, Fault> {
        let Solution { name, label, program: bundle, expectations, .. } = solution;
        let verified = |finding| Verified {
            name: name.clone(),
            language: bundle.language.clone(),
            expected: label.clone(),
            finding,
            seconds: None,
            stopped: false,
            narrow: false,
            report: None,
        };
        let Ok(language) = Language::find(self.languages, &bundle.language) else {
            return Ok(verified(Finding::Skipped(format!("{} is not one of our languages", bundle.language))));
        };
        if expectations.is_empty() {
            return Ok(verified(Finding::Skipped(format!("nothing is expected of {label:?}"))));
        }
        let problem = prepared.problem.in_language(language);
        let prepared = &prepared.on(&problem);
        let source = Source::of_bundle(bundle, language, prepared.files).await?;
        let program = match self.build_for(prepared.problem, prepared.files, &source).await {
            Ok(program) => program,
            Err(BuildError::Fault(fault)) => return Err(fault),
            Err(rejection) => {
                let report = Some(self.report_unbuilt(prepared.problem, &source, rejection)?);
                return Ok(Verified { report, ..verified(Finding::Unexpected("it does not compile".into())) });
            }
        };
        let needs_all = prepared.problem.scoring.is_some()
            || expectations.iter().any(|it| it.partial || !matches!(it.scope, Scope::Report | Scope::Graded));
        let options = Options { fast_fail: options.fast_fail && !needs_all, all_cases: true, ..options };
        let report = prepared.judge(&program, options).await?;
        let tally = prepared.tally(&report).await?;
        let finding = if let Some(cause) = &report.error {
            Finding::NotJudged(cause.clone())
        } else {
            let breach = expectations.iter().find_map(|it| it.breach(&report, tally.as_ref()));
            breach.map_or(Finding::AsExpected, Finding::Unexpected)
        };
        let (mut seconds, mut stopped) = (report.cases.iter().map(|case| case.time).fold(None, greater), false);
        let limit = prepared.limits(&program, None).seconds;
        let mut narrow = solution.sets_time_limit && seconds.is_some_and(|time| time * timing.multiplier > limit);
        if let Some(first) = report.cases.iter().find(|case| ran_out_of_time(case.verdict, &case.cause)) {
            stopped = true;
            if finding == Finding::AsExpected && expectations.iter().any(|it| it.required == [Verdict::TLE]) {
                (seconds, stopped) = prepared.time_past_limit(&program, &first.name, timing.margin).await?;
                narrow = !stopped;
            }
        }
        narrow &= finding == Finding::AsExpected;
        Ok(Verified { seconds, stopped, narrow, report: Some(report), ..verified(finding) })
    }
}

impl<H: Host> Prepared<'_, H> {
    /// The longest time from case `first` on, under `margin` times the limit, and whether that too ran out.
    async fn time_past_limit(
        &self,
        program: &Program<H::Module>,
        first: &str,
        margin: f64,
    ) -> Result<(Option<f64>, bool), Fault> {
        let seconds = self.limits(program, None).seconds * margin;
        let problem =
            Problem { seconds_by_language: [(program.language.id.clone(), seconds)].into(), ..self.problem.clone() };
        let relaxed = self.on(&problem);
        let mut longest = None;
        for case in problem.cases.iter().skip_while(|case| case.name != first) {
            let report = relaxed.case(program, case).await?.report;
            if ran_out_of_time(report.verdict, &report.cause) {
                return Ok((Some(seconds), true));
            }
            longest = greater(longest, report.time);
        }
        Ok((longest, false))
    }
}

fn ran_out_of_time(verdict: Verdict, cause: &Option<Cause>) -> bool {
    verdict == Verdict::TLE && *cause != Some(Cause::Deadlock)
}

pub(super) fn greater(one: Option<f64>, other: Option<f64>) -> Option<f64> {
    one.into_iter().chain(other).reduce(f64::max)
}

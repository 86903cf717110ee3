//! Derives time limits from example solutions, for each language apart.
//!
//! A language is measured by its own solutions. One that has none borrows the limit of the fastest
//! kind of language that has, scaled up if it is itself a slower kind. A solution that is meant to fail
//! in some other way than by time can only raise its language's limit.

use std::collections::BTreeMap;

use super::example::{Finding, Verified, greater};
use super::{Judge, Options, Source};
use crate::problem::Limits;
use crate::scoring::rounded;
use crate::solution::{Solution, Timing};
use crate::{BuildError, Digest, Fault, Files, Host, Language, Problem, Verdict};

/// The limit while a solution is being timed, before its language's time factor.
const AMPLE_SECONDS: f64 = 60.0;

/// Times the solutions of one problem, and has the host keep the times.
pub(super) struct Stopwatch<'a, H> {
    judge: &'a Judge<'a, H>,
    files: &'a dyn Files,
    /// The problem under the ample limit.
    problem: Problem,
    fingerprint: Option<Digest>,
    times: BTreeMap<String, Option<f64>>,
}

impl<'a, H: Host> Stopwatch<'a, H> {
    pub fn new(judge: &'a Judge<'a, H>, problem: &Problem, files: &'a dyn Files) -> Self {
        let problem = Problem { limits: Limits { seconds: AMPLE_SECONDS, ..problem.limits }, ..problem.clone() };
        Self { judge, files, problem, fingerprint: None, times: BTreeMap::new() }
    }

    async fn key(&mut self, solution: &Solution) -> Result<Digest, Fault> {
        if self.fingerprint.is_none() {
            self.fingerprint = Some(self.problem.fingerprint(self.files).await?);
        }
        let language = Language::find(self.judge.languages, &solution.program.language)?;
        let source = solution.program.read(self.files).await?;
        let expected = (format!("{:?}", solution.expectations), &solution.timely_cases);
        Ok(Digest::of_value(&("running time", crate::JUDGING_VERSION, self.fingerprint, language, source, expected)))
    }

    /// Runs a solution. If it does not do what is expected of it, it has no time.
    pub async fn run(&mut self, solution: &Solution, timing: Timing, options: Options<'_>) -> Result<Verified, Fault> {
        let key = self.key(solution).await?;
        let prepared = self.judge.prepare(&self.problem, self.files).await?;
        let verified = self.judge.try_solution(&prepared, solution, timing, options).await?;
        if let Finding::NotJudged(cause) = &verified.finding {
            return Err(Fault::new(cause).context(format_args!("timing {}", solution.name)));
        }
        let time = verified.seconds.filter(|_| verified.finding == Finding::AsExpected);
        self.keep(key, solution, time).await;
        Ok(verified)
    }

    /// The slowest of a solution's timely cases, whatever their verdicts, unless even the ample limit is too short.
    async fn run_timely_cases(&self, solution: &Solution) -> Result<Option<f64>, Fault> {
        let mut problem = Problem { scoring: None, grader: None, ..self.problem.clone() };
        problem.cases.retain(|case| solution.timely_cases.contains(&case.name));
        let language = Language::find(self.judge.languages, &solution.program.language)?;
        let source = Source::of_bundle(&solution.program, language, self.files).await?;
        let program = match self.judge.build_for(&problem, self.files, &source).await {
            Ok(program) => program,
            Err(BuildError::Rejected(_)) => return Ok(None),
            Err(BuildError::Fault(fault)) => return Err(fault),
        };
        let report = self.judge.prepare(&problem, self.files).await?.judge(&program, Options::default()).await?;
        if let Some(cause) = report.error {
            return Err(Fault::new(cause).context(format_args!("timing {}", solution.name)));
        }
        let has_ended = report.cases.iter().all(|case| case.verdict != Verdict::TLE);
        Ok(report.cases.iter().map(|case| case.time).fold(None, greater).filter(|_| has_ended))
    }

    async fn keep(&mut self, key: Digest, solution: &Solution, time: Option<f64>) {
        self.judge.host.cache_put(key, &postcard::to_stdvec(&time).unwrap_or_default()).await;
        self.times.insert(solution.name.clone(), time);
    }

    async fn time(&mut self, solution: &Solution, timing: Timing) -> Result<Option<f64>, Fault> {
        if !self.times.contains_key(&solution.name) {
            let key = self.key(solution).await?;
            match self.judge.host.cache_get(key).await.and_then(|kept| postcard::from_bytes(&kept).ok()) {
                Some(time) => _ = self.times.insert(solution.name.clone(), time),
                None if solution.sets_time_limit => {
                    self.run(solution, timing, Options { fast_fail: true, ..Options::default() }).await?;
                }
                None => {
                    let time = self.run_timely_cases(solution).await?;
                    self.keep(key, solution, time).await;
                }
            }
        }
        Ok(self.times[&solution.name])
    }

    /// The limit that follows from a language's own solutions, if one of them sets it. It is not yet [`raised`].
    async fn own_limit(
        &mut self,
        language: &Language,
        solutions: &[Solution],
        timing: Timing,
    ) -> Result<Option<f64>, Fault> {
        let setters = solutions.iter().filter(|solution| solution.sets_time_limit);
        let Some(limit) = self.limit_from(language, setters, timing).await? else { return Ok(None) };
        Ok(greater(Some(limit), self.lower_bound(language, solutions, timing).await?))
    }

    /// The least limit that a language's other solutions allow.
    async fn lower_bound(
        &mut self,
        language: &Language,
        solutions: &[Solution],
        timing: Timing,
    ) -> Result<Option<f64>, Fault> {
        self.limit_from(language, solutions.iter().filter(|solution| !solution.timely_cases.is_empty()), timing).await
    }

    async fn limit_from(
        &mut self,
        language: &Language,
        solutions: impl Iterator<Item = &Solution>,
        timing: Timing,
    ) -> Result<Option<f64>, Fault> {
        let mut slowest = None;
        for solution in solutions.filter(|solution| language.answers_to(&solution.program.language)) {
            slowest = greater(slowest, self.time(solution, timing).await?);
        }
        let steps = |seconds: f64| rounded(seconds / timing.resolution).ceil().max(1.0);
        Ok(slowest.map(|time| rounded(steps(time * timing.multiplier) * timing.resolution)))
    }

    /// The limit for a language with this time factor and no solution of its own.
    async fn borrowed_limit(
        &mut self,
        own_factor: f64,
        solutions: &[Solution],
        timing: Timing,
    ) -> Result<Option<f64>, Fault> {
        let mut languages: Vec<_> = self.judge.languages.iter().collect();
        languages.sort_by(|one, other| factor(one).total_cmp(&factor(other)));
        for kind in languages.chunk_by(|one, other| factor(one) == factor(other)) {
            let mut limit = None;
            for language in kind {
                limit = greater(limit, self.own_limit(language, solutions, timing).await?);
            }
            if let Some(limit) = limit {
                let scaled = rounded(limit * (own_factor / factor(kind[0])).max(1.0));
                return Ok(Some(raised(scaled, own_factor, timing)));
            }
        }
        Ok(None)
    }

    /// Gives `problem` the limits of one language, or of all. With no usable solution it keeps its own.
    pub async fn apply(
        &mut self,
        problem: &mut Problem,
        solutions: &[Solution],
        timing: Timing,
        only: Option<&str>,
    ) -> Result<(), Fault> {
        let languages = self.judge.languages;
        for language in languages.iter().filter(|language| only.is_none_or(|id| id == language.id)) {
            let limit = match self.own_limit(language, solutions, timing).await? {
                None => {
                    let borrowed = self.borrowed_limit(factor(language), solutions, timing).await?;
                    let bound = self.lower_bound(language, solutions, timing).await?;
                    let usual = borrowed.unwrap_or(problem.limits.seconds * factor(language));
                    bound.filter(|bound| *bound > usual).or(borrowed)
                }
                own => own,
            };
            let limit = limit.map(|limit| raised(limit, factor(language), timing));
            problem.seconds_by_language.extend(limit.map(|limit| (language.id.clone(), limit)));
        }
        // The general limit is for display, and for programs in no language of ours.
        let general = match only.and_then(|id| problem.seconds_by_language.get(id)) {
            Some(limit) => Some(*limit),
            None => self.borrowed_limit(1.0, solutions, timing).await?,
        };
        problem.limits.seconds = general.unwrap_or(problem.limits.seconds);
        Ok(())
    }
}

fn factor(language: &Language) -> f64 {
    language.time_factor.unwrap_or(1.0)
}

/// No limit is below one step times the language's factor. That holds for the language alone, and is not lent to others.
fn raised(limit: f64, factor: f64, timing: Timing) -> f64 {
    limit.max(rounded(timing.resolution * factor))
}

impl<H: Host> Judge<'_, H> {
    /// The problem with the time limits that it does not state, for `only` one language or for all.
    pub async fn with_time_limits(
        &self,
        mut problem: Problem,
        files: &dyn Files,
        solutions: &[Solution],
        timing: Timing,
        only: Option<&str>,
    ) -> Result<Problem, Fault> {
        if timing.derived {
            Stopwatch::new(self, &problem, files).apply(&mut problem, solutions, timing, only).await?;
        }
        Ok(problem)
    }
}

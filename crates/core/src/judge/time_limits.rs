//! Derives time limits from example solutions, for each language apart.
//!
//! A language is measured by its own solutions. One that has none borrows the limit of the fastest
//! kind of language that has, scaled up if it is itself a slower kind.

use std::collections::BTreeMap;

use super::example::{Finding, Verified, greater};
use super::{Judge, Options};
use crate::problem::Limits;
use crate::scoring::rounded;
use crate::solution::{Solution, Timing};
use crate::{Digest, Fault, Files, Host, Language, Problem};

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
        let (source, expected) = (solution.program.read(self.files).await?, format!("{:?}", solution.expectations));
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
        self.judge.host.cache_put(key, &postcard::to_stdvec(&time).unwrap_or_default()).await;
        self.times.insert(solution.name.clone(), time);
        Ok(verified)
    }

    async fn time(&mut self, solution: &Solution, timing: Timing) -> Result<Option<f64>, Fault> {
        if !self.times.contains_key(&solution.name) {
            let key = self.key(solution).await?;
            match self.judge.host.cache_get(key).await.and_then(|kept| postcard::from_bytes(&kept).ok()) {
                Some(time) => _ = self.times.insert(solution.name.clone(), time),
                None => _ = self.run(solution, timing, Options { fast_fail: true, ..Options::default() }).await?,
            }
        }
        Ok(self.times[&solution.name])
    }

    /// The limit that follows from a language's own solutions.
    async fn own_limit(
        &mut self,
        language: &Language,
        solutions: &[Solution],
        timing: Timing,
    ) -> Result<Option<f64>, Fault> {
        let mut slowest = None;
        for solution in solutions.iter().filter(|it| it.sets_time_limit && language.answers_to(&it.program.language)) {
            slowest = greater(slowest, self.time(solution, timing).await?);
        }
        let steps = |seconds: f64| rounded(seconds / timing.resolution).ceil() * timing.resolution;
        Ok(slowest.map(|time| rounded(steps((time * timing.multiplier).max(timing.resolution * factor(language))))))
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
                return Ok(Some(rounded(limit * (own_factor / factor(kind[0])).max(1.0))));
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
                None => self.borrowed_limit(factor(language), solutions, timing).await?,
                own => own,
            };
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

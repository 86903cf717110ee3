//! Judges all of a problem's example solutions, and derives its time limits on the way.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::example::Verified;
use super::time_limits::Stopwatch;
use super::{Judge, Options, Source};
use crate::solution::{Solution, Timing};
use crate::{Fault, Files, Host, Language, Problem};

impl<H: Host> Judge<'_, H> {
    /// Judges every solution, and tells `announce` of each. Gives the problem with its time limits.
    ///
    /// With `fast_fail`, a solution stops at its first failure unless its expectations need more.
    pub async fn verify(
        &self,
        mut problem: Problem,
        files: &dyn Files,
        solutions: &[Solution],
        timing: Timing,
        options: Options<'_>,
        announce: impl Fn(&Verified),
    ) -> Result<(Problem, Vec<Verified>), Fault> {
        super::require_cases(&problem)?;
        self.build_ahead(&problem, files, solutions, options.jobs).await;
        let mut timed = vec![None; solutions.len()];
        if timing.derived {
            // The runs that set the limits also serve as these solutions' own.
            let mut stopwatch = Stopwatch::new(self, &problem, files);
            for (solution, slot) in solutions.iter().zip(&mut timed) {
                if solution.sets_time_limit && Language::find(self.languages, &solution.program.language).is_ok() {
                    announce(slot.insert(stopwatch.run(solution, timing, options).await?));
                }
            }
            stopwatch.apply(&mut problem, solutions, timing, None).await?;
        }
        let prepared = self.prepare(&problem, files).await?;
        let mut results = Vec::new();
        for (solution, timed) in solutions.iter().zip(timed) {
            let mut verified = match timed {
                Some(verified) => verified,
                None => self.try_solution(&prepared, solution, timing, options).await.inspect(&announce)?,
            };
            if let Some(limits) = verified.report.as_mut().and_then(|report| report.limits.as_mut()) {
                limits.seconds = problem.seconds_by_language.get(&verified.language).copied().unwrap_or(limits.seconds);
            }
            results.push(verified);
        }
        drop(prepared);
        Ok((problem, results))
    }

    /// A compiler uses one core, so several solutions are built at once for the host to keep.
    /// Whatever fails here fails again, and is reported, when that solution's turn comes.
    async fn build_ahead(&self, problem: &Problem, files: &dyn Files, solutions: &[Solution], jobs: Option<usize>) {
        let taken = AtomicUsize::new(0);
        let lane = async || {
            while let Some(Solution { program, expectations, .. }) =
                solutions.get(taken.fetch_add(1, Ordering::Relaxed))
            {
                if let Ok(language) = Language::find(self.languages, &program.language)
                    && !expectations.is_empty()
                    && let Ok(source) = Source::of_bundle(program, language, files).await
                {
                    _ = self.build_for(problem, files, &source).await;
                }
            }
        };
        if jobs != Some(1) {
            self.host.in_parallel(jobs.unwrap_or(usize::MAX).min(solutions.len()), lane).await;
        }
    }
}

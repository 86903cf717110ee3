//! Works out what a package leaves unsaid.

use std::collections::BTreeSet;

use wasmjudge_core::{Fault, Host, Judge, Language, Problem};

use crate::Package;

impl Package {
    /// The problem, complete for every language and with its fingerprint.
    pub async fn ready<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        let problem = self.complete(judge, None).await?;
        Ok(Problem { sha256: Some(problem.fingerprint(self).await?), ..problem })
    }

    /// The problem, complete for one language. It has no fingerprint.
    pub async fn ready_for<H: Host>(&self, judge: &Judge<'_, H>, language: &str) -> Result<Problem, Fault> {
        self.complete(judge, Some(language)).await
    }

    /// The problem with all its data, but with no time limit derived.
    pub async fn with_data<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        self.generate(judge).await?;
        Ok(self.problem.clone())
    }

    /// The languages of the programs that it relies on: to become [`Package::ready`], and to judge.
    pub fn languages_used<'a>(&self, known: &'a [Language]) -> Vec<&'a Language> {
        let generators = self.recipes.iter().map(|recipe| &recipe.program);
        let timed = self.solutions.iter().filter(|solution| self.timing.derived && solution.sets_time_limit);
        let programs = self.problem.bundles().chain(generators).chain(timed.map(|solution| &solution.program));
        let ids: BTreeSet<_> = programs.map(|program| &program.language).collect();
        known.iter().filter(|language| ids.contains(&language.id)).collect()
    }

    async fn complete<H: Host>(&self, judge: &Judge<'_, H>, only: Option<&str>) -> Result<Problem, Fault> {
        judge.with_time_limits(self.with_data(judge).await?, self, &self.solutions, self.timing, only).await
    }
}

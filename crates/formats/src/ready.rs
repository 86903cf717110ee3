//! Works out what a package leaves unsaid.

use std::collections::BTreeSet;

use wasmjudge_core::solution::{Solution, Timing};
use wasmjudge_core::{Digest, Fault, Files, Host, Judge, Language, Problem};
use wasmjudge_languages::languages;

use crate::Package;

impl Package {
    /// The problem, complete for every language and with its fingerprint.
    pub async fn ready<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        self.check_exercise(judge, &self.with_data(judge).await?).await?;
        let problem = self.complete(judge, None).await?;
        Ok(Problem { sha256: Some(self.fingerprint(self).await?), ..problem })
    }

    /// The fingerprint of a package that has its data, which is read through `files`.
    ///
    /// A derived time limit counts by what it is derived from, so a new language or price does not change this.
    pub async fn fingerprint(&self, files: &dyn Files) -> Result<Digest, Fault> {
        let stated = self.stated().fingerprint(files).await?;
        let mut sources = BTreeSet::new();
        for solution in self.timed_solutions() {
            let source = Digest::of_value(&(&solution.program.language, solution.program.read(self).await?));
            sources.insert(match solution.sets_time_limit {
                true => source,
                false => Digest::of_value(&(source, &solution.timely_cases)),
            });
        }
        let Timing { multiplier, resolution, .. } = self.timing;
        Ok(if sources.is_empty() { stated } else { Digest::of_value(&(stated, multiplier, resolution, sources)) })
    }

    /// The problem, complete for one language. It has no fingerprint.
    pub async fn ready_for<H: Host>(&self, judge: &Judge<'_, H>, language: &str) -> Result<Problem, Fault> {
        self.complete(judge, Some(language)).await
    }

    /// The problem with all its data, but with no time limit derived.
    pub async fn with_data<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        self.generate(judge).await?;
        self.list_tests(judge).await?;
        Ok(Problem { id: self.problem.id.clone(), ..self.stated().clone() })
    }

    /// The languages of the programs that it relies on: to become [`Package::ready`], and to judge.
    pub fn languages_used<'a>(&self, known: &'a [Language]) -> Vec<&'a Language> {
        let timed = self.timed_solutions().map(|solution| solution.program.language.as_str());
        let ids: BTreeSet<_> = self.own_languages().chain(timed).collect();
        known.iter().filter(|language| ids.contains(language.id.as_str())).collect()
    }

    /// The ids of the languages that it lists as allowed or cannot do without. An example solution asks for none.
    pub fn languages_asked_for(&self) -> impl Iterator<Item = &str> {
        self.own_languages().chain(self.problem.languages.iter().flatten().map(String::as_str))
    }

    fn own_languages(&self) -> impl Iterator<Item = &str> {
        let programs = self.problem.bundles().chain(self.recipes.iter().map(|recipe| &recipe.program));
        let of_exercise = self.exercise_languages().map(|language| language.id.as_str());
        programs.map(|program| program.language.as_str()).chain(of_exercise)
    }

    /// The solutions from which its time limits are derived.
    fn timed_solutions(&self) -> impl Iterator<Item = &Solution> {
        let can_run = |solution: &Solution| Language::find(languages(), &solution.program.language).is_ok();
        let counts = |solution: &Solution| solution.sets_time_limit || !solution.timely_cases.is_empty();
        self.solutions.iter().filter(move |solution| self.timing.derived && counts(solution) && can_run(solution))
    }

    async fn complete<H: Host>(&self, judge: &Judge<'_, H>, only: Option<&str>) -> Result<Problem, Fault> {
        judge.with_time_limits(self.with_data(judge).await?, self, &self.solutions, self.timing, only).await
    }
}

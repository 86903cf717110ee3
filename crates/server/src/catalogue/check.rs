//! Decides whether a problem is sound enough to be offered, and an edit to replace the version in use.

use std::collections::BTreeSet;

use wasmjudge_core::problem::{Case, Visibility};
use wasmjudge_core::solution::{Solution, Timing};
use wasmjudge_core::{Fault, Finding, Judge, Language, Options, Problem, Verified, text};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;
use wasmjudge_packs::languages;

use super::Origin;
use super::ledger::Record;
use super::reading::Candidate;
use crate::blobs::Manifest;

pub struct Inspector<'a> {
    pub origin: &'a Origin,
    pub host: &'a NativeHost,
}

impl Inspector<'_> {
    /// Gives the problem as workers are to have it, or the reason to refuse it.
    pub async fn check(&self, candidate: &Candidate, package: &Package) -> Result<Manifest, Fault> {
        let manifest = Manifest::of(package, &self.origin.judge(self.host, package), &self.origin.blobs).await?;
        let problem = &manifest.problem;
        if candidate.previous.as_ref().is_some_and(|previous| Some(previous.fingerprint) == problem.sha256) {
            return Ok(manifest);
        }
        check_cases(problem, package)?;
        self.origin.judge(self.host, package).build_referees(problem, package).await?;
        // A first version has no grades to spoil, and packages from other judges often have a solution that fails here.
        if let Some(previous) = candidate.replaced() {
            self.check_secrets(problem, package, previous).await?;
            let is_proven = self.check_solutions(problem, package, previous).await?;
            if !is_proven && problem.bundles().next().is_some() {
                self.check_referees(problem, package, previous).await?;
            }
        }
        Ok(manifest)
    }

    /// A `problem.toml` that is saved half written would give away the cases that its missing part kept secret.
    async fn check_secrets(&self, problem: &Problem, package: &Package, previous: &Record) -> Result<(), Fault> {
        let Ok(earlier) = self.origin.snapshots.open_package(&previous.snapshot, &previous.id) else { return Ok(()) };
        let Ok(earlier) = earlier.with_data(&self.origin.judge(self.host, package)).await else { return Ok(()) };
        let is_secret = |case: &&Case| case.visibility == Visibility::Secret;
        let secret: BTreeSet<_> = earlier.cases.iter().filter(is_secret).map(|case| &case.name).collect();
        let mut revealed = problem.cases.iter().filter(|case| !is_secret(case) && secret.contains(&case.name));
        match revealed.find(|case| !package.declares_public(case)) {
            Some(Case { name, .. }) => Err(Fault::new(format!(
                "it would publish the secret case {name}. If you mean that, list the case under `public` in problem.toml."
            ))),
            None => Ok(()),
        }
    }

    /// Refuses an edit that an accepted solution fails, and says whether any passed.
    async fn check_solutions(&self, problem: &Problem, package: &Package, previous: &Record) -> Result<bool, Fault> {
        let results = self.run_solutions(problem.clone(), package).await?;
        let mut failures = results.iter().filter_map(|result| Some((result, failure(result)?))).peekable();
        if failures.peek().is_some() {
            // What failed in the same way before is not the edit's doing, and must not bar every edit.
            let earlier = self.earlier_results(previous).await?;
            let is_new = |now: &Verified| !earlier.iter().any(|it| it.name == now.name && it.finding == now.finding);
            if let Some((result, how)) = failures.find(|(result, _)| is_new(result)) {
                return Err(Fault::new(format!(
                    "its solution {} fails: {how}\nIf the edit is right, mend that solution or take it out.",
                    result.name
                )));
            }
        }
        Ok(results.iter().any(|result| result.finding == Finding::AsExpected))
    }

    async fn earlier_results(&self, previous: &Record) -> Result<Vec<Verified>, Fault> {
        let results = async {
            let package = self.origin.snapshots.open_package(&previous.snapshot, &previous.id)?;
            self.run_solutions(package.ready(&self.origin.judge(self.host, &package)).await?, &package).await
        };
        match results.await {
            Err(Fault::Failed(_)) => Ok(Vec::new()),
            results => results,
        }
    }

    async fn run_solutions(&self, problem: Problem, package: &Package) -> Result<Vec<Verified>, Fault> {
        let solutions: Vec<_> = accepted_solutions(package).cloned().collect();
        // The problem has its time limits already.
        let timing = Timing { derived: false, ..package.timing };
        let options = Options { fast_fail: true, ..Options::default() };
        Ok(self.origin.judge(self.host, package).verify(problem, package, &solutions, timing, options, |_| {}).await?.1)
    }

    /// A checker may compile and yet crash. With no solution to show that, a student's that was accepted serves.
    /// It may well fail now, but it must get a verdict.
    async fn check_referees(&self, problem: &Problem, package: &Package, previous: &Record) -> Result<(), Fault> {
        let Some(sandbox) = &self.origin.sandbox else { return Ok(()) };
        let solving = self.origin.database.solving(&previous.id, previous.fingerprint).await;
        let Some(submission) = solving.map_err(Fault::new)? else { return Ok(()) };
        let Ok(source) = submission.to_source(languages()) else { return Ok(()) };
        let judge = Judge { host: sandbox, languages: languages() };
        let report = judge.judge(problem, package, &source, Options { fast_fail: true, ..Options::default() }).await?;
        match report.error {
            Some(cause) => Err(Fault::new(cause).context("a submission that was accepted can no longer be judged")),
            None => Ok(()),
        }
    }
}

/// The languages that it takes to check an edit by its solutions.
pub fn solution_languages(package: &Package, known: &'static [Language]) -> impl Iterator<Item = &'static Language> {
    let is_used = |language: &&Language| accepted_solutions(package).any(|it| it.program.language == language.id);
    known.iter().filter(is_used)
}

fn accepted_solutions(package: &Package) -> impl Iterator<Item = &Solution> {
    package.solutions.iter().filter(|solution| solution.sets_time_limit || solution.label == "accepted")
}

fn failure(result: &Verified) -> Option<&str> {
    match &result.finding {
        Finding::Unexpected(how) | Finding::NotJudged(how) => Some(how),
        Finding::AsExpected | Finding::Skipped(_) => None,
    }
}

fn check_cases(problem: &Problem, package: &Package) -> Result<(), Fault> {
    package.require_cases()?;
    if problem.binary || problem.allows_any_encoding {
        return Ok(());
    }
    let texts = problem.cases.iter().flat_map(|case| case.input.iter().chain(&case.answer));
    for path in texts {
        if text::decode(&package.file(path)?).is_none() {
            return Err(Fault::new(format!(
                "{path} is not valid text: save it as UTF-8, or mark the problem as binary"
            )));
        }
    }
    Ok(())
}

//! Finds a teacher's mistakes in an exercise before a student meets them. Each message starts with a file and a line.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_core::compare::Mode;
use wasmjudge_core::problem::{Case, NO_FILES};
use wasmjudge_core::report::{CaseReport, Cause};
use wasmjudge_core::solution::Timing;
use wasmjudge_core::{
    BuildError, Fault, Finding, Host, Judge, Language, Options, Problem, Source, Verdict, Verified, text,
};

use crate::Package;
use crate::own::manifest;

/// In the messages of any of the compilers and interpreters.
static LINE_OF_SCRIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"usr/tests/[^:"]+(?:", line |:)(\d+)"#).expect("the pattern is valid"));
static FIRST_LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:", line |:)(\d+)"#).expect("the pattern is valid"));

impl Package {
    /// Checks all that can be checked without a solution. `problem` is this package's, with its data.
    pub async fn check_exercise<H: Host>(&self, judge: &Judge<'_, H>, problem: &Problem) -> Result<(), Fault> {
        for case in &problem.cases {
            self.check_data(problem, case)?;
            self.check_snippet(judge, case).await?;
        }
        for (id, options) in &problem.compiler_options {
            let language = Language::find(judge.languages, id)?;
            let source = Source { options: options.clone(), ..Source::single(language, language.starter.clone()) };
            let place = self.exercise.arrangement.place_of("compiler_options");
            rejected_as(judge.compile(&source).await, |said| {
                format!("{place}: {id} does not take these options\n{said}")
            })?;
        }
        Ok(())
    }

    fn check_data(&self, problem: &Problem, case: &Case) -> Result<(), Fault> {
        let read = |path: &String| self.file(path).map(|contents| text::as_saved_on_linux(&contents));
        let function = problem.function.as_ref().filter(|_| case.script.is_none());
        if let Some((function, path)) = function.zip(case.input.as_ref()) {
            function.arguments(&read(path)?).map_err(|mistake| mistake.in_file(path))?;
        }
        let has_rule = problem.needs_driver() || problem.comparison.mode == Mode::Regex;
        let Some(path) = case.answer.as_ref().filter(|_| has_rule) else { return Ok(()) };
        let advice = "`wasmjudge answers` writes missing answers from an accepted solution";
        let answer = read(path).map_err(|error| match problem.comparison.mode {
            Mode::Regex => Fault::new(error),
            _ => Fault::new(format!("{error}. {advice}")),
        })?;
        match function {
            Some(_) if !problem.checkers.is_empty() => Ok(()),
            Some(function) => function.result(&answer).map(drop),
            None => problem.comparison.check_answer(&answer),
        }
        .map_err(|mistake| mistake.in_file(path))
    }

    /// One in a compiled language does not compile without a solution.
    async fn check_snippet<H: Host>(&self, judge: &Judge<'_, H>, case: &Case) -> Result<(), Fault> {
        let Some(script) = case.script.as_ref().filter(|script| script.test.is_none()) else { return Ok(()) };
        let Some(language) = Language::of_file(judge.languages, &script.name).filter(|it| it.is_interpreted()) else {
            return Ok(());
        };
        let files = BTreeMap::from([(script.name.clone(), self.file(&script.source)?)]);
        let compiled = judge.compile(&Source::several(language, &script.name, files)).await;
        let describe = |said: &str| {
            let line = FIRST_LINE.captures(said).map_or("1".into(), |found| found[1].to_owned());
            format!("{}:{line}: the snippet does not compile\n{said}", script.source)
        };
        // By itself it may lack a module of the student's, which is no mistake.
        match compiled {
            Err(BuildError::Rejected(said)) if said.contains("Cannot find module") => Ok(()),
            compiled => rejected_as(compiled, describe),
        }
    }

    /// Fails if a name in `[function]` is a word of one of these languages.
    pub async fn check_starters<H: Host>(
        &self,
        judge: &Judge<'_, H>,
        problem: &Problem,
        allowed: &[&Language],
    ) -> Result<(), Fault> {
        let Some(function) = &problem.function else { return Ok(()) };
        let bare = Problem { function: Some(function.clone()), ..Problem::default() };
        for language in allowed.iter().filter(|language| problem.allows(language) && language.id == language.family()) {
            let Some(dialect) = language.dialect else { continue };
            let built = judge.build_for(&bare, &NO_FILES, &Source::single(language, dialect.starter(function))).await;
            let place = self.exercise.arrangement.place_of("[function]");
            let advice = format!("Choose other names, or leave it out of `languages` in {}", manifest::FILE);
            rejected_as(built, |said| {
                format!("{place}: this function cannot be written in {}. {advice}\n{said}", language.name)
            })?;
        }
        Ok(())
    }

    /// How an accepted solution fails the exercise, if one does. `problem` is the one that is [`Package::ready`].
    pub async fn failing_solution<H: Host>(
        &self,
        judge: &Judge<'_, H>,
        problem: &Problem,
    ) -> Result<Option<String>, Fault> {
        let is_usable = |language: &str| Language::find(judge.languages, language).is_ok();
        let accepted = self.solutions.iter().filter(|it| it.label == "accepted" && is_usable(&it.program.language));
        let solutions: Vec<_> = accepted.cloned().collect();
        if solutions.is_empty() || !(problem.needs_driver() || problem.prompts.is_some()) {
            return Ok(None);
        }
        let (timing, options) =
            (Timing { derived: false, ..self.timing }, Options { fast_fail: true, ..Options::default() });
        let (_, results) = judge.verify(problem.clone(), self, &solutions, timing, options, |_| {}).await?;
        Ok(results.iter().find_map(|result| self.describe_failure(problem, result)))
    }

    fn describe_failure(&self, problem: &Problem, result: &Verified) -> Option<String> {
        let (Finding::Unexpected(how) | Finding::NotJudged(how)) = &result.finding else { return None };
        let report = result.report.as_ref();
        let Some(failed) = report.and_then(|report| report.cases.iter().find(|case| case.verdict != Verdict::AC))
        else {
            let said = report.and_then(|report| report.diagnostics.as_deref()).unwrap_or_default();
            return Some(format!("the solution {} fails: {how}\n{said}", result.name).trim_end().into());
        };
        let own = problem.in_language(Language::find(wasmjudge_languages::languages(), &result.language).ok()?);
        let place = self.place_of(own.cases.iter().find(|case| case.name == failed.name)?, failed);
        let errors = failed.stderr.as_ref().map_or("", |stderr| &stderr.text);
        let said =
            format!("{place}: the solution {} gets {} here. {}\n{errors}", result.name, failed.verdict, failed.message);
        Some(said.trim_end().into())
    }

    fn place_of(&self, case: &Case, failed: &CaseReport) -> String {
        let of_test = |source: &String| self.exercise.with_tests.get()?.places.get(source).cloned();
        let line = failed.stderr.as_ref().and_then(|stderr| Some(LINE_OF_SCRIPT.captures(&stderr.text)?[1].to_owned()));
        match (&case.script, line) {
            (Some(script), _) if let Some(place) = of_test(&script.source) => place,
            (Some(script), Some(line)) => format!("{}:{line}", script.source),
            _ => {
                let line = if let Some(Cause::Differs { line }) = failed.cause { line } else { 1 };
                format!("{}:{line}", case.answer.as_ref().or(case.input.as_ref()).unwrap_or(&case.name))
            }
        }
    }
}

fn rejected_as<T>(built: Result<T, BuildError>, describe: impl Fn(&str) -> String) -> Result<(), Fault> {
    match built {
        Ok(_) => Ok(()),
        Err(BuildError::Rejected(said)) => Err(Fault::new(describe(&said))),
        Err(BuildError::Fault(fault)) => Err(fault),
    }
}

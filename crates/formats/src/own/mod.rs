//! Our own format: a plain folder of cases, with an optional statement and `problem.toml`.

pub(crate) mod arrangement;
pub(crate) mod cases;
mod exercise;
pub(crate) mod manifest;
mod olympiads;
mod patterns;

use std::mem::take;

use arrangement::Arrangement;
use cases::Pairs;
use manifest::{FILE, Manifest};
use wasmjudge_core::solution::Scope;

use crate::error::{FormatError, Result};
use crate::{Package, StatementFile, config, solutions};

/// In a `loose` folder a case may lack its answer.
pub(crate) fn read(package: &mut Package, loose: bool) -> Result<()> {
    let mut manifest = Manifest::read(&package.store)?;
    let Package { store, problem, .. } = package;
    let size = |key, stated: Option<f64>, default| stated.map_or(Ok(default), |it| config::mebibytes(FILE, key, it));
    store.file_limit = size("file_limit", manifest.file_limit, store.file_limit)?;
    problem.limits.memory = size("memory_limit", manifest.memory_limit, problem.limits.memory)?;
    problem.limits.output = size("output_limit", manifest.output_limit, problem.limits.output)?;
    match manifest.time_limit {
        Some(seconds) => problem.limits.seconds = config::seconds(FILE, "time_limit", seconds)?,
        None => package.timing.derived = manifest.case.values().all(|entry| entry.time_limit.is_none()),
    }
    problem.checkers.extend(manifest.checker.take().map(|entry| entry.checker(store, "checker")).transpose()?);
    problem.interactor = manifest.interactor.take().map(|entry| entry.checker(store, "interactor")).transpose()?;
    let has_referee = !problem.checkers.is_empty() || problem.interactor.is_some();
    if let Some(compare) = &manifest.compare {
        if has_referee {
            return Err(FormatError::invalid(
                FILE,
                "[compare] has no effect beside a checker or an interactor; remove one",
            ));
        }
        problem.comparison = compare.comparison()?;
    }
    (problem.input_file, problem.output_file) = (manifest.input_file.take(), manifest.output_file.take());
    (problem.binary, problem.languages) = (manifest.binary, manifest.languages.take());

    let pairs = Pairs::of_package(store)?;
    // A checker that has answers for some cases would take a missing one for empty.
    let needs_answers = !has_referee || (problem.interactor.is_none() && pairs.has_answers());
    let cases = pairs.into_cases(store, needs_answers && !loose)?;
    package.exercise.arrangement = Arrangement {
        text: take(&mut manifest.text),
        count: manifest.cases,
        samples: manifest.samples.take(),
        secret: manifest.secret.take(),
        public: take(&mut manifest.public),
        entries: take(&mut manifest.case),
        groups: take(&mut manifest.groups),
    };

    package.statements = StatementFile::named(store, "", "statement")?;
    if let Some(folder) = store.find("", "solutions") {
        package.solutions = solutions::read(store, &folder, |label| solutions::by_verdict(label, Scope::Report))?;
    }
    package.title = manifest.title.take().unwrap_or_default();
    (package.tags, package.difficulty) = (take(&mut manifest.tags), manifest.difficulty.take());
    package.publish_secret = manifest.publish_secret;
    exercise::read(package, manifest, cases)
}

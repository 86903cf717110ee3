//! Our own format: a plain folder of cases, with an optional statement and `problem.toml`.

pub(crate) mod cases;
pub(crate) mod manifest;
mod olympiads;
mod patterns;

use cases::Pairs;
use manifest::{FILE, GroupEntry, Manifest, Scoring};
use patterns::{Patterns, select};
use wasmjudge_core::problem::Case;
use wasmjudge_core::scoring::{Aggregate, Group, Member, Worth};
use wasmjudge_core::solution::Scope;

use crate::error::{FormatError, Result};
use crate::{Package, StatementFile, config, groups, solutions};

/// In a `loose` folder a case may lack its answer.
pub(crate) fn read(package: &mut Package, loose: bool) -> Result<()> {
    let manifest = Manifest::read(&package.store)?;
    let Package { store, problem, .. } = package;
    let size = |key, stated: Option<f64>, default| stated.map_or(Ok(default), |it| config::mebibytes(FILE, key, it));
    store.file_limit = size("file_limit", manifest.file_limit, store.file_limit)?;
    problem.limits.memory = size("memory_limit", manifest.memory_limit, problem.limits.memory)?;
    problem.limits.output = size("output_limit", manifest.output_limit, problem.limits.output)?;
    match manifest.time_limit {
        Some(seconds) => problem.limits.seconds = config::seconds(FILE, "time_limit", seconds)?,
        None => package.timing.derived = true,
    }
    problem.checkers.extend(manifest.checker.map(|entry| entry.checker(store, "checker")).transpose()?);
    problem.interactor = manifest.interactor.map(|entry| entry.checker(store, "interactor")).transpose()?;
    let has_referee = !problem.checkers.is_empty() || problem.interactor.is_some();
    if let Some(compare) = manifest.compare {
        if has_referee {
            return Err(FormatError::invalid(
                FILE,
                "[compare] has no effect beside a checker or an interactor; remove one",
            ));
        }
        problem.comparison = compare.comparison()?;
    }
    (problem.input_file, problem.output_file) = (manifest.input_file, manifest.output_file);
    (problem.binary, problem.languages) = (manifest.binary, manifest.languages);

    let pairs = Pairs::of_package(store)?;
    // A checker that has answers for some cases would take a missing one for empty.
    let needs_answers = !has_referee || (problem.interactor.is_none() && pairs.has_answers());
    problem.cases = pairs.into_cases(store, needs_answers && !loose)?;
    if let Some(declared) = manifest.cases.filter(|declared| *declared != problem.cases.len()) {
        let reason = format!("declares {declared} cases, but there are files for {}", problem.cases.len());
        return Err(FormatError::invalid(FILE, reason));
    }
    let patterns = Patterns { samples: manifest.samples, secret: manifest.secret, public: manifest.public };
    patterns.set_visibility(&mut problem.cases)?;
    if !manifest.groups.is_empty() {
        let groups = manifest.groups.into_iter().map(|entry| group(entry, &mut problem.cases));
        problem.scoring = Some(groups::total(FILE, groups.collect::<Result<_>>()?)?);
    }

    package.statements = StatementFile::named(store, "", "statement")?;
    if let Some(folder) = store.find("", "solutions") {
        package.solutions = solutions::read(store, &folder, |label| solutions::by_verdict(label, Scope::Report))?;
    }
    package.title = manifest.title.unwrap_or_default();
    (package.tags, package.difficulty) = (manifest.tags, manifest.difficulty);
    package.publish_secret = manifest.publish_secret;
    Ok(())
}

fn group(entry: GroupEntry, cases: &mut [Case]) -> Result<Group> {
    let chosen = select(cases, &format!("the group {:?}", entry.name), &entry.cases)?;
    if chosen.is_empty() || entry.name.is_empty() {
        return Err(FormatError::invalid(FILE, format!("the group {:?} needs a name and cases", entry.name)));
    }
    let points = config::amount(FILE, "points", entry.points)?;
    let (aggregate, each) = match entry.scoring {
        Scoring::All => (Aggregate::AllOrNothing, 0.0),
        Scoring::Sum => (Aggregate::Sum, points / chosen.len() as f64),
        Scoring::Min => (Aggregate::Min, points),
    };
    // A case has the worth that its first group gives it, and a weight in any other.
    let member = |index: usize| {
        let case = &mut cases[index];
        let own = (each > 0.0).then(|| case.worth.get_or_insert(Worth::up_to(each)).accepted).flatten();
        Member::Case { name: case.name.clone(), weight: own.map_or(0.0, |own| each / own) }
    };
    let members = chosen.into_iter().map(member).collect();
    Ok(Group { requires: entry.requires, ..groups::group(entry.name, aggregate, points, members) })
}

//! The example submissions with their expectations, and the files included in every submission.

use std::collections::{BTreeMap, BTreeSet};

use globset::GlobMatcher;
use wasmjudge_core::problem::{Bundle, Include};
use wasmjudge_core::solution::{Expectation, Scope, Solution};
use wasmjudge_core::{Language, Problem, Verdict};
use wasmjudge_languages::languages;

use crate::error::Result;
use crate::solutions::{self, CRASHED, WRONG};
use crate::store::{Store, join, split_extension};
use crate::yaml::Yaml;
use crate::{config, program};

pub(super) fn language_id(code: &str) -> &str {
    program::language_known_as("kattis", code)
}

/// Since 2025-09, a folder's name speaks of every case, not only of the verdict.
fn by_case(label: &str) -> Option<Expectation> {
    let expectation = solutions::by_verdict(label, Scope::EveryCase)?;
    let permitted = if expectation.partial { Vec::new() } else { [&[Verdict::AC], &expectation.required[..]].concat() };
    Some(Expectation { permitted, ..expectation })
}

pub(super) fn read(store: &Store, problem: &Problem, is_current: bool) -> Result<Vec<Solution>> {
    let yaml = Yaml::read(store, "submissions/submissions.yaml")?;
    let mut solutions = solutions::read(store, "submissions", |label| match label {
        _ if is_current || yaml.exists() => by_case(label),
        // A grader may accept what fails some groups, but an accepted solution fails none.
        "accepted" => solutions::by_verdict(label, Scope::Report),
        _ => solutions::by_verdict(label, Scope::Graded),
    })?;
    // What `use_for_time_limit` says of a solution, as a whole or on the part that has a name.
    let mut choices = BTreeMap::new();
    for (pattern, rules) in yaml.entries() {
        let glob = matcher(&yaml.file, &pattern)?;
        for solution in solutions.iter_mut().filter(|solution| config::covers(&glob, &solution.name)) {
            // Under a folder's bare name, rules replace its defaults.
            let replaces = pattern == solution.label && by_case(&pattern).is_some();
            let every = Expectation { scope: Scope::EveryCase, ..Expectation::default() };
            let base = if replaces { solution.expectations.remove(0) } else { every.clone() };
            let whole = expectation(&rules, base)?;
            if whole != every {
                solution.expectations.insert(if replaces { 0 } else { solution.expectations.len() }, whole);
            }
            for (name, rules) in rules.entries().into_iter().filter(|(name, it)| it.is_map() && name != "authors") {
                let glob = matcher(&yaml.file, &name)?;
                choices.extend(choice(&rules)?.map(|choice| ((solution.name.clone(), Some(name.clone())), choice)));
                let names = problem.cases.iter().map(|case| &case.name);
                let cases = names.filter(|case| config::covers(&glob, case)).cloned().collect();
                let part = Expectation { scope: Scope::Part { name, cases }, ..Expectation::default() };
                solution.expectations.push(expectation(&rules, part)?);
            }
            if let Some(code) = rules.get("language").text()? {
                solution.program.language = language_id(&code).into();
            }
            if let Some(main) = rules.get("entrypoint").text()?.and_then(|it| entry_file(&solution.program, &it)) {
                solution.program.main = main;
            }
            choices.extend(choice(&rules)?.map(|choice| ((solution.name.clone(), None), choice)));
        }
    }
    for solution in &mut solutions {
        let name = solution.name.clone();
        bound_time_limit(solution, problem, |part| choices.get(&(name.clone(), part.cloned())).copied());
    }
    Ok(solutions)
}

/// An entry point is a file, or in Java a class with its package.
fn entry_file(program: &Bundle, entry_point: &str) -> Option<String> {
    let class = entry_point.rsplit('.').next()?;
    let ending_in =
        |path: String| program.files.keys().find(|name| format!("/{name}").ends_with(&format!("/{path}.java")));
    let named = program.files.keys().find(|name| *name == entry_point);
    named.or_else(|| ending_in(entry_point.replace('.', "/"))).or_else(|| ending_in(class.into())).cloned()
}

/// People write `{a, b}`, and mean no name that begins with a space.
fn matcher(file: &str, pattern: &str) -> Result<GlobMatcher> {
    let tight: String = pattern.split_inclusive(['{', ',']).map(str::trim_start).collect();
    config::glob(file, &tight.replace(" }", "}").replace(" ,", ","), true)
}

/// Whether these rules say that the time limit must leave room for a solution, if they say so either way.
fn choice(rules: &Yaml) -> Result<Option<bool>> {
    let stated = rules.get("use_for_time_limit");
    Ok(match stated.text()?.as_deref() {
        Some("lower") => Some(true),
        Some(_) if !stated.is_set() => Some(false),
        _ => None,
    })
}

/// The limit must leave room for a solution on every case on which it may not run out of time.
fn bound_time_limit(solution: &mut Solution, problem: &Problem, choice: impl Fn(Option<&String>) -> Option<bool>) {
    let all = || problem.cases.iter().map(|case| case.name.clone());
    let mut timely = BTreeSet::new();
    for Expectation { scope, permitted, .. } in &solution.expectations {
        let forbids_timeout = !permitted.is_empty() && !permitted.contains(&Verdict::TLE);
        match scope {
            Scope::Part { name, cases } if choice(Some(name)).unwrap_or(forbids_timeout) => {
                timely.extend(cases.clone())
            }
            Scope::EveryCase if forbids_timeout => timely.extend(all()),
            _ => {}
        }
    }
    match choice(None) {
        Some(true) => timely.extend(all()),
        Some(false) => (solution.sets_time_limit, timely) = (false, BTreeSet::new()),
        None => {}
    }
    if !solution.sets_time_limit {
        solution.timely_cases = timely.into_iter().collect();
    }
}

fn expectation(rules: &Yaml, mut base: Expectation) -> Result<Expectation> {
    for (key, verdicts) in [("permitted", &mut base.permitted), ("required", &mut base.required)] {
        let stated = rules.get(key);
        let meaning = |word: &String| match word.as_str() {
            "AC" => Ok(&[Verdict::AC][..]),
            "WA" => Ok(WRONG),
            "TLE" => Ok(&[Verdict::TLE][..]),
            "RTE" => Ok(CRASHED),
            _ => Err(stated.invalid("may hold only AC, WA, TLE and RTE")),
        };
        if stated.exists() {
            *verdicts = stated.words()?.iter().map(meaning).collect::<Result<Vec<_>>>()?.concat();
        }
    }
    let bounds: Vec<_> =
        rules.get("score").items().iter().filter_map(|it| it.number().transpose()).collect::<Result<_>>()?;
    let score = bounds.first().copied().zip(bounds.last().copied());
    Ok(Expectation { score, message: rules.get("message").text()?, ..base })
}

/// A language that takes `include/default` just as it is gets no entry of its own.
pub(super) fn includes(store: &Store, solutions: &[Solution]) -> Result<BTreeMap<String, Include>> {
    let files_in = |code: &str| -> Result<Option<BTreeMap<_, _>>> {
        let folder = join("include", code);
        let names = store.is_folder(&folder).then(|| store.walk(&folder)).transpose()?;
        Ok(names.map(|names| names.into_iter().map(|name| (name.clone(), join(&folder, &name))).collect()))
    };
    let default = files_in("default")?.map(|files| Include { files, ..Include::default() });
    let mut includes = BTreeMap::from_iter(default.clone().map(|include| (Problem::ANY_LANGUAGE.into(), include)));
    for language in languages().iter().filter(|language| language.id == language.family()) {
        let own = language.aliases_in("kattis").first().map(|code| files_in(code)).transpose()?.flatten();
        let Some(files) = own.or_else(|| Some(default.as_ref()?.files.clone())) else { continue };
        let include = include_in(language, files, solutions);
        if default.as_ref() != Some(&include) {
            includes.insert(language.id.clone(), include);
        }
    }
    Ok(includes)
}

fn include_in(language: &Language, files: BTreeMap<String, String>, solutions: &[Solution]) -> Include {
    let driver = language.drivers.iter().find(|name| files.contains_key(*name)).cloned();
    // A driver imports the submission by a name that only the statement and the examples give.
    let mut examples = solutions.iter().filter(|it| it.label == "accepted").map(|it| &it.program);
    let example = examples.find(|it| driver.is_some() && it.language == language.id && it.files.len() == 1);
    let clash = files.keys().find(|name| {
        let is_entry = **name == language.main || ["main", "__main__"].contains(&split_extension(name).0);
        program::language_of(name) == Some(&language.id) && is_entry
    });
    let renamed = clash.map(|name| format!("solution.{}", split_extension(name).1));
    Include { submission: example.map(|it| it.main.clone()).or(renamed), files, driver }
}

//! The keys and folders of our format that make a problem an exercise.

use std::collections::{BTreeMap, BTreeSet};

use wasmjudge_core::Language;
use wasmjudge_core::compare::Mode;
use wasmjudge_core::exercise::Dialect;
use wasmjudge_core::problem::Case;
use wasmjudge_languages::languages;

use super::manifest::{Manifest, OneOrMany};
use crate::error::{FormatError, Result};
use crate::exercise::snippets::Snippets;
use crate::exercise::suites::SuiteFile;
use crate::{Package, config};

const STARTER: &str = "starter";
const DATA_FOLDERS: [&str; 2] = ["attachments", "files"];

/// Completes a package that has its plain `cases` and its arrangement.
pub(super) fn read(package: &mut Package, manifest: Manifest, cases: Vec<Case>) -> Result<()> {
    let starter = package.store.find("", STARTER);
    let problem = &mut package.problem;
    (problem.function, problem.prompts, problem.feedback) = (manifest.function, manifest.prompts, manifest.feedback);
    (problem.appends_snippets, problem.shows_secret_messages) = (manifest.append_snippets, manifest.secret_messages);
    (problem.checked, problem.leaks) = (manifest.checked || manifest.leaks, manifest.leaks);
    problem.compiler_options = manifest.compiler_options;
    package.exercise.suites = suites(package, manifest.suite)?;

    let is_exercise = starter.is_some() || manifest.append_snippets || !package.exercise.suites.is_empty();
    let cases = with_snippets(package, cases, is_exercise)?;
    package.problem.is_scripted =
        cases.iter().all(|case| case.script.is_some()) && !(cases.is_empty() && package.exercise.suites.is_empty());
    restrict_languages(package, &cases)?;
    check_keys(package, &cases)?;
    if package.exercise.suites.is_empty() {
        package.exercise.arrangement.apply(&mut package.problem, cases)?;
    } else {
        package.exercise.waiting = cases;
    }
    package.read_data_files(&DATA_FOLDERS)?;
    read_starters(package, starter, &manifest.read_only)
}

fn mistake(package: &Package, words: &str, reason: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(package.exercise.arrangement.place_of(words), reason)
}

fn suites(package: &Package, stated: BTreeMap<String, OneOrMany>) -> Result<Vec<SuiteFile>> {
    let has_suites = |language: &&Language| language.dialect.is_some_and(Dialect::has_suites);
    let mut suites = Vec::new();
    for (id, paths) in stated {
        let Some(language) = languages().iter().filter(has_suites).find(|language| language.id == id) else {
            let known = Vec::from_iter(languages().iter().filter(has_suites).map(|it| it.id.as_str())).join(", ");
            return Err(mistake(
                package,
                "[suite]",
                format!("a suite may be in {known}, but not in {id}; use snippets"),
            ));
        };
        for path in paths.into_list() {
            if !package.store.is_file(&path) {
                return Err(mistake(package, &path, format!("{path} is missing")));
            }
            suites.push(SuiteFile { language, path: package.store.real(&path) });
        }
    }
    Ok(suites)
}

fn with_snippets(package: &mut Package, cases: Vec<Case>, is_exercise: bool) -> Result<Vec<Case>> {
    let snippets = Snippets::find(&package.store)?;
    let beside_a_case = snippets.beside(&cases);
    if snippets.are_meant(&package.store, &cases) || (is_exercise && beside_a_case.is_some()) {
        return Ok(snippets.merge_into(&package.store, cases));
    }
    let advice = "is not run, as its case has an input. To make it a snippet, give the problem a starter/";
    package.notes.extend(beside_a_case.map(|path| format!("{path} {advice}")));
    Ok(cases)
}

/// A language with no scripts of its own would be judged on less than the others.
fn restrict_languages(package: &mut Package, cases: &[Case]) -> Result<()> {
    let of_suites = package.exercise.suites.iter().map(|suite| suite.language.family().to_owned());
    let families: BTreeSet<_> = cases.iter().filter_map(|case| case.language.clone()).chain(of_suites).collect();
    if families.is_empty() {
        return Ok(());
    }
    let has_scripts = |id: &&String| Language::find(languages(), id).is_ok_and(|it| families.contains(it.family()));
    if let Some(id) = package.problem.languages.iter().flatten().find(|id| !has_scripts(id)) {
        return Err(mistake(package, "languages", format!("{id} is allowed, but has no snippets or suite")));
    }
    package.problem.languages.get_or_insert_with(|| families.into_iter().collect());
    Ok(())
}

fn check_keys(package: &Package, cases: &[Case]) -> Result<()> {
    let problem = &package.problem;
    let has_driver =
        problem.function.is_some() || !package.exercise.suites.is_empty() || cases.iter().any(|it| it.script.is_some());
    let uses_files = problem.input_file.is_some() || problem.output_file.is_some();
    if problem.interactor.is_some() && (has_driver || problem.prompts.is_some()) {
        return Err(mistake(
            package,
            "[interactor]",
            "an interactor cannot go with calls, snippets, suites or `prompts`",
        ));
    }
    if uses_files && (problem.function.is_some() || problem.prompts.is_some()) {
        return Err(mistake(package, "put_file", "input_file and output_file cannot go with [function] or `prompts`"));
    }
    if problem.function.is_some() && problem.comparison.mode == Mode::Regex {
        return Err(mistake(
            package,
            "regex",
            "a call's result is a value, and cannot be matched by a regular expression",
        ));
    }
    let parameters = problem.function.iter().flat_map(|function| &function.parameters);
    if parameters.clone().count() > BTreeSet::from_iter(parameters.map(|parameter| &parameter.name)).len() {
        return Err(mistake(package, "parameters", "two parameters have the same name"));
    }
    if problem.feedback.iter().any(|rule| rule.output.is_none() && rule.error.is_none()) {
        return Err(mistake(package, "[[feedback]]", "each rule needs `output` or `error`"));
    }
    let takes_options = |id: &&String| Language::find(languages(), id).is_ok_and(Language::takes_options);
    match problem.compiler_options.keys().find(|id| !takes_options(id)) {
        Some(id) => Err(mistake(
            package,
            "compiler_options",
            format!("{id} is not a language that takes options, such as c or cpp"),
        )),
        None => Ok(()),
    }
}

fn read_starters(package: &mut Package, folder: Option<String>, read_only: &[String]) -> Result<()> {
    let names = folder.as_ref().map(|folder| package.store.walk(folder)).transpose()?.unwrap_or_default();
    let place = package.exercise.arrangement.place_of("read_only");
    let globs = read_only.iter().map(|pattern| config::glob(&place, pattern.trim_start_matches("starter/"), false));
    let globs = globs.collect::<Result<Vec<_>>>()?;
    // A file in a language's own folder is known without that folder.
    let has_match = |glob| {
        names
            .iter()
            .any(|name| [name, name.split_once('/').unwrap_or_default().1].iter().any(|it| config::covers(glob, it)))
    };
    if let Some((pattern, _)) = read_only.iter().zip(&globs).find(|(_, glob)| !has_match(glob)) {
        return Err(FormatError::invalid(place, format!("{pattern:?} in read_only matches no file in {STARTER}/")));
    }
    let Some(folder) = folder else { return Ok(()) };
    package.read_starters(&folder, |name| globs.iter().any(|glob| config::covers(glob, name)))
}

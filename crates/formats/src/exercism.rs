//! An exercise of Exercism's Python track, as it lies in that repository.

use std::collections::BTreeMap;

use serde::Deserialize;
use wasmjudge_core::problem::Bundle;
use wasmjudge_core::solution::{Scope, Solution};
use wasmjudge_core::{Language, text};
use wasmjudge_languages::languages;

use crate::error::{FormatError, Result};
use crate::exercise::suites::SuiteFile;
use crate::recipe::lock;
use crate::store::split_extension;
use crate::{Package, StatementFile, solutions};

pub(crate) const CONFIG: &str = ".meta/config.json";
const LANGUAGE: &str = "python";
const DOCS: [&str; 3] = [".docs/introduction.md", ".docs/instructions.md", ".docs/instructions.append.md"];
/// Those together. It lies in their folder, where their pictures are.
const STATEMENT: &str = ".docs/statement.md";

#[derive(Deserialize)]
struct Config {
    files: Files,
}

#[derive(Deserialize)]
struct Files {
    solution: Vec<String>,
    test: Vec<String>,
    #[serde(default, alias = "exemplar")]
    example: Vec<String>,
    /// For a student to read.
    #[serde(default)]
    editor: Vec<String>,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Config { files } =
        serde_json::from_str(&package.store.text(CONFIG)?).map_err(|it| FormatError::invalid(CONFIG, it))?;
    let language = Language::find(languages(), LANGUAGE).map_err(|fault| FormatError::invalid(CONFIG, fault))?;
    if let Some(other) = files.solution.iter().find(|name| !language.is_source(name)) {
        return Err(FormatError::unsupported(
            CONFIG,
            format!("Exercism's tracks other than Python, as that of {other}"),
        ));
    }
    // The list may also have helpers, which the tests import.
    let suites = files.test.iter().filter(|path| split_extension(path).0.ends_with("_test"));
    package.exercise.suites = suites.map(|path| SuiteFile { language, path: path.clone() }).collect();
    package.exercise.arrangement.secret = Some(Vec::new());
    (package.problem.is_scripted, package.problem.languages) = (true, Some(vec![LANGUAGE.into()]));
    let in_place = |names: &[String]| BTreeMap::from_iter(names.iter().map(|name| (name.clone(), name.clone())));
    package.add_starter(language, in_place(&files.solution), in_place(&files.editor))?;

    if let Some(main) = files.solution.first().filter(|_| !files.example.is_empty()) {
        let named = files.solution.iter().cloned().zip(files.example).collect();
        package.solutions.push(Solution {
            name: "example".into(),
            label: "accepted".into(),
            program: Bundle { language: LANGUAGE.into(), main: main.clone(), files: named, compiled: false },
            expectations: Vec::from_iter(solutions::by_verdict("accepted", Scope::Report)),
            sets_time_limit: true,
            timely_cases: Vec::new(),
        });
    }
    package.timing.derived = true;
    package.title = text::title_from(&package.problem.id);
    read_statement(package)
}

fn read_statement(package: &mut Package) -> Result<()> {
    let parts = DOCS.iter().filter(|path| package.store.is_file(path)).map(|path| package.store.text(path));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    // That heading only tells Exercism's site where the part goes.
    let whole = format!("# {}\n\n{}", package.title, parts.join("\n\n").replace("# Instructions append", ""));
    lock(&package.generated).insert(STATEMENT.into(), whole.into());
    package.statements = vec![StatementFile { language: None, path: STATEMENT.into() }];
    Ok(())
}

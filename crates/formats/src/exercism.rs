//! An exercise of Exercism's Python or Java track, as it lies in that repository.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;
use wasmjudge_core::problem::Bundle;
use wasmjudge_core::solution::{Scope, Solution};
use wasmjudge_core::{Language, text};
use wasmjudge_languages::languages;

use crate::error::{FormatError, Result};
use crate::exercise::suites::SuiteFile;
use crate::recipe::lock;
use crate::store::{file_name, split_extension};
use crate::{Package, StatementFile, solutions};

pub(crate) const CONFIG: &str = ".meta/config.json";
const DOCS: [&str; 3] = [".docs/introduction.md", ".docs/instructions.md", ".docs/instructions.append.md"];
/// Those together. It lies in their folder, where their pictures are.
const STATEMENT: &str = ".docs/statement.md";

/// The Java track marks all tests but the first as skipped, for the student to switch on. The lines must stay.
static SKIP_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^([ \t]*)@(?:Disabled|Ignore)\b(?:\("[^"\n]*"\))?"#).expect("the pattern is valid")
});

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

/// An exercise's files. Each map goes from the name that a program knows to the path.
struct Layout {
    editable: BTreeMap<String, String>,
    read_only: BTreeMap<String, String>,
    example: BTreeMap<String, String>,
    suites: Vec<String>,
}

impl Files {
    /// The list may also have helpers, which the tests import.
    fn suites(&self, ending: &str) -> Vec<String> {
        self.test.iter().filter(|path| split_extension(path).0.ends_with(ending)).cloned().collect()
    }

    fn of_python(&self) -> Layout {
        let in_place = |names: &[String]| names.iter().map(|name| (name.clone(), name.clone())).collect();
        Layout {
            editable: in_place(&self.solution),
            read_only: in_place(&self.editor),
            example: self.solution.iter().cloned().zip(self.example.clone()).collect(),
            suites: self.suites("_test"),
        }
    }

    fn of_java(&self, package: &Package) -> Result<Layout> {
        let by_name = |paths: &[String]| BTreeMap::from_iter(paths.iter().map(|it| (file_name(it).into(), it.clone())));
        let (editable, suites) = (by_name(&self.solution), self.suites("Test"));
        // The example may leave some of the student's files as they are.
        let mut example = if self.example.is_empty() { BTreeMap::new() } else { editable.clone() };
        example.extend(by_name(&self.example));
        for path in &suites {
            let text = package.store.text(path)?;
            lock(&package.generated).insert(path.clone(), SKIP_MARK.replace_all(&text, "$1").into_owned().into());
        }
        Ok(Layout { editable, read_only: by_name(&self.editor), example, suites })
    }
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Config { files } =
        serde_json::from_str(&package.store.text(CONFIG)?).map_err(|it| FormatError::invalid(CONFIG, it))?;
    let is_java = files.solution.first().is_some_and(|path| split_extension(path).1 == "java");
    let id = if is_java { "java" } else { "python" };
    let language = Language::find(languages(), id).map_err(|fault| FormatError::invalid(CONFIG, fault))?;
    if let Some(other) = files.solution.iter().find(|name| !language.is_source(name)) {
        let tracks = format!("Exercism's tracks other than Python and Java, as that of {other}");
        return Err(FormatError::unsupported(CONFIG, tracks));
    }
    let Layout { editable, read_only, example, suites } =
        if is_java { files.of_java(package)? } else { files.of_python() };
    let main = files.solution.first().and_then(|first| editable.iter().find(|(_, path)| *path == first));
    let main = main.map(|(name, _)| name.clone());
    package.exercise.suites = suites.into_iter().map(|path| SuiteFile { language, path }).collect();
    package.exercise.arrangement.secret = Some(Vec::new());
    (package.problem.is_scripted, package.problem.languages) = (true, Some(vec![id.into()]));
    package.add_starter(language, editable, read_only)?;

    if let Some(main) = main.filter(|_| !example.is_empty()) {
        package.solutions.push(Solution {
            name: "example".into(),
            label: "accepted".into(),
            program: Bundle { language: id.into(), main, files: example, compiled: false },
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

//! What a course's exercise has beyond cases: starter code, data files, snippets and suites of tests.

mod check;
pub(crate) mod snippets;
pub(crate) mod starter;
pub(crate) mod suites;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use starter::Starter;
use wasmjudge_core::problem::Case;
use wasmjudge_core::{Language, Problem};
use wasmjudge_languages::languages;

use crate::Package;
use crate::error::Result;
use crate::own::arrangement::Arrangement;
use crate::store::join;

#[derive(Default)]
pub(crate) struct Exercise {
    /// By language family, the files that a student may change: the name, and the path to read.
    pub starters: BTreeMap<String, BTreeMap<String, String>>,
    pub suites: Vec<suites::SuiteFile>,
    /// Where there are suites, the other cases wait for their tests, to be arranged with them.
    pub waiting: Vec<Case>,
    pub arrangement: Arrangement,
    pub with_tests: OnceLock<suites::WithTests>,
}

impl Package {
    /// The problem as the package states it, with its tests once they have been listed.
    pub(crate) fn stated(&self) -> &Problem {
        self.exercise.with_tests.get().map_or(&self.problem, |listed| &listed.problem)
    }

    /// Whether it has cases, or will have once its tests are listed.
    pub(crate) fn has_cases(&self) -> bool {
        !self.problem.cases.is_empty() || !self.exercise.suites.is_empty()
    }

    /// The languages that it takes to list its tests and to check it for mistakes.
    pub(crate) fn exercise_languages(&self) -> impl Iterator<Item = &'static Language> {
        let scripts = self.problem.cases.iter().chain(&self.exercise.waiting).filter_map(|case| case.script.as_ref());
        let of_snippets = scripts.filter_map(|script| Language::of_file(languages(), &script.name));
        let of_options = self.problem.compiler_options.keys().filter_map(|id| Language::find(languages(), id).ok());
        self.exercise.suites.iter().map(|suite| suite.language).chain(of_snippets).chain(of_options)
    }

    /// Offers the files in these folders to programs and to students, but for those that judging keeps to itself.
    pub(crate) fn read_data_files(&mut self, folders: &[&str]) -> Result<()> {
        let Self { store, problem, exercise, .. } = self;
        let of_cases = problem.cases.iter().chain(&exercise.waiting).flat_map(Case::paths);
        let of_referees = problem.bundles().flat_map(|bundle| bundle.files.values());
        let suites = exercise.suites.iter().map(|suite| &suite.path);
        let kept_back: Vec<_> = of_cases.chain(of_referees).chain(suites).map(|path| store.real(path)).collect();
        for folder in folders.iter().filter_map(|name| store.find("", name)) {
            for name in store.walk(&folder)? {
                let path = join(&folder, &name);
                if !kept_back.contains(&store.real(&path)) {
                    self.attachments.push(path.clone());
                    self.as_text.extend((!problem.binary).then(|| path.clone()));
                    problem.files.insert(name, path);
                }
            }
        }
        Ok(())
    }
}

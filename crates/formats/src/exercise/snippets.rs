//! Cases that are code: `cases/NAME.py` with `NAME.out`.

use std::collections::BTreeMap;

use wasmjudge_core::Language;
use wasmjudge_core::exercise::Script;
use wasmjudge_core::problem::Case;
use wasmjudge_languages::languages;

use crate::error::Result;
use crate::own::cases::natural_order;
use crate::store::{Store, file_name, join, split_extension};

const FOLDER: &str = "cases";

/// The code among a problem's cases, by the name of the case.
pub(crate) struct Snippets(BTreeMap<String, Vec<(&'static Language, String)>>);

impl Snippets {
    pub fn find(store: &Store) -> Result<Self> {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        let Some(folder) = store.find("", FOLDER) else { return Ok(Self(found)) };
        for name in store.walk(&folder)? {
            if let Some(language) = Language::of_file(languages(), &name).filter(|it| it.dialect.is_some()) {
                found.entry(split_extension(&name).0.into()).or_default().push((language, join(&folder, &name)));
            }
        }
        Ok(Self(found))
    }

    /// Whether the code is clearly meant as snippets. Beside ordinary cases it may be a generator, which is no case.
    pub fn are_meant(&self, store: &Store, cases: &[Case]) -> bool {
        let lacks_input = |case: &Case| !case.input.as_ref().is_some_and(|path| store.is_file(path));
        !self.0.is_empty()
            && (cases.is_empty() || cases.iter().any(|it| self.0.contains_key(&it.name) && lacks_input(it)))
    }

    /// The path of one that has the name of a case.
    pub fn beside<'a>(&'a self, cases: &[Case]) -> Option<&'a str> {
        cases.iter().find_map(|case| Some(self.0.get(&case.name)?[0].1.as_str()))
    }

    /// The cases, with one for each snippet in place of the one that has its name. `NAME.in` is then optional.
    pub fn merge_into(mut self, store: &Store, cases: Vec<Case>) -> Vec<Case> {
        let mut merged = Vec::new();
        let with_script = |case: &Case, (language, source): (&Language, String)| Case {
            answer: case.answer.clone().or_else(|| Some(format!("{}.out", split_extension(&source).0))),
            script: Some(Script { name: file_name(&source).into(), source, ..Script::default() }),
            input: case.input.clone().filter(|path| store.is_file(path)),
            language: Some(language.family().into()),
            ..case.clone()
        };
        for case in cases {
            match self.0.remove(&case.name) {
                Some(snippets) => merged.extend(snippets.into_iter().map(|snippet| with_script(&case, snippet))),
                None => merged.push(case),
            }
        }
        for (name, snippets) in self.0 {
            let unanswered = Case { name, ..Case::default() };
            merged.extend(snippets.into_iter().map(|snippet| with_script(&unanswered, snippet)));
        }
        merged.sort_by(|one, other| natural_order(&one.name, &other.name));
        merged
    }
}

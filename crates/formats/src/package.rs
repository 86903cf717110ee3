//! A problem as it lies on disk, in any format.

use std::collections::BTreeMap;
use std::pin::Pin;

use bytes::Bytes;
use wasmjudge_core::solution::{Solution, Timing};
use wasmjudge_core::{Fault, Files, Problem};

use crate::Format;
use crate::constants::Constants;
use crate::error::Result;
use crate::recipe::{Generated, Recipe, lock};
use crate::statement::{self, Statement, StatementError};
use crate::store::{Store, split_extension};

/// The extensions of statements, the one that shows best first.
const STATEMENT_KINDS: [&str; 5] = ["md", "html", "tex", "pdf", "txt"];

/// An open problem folder or archive. Its data is read when asked for, through [`Files`].
pub struct Package {
    /// As the package states it. Judge with the one from [`Package::ready`].
    pub problem: Problem,
    /// The format that it is in.
    pub format: Format,
    /// Its title, or else its id.
    pub title: String,
    /// Its topics.
    pub tags: Vec<String>,
    /// How hard it says it is.
    pub difficulty: Option<String>,
    /// A site may hold its secret cases.
    pub publish_secret: bool,
    /// One for each language, the default first.
    pub statements: Vec<StatementFile>,
    /// Its example solutions.
    pub solutions: Vec<Solution>,
    /// How its time limit relates to those solutions.
    pub timing: Timing,
    pub(crate) store: Store,
    pub(crate) constants: Constants,
    /// The paths of sample conversations, which follow the statement.
    pub(crate) interactions: Vec<String>,
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) generated: Generated,
    /// By their paths in its problem.
    pub(crate) library_files: BTreeMap<String, Bytes>,
}

/// A statement in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatementFile {
    /// A code such as `ja`, unless the package does not say.
    pub language: Option<String>,
    /// Its path in the package.
    pub path: String,
}

impl StatementFile {
    /// The files `STEM.EXTENSION` and `STEM.LANGUAGE.EXTENSION` in a folder.
    pub(crate) fn named(store: &Store, folder: &str, stem: &str) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for entry in store.list(folder)?.into_iter().filter(|entry| !entry.is_folder) {
            let (name, extension) = split_extension(&entry.name);
            let (name, language) = name.split_once(['.', '_']).map_or((name, None), |(name, code)| (name, Some(code)));
            let kind = STATEMENT_KINDS.iter().position(|kind| extension.eq_ignore_ascii_case(kind));
            if let Some(kind) = kind.filter(|_| name.eq_ignore_ascii_case(stem)) {
                found.push((kind, Self { language: language.map(Into::into), path: entry.path }));
            }
        }
        found.sort_by_key(|(kind, _)| *kind);
        Ok(found.into_iter().map(|(_, file)| file).collect())
    }
}

impl Package {
    /// The statement in this language, or else in the default one.
    pub fn statement(&self, language: Option<&str>) -> Result<Option<Statement>, StatementError> {
        let wanted = self.statements.iter().find(|file| language.is_some() && file.language.as_deref() == language);
        let Some(file) = wanted.or(self.statements.first()) else { return Ok(None) };
        let mut statement = statement::render(&file.path, &|path| self.file(path).ok())?;
        for conversation in self.interactions.iter().filter_map(|path| self.store.text(path).ok()) {
            let lines = ammonia::clean_text(conversation.replace('\r', "").trim_end());
            statement.html += &format!("<h2>Sample interaction</h2><pre>{lines}</pre>");
        }
        Ok(Some(statement))
    }

    /// The whole of one of its files.
    pub fn file(&self, path: &str) -> Result<Bytes> {
        let made = lock(&self.generated).get(path).or(self.library_files.get(path)).cloned();
        made.map_or_else(|| Ok(self.constants.in_file(path, self.store.read(path)?)), Ok)
    }
}

impl Files for Package {
    fn read<'a>(&'a self, path: &'a str) -> Pin<Box<dyn Future<Output = Result<Bytes, Fault>> + 'a>> {
        Box::pin(async move { Ok(self.file(path)?) })
    }
}

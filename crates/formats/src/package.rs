//! A problem as it lies on disk, in any format.

use std::collections::{BTreeMap, BTreeSet};
use std::pin::Pin;

use bytes::Bytes;
use wasmjudge_core::problem::Case;
use wasmjudge_core::solution::{Solution, Timing};
use wasmjudge_core::{Fault, Files, Problem, text};

use crate::constants::Constants;
use crate::error::{FormatError, Result};
use crate::exercise::Exercise;
use crate::recipe::{Generated, Recipe, lock};
use crate::statement::{self, Statement, StatementError};
use crate::store::{Store, split_extension};
use crate::{Format, attachments, dmoj};

/// The extensions of statements, the one that shows best first.
const STATEMENT_KINDS: [&str; 5] = ["md", "html", "tex", "pdf", "txt"];
const MOST_NAMES_SHOWN: usize = 8;

/// An open problem folder or archive. Its data is read when asked for, through [`Files`].
pub struct Package {
    /// As the package states it. Judge with the one from [`Package::ready`].
    pub problem: Problem,
    /// The format that it is in.
    pub format: Format,
    /// It was made for another system, even if it has been converted to our format.
    pub is_imported: bool,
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
    /// How judging it here may differ from its own judge, for whoever sets it.
    pub notes: Vec<String>,
    pub(crate) store: Store,
    pub(crate) constants: Constants,
    /// The paths of sample conversations, which follow the statement.
    pub(crate) interactions: Vec<String>,
    /// The paths of files that the statement offers for download.
    pub(crate) attachments: Vec<String>,
    /// By a sample's name, the paths of what a statement shows in place of its input and of its answer.
    pub(crate) shown_instead: BTreeMap<String, (Option<String>, Option<String>)>,
    /// The paths of data whose lines all come to end in LF, the last one too.
    pub(crate) with_whole_lines: BTreeSet<String>,
    /// The paths of files that lose a byte-order mark and CRLFs, if they are text.
    pub(crate) as_text: BTreeSet<String>,
    pub(crate) exercise: Exercise,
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
        let mut statement = match wanted.or(self.statements.first()) {
            Some(file) => statement::render(&file.path, &|path| self.file(path).ok())?,
            None if self.attachments.is_empty() => return Ok(None),
            None => Statement::default(),
        };
        for conversation in self.interactions.iter().filter_map(|path| self.store.text(path).ok()) {
            let lines = ammonia::clean_text(conversation.replace('\r', "").trim_end());
            statement.html += &format!("<h2>Sample interaction</h2><pre>{lines}</pre>");
        }
        attachments::offer(&self.store, &self.attachments, &mut statement);
        Ok(Some(statement))
    }

    /// A sample with the files that a statement shows, which need not be those that it is judged with.
    pub fn as_shown(&self, sample: &Case) -> Case {
        let (input, answer) = self.shown_instead.get(&sample.name).cloned().unwrap_or_default();
        Case { input: input.or(sample.input.clone()), answer: answer.or(sample.answer.clone()), ..sample.clone() }
    }

    /// Whether it says outright that a case is not secret. Other judges' formats always do.
    pub fn declares_public(&self, case: &Case) -> bool {
        self.is_imported || self.publish_secret || self.exercise.arrangement.names_as_public(case)
    }

    /// Fails if it has no cases, and then names some of the files that were taken for none.
    pub fn require_cases(&self) -> Result<()> {
        if self.has_cases() {
            return Ok(());
        }
        let reason = format!("the problem has no test cases. {}", self.describe_files());
        Err(FormatError::invalid(&self.problem.id, reason))
    }

    /// A sentence on the files of a package in which no case was found.
    pub fn describe_files(&self) -> String {
        let names = self.store.walk("").unwrap_or_default();
        let shown = names[..names.len().min(MOST_NAMES_SHOWN)].join(", ");
        match names.len() {
            0 => "It holds no files".into(),
            1..=MOST_NAMES_SHOWN => format!("No input and answer pair up among {shown}"),
            count => format!("No input and answer pair up among {shown} and {} more", count - MOST_NAMES_SHOWN),
        }
    }

    /// The whole of one of its files.
    pub fn file(&self, path: &str) -> Result<Bytes> {
        if let Some(made) = lock(&self.generated).get(path).or(self.library_files.get(path)) {
            return Ok(made.clone());
        }
        let stored = self.constants.in_file(path, self.store.read(path)?);
        if self.as_text.contains(path) {
            let decoded = text::decode(&stored).filter(|text| !text.contains(&0));
            return Ok(decoded.map_or(stored, |text| text::unix_newlines(&text)));
        }
        Ok(if self.with_whole_lines.contains(path) { dmoj::with_whole_lines(stored) } else { stored })
    }
}

impl Files for Package {
    fn read<'a>(&'a self, path: &'a str) -> Pin<Box<dyn Future<Output = Result<Bytes, Fault>> + 'a>> {
        Box::pin(async move { Ok(self.file(path)?) })
    }
}

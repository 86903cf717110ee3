//! A problem as it lies on disk, in any format.

use std::path::Path;
use std::pin::Pin;

use bytes::Bytes;
use wasmjudge_core::solution::{Solution, Timing};
use wasmjudge_core::{Fault, Files, Problem};

use crate::error::Result;
use crate::generate::{Generated, Recipe, lock};
use crate::kattis::Constants;
use crate::statement::{self, Statement, StatementError};
use crate::store::{Store, split_extension};
use crate::{Format, dmoj, hydro, kattis, own, polygon};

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
    /// Opens a folder or a zip in any format.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, false).map_err(|error| error.within(path.display()))
    }

    /// Opens a folder of cases, such as `test/`, in which a case may lack its answer.
    pub fn open_loose(folder: &Path) -> Result<Self> {
        Self::open_as(folder, true).map_err(|error| error.within(folder.display()))
    }

    fn open_as(path: &Path, loose: bool) -> Result<Self> {
        let store = Store::open(path)?;
        let mut package = Self {
            problem: Problem { id: id_of(path), ..Problem::default() },
            format: Format::declared(&store).unwrap_or(Format::Own),
            title: String::new(),
            tags: Vec::new(),
            difficulty: None,
            publish_secret: false,
            statements: Vec::new(),
            solutions: Vec::new(),
            timing: Timing::default(),
            store,
            constants: Constants::default(),
            interactions: Vec::new(),
            recipes: Vec::new(),
            generated: Generated::default(),
        };
        match package.format {
            Format::Own => own::read(&mut package, loose)?,
            Format::Kattis => kattis::read(&mut package)?,
            Format::Polygon => polygon::read(&mut package)?,
            Format::Hydro => hydro::read(&mut package)?,
            Format::Dmoj => dmoj::read(&mut package)?,
        }
        lift_shared_comparison(&mut package.problem);
        let rank = |file: &StatementFile| file.language.clone().map(|code| (code != "en", code));
        package.statements.sort_by_key(rank);
        package.statements.dedup_by_key(|file| file.language.clone());
        if package.title.trim().is_empty() {
            let stated = package.statement(None).ok().flatten().and_then(|statement| statement.title);
            package.title = stated.unwrap_or_else(|| package.problem.id.clone());
        }
        Ok(package)
    }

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
        let made = lock(&self.generated).get(path).cloned();
        made.map_or_else(|| Ok(self.constants.in_file(path, self.store.read(path)?)), Ok)
    }
}

impl Files for Package {
    fn read<'a>(&'a self, path: &'a str) -> Pin<Box<dyn Future<Output = Result<Bytes, Fault>> + 'a>> {
        Box::pin(async move { Ok(self.file(path)?) })
    }
}

/// Pages describe the problem's comparison, so that of its last case becomes the problem's.
fn lift_shared_comparison(problem: &mut Problem) {
    let Some(shared) = problem.cases.last().and_then(|case| case.comparison) else { return };
    problem.comparison = shared;
    problem.cases.iter_mut().for_each(|case| _ = case.comparison.take_if(|own| *own == shared));
}

/// The name of a folder, or of an archive without its extension.
fn id_of(path: &Path) -> String {
    let absolute = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(absolute.file_name()).unwrap_or_default().to_string_lossy();
    if path.is_dir() {
        return name.into_owned();
    }
    // Polygon names its archives like `sum-7$linux.zip`.
    split_extension(&name).0.split('$').next().unwrap_or_default().into()
}

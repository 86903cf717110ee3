//! Opens a package with the reader for its format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use wasmjudge_core::Problem;
use wasmjudge_core::solution::Timing;

use crate::constants::Constants;
use crate::detect::require_one_format;
use crate::error::Result;
use crate::exercise::Exercise;
use crate::recipe::Generated;
use crate::store::{Store, split_extension};
use crate::{Format, Libraries, Package, StatementFile, coderunner, dmoj, exercism, hydro, kattis, own, polygon};

impl Package {
    /// Opens a folder or a zip in any format.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, false).map_err(|error| error.within(path.display()))?.with_libraries(path)
    }

    /// Opens a folder of cases, such as `test/`, in which a case may lack its answer.
    pub fn open_loose(folder: &Path) -> Result<Self> {
        Self::open_as(folder, true).map_err(|error| error.within(folder.display()))?.with_libraries(folder)
    }

    fn with_libraries(mut self, path: &Path) -> Result<Self> {
        let on_disk = path.parent().filter(|_| coderunner::is_question(path)).unwrap_or(path);
        Libraries { names: self.problem.libraries, files: self.library_files } = Libraries::around(on_disk)?;
        Ok(self)
    }

    fn open_as(path: &Path, loose: bool) -> Result<Self> {
        let converted = coderunner::open(path)?;
        let is_converted = converted.is_some();
        let store = converted.map_or_else(|| Store::open(path), Ok)?;
        require_one_format(&store)?;
        let format = Format::declared(&store).unwrap_or(Format::Own);
        let mut package = Self {
            // Other judges take data as bytes, so their formats have no way to say that it is not UTF-8.
            problem: Problem { id: id_of(path), allows_any_encoding: format != Format::Own, ..Problem::default() },
            format,
            is_imported: is_converted || format != Format::Own,
            title: String::new(),
            tags: Vec::new(),
            difficulty: None,
            publish_secret: false,
            statements: Vec::new(),
            solutions: Vec::new(),
            timing: Timing::default(),
            notes: Vec::new(),
            store,
            constants: Constants::default(),
            interactions: Vec::new(),
            attachments: Vec::new(),
            shown_instead: BTreeMap::new(),
            with_whole_lines: BTreeSet::new(),
            as_text: BTreeSet::new(),
            exercise: Exercise::default(),
            recipes: Vec::new(),
            generated: Generated::default(),
            library_files: BTreeMap::new(),
        };
        match package.format {
            Format::Own => own::read(&mut package, loose)?,
            Format::Kattis => kattis::read(&mut package)?,
            Format::Polygon => polygon::read(&mut package)?,
            Format::Hydro => hydro::read(&mut package)?,
            Format::Exercism => exercism::read(&mut package)?,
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

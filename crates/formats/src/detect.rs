//! Tells which format a package is in, and which entries of a folder are packages.

use std::path::{Path, PathBuf};

use crate::error::{FormatError, Result};
use crate::exercise::snippets::Snippets;
use crate::own::cases::{Pairs, natural_order};
use crate::own::manifest;
use crate::store::{Store, is_litter, split_extension};
use crate::{coderunner, exercism, hydro};

/// A way of laying out a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Ours, which takes in plain folders of cases.
    Own,
    /// The Kattis or ICPC problem package format.
    Kattis,
    /// A package from Polygon.
    Polygon,
    /// A problem from Hydro.
    Hydro,
    /// A problem from DMOJ.
    Dmoj,
    /// An exercise of Exercism's.
    Exercism,
}

impl Format {
    /// The format that a package's configuration file shows, if it has one.
    pub(crate) fn declared(store: &Store) -> Option<Self> {
        let has = |name| store.find("", name).is_some();
        Some(match () {
            () if has(manifest::FILE) => Self::Own,
            () if store.is_file(exercism::CONFIG) => Self::Exercism,
            () if has("problem.xml") => Self::Polygon,
            () if has("init.yml") => Self::Dmoj,
            // Hydro's exports have a `problem.yaml` too.
            () if has("problem.yaml") && store.is_folder("testdata") && !store.is_folder("data") => Self::Hydro,
            () if has("problem.yaml") || has("domjudge-problem.ini") => Self::Kattis,
            () if ["", "testdata"].iter().any(|folder| hydro::find_config(store, folder).is_some()) => Self::Hydro,
            _ => return None,
        })
    }
}

/// Beside another judge's file, ours would silently drop that one's checker, limits and included files.
pub(crate) fn require_one_format(store: &Store) -> Result<()> {
    let foreign = ["problem.yaml", "domjudge-problem.ini", "problem.xml", "init.yml"];
    match store.find("", manifest::FILE).zip(foreign.iter().find_map(|name| store.find("", name))) {
        Some((ours, theirs)) => Err(FormatError::invalid(
            ours,
            format!("cannot add to {theirs}: only one of the two formats would be read, so remove one of these files"),
        )),
        None => Ok(()),
    }
}

/// The problems in a folder, in natural order: its subfolders and archives that are problems, or
/// else the folder itself if it is one. A question of a Moodle quiz has a path like `quiz.xml/name`.
pub fn discover(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error| FormatError::io(folder.display(), error);
    if coderunner::is_xml(folder) {
        return coderunner::questions_in(folder).map_err(|error| error.within(folder.display()));
    } else if coderunner::is_question(folder) {
        return Ok(vec![folder.into()]);
    }
    let store = Store::open(folder).map_err(|error| error.within(folder.display()))?;
    if !folder.is_dir() || is_problem(&store) {
        return Ok(vec![folder.into()]);
    }
    let mut found = Vec::new();
    for entry in folder.read_dir().map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_archive = ["zip", "kpp"].contains(&split_extension(&name).1.to_ascii_lowercase().as_str());
        // One that cannot be read is listed, so that opening it says why.
        if !is_litter(&name) && coderunner::is_quiz(&path) {
            let questions = coderunner::questions_in(&path).unwrap_or_else(|_| vec![path]);
            found.extend(questions.into_iter().map(|question| (name.clone(), question)));
        } else if !is_litter(&name)
            && (is_archive || path.is_dir())
            && Store::open(&path).map_or(true, |it| is_problem(&it))
        {
            found.push((name, path));
        }
    }
    found.sort_by(|(one, _), (other, _)| natural_order(one, other));
    Ok(found.into_iter().map(|(_, path)| path).collect())
}

fn is_problem(store: &Store) -> bool {
    // A folder of problems may well hold one that is called `test` or `sample`.
    let holds_problem = |folder: &crate::store::Entry| {
        ["problem.toml", "statement.md", "problem.yaml", "problem.xml"]
            .iter()
            .any(|name| store.find(&folder.path, name).is_some())
    };
    let has_snippets = |pairs: Pairs| {
        let cases = pairs.into_cases(store, false).unwrap_or_default();
        Snippets::find(store).is_ok_and(|snippets| snippets.beside(&cases).is_some())
    };
    Format::declared(store).is_some()
        || (store.list("").is_ok_and(|entries| !entries.iter().any(holds_problem))
            && Pairs::of_package(store).map_or(true, |pairs| pairs.has_inputs() || has_snippets(pairs)))
}

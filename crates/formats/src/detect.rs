//! Tells which format a package is in, and which entries of a folder are packages.

use std::path::{Path, PathBuf};

use crate::error::{FormatError, Result};
use crate::own::cases::{Pairs, natural_order};
use crate::own::manifest;
use crate::store::{Store, is_litter, split_extension};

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
}

impl Format {
    /// The format that a package's configuration file shows, if it has one.
    pub(crate) fn declared(store: &Store) -> Option<Self> {
        let has = |name| store.find("", name).is_some();
        Some(match () {
            () if has(manifest::FILE) => Self::Own,
            () if has("problem.xml") => Self::Polygon,
            () if has("init.yml") => Self::Dmoj,
            // Hydro's exports have a `problem.yaml` too.
            () if has("problem.yaml") && store.is_folder("testdata") && !store.is_folder("data") => Self::Hydro,
            () if has("problem.yaml") || has("domjudge-problem.ini") => Self::Kattis,
            () if has("config.yaml") || store.is_file("testdata/config.yaml") => Self::Hydro,
            _ => return None,
        })
    }
}

/// The problems in a folder, in natural order: its subfolders and archives that are problems, or
/// else the folder itself if it is one.
pub fn discover(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error| FormatError::io(folder.display(), error);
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
        if !is_litter(&name) && (is_archive || path.is_dir()) && Store::open(&path).map_or(true, |it| is_problem(&it)) {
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
    Format::declared(store).is_some()
        || (store.list("").is_ok_and(|entries| !entries.iter().any(holds_problem))
            && Pairs::of_package(store).map_or(true, |pairs| pairs.has_inputs()))
}

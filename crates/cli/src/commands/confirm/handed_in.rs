//! The files in a folder or a zip of handed-in work, each with its student.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wasmjudge_core::Language;
use wasmjudge_formats::unpack;

use super::confirmer::is_code;
use super::platforms::{owner_of, participant_in};
use crate::files::{files_under, name_within};

const MOST_FILES: usize = 1_000_000;
/// For the export, and for each student's own archive in it.
const MOST_BYTES: u64 = 2 << 30;
const MOST_OWN_BYTES: u64 = 64 << 20;

pub struct HandedIn {
    pub student: String,
    pub participant: Option<String>,
    /// Within the student's work.
    pub name: String,
    /// Within the folder or the zip.
    pub file: String,
    /// Where to read it, or why that cannot be done.
    pub path: Result<PathBuf>,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Archives are extracted into `scratch`.
pub fn list(export: &Path, scratch: &TempDir) -> Result<Vec<HandedIn>> {
    let mut folder = export.to_owned();
    if !export.is_dir() {
        folder = scratch.path().join("export");
        unpack(export, &folder, MOST_BYTES)?;
    }
    let paths = if folder.exists() { work_under(&folder)? } else { Vec::new() };
    ensure!(!paths.is_empty(), "there are no files in it");
    let files: Vec<_> = paths.iter().map(|path| name_within(&folder, path)).collect();
    let wrapping = if export.is_dir() { 0 } else { wrapping_folder(&files) };
    let mut all = Vec::new();
    for (index, (path, file)) in paths.into_iter().zip(&files).enumerate() {
        let (student, name) = owner_of(&file[wrapping..]);
        // Notepad adds this to whatever name it is given.
        let name = name.strip_suffix(".txt").filter(|own| is_code(own)).unwrap_or(&name).to_owned();
        let participant = participant_in(file).map(String::from);
        let one = |name, path| HandedIn {
            student: student.clone(),
            participant: participant.clone(),
            name,
            file: file.clone(),
            path,
        };
        if !is_zip(&path) {
            all.push(one(name, Ok(path)));
            continue;
        }
        let inner = scratch.path().join(index.to_string());
        match unpack(&path, &inner, MOST_OWN_BYTES).map_err(Into::into).and_then(|_| work_under(&inner)) {
            Ok(paths) => all
                .extend(paths.into_iter().map(|path| one(format!("{name}/{}", name_within(&inner, &path)), Ok(path)))),
            Err(error) => all.push(one(name, Err(error))),
        }
    }
    Ok(all)
}

fn work_under(folder: &Path) -> Result<Vec<PathBuf>> {
    files_under(folder, MOST_FILES, may_be_work).context("cannot read its files")
}

/// An earlier table may lie among the files, and so may what a platform or a student's tools left.
fn may_be_work(name: &str) -> bool {
    const LEFT_BEHIND: [&str; 7] =
        ["__macosx", "__pycache__", "node_modules", "venv", "thumbs.db", "desktop.ini", "submission_metadata.yml"];
    let name = name.to_lowercase();
    !(name.starts_with('.') || name.ends_with(".csv") || LEFT_BEHIND.contains(&&*name))
}

/// The length of the name of a folder around all students, with its slash. One student's own folder is not that.
fn wrapping_folder(files: &[String]) -> usize {
    let Some((top, _)) = files[0].split_once('/') else { return 0 };
    let inside: Option<Vec<_>> = files.iter().map(|file| file.strip_prefix(top)?.strip_prefix('/')).collect();
    let is_program = |names: &Vec<&str>| {
        names.len() == 1 || names.iter().any(|it| !it.contains('/') && Language::entry_rank(it).is_some())
    };
    inside.filter(|names| !is_program(names) && !top.contains("assignsubmission")).map_or(0, |_| top.len() + 1)
}

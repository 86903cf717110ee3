//! Reads the files of a source from disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use wasmjudge_core::{Language, Source};
use wasmjudge_packs::with_local_compilers;

use super::neighbours::{self, Found};
use super::profile::Profile;
use super::sandboxed::Sandboxed;
use crate::files::{MOST_PROGRAM_FILES, files_under, folder_of, name_within, read_file};

/// Folders that hold cases or build output, never a program's code.
const SKIPPED_FOLDERS: [&str; 6] = ["test", "tests", "target", "build", "node_modules", "__pycache__"];

pub fn source(named: &[PathBuf], language: Option<&'static Language>, profile: &Profile) -> anyhow::Result<Sandboxed> {
    let (language, mut inputs) = match named {
        [folder] if folder.is_dir() => in_folder(folder, language)?,
        _ => (language.map_or_else(|| language_of(&named[0]), Ok)?, named.to_vec()),
    };
    let path = inputs[0].clone();
    let folder = folder_of(&named[0]);
    // A lone file gets the name that it has in the browser and on a server, so that its report is the same.
    let main = if inputs.len() == 1 { language.main.clone() } else { name_within(folder, &path) };
    let mut files = BTreeMap::from([(main.clone(), read_file(&path)?)]);
    let mut places = BTreeMap::from([(main.clone(), path.clone())]);
    for other in &inputs[1..] {
        let name = name_within(folder, other);
        ensure!(files.insert(name.clone(), read_file(other)?).is_none(), "two of the files are called {name}");
        places.insert(name, other.clone());
    }
    let mut source = Source { options: profile.options(language), ..Source::several(language, &main, files) };
    let Found { added, withheld } = neighbours::add(&mut source, language, places, folder, &profile.include)?;
    inputs.extend(added);
    Ok(Sandboxed { source, path, inputs, withheld, args: Vec::new() })
}

fn language_of(path: &Path) -> anyhow::Result<&'static Language> {
    if let Some(language) = Language::of_file(with_local_compilers(), &path.to_string_lossy()) {
        return Ok(language);
    }
    let name = path.display();
    ensure!(path.exists() || path == "-", "there is no file {name}. To judge a local command, put `--` before it");
    let known: Vec<_> = with_local_compilers().iter().map(|language| language.id.as_str()).collect();
    bail!(
        "{name} is in no language that the sandbox knows by its extension. Choose one with --language ({}), \
         or judge a local command: wasmjudge test -- COMMAND",
        known.join(", ")
    )
}

/// The code in a folder, its entry file first. Other files stay out: they may be the answers.
fn in_folder(folder: &Path, language: Option<&'static Language>) -> anyhow::Result<(&'static Language, Vec<PathBuf>)> {
    let shown = folder.display();
    let all =
        files_under(folder, MOST_PROGRAM_FILES, |name| !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&name));
    let mut files = all.with_context(|| format!("cannot read {shown}"))?;
    files.retain(|path| neighbours::is_within(folder, path));
    let of_file = |path: &PathBuf| language_of(path).ok();
    let is_candidate = |path: &&PathBuf| match language {
        Some(language) => language.is_source(&path.to_string_lossy()),
        None => of_file(path).is_some(),
    };
    let sources: Vec<_> = files.iter().filter(is_candidate).cloned().collect();
    ensure!(!sources.is_empty(), "there is no source file in {shown}");
    // Sources in several languages are one program only if one of them is called `main`.
    let names: Vec<_> = sources.iter().map(|path| name_within(folder, path)).collect();
    let entry_in = |language: &'static Language| {
        let entry = language.entry_file(names.iter().map(String::as_str))?;
        let is_only_language = names.iter().all(|name| language.is_source(name));
        (is_only_language || Language::entry_rank(entry).is_some()).then(|| (language, folder.join(entry)))
    };
    let candidates: BTreeMap<_, _> =
        sources.iter().filter_map(|path| language.or(of_file(path))).map(|language| (&language.id, language)).collect();
    let entries: Vec<_> = candidates.into_values().filter_map(entry_in).collect();
    let Ok([(language, main)]) = <[_; 1]>::try_from(entries) else {
        bail!("cannot tell which file in {shown} is the main one: call it `main`, or name the files, that one first");
    };
    files.retain(|path| *path != main && language.is_code(&path.to_string_lossy()));
    files.insert(0, main);
    Ok((language, files))
}

//! Brings along the user's own headers and modules, since a sandboxed compiler sees no disk.
//!
//! The source may be a stranger's, so it can reach only code in its own folder and the folders that
//! the user's profile names: never an answer, and no other file of the host.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bytes::Bytes;
use regex_lite::Regex;
use wasmjudge_core::{Language, Source};

use super::classes;
use crate::files::{MOST_PROGRAM_FILES, files_under, name_within, read_file};

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\s*#\s*include\s*(["<])([^">]+)[">]"#));
/// Python's two forms, then JavaScript's.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let python = r"^\s*from\s+(\w+)[\w.]*\s+import|^\s*import\s+([\w ,.]+)(?:$|[;#])";
    pattern(&format!(r#"(?m){python}|(?:require\(|from)\s*["'](?:\.\.?/)+([\w.-]+)["'/]"#))
});

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

struct Search<'a> {
    source: &'a mut Source,
    language: &'a Language,
    /// The name of each file in the source, by its real path.
    names: BTreeMap<PathBuf, String>,
    unread: Vec<(String, PathBuf)>,
    own_folder: &'a Path,
    include_folders: &'a [PathBuf],
    found: Found,
}

#[derive(Default)]
pub struct Found {
    pub added: Vec<PathBuf>,
    /// Included files that exist but are out of reach, as the source names them.
    pub withheld: Vec<String>,
}

/// Whether a file really lies in or below a folder, links followed.
pub fn is_within(folder: &Path, path: &Path) -> bool {
    Path::new(".")
        .join(folder)
        .canonicalize()
        .is_ok_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
}

/// Adds the files that those in `places` use.
pub fn add(
    source: &mut Source,
    language: &Language,
    places: BTreeMap<String, PathBuf>,
    own_folder: &Path,
    include_folders: &[PathBuf],
) -> anyhow::Result<Found> {
    let names = places.iter().filter_map(|(name, path)| Some((path.canonicalize().ok()?, name.clone()))).collect();
    let unread = places.into_iter().filter(|(name, _)| !language.binary && language.is_code(name)).collect();
    let mut search = Search { source, language, names, unread, own_folder, include_folders, found: Found::default() };
    while let Some((name, path)) = search.unread.pop() {
        let folder = path.parent().unwrap_or(&path);
        if language.is_linked() {
            search.follow_includes(&name, folder)?;
        } else {
            search.follow_imports(&name)?;
        }
    }
    Ok(search.found)
}

impl Search<'_> {
    /// An import reaches a source or a whole folder of them, beside the program's entry file.
    fn follow_imports(&mut self, name: &str) -> anyhow::Result<()> {
        let text = String::from_utf8_lossy(&self.source.files[name]).into_owned();
        let used = if self.language.has_classes() {
            classes::used_by(&text, self.own_folder)?
        } else {
            self.imported_by(&text)?
        };
        for path in used {
            let name = name_within(self.own_folder, &path);
            if !self.source.files.contains_key(&name) {
                self.take(&path, name)?;
            }
        }
        Ok(())
    }

    fn imported_by(&self, text: &str) -> io::Result<Vec<PathBuf>> {
        let lists = IMPORT.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
        let modules = lists.flat_map(|list| list.as_str().split(',')).filter_map(|item| item.split_whitespace().next());
        Ok(modules.map(|module| self.sources_of(module)).collect::<io::Result<Vec<_>>>()?.concat())
    }

    fn sources_of(&self, module: &str) -> io::Result<Vec<PathBuf>> {
        // What follows a dot is a module within a package, or the extension that a source is compiled to.
        let stems = [module, module.split_once('.').map_or(module, |(stem, _)| stem)];
        let with_extensions = |stem| self.language.extensions.iter().map(move |it| format!("{stem}.{it}"));
        let names = [module.to_owned()].into_iter().chain(stems.into_iter().flat_map(with_extensions));
        let is_source = |path: &PathBuf| {
            self.language.is_source(&path.to_string_lossy()) && path.is_file() && is_within(self.own_folder, path)
        };
        if let Some(file) = names.map(|name| self.own_folder.join(name)).find(is_source) {
            return Ok(vec![file]);
        }
        let mut folders = stems.into_iter().filter(|stem| !stem.is_empty()).map(|stem| self.own_folder.join(stem));
        let Some(folder) = folders.find(|folder| folder.is_dir() && is_within(self.own_folder, folder)) else {
            return Ok(Vec::new());
        };
        let files = files_under(&folder, MOST_PROGRAM_FILES, |name| !name.starts_with('.'))?;
        Ok(files.into_iter().filter(is_source).collect())
    }

    /// A header keeps the name by which it is included where it can. Otherwise it is given a new one,
    /// and the line is changed to match: it may lie outside the guest's root, or be a `.cpp` file.
    fn follow_includes(&mut self, name: &str, folder: &Path) -> anyhow::Result<()> {
        let (original, mut text) = (self.source.files[name].clone(), Vec::new());
        let guest_folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        for line in original.split_inclusive(|byte| *byte == b'\n') {
            let start = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let include = start.contains("include").then(|| INCLUDE.captures(start)).flatten();
            let found = include.as_ref().and_then(|include| {
                let beside = (&include[1] == "\"").then_some(folder);
                let folders = beside.into_iter().chain(self.include_folders.iter().map(PathBuf::as_path));
                let path = folders.map(|folder| folder.join(&include[2])).find(|path| path.is_file())?;
                if !self.is_in_reach(&path) {
                    self.found.withheld.push(include[2].into());
                    return None;
                }
                Some(path)
            });
            let Some((include, path)) = include.zip(found) else {
                text.extend_from_slice(line);
                continue;
            };
            let (written, natural) = (&include[2], format!("{guest_folder}{}", &include[2]));
            let is_plain = &include[1] == "\"" && !written.starts_with(['/', '.']) && !written.contains(['\\', ':']);
            let is_free = !self.source.files.contains_key(&natural) && !written.contains("/.");
            let proposed =
                if is_plain && self.is_header(written) && is_free { natural.clone() } else { self.new_name(&path) };
            match self.take(&path, proposed)? {
                name if is_plain && name == natural => text.extend_from_slice(line),
                name => {
                    text.extend(format!("#include \"/{name}\"").bytes().chain(line[include[0].len()..].iter().copied()))
                }
            }
        }
        self.source.files.insert(name.into(), text.into());
        Ok(())
    }

    fn is_header(&self, name: &str) -> bool {
        self.language.is_code(name) && !self.language.is_source(name)
    }

    fn is_in_reach(&self, path: &Path) -> bool {
        let real = path.canonicalize().unwrap_or_default();
        self.names.contains_key(&real)
            || (self.is_header(&real.to_string_lossy()) && is_within(self.own_folder, path))
            || self.include_folders.iter().any(|folder| is_within(folder, path))
    }

    fn new_name(&self, path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        format!("included/{}/{name}{}", self.found.added.len(), if self.is_header(&name) { "" } else { ".h" })
    }

    /// The name of a file in the source, to which it is added as `proposed` if it is new.
    fn take(&mut self, path: &Path, proposed: String) -> anyhow::Result<String> {
        let real = path.canonicalize()?;
        if let Some(known) = self.names.get(&real) {
            return Ok(known.clone());
        }
        let file: BTreeMap<String, Bytes> = [(proposed.clone(), read_file(path)?)].into();
        self.source.files.extend(Source::several(self.language, &proposed, file).files);
        self.names.insert(real, proposed.clone());
        self.unread.push((proposed.clone(), path.into()));
        self.found.added.push(path.into());
        Ok(proposed)
    }
}

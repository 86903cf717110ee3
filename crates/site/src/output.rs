//! The folder that a site is written to.
//!
//! New files go in beside the old under names of their own, the entry files are then replaced, and
//! only then are the old files removed. So a reader always finds a whole site, and so does a failed
//! build leave one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::SiteError;

/// Shows that the folder is ours, and keeps two builds out of it at once.
const MARKER: &str = ".wasmjudge-site";
/// What the marker holds while the site has assignments.
const HAS_ASSIGNMENTS: &str = "has assignments\n";
/// Nothing outside these is ever removed.
const OWN_FOLDERS: [&str; 2] = ["app", "data"];

pub(crate) struct Output {
    root: PathBuf,
    wanted: BTreeSet<PathBuf>,
    /// Present until the new site first takes the place of the old.
    draft: Option<Draft>,
}

struct Draft {
    /// Files that no earlier build had, which go again if this one fails.
    added: Vec<PathBuf>,
    _lock: File,
}

impl Output {
    pub fn open(root: &Path) -> Result<Self, SiteError> {
        fs::create_dir_all(root).map_err(SiteError::at(root))?;
        let marker = root.join(MARKER);
        if !marker.exists() {
            // A fresh checkout of a publishing branch has such files.
            let is_harmless = |name: &str| name.starts_with('.') || name == "CNAME";
            let mut entries = fs::read_dir(root).map_err(SiteError::at(root))?.flatten();
            if entries.any(|entry| !is_harmless(&entry.file_name().to_string_lossy())) {
                return Err(SiteError::NotOurs(root.into()));
            }
        }
        let lock = File::options().create(true).write(true).truncate(false).open(&marker);
        let lock = lock.and_then(|file| file.lock().map(|()| file)).map_err(SiteError::at(&marker))?;
        Ok(Self { root: root.into(), wanted: BTreeSet::new(), draft: Some(Draft { added: Vec::new(), _lock: lock }) })
    }

    /// Keeps a file that is named by its contents, if an earlier build left it whole.
    pub fn retain(&mut self, name: &str, size: u64) -> bool {
        let path = self.root.join(name);
        let is_there = fs::metadata(&path).is_ok_and(|about| about.len() == size);
        if is_there {
            self.wanted.insert(path);
        }
        is_there
    }

    /// Writes a file in one step, unless it already has these contents.
    pub fn write(&mut self, name: &str, contents: &[u8]) -> Result<(), SiteError> {
        let path = self.root.join(name);
        match fs::read(&path) {
            Ok(old) if old == contents => {}
            old => {
                self.replace(&path, contents).map_err(SiteError::at(&path))?;
                if let Some(draft) = self.draft.as_mut().filter(|_| old.is_err()) {
                    draft.added.push(path.clone());
                }
            }
        }
        self.wanted.insert(path);
        Ok(())
    }

    /// Writes a file whose name stands for its contents, which are made only if it is missing.
    pub fn write_once(&mut self, name: &str, make: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<(), SiteError> {
        let path = self.root.join(name);
        if path.exists() {
            self.wanted.insert(path);
            return Ok(());
        }
        self.write(name, &make().map_err(SiteError::at(&path))?)
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        // Unlike a temporary file's default, these permissions let a web server read it.
        let mut file = tempfile::Builder::new().make_in(&self.root, |path| File::create_new(path))?;
        file.write_all(contents)?;
        file.persist(path)?;
        Ok(())
    }

    /// Switches to the new site by writing its entry files, and removes what is no longer published.
    ///
    /// It may be called again after more has been written. The files of the earlier call then stay, for open pages.
    pub fn finish(&mut self, entries: &[(&str, Vec<u8>)]) -> Result<(), SiteError> {
        let mut draft = self.draft.take();
        // Once an entry file is replaced, it may name the new files.
        draft.iter_mut().for_each(|draft| draft.added.clear());
        entries.iter().try_for_each(|(name, contents)| self.write(name, contents))?;
        OWN_FOLDERS.iter().map(|name| self.root.join(name)).try_for_each(|folder| self.sweep(&folder))
    }

    fn sweep(&self, folder: &Path) -> Result<(), SiteError> {
        for entry in WalkDir::new(folder).min_depth(1).contents_first(true) {
            let entry = entry.map_err(|error| SiteError::at(folder)(error.into()))?;
            let path = entry.path();
            if entry.file_type().is_dir() {
                // Only an empty one goes.
                _ = fs::remove_dir(path);
            } else if !self.wanted.contains(path) {
                fs::remove_file(path).map_err(SiteError::at(path))?;
            }
        }
        Ok(())
    }
}

/// Whether the site that was last built in this folder has assignments, open or not.
pub(crate) fn has_assignments(root: &Path) -> bool {
    fs::read_to_string(root.join(MARKER)).is_ok_and(|text| text.trim() == HAS_ASSIGNMENTS.trim())
}

pub(crate) fn note_assignments(root: &Path, has_any: bool) -> Result<(), SiteError> {
    if has_assignments(root) == has_any {
        return Ok(());
    }
    fs::write(root.join(MARKER), if has_any { HAS_ASSIGNMENTS } else { "" }).map_err(SiteError::at(root))
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.added.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

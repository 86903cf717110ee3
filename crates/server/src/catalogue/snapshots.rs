//! Copies of problems' folders and archives, so that a version is still there once the teacher has edited it.
//!
//! Each snapshot is a site with one problem and its libraries, in a folder that is named by the hash of all that.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use wasmjudge_core::Digest;
use wasmjudge_formats::{FormatError, Libraries, Package};

/// It is hidden, so that its cases are not taken for the teacher's where the data folder lies among the problems.
const FOLDER: &str = ".snapshots";
const HASHED_AT_ONCE: u64 = 1 << 20;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    digest: Digest,
    /// That of the problem's folder or archive.
    pub name: String,
}

pub struct Snapshots {
    folder: PathBuf,
    data: PathBuf,
}

impl Snapshots {
    /// Those in the server's data folder.
    pub fn open(data: &Path) -> Result<Self> {
        let folder = data.join(FOLDER);
        crate::data::create_private(&folder)?;
        Ok(Self { folder, data: data.into() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Copies a problem, unless there is a snapshot of it as it is.
    pub fn take(&self, problem: &Path, libraries: &Libraries) -> Result<Snapshot> {
        if wasmjudge_formats::is_question(problem) {
            let folder = tempfile::tempdir_in(&self.folder)?;
            let converted = folder.path().join(name_of(problem));
            wasmjudge_formats::write_question(problem, &converted)?;
            return self.take(&converted, libraries);
        }
        let root = problem.canonicalize().with_context(|| format!("cannot read {}", problem.display()))?;
        let name = name_of(problem);
        let snapshot_of = |root: &Path| -> Result<Snapshot> {
            let digest = Digest::of_value(&(&name, self.hash(root)?, &libraries.names, &libraries.files));
            Ok(Snapshot { digest, name: name.clone() })
        };
        let unchanged = snapshot_of(&root)?;
        if self.path(&unchanged).exists() {
            return Ok(unchanged);
        }
        let draft = tempfile::tempdir_in(&self.folder)?;
        let copy = draft.path().join("problem").join(&name);
        fs::create_dir(draft.path().join("problem"))?;
        self.copy(&root, &copy)?;
        write_libraries(libraries, draft.path())?;
        // The original may have been edited meanwhile, so the copy is named by what it holds itself.
        let snapshot = snapshot_of(&copy)?;
        if !self.path(&snapshot).exists() {
            let place = self.folder.join(snapshot.digest.to_string());
            _ = fs::remove_dir_all(&place);
            fs::rename(draft.path(), place)?;
        }
        Ok(snapshot)
    }

    /// Opens the snapshot of `original`, whose path any error then names.
    pub fn open_taken(&self, snapshot: &Snapshot, original: &Path) -> Result<Package, String> {
        let path = self.path(snapshot);
        let in_own_terms =
            |error: FormatError| error.to_string().replace(&*path.to_string_lossy(), &original.to_string_lossy());
        Package::open(&path).map_err(in_own_terms)
    }

    /// Opens an earlier snapshot, as the problem that now has this id.
    pub fn open_package(&self, snapshot: &Snapshot, id: &str) -> Result<Package, FormatError> {
        let mut package = Package::open(&self.path(snapshot))?;
        package.problem.id = id.into();
        Ok(package)
    }

    /// Removes all others.
    pub fn retain<'a>(&self, snapshots: impl Iterator<Item = &'a Snapshot>) -> Result<()> {
        let needed: BTreeSet<_> = snapshots.map(|snapshot| self.folder.join(snapshot.digest.to_string())).collect();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            // One that is still open may refuse to go, on Windows. It goes the next time.
            if path.is_dir() && !needed.contains(&path) {
                _ = fs::remove_dir_all(path);
            }
        }
        Ok(())
    }

    fn path(&self, snapshot: &Snapshot) -> PathBuf {
        self.folder.join(snapshot.digest.to_string()).join("problem").join(&snapshot.name)
    }

    /// What is in a problem, by its path from `root`. For an archive that is one file, whose path is empty.
    fn entries(&self, root: &Path) -> Result<Vec<(PathBuf, Entry)>> {
        // A problem that is served by itself may hold the data folder, and be a repository.
        let belongs = |entry: &walkdir::DirEntry| entry.path() != self.data && entry.file_name() != ".git";
        let mut entries = Vec::new();
        for found in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(belongs) {
            let found = found?;
            let path = found.path().strip_prefix(root)?.to_owned();
            let entry = match found.file_type() {
                kind if kind.is_symlink() => Entry::Link(relative_target(root, &path)?),
                kind if kind.is_dir() => Entry::Folder,
                kind if kind.is_file() => Entry::File,
                _ => continue,
            };
            entries.push((path, entry));
        }
        Ok(entries)
    }

    fn hash(&self, root: &Path) -> Result<Digest> {
        let mut parts = Vec::new();
        for (path, entry) in self.entries(root)? {
            let whole = inside(root, &path);
            let contents = match &entry {
                Entry::File => hash_file(&whole).with_context(|| format!("cannot read {}", whole.display()))?,
                _ => Vec::new(),
            };
            parts.push((format!("{path:?} {entry:?}"), contents));
        }
        Ok(Digest::of_value(&parts))
    }

    fn copy(&self, root: &Path, copy: &Path) -> Result<()> {
        for (path, entry) in self.entries(root)? {
            let (from, to) = (inside(root, &path), inside(copy, &path));
            let copied = match entry {
                Entry::Folder => fs::create_dir(to),
                Entry::File => fs::copy(&from, to).map(drop),
                Entry::Link(target) => link(&target, &to, from.is_dir()),
            };
            copied.with_context(|| format!("cannot copy {}", from.display()))?;
        }
        Ok(())
    }
}

#[derive(Debug)]
enum Entry {
    Folder,
    File,
    Link(PathBuf),
}

/// The name of a folder or file, even where its path is `.`.
pub fn name_of(path: &Path) -> String {
    let absolute = path.canonicalize().unwrap_or_default();
    path.file_name().or(absolute.file_name()).unwrap_or_default().to_string_lossy().into_owned()
}

/// Joining an empty path would put a slash after a file's name.
fn inside(root: &Path, path: &Path) -> PathBuf {
    root.components().chain(path.components()).collect()
}

/// In parts, since a folder may hold files of any size that the problem does not use.
fn hash_file(path: &Path) -> io::Result<Vec<Digest>> {
    let (mut file, mut digests, mut part) = (File::open(path)?, Vec::new(), Vec::new());
    while file.by_ref().take(HASHED_AT_ONCE).read_to_end(&mut part)? > 0 {
        digests.push(Digest::of(&part));
        part.clear();
    }
    Ok(digests)
}

/// An absolute link into the problem must lead into the copy.
fn relative_target(root: &Path, link: &Path) -> io::Result<PathBuf> {
    let target = fs::read_link(root.join(link))?;
    let Ok(from_root) = target.strip_prefix(root) else { return Ok(target) };
    let up_to_root: PathBuf = link.iter().skip(1).map(|_| "..").collect();
    Ok(up_to_root.join(from_root))
}

#[cfg(unix)]
fn link(target: &Path, link: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
fn link(target: &Path, link: &Path, is_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if is_folder { symlink_dir(target, link) } else { symlink_file(target, link) }
}

/// The `site.toml` is written even without libraries, since the search for one would otherwise go on to the teacher's.
fn write_libraries(libraries: &Libraries, site: &Path) -> Result<()> {
    let mut folders = BTreeSet::new();
    for (name, source) in &libraries.names {
        let path = site.join("libraries").join(name);
        fs::create_dir_all(path.parent().unwrap_or(site))?;
        fs::write(path, &libraries.files[source])?;
        folders.extend(name.split('/').next().map(|folder| format!("libraries/{folder}")));
    }
    // A list of texts in JSON is one in TOML too.
    Ok(fs::write(site.join("site.toml"), format!("libraries = {}\n", serde_json::to_string(&folders)?))?)
}

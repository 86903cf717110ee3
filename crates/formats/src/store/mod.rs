//! The files of a package, in a folder or a zip, by paths with forward slashes.
//!
//! Links are followed here, alike for both, and none may lead outside the package.

mod archive;
mod folder;
mod memory;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use archive::Archive;
use bytes::Bytes;
use folder::Folder;
use memory::Memory;
use wasmjudge_core::text;

use crate::error::{FormatError, Result};

const DEFAULT_FILE_LIMIT: u64 = 512 << 20;
const MOST_CONFIG_BYTES: u64 = 8 << 20;
const MOST_ENTRIES: usize = 200_000;
const MOST_DEPTH: usize = 24;
const MOST_LINKS: usize = 40;

enum Node {
    /// Anything that is neither of the others.
    File,
    Folder,
    Link(String),
}

/// Paths given to a backend hold no links, except as their last part for `node`.
trait Backend: Send + Sync {
    fn node(&self, path: &str) -> Result<Option<Node>>;
    fn names(&self, folder: &str) -> Result<Vec<String>>;
    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>>;
}

/// Something in a folder.
pub(crate) struct Entry {
    pub name: String,
    pub path: String,
    pub is_folder: bool,
}

pub(crate) struct Store {
    backend: Box<dyn Backend>,
    /// An archive within the package, whose files appear under this prefix.
    mounted: Option<(String, Box<Store>)>,
    /// The most bytes that one file may have.
    pub file_limit: u64,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let failed = |error| FormatError::io("", error);
        let about = path.metadata().map_err(failed)?;
        if about.is_dir() {
            Ok(Self::on(Folder::open(path).map_err(failed)?))
        } else if about.is_file() {
            Ok(Self::on(Archive::open("", std::fs::File::open(path).map_err(failed)?)?.unwrapped()))
        } else {
            Err(FormatError::invalid("", "not a folder or a zip archive"))
        }
    }

    pub fn of_files(files: BTreeMap<String, Bytes>) -> Self {
        Self::on(Memory(files))
    }

    /// Writes its files into a folder, and gives how many bytes that took. It fails past `most_bytes`.
    pub fn copy_to(&self, folder: &Path, most_bytes: u64) -> Result<u64> {
        let mut written = 0;
        for name in self.walk("")? {
            let (contents, path) = (self.read_up_to(&name, most_bytes - written)?, folder.join(&name));
            // On Windows, a drive's letter would lead out of the folder.
            if !path.starts_with(folder) {
                return Err(FormatError::invalid(name, "is not a plain relative path"));
            }
            let made = std::fs::create_dir_all(path.parent().unwrap_or(folder));
            made.and_then(|()| std::fs::write(&path, &contents)).map_err(|error| FormatError::invalid(&name, error))?;
            written += contents.len() as u64;
        }
        Ok(written)
    }

    fn on(backend: impl Backend + 'static) -> Self {
        Self { backend: Box::new(backend), mounted: None, file_limit: DEFAULT_FILE_LIMIT }
    }

    /// Makes a zip in the package readable as a folder of the same name.
    pub fn mount(&mut self, path: &str) -> Result<()> {
        let archive = Archive::open(path, Cursor::new(self.read(path)?))?;
        self.mounted = Some((path.into(), Box::new(Self::on(archive))));
        Ok(())
    }

    fn in_mounted<'a>(&self, path: &'a str) -> Option<(&str, &Self, &'a str)> {
        let (prefix, inner) = self.mounted.as_ref()?;
        let rest = if path == prefix { "" } else { path.strip_prefix(prefix.as_str())?.strip_prefix('/')? };
        Some((prefix, inner, rest))
    }

    /// The path without links, and what is there.
    fn locate(&self, path: &str) -> Result<(String, Option<Node>)> {
        if let Some((prefix, inner, rest)) = self.in_mounted(path) {
            let (real, node) = inner.locate(rest).map_err(|error| error.within(prefix))?;
            return Ok((join(prefix, &real), node));
        }
        let outside = || FormatError::invalid(path, "leads outside the problem's folder");
        let parts = |path: &str| match path.starts_with(['/', '\\']) || path.get(1..3).is_some_and(|it| it == ":\\") {
            true => Err(outside()),
            false => Ok(path.rsplit(['/', '\\']).map(String::from).collect::<Vec<_>>()),
        };
        let (mut ahead, mut real, mut node, mut links) = (parts(path)?, String::new(), Some(Node::Folder), 0);
        while let Some(part) = ahead.pop() {
            match part.as_str() {
                "" | "." => {}
                ".." if real.is_empty() => return Err(outside()),
                ".." => (real, node) = (parent(&real).into(), Some(Node::Folder)),
                name => {
                    let next = join(&real, name);
                    let found = if matches!(node, Some(Node::Folder)) { self.backend.node(&next)? } else { None };
                    match found {
                        Some(Node::Link(_)) if links == MOST_LINKS => {
                            return Err(FormatError::invalid(path, "is a link that leads in a circle"));
                        }
                        Some(Node::Link(target)) => {
                            ahead.extend(parts(&target)?);
                            links += 1;
                        }
                        found => (real, node) = (next, found),
                    }
                }
            }
        }
        Ok((real, node))
    }

    /// One name for a file however it is reached, or the path as given if it leads nowhere.
    pub fn real(&self, path: &str) -> String {
        self.locate(path).ok().filter(|(_, node)| node.is_some()).map_or_else(|| path.into(), |(real, _)| real)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        matches!(self.locate(path), Ok((_, Some(Node::Folder))))
    }

    /// A bad link counts, so that reading it says what is wrong.
    pub fn is_file(&self, path: &str) -> bool {
        matches!(self.locate(path), Ok((_, Some(Node::File))) | Err(_))
    }

    /// The path of what a folder holds under this name in any letter case.
    pub fn find(&self, folder: &str, name: &str) -> Option<String> {
        let names = self.names(folder).ok()?;
        let exact = names.iter().find(|own| *own == name);
        exact.or_else(|| names.iter().find(|own| own.eq_ignore_ascii_case(name))).map(|own| join(folder, own))
    }

    fn names(&self, folder: &str) -> Result<Vec<String>> {
        let (real, Some(Node::Folder)) = self.locate(folder)? else { return Ok(Vec::new()) };
        let mut names = match self.in_mounted(&real) {
            Some((_, inner, rest)) => inner.names(rest)?,
            None => self.backend.names(&real)?,
        };
        names.retain(|name| !is_litter(name));
        names.sort();
        Ok(names)
    }

    /// What a folder holds, by name, without hidden files. A missing folder holds nothing.
    pub fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        let describe = |name: String| {
            let path = join(folder, &name);
            Entry { is_folder: self.is_folder(&path), name, path }
        };
        Ok(self.names(folder)?.into_iter().map(describe).collect())
    }

    /// The paths, from `folder`, of all files under it.
    pub fn walk(&self, folder: &str) -> Result<Vec<String>> {
        let (mut files, mut ahead, mut bound) = (Vec::new(), vec![String::new()], Bound::default());
        while let Some(inner) = ahead.pop() {
            for entry in bound.list(self, &join(folder, &inner))? {
                if entry.is_folder { &mut ahead } else { &mut files }.push(join(&inner, &entry.name));
            }
        }
        files.sort();
        Ok(files)
    }

    pub fn read(&self, path: &str) -> Result<Bytes> {
        self.read_up_to(path, self.file_limit)
    }

    fn read_up_to(&self, path: &str, limit: u64) -> Result<Bytes> {
        if let Some((prefix, inner, rest)) = self.in_mounted(path) {
            return inner.read_up_to(rest, limit).map_err(|error| error.within(prefix));
        }
        match self.locate(path)? {
            (real, Some(Node::File)) => self.backend.read(&real, limit).map(Bytes::from),
            (_, Some(_)) => Err(FormatError::invalid(path, "is not a regular file")),
            (_, None) => Err(FormatError::Missing(path.into())),
        }
    }

    /// A configuration file.
    pub fn text(&self, path: &str) -> Result<String> {
        let text = text::decode(&self.read_up_to(path, MOST_CONFIG_BYTES)?);
        let text = text.ok_or_else(|| FormatError::invalid(path, "is not valid text: save it as UTF-8"))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}

/// Extracts a zip without its hidden files, and gives how many bytes that took. It fails past `most_bytes`.
pub fn unpack(zip: &Path, folder: &Path, most_bytes: u64) -> Result<u64> {
    let archive =
        std::fs::File::open(zip).map_err(|error| FormatError::io("", error)).and_then(|it| Archive::open("", it));
    archive.and_then(|it| Store::on(it).copy_to(folder, most_bytes))
}

/// Keeps a walk finite, since links can make a small package look endless.
#[derive(Default)]
pub(crate) struct Bound(usize);

impl Bound {
    pub fn list(&mut self, store: &Store, folder: &str) -> Result<Vec<Entry>> {
        if folder.split('/').count() > MOST_DEPTH {
            return Err(FormatError::invalid(folder, format!("folders are nested more than {MOST_DEPTH} deep")));
        }
        let entries = store.list(folder)?;
        self.0 += entries.len();
        if self.0 > MOST_ENTRIES {
            return Err(FormatError::invalid(folder, format!("there are more than {MOST_ENTRIES} files")));
        }
        Ok(entries)
    }
}

/// Reads a file that claims to have `size` bytes, and no further if it lies.
fn read_sized(path: &str, file: impl Read, size: u64, limit: u64) -> Result<Vec<u8>> {
    if size > limit {
        return Err(FormatError::invalid(path, format!("has {size} bytes; the limit is {} MiB", limit >> 20)));
    }
    let mut contents = Vec::with_capacity(size as usize + 1);
    file.take(size + 1).read_to_end(&mut contents).map_err(|error| FormatError::io(path, error))?;
    if contents.len() as u64 != size {
        return Err(FormatError::invalid(path, format!("does not have the {size} bytes that it claims")));
    }
    Ok(contents)
}

/// What operating systems and editors leave behind.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { [folder, name].concat() } else { format!("{folder}/{name}") }
}

pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A path without its extension, and the extension, which may be empty.
pub(crate) fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

//! A package in a zip. Nothing is extracted: each file is inflated when it is read.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Read, Seek};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::{Backend, MOST_DEPTH, MOST_ENTRIES, Node, file_name, is_litter, join, parent, read_sized};
use crate::error::{FormatError, Result};

const MOST_EXPANDED_BYTES: u64 = 16 << 30;
const MOST_LINK_BYTES: u64 = 1 << 20;
/// A lone folder with such a name is part of the package, not a wrapping around it.
const OWN_FOLDERS: [&str; 4] = ["cases", "secret", "sample", "input"];

struct Member {
    index: usize,
    is_link: bool,
}

pub(super) struct Archive<R> {
    zip: Mutex<ZipArchive<BufReader<R>>>,
    files: BTreeMap<String, Member>,
    /// The names in each folder.
    folders: BTreeMap<String, BTreeSet<String>>,
    /// The folder that stands for the package.
    root: String,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(name: &str, reader: R) -> Result<Self> {
        let refuse = |reason: String| FormatError::invalid(name, reason);
        let broken = |error| refuse(format!("not a folder or a readable zip archive ({error})"));
        let zip = ZipArchive::new(BufReader::new(reader)).map_err(broken)?;
        if zip.len() > MOST_ENTRIES {
            return Err(refuse(format!("the archive has more than {MOST_ENTRIES} files")));
        }
        let (mut files, mut folders, mut expanded) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(broken)?;
            // Archivers on macOS write UTF-8 names without saying so.
            let stored = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name()).map_err(broken)?;
            let parts: Vec<_> = stored.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
            if stored.starts_with(['/', '\\']) || parts.contains(&"..") {
                return Err(refuse(format!("the archive's entry {stored:?} leads outside it")));
            }
            if parts.len() > MOST_DEPTH {
                return Err(refuse(format!("the archive's folders are nested more than {MOST_DEPTH} deep")));
            }
            expanded = expanded.saturating_add(entry.size());
            if expanded > MOST_EXPANDED_BYTES {
                return Err(refuse(format!("the archive expands to more than {} GiB", MOST_EXPANDED_BYTES >> 30)));
            }
            let path = parts.join("/");
            let mut inner = path.as_str();
            while !inner.is_empty() && folders.entry(parent(inner).into()).or_default().insert(file_name(inner).into())
            {
                inner = parent(inner);
            }
            if stored.ends_with(['/', '\\']) {
                folders.entry(path).or_default();
            } else {
                files.insert(path, Member { index, is_link: entry.is_symlink() });
            }
        }
        Ok(Self { zip: Mutex::new(zip), files, folders, root: String::new() })
    }

    /// Steps into the folder that holds everything, as when a package's folder was zipped whole.
    pub fn unwrapped(mut self) -> Self {
        loop {
            let shown: Vec<_> =
                self.folders.get(&self.root).into_iter().flatten().filter(|name| !is_litter(name)).collect();
            match shown[..] {
                [only]
                    if self.folders.contains_key(&join(&self.root, only)) && !OWN_FOLDERS.contains(&only.as_str()) =>
                {
                    self.root = join(&self.root, only);
                }
                _ => return self,
            }
        }
    }
}

impl<R: Read + Seek + Send> Backend for Archive<R> {
    fn node(&self, path: &str) -> Result<Option<Node>> {
        let full = join(&self.root, path);
        Ok(match self.files.get(&full) {
            Some(Member { is_link: true, .. }) => {
                Some(Node::Link(String::from_utf8_lossy(&self.read(path, MOST_LINK_BYTES)?).into_owned()))
            }
            Some(_) => Some(Node::File),
            None => self.folders.contains_key(&full).then_some(Node::Folder),
        })
    }

    fn names(&self, folder: &str) -> Result<Vec<String>> {
        Ok(self.folders.get(&join(&self.root, folder)).into_iter().flatten().cloned().collect())
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        let member = self.files.get(&join(&self.root, path)).ok_or_else(|| FormatError::Missing(path.into()))?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(member.index).map_err(|error| FormatError::invalid(path, error))?;
        let size = file.size();
        read_sized(path, file, size, limit)
    }
}

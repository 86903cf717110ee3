//! A package on disk. `cap-std` keeps reads inside it even if it changes meanwhile.

use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::Dir;

use super::{Backend, Node, read_sized};
use crate::error::{FormatError, Result};

pub(super) struct Folder {
    root: Dir,
    absolute: PathBuf,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { root: Dir::open_ambient_dir(path, cap_std::ambient_authority())?, absolute: path.canonicalize()? })
    }

    /// An absolute link into the package is as good as a relative one.
    fn target(&self, link: &str) -> io::Result<String> {
        let target = self.root.read_link_contents(link)?;
        Ok(match target.strip_prefix(&self.absolute) {
            Ok(inside) => "../".repeat(link.matches('/').count()) + &inside.to_string_lossy(),
            Err(_) => target.to_string_lossy().into_owned(),
        })
    }
}

impl Backend for Folder {
    fn node(&self, path: &str) -> Result<Option<Node>> {
        let node = self.root.symlink_metadata(path).and_then(|about| match about.file_type() {
            kind if kind.is_symlink() => self.target(path).map(Node::Link),
            kind if kind.is_dir() => Ok(Node::Folder),
            _ => Ok(Node::File),
        });
        match node {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            node => node.map(Some).map_err(|error| FormatError::io(path, error)),
        }
    }

    fn names(&self, folder: &str) -> Result<Vec<String>> {
        let entries = if folder.is_empty() { self.root.entries() } else { self.root.read_dir(folder) };
        let name = |entry: io::Result<cap_std::fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
        entries.and_then(|entries| entries.map(name).collect()).map_err(|error| FormatError::io(folder, error))
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        let failed = |error| FormatError::io(path, error);
        // Opening a named pipe would wait for ever, so its kind is checked first.
        let about = self.root.metadata(path).map_err(failed)?;
        if !about.is_file() {
            return Err(FormatError::invalid(path, "is not a regular file"));
        }
        read_sized(path, self.root.open(path).map_err(failed)?, about.len(), limit)
    }
}

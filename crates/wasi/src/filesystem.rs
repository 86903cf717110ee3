//! One run's files: a private, writable view of a shared [`Tree`].
//!
//! A folder is unpacked into inodes when it is first entered and a file is copied when it is
//! first written, so starting a run costs nothing for the files that it never uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;

use crate::abi::{Errno, filetype};
use crate::memory::LONGEST_PATH;
use crate::tree::{Entry, Tree};

/// The most files, folders and links that a run may create.
const MOST_CREATED: u32 = 10_000;
const LONGEST_NAME: usize = 255;
const MOST_LINKS_FOLLOWED: u32 = 40;

pub(crate) type Inode = usize;
pub(crate) const ROOT: Inode = 0;

pub(crate) enum Kind {
    Shared(Bytes),
    Written(Vec<u8>),
    Packed(Tree),
    Folder(BTreeMap<Arc<str>, Inode>),
    Symlink(Arc<str>),
}

pub(crate) struct Node {
    pub kind: Kind,
    pub links: u64,
    pub accessed: u64,
    pub modified: u64,
    /// For a folder, the one that holds it.
    pub parent: Inode,
}

impl Node {
    pub fn filetype(&self) -> u8 {
        match self.kind {
            Kind::Shared(_) | Kind::Written(_) => filetype::REGULAR_FILE,
            Kind::Packed(_) | Kind::Folder(_) => filetype::DIRECTORY,
            Kind::Symlink(_) => filetype::SYMBOLIC_LINK,
        }
    }

    pub fn is_folder(&self) -> bool {
        self.filetype() == filetype::DIRECTORY
    }

    pub fn contents(&self) -> &[u8] {
        match &self.kind {
            Kind::Shared(bytes) => bytes,
            Kind::Written(bytes) => bytes,
            Kind::Symlink(target) => target.as_bytes(),
            Kind::Packed(_) | Kind::Folder(_) => &[],
        }
    }
}

/// Where a path leads: a name in a folder, which may or may not exist.
pub(crate) struct Place {
    pub folder: Inode,
    /// `None` if the path ended in `.` or `..`.
    pub name: Option<Arc<str>>,
    pub inode: Option<Inode>,
    /// The path ended in a slash.
    pub wants_folder: bool,
}

pub(crate) struct FileSystem {
    pub nodes: Vec<Node>,
    /// Bytes that written files may still take.
    quota: u64,
    created: u32,
    /// Work done since it was last taken, for the caller to charge: names, then bytes.
    pub work: (u64, u64),
    epoch: u64,
}

impl FileSystem {
    /// `epoch` is the time stamp of the files in `root`.
    pub fn new(root: Tree, quota: u64, epoch: u64) -> Self {
        let mut files = Self { nodes: Vec::new(), quota, created: 0, work: (0, 0), epoch };
        files.add(Kind::Packed(root), ROOT, epoch);
        files
    }

    /// Adds a node that no folder lists yet.
    pub fn add(&mut self, kind: Kind, parent: Inode, now: u64) -> Inode {
        self.nodes.push(Node { kind, links: 1, accessed: now, modified: now, parent });
        self.nodes.len() - 1
    }

    pub fn entries(&mut self, folder: Inode) -> Result<&mut BTreeMap<Arc<str>, Inode>, Errno> {
        if let Kind::Packed(tree) = &self.nodes[folder].kind {
            let tree = tree.clone();
            let unpack = |(name, entry): (&Arc<str>, &Entry)| {
                let kind = match entry {
                    Entry::File(contents) => Kind::Shared(contents.clone()),
                    Entry::Folder(inner) => Kind::Packed(inner.clone()),
                };
                (name.clone(), self.add(kind, folder, self.epoch))
            };
            let entries = tree.0.iter().map(unpack).collect();
            self.nodes[folder].kind = Kind::Folder(entries);
        }
        match &mut self.nodes[folder].kind {
            Kind::Folder(entries) => Ok(entries),
            _ => Err(Errno::NotDirectory),
        }
    }

    /// Follows `path` from `base`, and never above it.
    pub fn resolve(&mut self, base: Inode, path: &str, follow: bool) -> Result<Place, Errno> {
        self.entries(base)?;
        let (mut folder, mut rest, mut followed) = (base, relative(path)?.to_owned(), 0);
        let mut start = 0;
        loop {
            self.work.0 += 1;
            let (name, after) = rest[start..].split_once('/').unwrap_or((&rest[start..], ""));
            let wants_folder = start + name.len() < rest.len();
            let after = after.trim_start_matches('/');
            let inode = match name {
                "." => Some(folder),
                ".." if folder == base || folder == ROOT => return Err(Errno::NotPermitted),
                ".." => Some(self.nodes[folder].parent),
                _ if name.len() > LONGEST_NAME => return Err(Errno::NameTooLong),
                _ => self.entries(folder)?.get(name).copied(),
            };
            match inode.map(|inode| &self.nodes[inode].kind) {
                Some(Kind::Symlink(target)) if follow || wants_folder => {
                    followed += 1;
                    if followed > MOST_LINKS_FOLLOWED {
                        return Err(Errno::Loop);
                    }
                    rest = format!("{}{}", relative(target)?, &rest[start + name.len()..]);
                    self.work.1 += rest.len() as u64;
                    start = 0;
                }
                Some(Kind::Shared(_) | Kind::Written(_)) if wants_folder => return Err(Errno::NotDirectory),
                _ if after.is_empty() => {
                    let name = (!matches!(name, "." | "..")).then(|| name.into());
                    return Ok(Place { folder, name, inode, wants_folder });
                }
                _ => {
                    folder = inode.ok_or(Errno::NoEntry)?;
                    start = rest.len() - after.len();
                }
            }
        }
    }

    pub fn create(&mut self, place: &Place, kind: Kind, now: u64) -> Result<Inode, Errno> {
        let name = self.claim(place, matches!(kind, Kind::Folder(_)))?;
        let inode = self.add(kind, place.folder, now);
        self.entries(place.folder)?.insert(name, inode);
        Ok(inode)
    }

    pub fn link(&mut self, inode: Inode, place: &Place) -> Result<(), Errno> {
        if self.nodes[inode].is_folder() {
            return Err(Errno::NotPermitted);
        }
        let name = self.claim(place, false)?;
        self.entries(place.folder)?.insert(name, inode);
        self.nodes[inode].links += 1;
        Ok(())
    }

    /// Removes a name, which must be that of an empty folder, or of anything but a folder.
    pub fn remove(&mut self, place: &Place, is_folder: bool) -> Result<(), Errno> {
        let inode = place.inode.ok_or(Errno::NoEntry)?;
        if is_folder && !self.entries(inode)?.is_empty() {
            return Err(Errno::NotEmpty);
        }
        if !is_folder && self.nodes[inode].is_folder() {
            return Err(Errno::IsDirectory);
        }
        self.entries(place.folder)?.remove(place.name.as_ref().ok_or(Errno::Invalid)?);
        self.nodes[inode].links -= 1;
        Ok(())
    }

    pub fn rename(&mut self, from: &Place, to: &Place) -> Result<(), Errno> {
        let inode = from.inode.ok_or(Errno::NoEntry)?;
        let (Some(old_name), Some(new_name)) = (&from.name, &to.name) else { return Err(Errno::Invalid) };
        let is_folder = self.nodes[inode].is_folder();
        if to.inode == Some(inode) {
            return Ok(());
        }
        if to.wants_folder && !is_folder {
            return Err(Errno::NotDirectory);
        }
        if self.nodes[to.folder].links == 0 {
            return Err(Errno::NoEntry);
        }
        let mut above = to.folder;
        while above != ROOT {
            self.work.0 += 1;
            if above == inode {
                return Err(Errno::Invalid);
            }
            above = self.nodes[above].parent;
        }
        if to.inode.is_some() {
            self.remove(to, is_folder)?;
        }
        self.entries(from.folder)?.remove(old_name);
        self.entries(to.folder)?.insert(new_name.clone(), inode);
        self.nodes[inode].parent = to.folder;
        Ok(())
    }

    /// Gives a file this length, and its bytes for writing.
    pub fn resize(&mut self, inode: Inode, length: u64, now: u64) -> Result<&mut [u8], Errno> {
        let node = &mut self.nodes[inode];
        let held = if let Kind::Written(bytes) = &node.kind { bytes.len() as u64 } else { 0 };
        self.quota = (self.quota + held).checked_sub(length).ok_or(Errno::NoSpace)?;
        self.work.1 += length.saturating_sub(held);
        node.modified = now;
        if let Kind::Shared(bytes) = &node.kind {
            node.kind = Kind::Written(bytes[..bytes.len().min(length as usize)].to_vec());
        }
        let Kind::Written(bytes) = &mut node.kind else { return Err(Errno::IsDirectory) };
        bytes.resize(length as usize, 0);
        if bytes.len() < bytes.capacity() / 2 && length < held {
            // Quota given back must be memory given back, which may mean copying what is left.
            bytes.shrink_to_fit();
            self.work.1 += length;
        }
        Ok(bytes)
    }

    /// Gives back the quota of a file that no name and no descriptor reaches.
    pub fn release(&mut self, inode: Inode) {
        if let Kind::Written(bytes) = &mut self.nodes[inode].kind {
            self.quota += std::mem::take(bytes).len() as u64;
        }
    }

    /// The files that the run created or changed.
    pub fn take_written(&mut self) -> BTreeMap<String, Bytes> {
        let (mut found, mut folders) = (Vec::new(), vec![(String::new(), ROOT)]);
        while let Some((prefix, folder)) = folders.pop() {
            let Kind::Folder(entries) = &self.nodes[folder].kind else { continue };
            for (name, &inode) in entries {
                match self.nodes[inode].kind {
                    Kind::Written(_) => found.push((format!("{prefix}{name}"), inode)),
                    Kind::Folder(_) if prefix.len() < LONGEST_PATH => folders.push((format!("{prefix}{name}/"), inode)),
                    _ => {}
                }
            }
        }
        let share = |(path, inode): (String, Inode)| {
            let kind = &mut self.nodes[inode].kind;
            if let Kind::Written(bytes) = kind {
                *kind = Kind::Shared(std::mem::take(bytes).into());
            }
            if let Kind::Shared(bytes) = kind { Some((path, bytes.clone())) } else { None }
        };
        found.into_iter().filter_map(share).collect()
    }

    fn claim(&mut self, place: &Place, is_folder: bool) -> Result<Arc<str>, Errno> {
        let (None, Some(name)) = (place.inode, &place.name) else { return Err(Errno::Exists) };
        if (place.wants_folder && !is_folder) || self.nodes[place.folder].links == 0 {
            return Err(Errno::NoEntry);
        }
        self.created += 1;
        if self.created > MOST_CREATED { Err(Errno::NoSpace) } else { Ok(name.clone()) }
    }
}

pub(crate) fn relative(path: &str) -> Result<&str, Errno> {
    match path.as_bytes().first() {
        None => Err(Errno::NoEntry),
        Some(b'/') => Err(Errno::NotPermitted),
        Some(_) => Ok(path),
    }
}

//! Calls that name a file by its path.

use std::sync::Arc;

use crate::Process;
use crate::abi::{Errno, FOLLOW_SYMLINKS, open, rights};
use crate::descriptors::{Descriptor, Target};
use crate::filesystem::{Inode, Kind, Place, ROOT, relative};

/// The arguments of `path_open`.
pub(super) struct Opening {
    pub lookup: u64,
    pub flags: u64,
    pub rights: u64,
    pub inheriting: u64,
    pub descriptor_flags: u16,
}

impl Process {
    pub(super) fn open(&mut self, fd: u64, path: &str, how: Opening) -> Result<usize, Errno> {
        if let Some(device) = self.device(fd, path)? {
            return self.descriptors.insert(device);
        }
        let has = |flag: u64| how.flags & flag != 0;
        let needed = if has(open::TRUNCATE) { rights::PATH_FILESTAT_SET_SIZE } else { 0 };
        let inherited = self.descriptors.get(fd, needed)?.inheriting;
        let (place, now) = (self.place(fd, path, how.lookup)?, self.now());
        let inode = match place.inode {
            Some(_) if has(open::CREATE) && has(open::EXCLUSIVE) => return Err(Errno::Exists),
            Some(inode) => inode,
            None if has(open::CREATE) && has(open::DIRECTORY) => return Err(Errno::Invalid),
            None if has(open::CREATE) => self.files.create(&place, Kind::Written(Vec::new()), now)?,
            None => return Err(Errno::NoEntry),
        };
        let possible = match self.files.nodes[inode].kind {
            Kind::Symlink(_) => return Err(Errno::Loop),
            Kind::Packed(_) | Kind::Folder(_) if how.rights & rights::FD_WRITE != 0 || has(open::TRUNCATE) => {
                return Err(Errno::IsDirectory);
            }
            Kind::Packed(_) | Kind::Folder(_) => rights::DIRECTORY,
            _ if has(open::DIRECTORY) => return Err(Errno::NotDirectory),
            _ => rights::FILE,
        };
        if has(open::TRUNCATE) {
            self.files.resize(inode, 0, now)?;
        }
        let descriptor = Descriptor::new(Target::Node(inode), how.rights & inherited & possible);
        let inheriting = how.inheriting & inherited;
        self.descriptors.insert(Descriptor { inheriting, flags: how.descriptor_flags, ..descriptor })
    }

    pub(super) fn create_folder(&mut self, fd: u64, path: &str) -> Result<(), Errno> {
        let place = self.place(fd, path, 0)?;
        self.files.create(&place, Kind::Folder(Default::default()), self.now()).map(drop)
    }

    pub(super) fn create_symlink(&mut self, target: &str, fd: u64, path: &str) -> Result<(), Errno> {
        let place = self.place(fd, path, 0)?;
        self.files.create(&place, Kind::Symlink(relative(target)?.into()), self.now()).map(drop)
    }

    pub(super) fn read_link(&mut self, fd: u64, path: &str) -> Result<Arc<str>, Errno> {
        let inode = self.find(fd, path, 0)?;
        if let Kind::Symlink(target) = &self.files.nodes[inode].kind { Ok(target.clone()) } else { Err(Errno::Invalid) }
    }

    pub(super) fn remove(&mut self, fd: u64, path: &str, is_folder: bool) -> Result<(), Errno> {
        let place = self.place(fd, path, 0)?;
        self.files.remove(&place, is_folder)?;
        self.let_go_of(&place);
        Ok(())
    }

    pub(super) fn rename(&mut self, from: (u64, &str), to: (u64, &str)) -> Result<(), Errno> {
        let (from, to) = (self.place(from.0, from.1, 0)?, self.place(to.0, to.1, 0)?);
        self.files.rename(&from, &to)?;
        self.let_go_of(&to);
        Ok(())
    }

    pub(super) fn find_target(&mut self, fd: u64, path: &str, lookup: u64) -> Result<Target, Errno> {
        match self.device(fd, path)? {
            Some(device) => Ok(device.target),
            None => self.find(fd, path, lookup).map(Target::Node),
        }
    }

    pub(super) fn find(&mut self, fd: u64, path: &str, lookup: u64) -> Result<Inode, Errno> {
        self.place(fd, path, lookup)?.inode.ok_or(Errno::NoEntry)
    }

    pub(super) fn place(&mut self, fd: u64, path: &str, lookup: u64) -> Result<Place, Errno> {
        let base = self.folder(fd)?;
        self.charge_bytes(path.len() as u64);
        self.files.resolve(base, path, lookup & FOLLOW_SYMLINKS != 0)
    }

    pub(super) fn folder(&mut self, fd: u64) -> Result<Inode, Errno> {
        let inode = self.descriptors.get(fd, 0)?.inode().ok();
        inode.filter(|inode| self.files.nodes[*inode].is_folder()).ok_or(Errno::NotDirectory)
    }

    /// The entries of `/dev` that ordinary programs open by name.
    fn device(&mut self, fd: u64, path: &str) -> Result<Option<Descriptor>, Errno> {
        let both_ways = rights::STREAM | rights::FD_READ | rights::FD_WRITE;
        Ok(match (self.folder(fd)?, path) {
            (ROOT, "dev/stdin") => Some(self.standard[0]),
            (ROOT, "dev/stdout") => Some(self.standard[1]),
            (ROOT, "dev/stderr") => Some(self.standard[2]),
            (ROOT, "dev/null") => Some(Descriptor::new(Target::Null, both_ways)),
            (ROOT, "dev/random" | "dev/urandom") => Some(Descriptor::new(Target::Random, both_ways)),
            _ => None,
        })
    }

    fn let_go_of(&mut self, place: &Place) {
        if let Some(inode) = place.inode {
            self.let_go(Target::Node(inode));
        }
    }
}

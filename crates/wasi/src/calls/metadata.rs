//! Calls that describe files and descriptors, or change anything about them but their contents.

use crate::Process;
use crate::abi::{Errno, filetype};
use crate::descriptors::Target;
use crate::filesystem::Inode;
use crate::memory::{Buffer, GuestMemory};

/// For each of the two time stamps, the flag that sets it; the next bit sets it to now.
const SET_ACCESSED: u64 = 1;
const SET_MODIFIED: u64 = 4;

impl Process {
    pub(super) fn close(&mut self, fd: u64) -> Result<(), Errno> {
        let target = self.descriptors.take(fd)?.target;
        self.let_go(target);
        Ok(())
    }

    pub(super) fn renumber(&mut self, from: u64, to: u64) -> Result<(), Errno> {
        self.descriptors.get(to, 0)?;
        let moved = self.descriptors.take(from)?;
        if let Some(replaced) = self.descriptors.0[to as usize].replace(moved) {
            self.let_go(replaced.target);
        }
        Ok(())
    }

    /// Frees what nothing reaches any more.
    pub(super) fn let_go(&mut self, target: Target) {
        match (target, &self.pipe) {
            _ if self.descriptors.reaches(target) => {}
            (Target::Node(inode), _) if self.files.nodes[inode].links == 0 => self.files.release(inode),
            (Target::Output, Some(pipe)) => pipe.stop_writing(),
            _ => {}
        }
    }

    pub(super) fn fdstat(&mut self, fd: u64) -> Result<[u8; 24], Errno> {
        let descriptor = *self.descriptors.get(fd, 0)?;
        let kind = u64::from(self.filetype(descriptor.target)) | u64::from(descriptor.flags) << 16;
        Ok(words([kind, descriptor.rights, descriptor.inheriting]))
    }

    pub(super) fn drop_rights(&mut self, fd: u64, rights: u64, inheriting: u64) -> Result<(), Errno> {
        let descriptor = self.descriptors.get(fd, 0)?;
        if rights & !descriptor.rights != 0 || inheriting & !descriptor.inheriting != 0 {
            return Err(Errno::NotCapable);
        }
        (descriptor.rights, descriptor.inheriting) = (rights, inheriting);
        Ok(())
    }

    pub(super) fn filestat(&self, target: Target) -> [u8; 64] {
        let kind = self.filetype(target).into();
        let Target::Node(inode) = target else { return words([0, 0, kind, 1, 0, 0, 0, 0]) };
        let node = &self.files.nodes[inode];
        let size = node.contents().len() as u64;
        words([1, serial(inode), kind, node.links, size, node.accessed, node.modified, node.modified])
    }

    pub(super) fn set_times(&mut self, inode: Inode, accessed: u64, modified: u64, flags: u64) -> Result<(), Errno> {
        let (now, node) = (self.now(), &mut self.files.nodes[inode]);
        let choose = |flag: u64, given: u64, old: u64| match (flags & flag != 0, flags & flag << 1 != 0) {
            (true, true) => Err(Errno::Invalid),
            (true, false) => Ok(given),
            (false, true) => Ok(now),
            (false, false) => Ok(old),
        };
        (node.accessed, node.modified) =
            (choose(SET_ACCESSED, accessed, node.accessed)?, choose(SET_MODIFIED, modified, node.modified)?);
        Ok(())
    }

    pub(super) fn preopen_name(&mut self, fd: u64) -> Result<&'static [u8], Errno> {
        if self.descriptors.get(fd, 0)?.is_preopen { Ok(b"/") } else { Err(Errno::BadDescriptor) }
    }

    /// `fd_readdir`. A cookie is the number of entries already seen.
    pub(super) fn list(
        &mut self,
        guest: &mut GuestMemory,
        fd: u64,
        buffer: Buffer,
        cookie: u64,
    ) -> Result<usize, Errno> {
        let folder = self.folder(fd)?;
        let dots = [(".".into(), folder), ("..".into(), self.files.nodes[folder].parent)];
        let entries: Vec<_> = dots.into_iter().chain(self.files.entries(folder)?.clone()).collect();
        self.charge_items(entries.len() as u64);
        let mut listing = Vec::new();
        for (next, (name, inode)) in (1..).zip(entries).filter(|(next, _)| *next > cookie) {
            if listing.len() >= buffer.length {
                break;
            }
            let length_and_kind = name.len() as u64 | u64::from(self.files.nodes[inode].filetype()) << 32;
            listing.extend(words::<3, 24>([next, serial(inode), length_and_kind]));
            listing.extend(name.as_bytes());
        }
        Ok(guest.scatter(&[buffer], &listing))
    }

    fn filetype(&self, target: Target) -> u8 {
        match target {
            Target::Node(inode) => self.files.nodes[inode].filetype(),
            Target::Output if self.request.types_input => filetype::CHARACTER_DEVICE,
            // WASI has no type for a pipe, and a character device would be taken for a terminal.
            Target::Input | Target::Output | Target::Errors if !self.request.terminal => filetype::UNKNOWN,
            _ => filetype::CHARACTER_DEVICE,
        }
    }
}

/// The C library takes serial number 0 for "unknown".
fn serial(inode: Inode) -> u64 {
    inode as u64 + 1
}

/// Lays out a structure whose fields are each padded to eight bytes.
pub(super) fn words<const WORDS: usize, const BYTES: usize>(fields: [u64; WORDS]) -> [u8; BYTES] {
    const { assert!(WORDS * 8 == BYTES) };
    std::array::from_fn(|byte| fields[byte / 8].to_le_bytes()[byte % 8])
}

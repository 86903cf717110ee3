//! A run's open files.

use crate::abi::{Errno, rights};
use crate::filesystem::Inode;

/// The usual limit on Linux.
const MOST_OPEN: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Node(Inode),
    /// Standard input, when it comes from a partner or is typed.
    Input,
    Output,
    Errors,
    Null,
    Random,
}

#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    pub target: Target,
    pub position: u64,
    pub flags: u16,
    pub rights: u64,
    pub inheriting: u64,
    pub is_preopen: bool,
}

impl Descriptor {
    pub fn new(target: Target, rights: u64) -> Self {
        Self { target, position: 0, flags: 0, rights, inheriting: 0, is_preopen: false }
    }

    pub fn require(&self, needed: u64) -> Result<(), Errno> {
        match needed & !self.rights {
            0 => Ok(()),
            _ if needed & (rights::FD_SEEK | rights::FD_TELL) != 0 && !matches!(self.target, Target::Node(_)) => {
                Err(Errno::NotSeekable)
            }
            _ => Err(Errno::NotCapable),
        }
    }

    pub fn inode(&self) -> Result<Inode, Errno> {
        if let Target::Node(inode) = self.target { Ok(inode) } else { Err(Errno::Invalid) }
    }
}

pub(crate) struct Descriptors(pub Vec<Option<Descriptor>>);

impl Descriptors {
    /// An open descriptor that has all of `rights`.
    pub fn get(&mut self, fd: u64, rights: u64) -> Result<&mut Descriptor, Errno> {
        let descriptor = self.0.get_mut(fd as usize).and_then(Option::as_mut).ok_or(Errno::BadDescriptor)?;
        descriptor.require(rights)?;
        Ok(descriptor)
    }

    pub fn insert(&mut self, descriptor: Descriptor) -> Result<usize, Errno> {
        let free = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        if free == MOST_OPEN {
            return Err(Errno::TooManyFiles);
        }
        self.0.resize(self.0.len().max(free + 1), None);
        self.0[free] = Some(descriptor);
        Ok(free)
    }

    pub fn take(&mut self, fd: u64) -> Result<Descriptor, Errno> {
        self.0.get_mut(fd as usize).and_then(Option::take).ok_or(Errno::BadDescriptor)
    }

    pub fn reaches(&self, target: Target) -> bool {
        self.0.iter().flatten().any(|descriptor| descriptor.target == target)
    }
}

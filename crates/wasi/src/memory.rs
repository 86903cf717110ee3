//! Access to a guest's memory, with every pointer checked.

use crate::Memory;
use crate::abi::Errno;

/// Linux's `IOV_MAX`.
const MOST_BUFFERS: u64 = 1024;
pub(crate) const LONGEST_PATH: usize = 4096;

/// A range of memory that is known to be in bounds.
#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    pub address: u32,
    pub length: usize,
}

pub(crate) struct GuestMemory<'a> {
    pub memory: &'a mut dyn Memory,
    size: u64,
}

impl<'a> GuestMemory<'a> {
    pub fn new(memory: &'a mut dyn Memory) -> Self {
        Self { size: memory.size(), memory }
    }

    pub fn buffer(&self, address: u64, length: u64) -> Result<Buffer, Errno> {
        match address.checked_add(length) {
            Some(end) if end <= self.size => Ok(Buffer { address: address as u32, length: length as usize }),
            _ => Err(Errno::Fault),
        }
    }

    pub fn get(&self, address: u64, length: u64) -> Result<Vec<u8>, Errno> {
        let buffer = self.buffer(address, length)?;
        let mut bytes = vec![0; buffer.length];
        self.memory.read(buffer.address, &mut bytes);
        Ok(bytes)
    }

    pub fn put(&mut self, address: u64, bytes: &[u8]) -> Result<(), Errno> {
        let buffer = self.buffer(address, bytes.len() as u64)?;
        self.memory.write(buffer.address, bytes);
        Ok(())
    }

    pub fn put_u32(&mut self, address: u64, value: usize) -> Result<(), Errno> {
        self.put(address, &(value as u32).to_le_bytes())
    }

    pub fn put_u64(&mut self, address: u64, value: u64) -> Result<(), Errno> {
        self.put(address, &value.to_le_bytes())
    }

    pub fn path(&self, address: u64, length: u64) -> Result<String, Errno> {
        if length > LONGEST_PATH as u64 {
            return Err(Errno::NameTooLong);
        }
        let path = String::from_utf8(self.get(address, length)?).map_err(|_| Errno::IllegalSequence)?;
        if path.contains('\0') { Err(Errno::Invalid) } else { Ok(path) }
    }

    /// An array of `iovec`s, less the empty ones.
    pub fn buffers(&self, address: u64, count: u64) -> Result<Vec<Buffer>, Errno> {
        if count > MOST_BUFFERS {
            return Err(Errno::Invalid);
        }
        let table = self.get(address, count * 8)?;
        let entries = table.as_chunks::<8>().0.iter().map(|entry| u64::from_le_bytes(*entry));
        entries.filter(|entry| entry >> 32 != 0).map(|entry| self.buffer(entry & 0xffff_ffff, entry >> 32)).collect()
    }

    /// Copies as much of `bytes` as fits into `buffers`, and says how much that was.
    pub fn scatter(&mut self, buffers: &[Buffer], bytes: &[u8]) -> usize {
        let mut done = 0;
        for buffer in buffers {
            let length = buffer.length.min(bytes.len() - done);
            if length > 0 {
                self.memory.write(buffer.address, &bytes[done..done + length]);
            }
            done += length;
        }
        done
    }

    /// Fills `into` from the start of `buffers`.
    pub fn gather(&self, buffers: &[Buffer], mut into: &mut [u8]) {
        for buffer in buffers {
            let (part, rest) = into.split_at_mut(buffer.length.min(into.len()));
            self.memory.read(buffer.address, part);
            into = rest;
        }
    }
}

pub(crate) fn total_length(buffers: &[Buffer]) -> u64 {
    buffers.iter().map(|buffer| buffer.length as u64).sum()
}

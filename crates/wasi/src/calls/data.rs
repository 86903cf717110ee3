//! Calls that move or resize the contents of a file or stream.

use wasmjudge_meter::cost;

use crate::abi::{APPEND, Errno, rights};
use crate::descriptors::{Descriptor, Target};
use crate::interrupt::Interrupt;
use crate::memory::{Buffer, GuestMemory, total_length};
use crate::{Ending, Process, Read};

const FROM_START: u64 = 0;
pub(super) const FROM_CURRENT: u64 = 1;
const FROM_END: u64 = 2;

/// The most that one call moves to a device or standard error; the guest then calls again.
const LONGEST_UNBOUNDED_TRANSFER: u64 = 1 << 24;

impl Process {
    /// `fd_read`, or `fd_pread` if there is an `offset`.
    pub(super) fn read(
        &mut self,
        guest: &mut GuestMemory,
        fd: u64,
        vectors: (u64, u64),
        offset: Option<u64>,
        count_address: u64,
    ) -> Result<(), Interrupt> {
        let (descriptor, buffers) = self.begin_transfer(guest, fd, vectors, rights::FD_READ, offset)?;
        let count = match (descriptor.target, &self.pipe) {
            (Target::Node(inode), _) => {
                if self.stdin == Some(inode) && self.reads.is_empty() {
                    self.note_read();
                }
                let contents = self.files.nodes[inode].contents();
                let start = offset.unwrap_or(descriptor.position).min(contents.len() as u64);
                guest.scatter(&buffers, &contents[start as usize..])
            }
            _ if buffers.is_empty() => 0,
            (Target::Input, Some(pipe)) => {
                pipe.try_read(|bytes| guest.scatter(&buffers, bytes)).ok_or(Interrupt::Blocked)?
            }
            (Target::Input, None) => self.read_typed(guest, &buffers),
            (Target::Random, _) => {
                let first = Buffer { length: buffers[0].length.min(LONGEST_UNBOUNDED_TRANSFER as usize), ..buffers[0] };
                self.fill_with_random(guest, first)?;
                first.length
            }
            _ => 0,
        };
        self.end_transfer(guest, fd, offset.is_none().then_some(descriptor.position), count, count_address)
    }

    /// Gives no more than the rest of a line.
    fn read_typed(&mut self, guest: &mut GuestMemory, buffers: &[Buffer]) -> usize {
        let (before, rest) = self.request.stdin.split_at(self.typed_bytes);
        let starts_line = before.last().is_none_or(|byte| *byte == b'\n');
        let asked = &rest[..rest.len().min(total_length(buffers) as usize)];
        let count = guest.scatter(buffers, asked.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default());
        // A loop that goes on reading at the end of the input must not fill the list.
        if starts_line && self.reads.last().is_none_or(|last| last.input as usize != self.typed_bytes) {
            self.note_read();
        }
        self.typed_bytes += count;
        count
    }

    fn note_read(&mut self) {
        self.reads.push(Read { output: self.output_bytes as u32, input: self.typed_bytes as u32 });
    }

    /// `fd_write`, or `fd_pwrite` if there is an `offset`.
    pub(super) fn write(
        &mut self,
        guest: &mut GuestMemory,
        fd: u64,
        vectors: (u64, u64),
        offset: Option<u64>,
        count_address: u64,
    ) -> Result<(), Interrupt> {
        let (descriptor, buffers) = self.begin_transfer(guest, fd, vectors, rights::FD_WRITE, offset)?;
        let length = total_length(&buffers);
        let mut start = offset.unwrap_or(descriptor.position);
        let count = match descriptor.target {
            _ if length == 0 => 0,
            Target::Node(inode) => {
                let size = self.files.nodes[inode].contents().len() as u64;
                if descriptor.flags & APPEND != 0 {
                    start = size;
                }
                let now = self.now();
                let contents = self.files.resize(inode, size.max(start.saturating_add(length)), now)?;
                guest.gather(&buffers, &mut contents[start as usize..][..length as usize]);
                length as usize
            }
            Target::Output => self.write_output(guest, &buffers, length)?,
            Target::Errors if self.request.shows_errors => {
                let shown = self.write_output(guest, &buffers, length)?;
                guest.gather(&buffers, self.extend_stderr(shown));
                shown
            }
            target => {
                let length = length.min(LONGEST_UNBOUNDED_TRANSFER) as usize;
                if target == Target::Errors {
                    guest.gather(&buffers, self.extend_stderr(length));
                }
                length
            }
        };
        self.end_transfer(guest, fd, offset.is_none().then_some(start), count, count_address)
    }

    pub(super) fn seek(&mut self, fd: u64, offset: i64, whence: u64) -> Result<u64, Errno> {
        let only_tells = (offset, whence) == (0, FROM_CURRENT);
        let descriptor = self.descriptors.get(fd, 0)?;
        if !only_tells || descriptor.require(rights::FD_TELL).is_err() {
            descriptor.require(rights::FD_SEEK)?;
        }
        let base = match whence {
            FROM_START => 0,
            FROM_CURRENT => descriptor.position,
            FROM_END => self.files.nodes[descriptor.inode()?].contents().len() as u64,
            _ => return Err(Errno::Invalid),
        };
        descriptor.position =
            base.checked_add_signed(offset).filter(|at| *at <= i64::MAX as u64).ok_or(Errno::Invalid)?;
        Ok(descriptor.position)
    }

    pub(super) fn allocate(&mut self, fd: u64, end: u64) -> Result<(), Errno> {
        let inode = self.descriptors.get(fd, rights::FD_ALLOCATE)?.inode()?;
        let size = self.files.nodes[inode].contents().len() as u64;
        self.files.resize(inode, size.max(end), self.now()).map(drop)
    }

    pub(super) fn truncate(&mut self, fd: u64, size: u64) -> Result<(), Errno> {
        let inode = self.descriptors.get(fd, rights::FD_FILESTAT_SET_SIZE)?.inode()?;
        self.files.resize(inode, size, self.now()).map(drop)
    }

    fn begin_transfer(
        &mut self,
        guest: &GuestMemory,
        fd: u64,
        (address, count): (u64, u64),
        right: u64,
        offset: Option<u64>,
    ) -> Result<(Descriptor, Vec<Buffer>), Errno> {
        let descriptor = *self.descriptors.get(fd, right | offset.map_or(0, |_| rights::FD_SEEK))?;
        // The C library passes two buffers, which the price of a call covers.
        self.charge_items(count.min(1024).saturating_sub(2));
        Ok((descriptor, guest.buffers(address, count)?))
    }

    fn end_transfer(
        &mut self,
        guest: &mut GuestMemory,
        fd: u64,
        start: Option<u64>,
        count: usize,
        count_address: u64,
    ) -> Result<(), Interrupt> {
        self.charge_bytes(count as u64);
        if let Some(start) = start {
            self.descriptors.get(fd, 0)?.position = start + count as u64;
        }
        Ok(guest.put_u32(count_address, count)?)
    }

    fn write_output(&mut self, guest: &GuestMemory, buffers: &[Buffer], length: u64) -> Result<usize, Interrupt> {
        self.charge_items(cost::OUTPUT / cost::SYSCALL_ITEM);
        let room = self.request.limits.output - self.output_bytes;
        let mut count = length.min(room) as usize;
        match &self.pipe {
            _ if count == 0 => {}
            Some(pipe) => {
                count = pipe.try_write(count, |into| guest.gather(buffers, into)).ok_or(Interrupt::Blocked)?
            }
            None => {
                self.stdout.resize(self.output_bytes as usize + count, 0);
                guest.gather(buffers, &mut self.stdout[self.output_bytes as usize..]);
            }
        }
        self.output_bytes += count as u64;
        if let Some(recorder) = &mut self.recorder {
            recorder.wrote(guest.memory, self.output_bytes);
        }
        if length > room && count as u64 == room { Err(Interrupt::End(Ending::TooMuchOutput)) } else { Ok(count) }
    }
}

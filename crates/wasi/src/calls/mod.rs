//! The calls of WASI preview 1, routed to the module that serves each kind.

mod data;
mod metadata;
mod paths;
mod probe;
mod system;

use wasmjudge_meter::Syscall;

use crate::abi::{Errno, rights};
use crate::interrupt::Interrupt;
use crate::memory::GuestMemory;
use crate::{Crash, Ending, Process};

impl Process {
    /// Each arm names the arguments of its call, in the specification's order.
    pub(crate) fn dispatch(
        &mut self,
        guest: &mut GuestMemory,
        syscall: Syscall,
        arguments: [u64; Syscall::ARGUMENTS],
    ) -> Result<(), Interrupt> {
        use Syscall::*;
        match (syscall, arguments) {
            (ArgsGet, [pointers, text, ..]) => self.put_strings(guest, |request| &request.args, pointers, text)?,
            (ArgsSizesGet, [count, size, ..]) => system::put_sizes(guest, &self.request.args, count, size)?,
            (EnvironGet, [pointers, text, ..]) => self.put_strings(guest, |request| &request.env, pointers, text)?,
            (EnvironSizesGet, [count, size, ..]) => system::put_sizes(guest, &self.request.env, count, size)?,
            (ClockResGet, [clock, result, ..]) => self.clock(clock).and_then(|_| guest.put_u64(result, 1))?,
            (ClockTimeGet, [clock, _precision, result, ..]) => guest.put_u64(result, self.read_clock(clock)?)?,
            (PollOneoff, [subscriptions, events, count, result, ..]) => {
                self.poll(guest, subscriptions, events, count).and_then(|written| guest.put_u32(result, written))?;
            }
            (RandomGet, [buffer, length, ..]) => self.fill_with_random(guest, guest.buffer(buffer, length)?)?,
            (ProcExit, [code, ..]) => return Err(Interrupt::End(Ending::Exit(code as i32))),
            (ProcRaise, [signal, ..]) => return Err(Interrupt::End(Ending::Crash(Crash::Signal(signal as u8)))),
            (SchedYield, _) => {}
            (Load, [module, length, slot, ..]) => self.load(guest, module, length, slot)?,
            (Probe, _) => return Err(Errno::NotSupported.into()),

            (FdRead, [fd, buffers, count, result, ..]) => self.read(guest, fd, (buffers, count), None, result)?,
            (FdPread, [fd, buffers, count, offset, result, ..]) => {
                self.read(guest, fd, (buffers, count), Some(offset), result)?
            }
            (FdWrite, [fd, buffers, count, result, ..]) => self.write(guest, fd, (buffers, count), None, result)?,
            (FdPwrite, [fd, buffers, count, offset, result, ..]) => {
                self.write(guest, fd, (buffers, count), Some(offset), result)?
            }
            (FdSeek, [fd, offset, whence, result, ..]) => {
                guest.put_u64(result, self.seek(fd, offset.cast_signed(), whence)?)?
            }
            (FdTell, [fd, result, ..]) => guest.put_u64(result, self.seek(fd, 0, data::FROM_CURRENT)?)?,
            (FdAllocate, [fd, offset, length, ..]) => self.allocate(fd, offset.saturating_add(length))?,
            (FdFilestatSetSize, [fd, size, ..]) => self.truncate(fd, size)?,
            (FdAdvise, [fd, ..]) => _ = self.descriptors.get(fd, rights::FD_ADVISE)?,
            (FdSync | FdDatasync, [fd, ..]) => _ = self.descriptors.get(fd, 0)?,

            (FdClose, [fd, ..]) => self.close(fd)?,
            (FdRenumber, [fd, new_fd, ..]) => self.renumber(fd, new_fd)?,
            (FdFdstatGet, [fd, result, ..]) => guest.put(result, &self.fdstat(fd)?)?,
            (FdFdstatSetFlags, [fd, flags, ..]) => self.descriptors.get(fd, 0)?.flags = flags as u16,
            (FdFdstatSetRights, [fd, rights, inheriting, ..]) => self.drop_rights(fd, rights, inheriting)?,
            (FdFilestatGet, [fd, result, ..]) => {
                let target = self.descriptors.get(fd, 0)?.target;
                guest.put(result, &self.filestat(target))?;
            }
            (FdFilestatSetTimes, [fd, accessed, modified, flags, ..]) => {
                let inode = self.descriptors.get(fd, 0)?.inode()?;
                self.set_times(inode, accessed, modified, flags)?;
            }
            (FdPrestatGet, [fd, result, ..]) => guest.put_u64(result, (self.preopen_name(fd)?.len() as u64) << 32)?,
            (FdPrestatDirName, [fd, buffer, length, ..]) => match self.preopen_name(fd)? {
                name if name.len() as u64 > length => return Err(Errno::NameTooLong.into()),
                name => guest.put(buffer, name)?,
            },
            (FdReaddir, [fd, buffer, length, cookie, result, ..]) => {
                self.list(guest, fd, guest.buffer(buffer, length)?, cookie)
                    .and_then(|used| guest.put_u32(result, used))?;
            }

            (PathOpen, [fd, lookup, path, length, flags, rights, inheriting, fd_flags, result]) => {
                let how = paths::Opening { lookup, flags, rights, inheriting, descriptor_flags: fd_flags as u16 };
                guest.buffer(result, 4)?;
                self.open(fd, &guest.path(path, length)?, how).and_then(|opened| guest.put_u32(result, opened))?;
            }
            (PathCreateDirectory, [fd, path, length, ..]) => self.create_folder(fd, &guest.path(path, length)?)?,
            (PathFilestatGet, [fd, lookup, path, length, result, ..]) => {
                let target = self.find_target(fd, &guest.path(path, length)?, lookup)?;
                guest.put(result, &self.filestat(target))?;
            }
            (PathFilestatSetTimes, [fd, lookup, path, length, accessed, modified, flags, ..]) => {
                let inode = self.find(fd, &guest.path(path, length)?, lookup)?;
                self.set_times(inode, accessed, modified, flags)?;
            }
            (PathLink, [fd, lookup, path, length, new_fd, new_path, new_length, ..]) => {
                let inode = self.find(fd, &guest.path(path, length)?, lookup)?;
                let place = self.place(new_fd, &guest.path(new_path, new_length)?, 0)?;
                self.files.link(inode, &place)?;
            }
            (PathReadlink, [fd, path, length, buffer, room, result, ..]) => {
                let target = self.read_link(fd, &guest.path(path, length)?)?;
                let copied = guest.scatter(&[guest.buffer(buffer, room)?], target.as_bytes());
                guest.put_u32(result, copied)?;
            }
            (PathRemoveDirectory, [fd, path, length, ..]) => self.remove(fd, &guest.path(path, length)?, true)?,
            (PathUnlinkFile, [fd, path, length, ..]) => self.remove(fd, &guest.path(path, length)?, false)?,
            (PathRename, [fd, path, length, new_fd, new_path, new_length, ..]) => {
                self.rename((fd, &guest.path(path, length)?), (new_fd, &guest.path(new_path, new_length)?))?;
            }
            (PathSymlink, [target, target_length, fd, path, length, ..]) => {
                self.create_symlink(&guest.path(target, target_length)?, fd, &guest.path(path, length)?)?;
            }

            (SockAccept | SockRecv | SockSend | SockShutdown, [fd, ..]) => {
                self.descriptors.get(fd, 0)?;
                return Err(Errno::NotSocket.into());
            }
        }
        Ok(())
    }

    fn charge_items(&mut self, items: u64) {
        self.files.work.0 += items;
    }

    fn charge_bytes(&mut self, bytes: u64) {
        self.files.work.1 += bytes;
    }
}

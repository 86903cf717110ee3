//! The calls of WASI preview 1, routed to the module that serves each kind.

mod data;
mod metadata;
mod paths;
mod system;

use wasmjudge_meter::Syscall;

use crate::abi::{Errno, rights};
use crate::interrupt::Interrupt;
use crate::memory::Guest;
use crate::{Crash, Ending, Process};

impl Process {
    /// The arguments are those of the specification, in its order.
    pub(crate) fn dispatch(
        &mut self,
        guest: &mut Guest,
        syscall: Syscall,
        [a, b, c, d, e, f, g, h, i]: [u64; Syscall::ARGUMENTS],
    ) -> Result<(), Interrupt> {
        use Syscall::*;
        match syscall {
            ArgsGet => self.put_strings(guest, |request| &request.args, a, b)?,
            ArgsSizesGet => system::put_sizes(guest, &self.request.args, a, b)?,
            EnvironGet => self.put_strings(guest, |request| &request.env, a, b)?,
            EnvironSizesGet => system::put_sizes(guest, &self.request.env, a, b)?,
            ClockResGet => self.clock(a).and_then(|_| guest.put_u64(b, 1))?,
            ClockTimeGet => guest.put_u64(c, self.clock(a)?)?,
            PollOneoff => self.poll(guest, a, b, c).and_then(|events| guest.put_u32(d, events))?,
            RandomGet => self.fill_with_random(guest, guest.buffer(a, b)?)?,
            ProcExit => return Err(Interrupt::End(Ending::Exit(a as i32))),
            ProcRaise => return Err(Interrupt::End(Ending::Crash(Crash::Signal(a as u8)))),
            SchedYield => {}

            FdRead => self.read(guest, a, (b, c), None, d)?,
            FdPread => self.read(guest, a, (b, c), Some(d), e)?,
            FdWrite => self.write(guest, a, (b, c), None, d)?,
            FdPwrite => self.write(guest, a, (b, c), Some(d), e)?,
            FdSeek => self.seek(a, b.cast_signed(), c).and_then(|position| guest.put_u64(d, position))?,
            FdTell => self.seek(a, 0, data::FROM_CURRENT).and_then(|position| guest.put_u64(b, position))?,
            FdAllocate => self.allocate(a, b.saturating_add(c))?,
            FdFilestatSetSize => self.truncate(a, b)?,
            FdAdvise => _ = self.descriptors.get(a, rights::FD_ADVISE)?,
            FdSync | FdDatasync => _ = self.descriptors.get(a, 0)?,

            FdClose => self.close(a)?,
            FdRenumber => self.renumber(a, b)?,
            FdFdstatGet => guest.put(b, &self.fdstat(a)?)?,
            FdFdstatSetFlags => self.descriptors.get(a, 0)?.flags = b as u16,
            FdFdstatSetRights => self.drop_rights(a, b, c)?,
            FdFilestatGet => {
                let target = self.descriptors.get(a, 0)?.target;
                guest.put(b, &self.filestat(target))?;
            }
            FdFilestatSetTimes => {
                let inode = self.descriptors.get(a, 0)?.inode()?;
                self.set_times(inode, b, c, d)?;
            }
            FdPrestatGet => guest.put_u64(b, (self.preopen_name(a)?.len() as u64) << 32)?,
            FdPrestatDirName => match self.preopen_name(a)? {
                name if name.len() as u64 > c => return Err(Errno::NameTooLong.into()),
                name => guest.put(b, name)?,
            },
            FdReaddir => self.list(guest, a, guest.buffer(b, c)?, d).and_then(|used| guest.put_u32(e, used))?,

            PathOpen => {
                let how = paths::Opening { lookup: b, flags: e, rights: f, inheriting: g, descriptor_flags: h as u16 };
                guest.buffer(i, 4)?;
                self.open(a, &guest.path(c, d)?, how).and_then(|fd| guest.put_u32(i, fd))?;
            }
            PathCreateDirectory => self.create_folder(a, &guest.path(b, c)?)?,
            PathFilestatGet => {
                let target = self.find_target(a, &guest.path(c, d)?, b)?;
                guest.put(e, &self.filestat(target))?;
            }
            PathFilestatSetTimes => {
                let inode = self.find(a, &guest.path(c, d)?, b)?;
                self.set_times(inode, e, f, g)?;
            }
            PathLink => {
                let inode = self.find(a, &guest.path(c, d)?, b)?;
                let place = self.place(e, &guest.path(f, g)?, 0)?;
                self.files.link(inode, &place)?;
            }
            PathReadlink => {
                let target = self.read_link(a, &guest.path(b, c)?)?;
                let copied = guest.scatter(&[guest.buffer(d, e)?], target.as_bytes());
                guest.put_u32(f, copied)?;
            }
            PathRemoveDirectory => self.remove(a, &guest.path(b, c)?, true)?,
            PathUnlinkFile => self.remove(a, &guest.path(b, c)?, false)?,
            PathRename => self.rename((a, &guest.path(b, c)?), (d, &guest.path(e, f)?))?,
            PathSymlink => self.create_symlink(&guest.path(a, b)?, c, &guest.path(d, e)?)?,

            SockAccept | SockRecv | SockSend | SockShutdown => {
                self.descriptors.get(a, 0)?;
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

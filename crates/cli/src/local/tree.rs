//! A command and every process that it starts, as their supervisor sees them.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

pub use platform::{ending, largest_ended, shield_from_ctrl_c};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A process that we may not kill, such as one under `sudo`, must not hold us for ever.
const MOST_SWEEPS: usize = 200;
const BETWEEN_SWEEPS: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The most resident memory seen, in bytes.
    pub memory: Option<u64>,
    /// The processor time of the processes last seen.
    pub busy: Duration,
}

pub struct Tree {
    root: u32,
    system: System,
}

impl Tree {
    pub fn start(mut command: Command, memory: u64) -> io::Result<(Child, Self)> {
        let system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
        platform::prepare(&mut command, memory);
        let child = command.spawn()?;
        let root = child.id();
        Ok((child, Self { root, system }))
    }

    pub fn measure(&mut self, before: Usage) -> Usage {
        let members = self.members();
        let memory = members.iter().map(|process| process.memory()).reduce(u64::saturating_add);
        let busy = Duration::from_millis(members.iter().map(|process| process.accumulated_cpu_time()).sum());
        Usage { memory: memory.max(before.memory), busy }
    }

    /// Whether there was anything to kill.
    pub fn kill(&mut self) -> bool {
        let root = self.root;
        // Those that left the group are known by their parents, so look before any parent dies.
        let members = self.members();
        platform::kill_group(root);
        members.iter().for_each(|process| _ = process.kill());
        !members.is_empty()
    }

    /// Ends whatever outlived the command, which must have been waited for.
    pub fn end(&mut self) {
        for _ in 0..MOST_SWEEPS {
            match platform::has_survivors() {
                Some(false) => break,
                Some(true) => _ = self.kill(),
                None if !self.kill() => break,
                None => {}
            }
            std::thread::sleep(BETWEEN_SWEEPS);
        }
    }

    fn members(&mut self) -> Vec<&Process> {
        let figures = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
        let supervisor = Pid::from_u32(std::process::id());
        // On Windows an old process may name as its parent an id that has since been given to one of ours.
        let born = self.system.process(supervisor).map_or(0, Process::start_time);
        let mut others: Vec<_> = self.system.processes().values().filter(|it| it.start_time() >= born).collect();
        let (mut members, mut parents) = (Vec::new(), vec![supervisor, Pid::from_u32(self.root)]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent() == Some(parent)) {
                parents.push(child.pid());
                members.push(child);
            }
        }
        members
    }
}

#[cfg(unix)]
mod platform {
    use std::os::fd::{FromRawFd, OwnedFd};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, ExitStatus};

    use wasmjudge_core::wasi::{Crash, Ending};

    /// As in the sandbox.
    const MOST_STACK_BYTES: u64 = 256 << 20;

    pub fn shield_from_ctrl_c(supervisor: &mut Command) {
        supervisor.process_group(0);
    }

    pub fn prepare(command: &mut Command, memory: u64) {
        // SAFETY: this only makes orphans our children, so that none can hide by leaving its parent.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1)
        };
        // SAFETY: a supervisor never uses its standard output. Giving it away lets the command close it.
        command.stdout(unsafe { OwnedFd::from_raw_fd(libc::STDOUT_FILENO) }).process_group(0);
        let widen_stack = move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both calls take a pointer to a live `rlimit`.
            unsafe {
                if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_cur.max(memory.min(MOST_STACK_BYTES) as _).min(limit.rlim_max);
                    libc::setrlimit(libc::RLIMIT_STACK, &limit);
                }
            }
            Ok(())
        };
        // SAFETY: the closure makes two system calls and allocates nothing.
        unsafe { command.pre_exec(widen_stack) };
    }

    pub fn kill_group(leader: u32) {
        // SAFETY: the call takes no pointer.
        unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
    }

    /// Collects the dead. Only Linux can tell that none are left, since there orphans come to us.
    pub fn has_survivors() -> Option<bool> {
        loop {
            // SAFETY: the status may be null.
            match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
                0 => return Some(true),
                -1 => return cfg!(target_os = "linux").then_some(false),
                _ => {}
            }
        }
    }

    /// The peak memory of the largest process that has ended, which sampling may have missed.
    pub fn largest_ended() -> Option<u64> {
        let mut usage = std::mem::MaybeUninit::<libc::rusage>::uninit();
        // SAFETY: `usage` is read only if the call filled it.
        let usage =
            unsafe { (libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr()) == 0).then(|| usage.assume_init()) };
        Some(usage?.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 })
    }

    pub fn ending(status: ExitStatus) -> Ending {
        Ending::Crash(match status.signal() {
            None => return Ending::Exit(status.code().unwrap_or(1)),
            Some(libc::SIGSEGV | libc::SIGBUS) => Crash::BadAddress,
            Some(libc::SIGFPE) => Crash::DivisionByZero,
            Some(libc::SIGABRT) => Crash::Abort,
            Some(number) => Crash::Signal(number as u8),
        })
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, ExitStatus};

    use wasmjudge_core::wasi::{Crash, Ending};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub fn shield_from_ctrl_c(supervisor: &mut Command) {
        supervisor.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    pub fn prepare(_: &mut Command, _: u64) {}

    pub fn kill_group(_: u32) {}

    pub fn has_survivors() -> Option<bool> {
        None
    }

    pub fn largest_ended() -> Option<u64> {
        None
    }

    pub fn ending(status: ExitStatus) -> Ending {
        match status.code().unwrap_or(1).cast_unsigned() {
            0xC000_0005 => Ending::Crash(Crash::BadAddress),
            0xC000_0094 => Ending::Crash(Crash::DivisionByZero),
            0xC000_00FD => Ending::Crash(Crash::StackOverflow),
            code => Ending::Exit(code.cast_signed()),
        }
    }
}

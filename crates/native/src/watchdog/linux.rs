//! What Linux lets one thread do to a run on another.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use wasmtime::unix::StoreExt;
use wasmtime::{Memory, Store};

use super::CodeRanges;

/// A guest's memory, and how much of it has been made inaccessible.
#[derive(Clone)]
pub struct MemoryGuard {
    base: usize,
    initial: usize,
    covered: Arc<AtomicUsize>,
}

impl MemoryGuard {
    pub fn new<T>(store: &mut Store<T>, memory: Memory, code: CodeRanges) -> Self {
        let (base, initial) = (memory.data_ptr(&*store) as usize, memory.data_size(&*store));
        let guard = Self { base, initial, covered: Arc::default() };
        let own = guard.clone();
        // The host's own accesses, as in `memory.copy`, cannot trap. They get the memory back
        // until the next round.
        let handler = move |_, about: *const libc::siginfo_t, context: *const libc::c_void| {
            // SAFETY: both pointers are those that the kernel gave the signal handler.
            let (address, context) = unsafe { ((*about).si_addr() as usize, &*context.cast::<libc::ucontext_t>()) };
            #[cfg(target_arch = "x86_64")]
            let instruction = context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize;
            #[cfg(target_arch = "aarch64")]
            let instruction = context.uc_mcontext.pc as usize;
            let is_ours =
                !code.contains(instruction) && address.wrapping_sub(base) < own.covered.load(Ordering::SeqCst);
            if is_ours {
                own.restore();
            }
            is_ours
        };
        // SAFETY: the handler only reads atomics and calls `mprotect`.
        unsafe { store.set_signal_handler(handler) };
        guard
    }

    pub fn revoke(&self) {
        self.covered.fetch_max(self.initial.max(self.readable()), Ordering::SeqCst);
        self.protect(libc::PROT_NONE);
    }

    pub fn restore(&self) {
        self.protect(libc::PROT_READ | libc::PROT_WRITE);
    }

    /// The memory's size now, found without its store: the end of the writable mappings there.
    fn readable(&self) -> usize {
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
        let writable = maps.lines().filter_map(|line| {
            let (_, end) = line.split_once(" rw")?.0.split_once('-')?;
            usize::from_str_radix(end, 16).ok()?.checked_sub(self.base).filter(|size| *size <= 1 << 32)
        });
        writable.max().unwrap_or(0)
    }

    fn protect(&self, access: libc::c_int) {
        // SAFETY: the range is the guest's own memory, which neither moves nor shrinks while
        // the run is armed.
        unsafe { libc::mprotect(self.base as *mut libc::c_void, self.covered.load(Ordering::SeqCst), access) };
    }
}

/// The thread that a run is on, which must outlive this.
pub struct Thread {
    id: libc::id_t,
    clock: libc::clockid_t,
}

impl Thread {
    pub fn current() -> Self {
        let mut clock = 0;
        // SAFETY: both calls only describe the calling thread, and `clock` is valid for writing.
        let id = unsafe {
            libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock);
            libc::syscall(libc::SYS_gettid)
        };
        Self { id: id as libc::id_t, clock }
    }

    pub fn processor_time(&self) -> Duration {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is valid for writing.
        unsafe { libc::clock_gettime(self.clock, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    /// On Linux, niceness belongs to a thread and not to its process.
    pub fn raise_niceness_to(&self, niceness: i32) {
        // SAFETY: neither call is given memory.
        unsafe {
            if libc::getpriority(libc::PRIO_PROCESS, self.id) < niceness {
                libc::setpriority(libc::PRIO_PROCESS, self.id, niceness);
            }
        }
    }
}

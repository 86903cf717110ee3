//! Stops a run that was cancelled, or that takes far longer than its fuel accounts for.
//!
//! wasmtime's epochs would cost a check in every loop. Instead, a run is stopped at its next WASI
//! call and, on Linux, at its next access to memory, which the watchdog makes inaccessible. A loop
//! that does neither never waits for memory, so its fuel ends it on time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use wasmjudge_core::{Cancelled, Fault};
use wasmtime::{Memory, Module, Store};

const ROUND: Duration = Duration::from_millis(20);

static ARMED: Mutex<Vec<(Watch, trip::Wire)>> = Mutex::new(Vec::new());

fn armed() -> MutexGuard<'static, Vec<(Watch, trip::Wire)>> {
    ARMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The reasons to stop one run.
#[derive(Clone)]
pub(crate) struct Watch {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    fired: Arc<AtomicBool>,
}

/// Keeps a run under watch. It must be dropped before the run's store.
pub(crate) struct Armed(Arc<AtomicBool>);

impl Watch {
    pub fn new(deadline: Option<Instant>, cancelled: Arc<AtomicBool>) -> Self {
        Self { deadline, cancelled, fired: Arc::default() }
    }

    pub fn has_fired(&self) -> bool {
        self.fired.load(Ordering::Relaxed)
    }

    /// An error if the run's result must not be used.
    pub fn verdict(&self) -> Result<(), Fault> {
        match (self.cancelled.load(Ordering::Relaxed), self.has_fired()) {
            (true, _) => Err(Cancelled.into()),
            (_, true) => Err(Fault::watchdog()),
            _ => Ok(()),
        }
    }

    pub fn arm<T>(&self, store: &mut Store<T>, memory: Memory, module: &Module) -> Armed {
        static START: Once = Once::new();
        START.call_once(|| _ = std::thread::spawn(patrol));
        armed().push((self.clone(), trip::Wire::new(store, memory, module)));
        Armed(self.fired.clone())
    }
}

impl Drop for Armed {
    fn drop(&mut self) {
        armed().retain(|(watch, wire)| {
            let is_own = Arc::ptr_eq(&watch.fired, &self.0);
            if is_own && watch.has_fired() {
                wire.reset();
            }
            !is_own
        });
    }
}

fn patrol() {
    loop {
        std::thread::sleep(ROUND);
        let now = Instant::now();
        for (watch, wire) in armed().iter() {
            if watch.cancelled.load(Ordering::Relaxed) || watch.deadline.is_some_and(|deadline| now > deadline) {
                watch.fired.store(true, Ordering::Relaxed);
                wire.trip();
            }
        }
    }
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod trip {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use wasmtime::unix::StoreExt;
    use wasmtime::{Memory, Module, Store};

    /// A guest's memory, and how much of it has been made inaccessible.
    #[derive(Clone)]
    pub struct Wire {
        base: usize,
        initial: usize,
        covered: Arc<AtomicUsize>,
    }

    impl Wire {
        pub fn new<T>(store: &mut Store<T>, memory: Memory, module: &Module) -> Self {
            let (base, initial) = (memory.data_ptr(&*store) as usize, memory.data_size(&*store));
            let wire = Self { base, initial, covered: Arc::default() };
            let (own, code) = (wire.clone(), module.text().as_ptr_range());
            let code = code.start as usize..code.end as usize;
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
                    !code.contains(&instruction) && address.wrapping_sub(base) < own.covered.load(Ordering::SeqCst);
                if is_ours {
                    own.reset();
                }
                is_ours
            };
            // SAFETY: the handler only reads atomics and calls `mprotect`.
            unsafe { store.set_signal_handler(handler) };
            wire
        }

        pub fn trip(&self) {
            self.covered.fetch_max(self.initial.max(self.readable()), Ordering::SeqCst);
            self.protect(libc::PROT_NONE);
        }

        pub fn reset(&self) {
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
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod trip {
    pub struct Wire;

    impl Wire {
        pub fn new<T>(_: &mut wasmtime::Store<T>, _: wasmtime::Memory, _: &wasmtime::Module) -> Self {
            Self
        }

        pub fn trip(&self) {}

        pub fn reset(&self) {}
    }
}

//! Measures the processor time of runs, and stops one that was cancelled or that takes far longer
//! than its fuel accounts for.
//!
//! A way out of every loop, such as wasmtime's epochs or fuel in slices, would slow all programs by 3
//! to 5% and some by a quarter. Instead, a run is stopped at its next WASI call and, on Linux, at its
//! next access to memory, which the watchdog makes inaccessible. A loop that does neither never waits
//! for memory, so its fuel ends it on time.

mod code;
#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux.rs")]
#[cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), path = "portable.rs")]
mod system;

use std::future::poll_fn;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

pub(crate) use code::CodeRanges;
use wasmjudge_core::Cancelled;
use wasmtime::{Memory, Store};

use crate::{CancelToken, Usage};

const ROUND: Duration = Duration::from_millis(20);

static WATCHED: Mutex<Vec<WatchedRun>> = Mutex::new(Vec::new());

fn watched() -> MutexGuard<'static, Vec<WatchedRun>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The reasons to stop one run, and whom its time is charged to.
pub(crate) struct Watch {
    clock_limit: Option<Duration>,
    cancel_tokens: Vec<CancelToken>,
    usage: Option<Usage>,
    /// False while the guest waits for its partner, which may be running on the same thread.
    is_running: AtomicBool,
    has_fired: AtomicBool,
}

struct WatchedRun {
    watch: Arc<Watch>,
    guard: system::MemoryGuard,
    thread: system::Thread,
    /// The thread's processor time at the last look.
    last_reading: Duration,
    used: Duration,
}

/// Keeps a run under watch. It must be dropped before the run's store.
pub(crate) struct Armed(Arc<Watch>);

impl Watch {
    pub fn new(clock_limit: Option<Duration>, cancel_tokens: Vec<CancelToken>, usage: Option<Usage>) -> Arc<Self> {
        Arc::new(Self { clock_limit, cancel_tokens, usage, is_running: false.into(), has_fired: false.into() })
    }

    pub fn has_fired(&self) -> bool {
        self.has_fired.load(Relaxed)
    }

    pub fn require_not_cancelled(&self) -> Result<(), Cancelled> {
        self.cancel_tokens.iter().try_for_each(CancelToken::check)
    }

    /// Starts to watch a run on this thread, whose instructions lie at `code`.
    pub fn arm<T>(self: &Arc<Self>, store: &mut Store<T>, memory: Memory, code: CodeRanges) -> Armed {
        static START: Once = Once::new();
        START.call_once(|| _ = std::thread::spawn(patrol));
        let (guard, thread) = (system::MemoryGuard::new(store, memory, code), system::Thread::current());
        let last_reading = thread.processor_time();
        watched().push(WatchedRun { watch: self.clone(), guard, thread, last_reading, used: Duration::ZERO });
        Armed(self.clone())
    }
}

impl Armed {
    /// Awaits the guest, noting when it is running.
    pub async fn run<T>(self, guest: impl Future<Output = T>) -> T {
        let mut guest = pin!(guest);
        let poll = poll_fn(|context| {
            self.0.is_running.store(true, Relaxed);
            let state = guest.as_mut().poll(context);
            self.0.is_running.store(state.is_ready(), Relaxed);
            state
        });
        poll.await
    }
}

impl Drop for Armed {
    fn drop(&mut self) {
        let ended: Vec<_> = watched().extract_if(.., |run| Arc::ptr_eq(&run.watch, &self.0)).collect();
        for mut run in ended {
            run.charge();
            if run.watch.has_fired() {
                run.guard.restore();
            }
        }
    }
}

impl WatchedRun {
    /// The thread's time since the last look goes to the guest that is running now.
    fn charge(&mut self) {
        let reading = self.thread.processor_time();
        let spent = reading.saturating_sub(std::mem::replace(&mut self.last_reading, reading));
        if !self.watch.is_running.load(Relaxed) {
            return;
        }
        self.used += spent;
        if let Some(usage) = &self.watch.usage {
            usage.add(spent);
            self.thread.raise_niceness_to(usage.niceness());
        }
    }

    fn must_stop(&self) -> bool {
        self.watch.require_not_cancelled().is_err() || self.watch.clock_limit.is_some_and(|limit| self.used > limit)
    }
}

fn patrol() {
    loop {
        std::thread::sleep(ROUND);
        for run in watched().iter_mut() {
            run.charge();
            if run.must_stop() {
                run.watch.has_fired.store(true, Relaxed);
                run.guard.revoke();
            }
        }
    }
}

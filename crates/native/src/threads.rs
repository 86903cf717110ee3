//! The way from plain code to futures.
//!
//! Every executor starts on a new thread, so none can ever start inside another, and these functions
//! are safe to call from anywhere. `clippy.toml` forbids every other way to block on a future.

use std::panic::resume_unwind;
use std::thread::{self, Builder, Scope, ScopedJoinHandle};

use futures::channel::oneshot;

/// As much as a main thread has, since problems and statements are read on these threads.
pub const STACK_BYTES: usize = 8 << 20;
const CAN_START: &str = "the system can start a thread";

/// Blocks until `work` is done.
pub fn wait_for<T: Send>(work: impl AsyncFnOnce() -> T + Send) -> T {
    on_new_thread(|| execute(work))
}

/// Does two things at once, such as building a solution and its checker.
pub fn wait_for_both<A: Send, B: Send>(
    one: impl AsyncFnOnce() -> A + Send,
    other: impl AsyncFnOnce() -> B + Send,
) -> (A, B) {
    thread::scope(|scope| {
        let (one, other) = (start(scope, || execute(one)), start(scope, || execute(other)));
        (join(one), join(other))
    })
}

/// Calls `lane` this many times at once, and awaits them all.
pub async fn in_parallel(lanes: usize, lane: impl AsyncFn() + Sync) {
    if lanes <= 1 {
        return lane().await;
    }
    thread::scope(|scope| (0..lanes).for_each(|_| _ = start(scope, || execute(async || lane().await))));
}

/// Starts `work` in the background. Any executor may await its result, which is an error if it panics.
pub fn spawn<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> oneshot::Receiver<T> {
    let (sender, result) = oneshot::channel();
    builder().spawn(|| _ = sender.send(execute(work))).expect(CAN_START);
    result
}

/// Blocks until `work` is done, on a thread that runs no executor yet.
pub fn on_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| join(start(scope, work)))
}

/// Runs parallel iterators on new threads. Long work on rayon's shared pool would hold up all other work there.
pub fn with_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().build().expect(CAN_START).install(work)
}

#[expect(clippy::disallowed_methods, reason = "each caller is the first function of a new thread")]
fn execute<T>(work: impl AsyncFnOnce() -> T) -> T {
    futures::executor::block_on(work())
}

fn builder() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    builder().spawn_scoped(scope, work).expect(CAN_START)
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

//! Resumes a guest that waits for its turn.
//!
//! A waker resolves the guest's promise itself. Going through an executor would double the cost of a round trip.

use std::cell::Cell;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use js_sys::Promise;

use crate::instance::Slot;
use crate::js::{self, Resolvers};

thread_local! {
    static WAITING: [Cell<Option<Resolvers>>; 2] = Default::default();
    static WAKERS: [Waker; 2] = [Slot::First, Slot::Second].map(|slot| Arc::new(slot).into());
}

impl Wake for Slot {
    fn wake(self: Arc<Self>) {
        if let Some(waiting) = WAITING.with(|all| all[*self as usize].take()) {
            waiting.resolve();
        }
    }
}

/// A promise that resolves when it is worth trying the blocked call again.
pub fn wait(slot: Slot, poll_turn: impl FnOnce(&mut Context) -> Poll<()>) -> Promise {
    let waiting = js::with_resolvers();
    let promise = waiting.promise();
    WAITING.with(|all| all[slot as usize].set(Some(waiting)));
    WAKERS.with(|all| {
        let waker = &all[slot as usize];
        if poll_turn(&mut Context::from_waker(waker)).is_ready() {
            waker.wake_by_ref();
        }
    });
    promise
}

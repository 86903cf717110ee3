//! Gathers the short runs that start together, so that one message takes them all to a runner.

use std::cell::RefCell;

use futures::channel::oneshot;
use futures::lock::Mutex;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasmjudge_core::wasi::{Outcome, Request};
use wasmjudge_core::{Cancelled, Fault, Guest};

use crate::js;

/// The most input, or output, that a run in a batch may have.
pub const MOST_BYTES: usize = 256 << 10;

pub struct Batch<M> {
    waiting: RefCell<Vec<(Guest<M>, oneshot::Sender<Outcome>)>>,
    /// A lane has one runner at a time.
    sending: Mutex<()>,
}

impl<M> Default for Batch<M> {
    fn default() -> Self {
        Self { waiting: RefCell::default(), sending: Mutex::default() }
    }
}

impl<M> Batch<M> {
    /// The first run of a batch calls `send`, which gives the outcomes of as many as were short. The rest are cancelled.
    pub async fn run(
        &self,
        guest: Guest<M>,
        send: impl AsyncFnOnce(Vec<Guest<M>>) -> Vec<Outcome>,
    ) -> Result<Outcome, Fault> {
        if input_bytes(&guest.request) > MOST_BYTES {
            return Err(Cancelled.into());
        }
        let (reply, outcome) = oneshot::channel();
        self.waiting.borrow_mut().push((guest, reply));
        if self.waiting.borrow().len() == 1 {
            let_others_start().await?;
            let _turn = self.sending.lock().await;
            let (guests, replies): (Vec<_>, Vec<_>) = self.waiting.take().into_iter().unzip();
            for (reply, outcome) in replies.into_iter().zip(send(guests).await) {
                _ = reply.send(outcome);
            }
        }
        outcome.await.map_err(|_| Cancelled.into())
    }
}

fn input_bytes(request: &Request) -> usize {
    request.stdin.len() + request.files.files().iter().map(|(_, contents)| contents.len()).sum::<usize>()
}

async fn let_others_start() -> Result<JsValue, Fault> {
    js::settle(Promise::resolve(&JsValue::UNDEFINED)).await
}

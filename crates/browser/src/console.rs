//! Joins a running program to a person at a message port.

use std::pin::pin;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{pending, select};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasmjudge_core::wasi::PipeEnd;
use web_sys::{MessageEvent, MessagePort};

/// Passes bytes both ways until the program ends. An empty message ends its input.
pub async fn relay(person: PipeEnd, port: &MessagePort) {
    let (sender, mut typed) = mpsc::unbounded();
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        _ = sender.unbounded_send(Uint8Array::new(&event.data()).to_vec());
    });
    port.set_onmessage(Some(listener.as_ref().unchecked_ref()));
    let input = async {
        while let Some(bytes) = typed.next().await.filter(|bytes| !bytes.is_empty()) {
            person.send(&bytes).await;
        }
        person.stop_writing();
        pending::<()>().await;
    };
    let output = async {
        while let Some(bytes) = Some(person.receive().await).filter(|bytes| !bytes.is_empty()) {
            _ = port.post_message(&Uint8Array::from(&bytes[..]));
        }
    };
    select(pin!(input), pin!(output)).await;
    port.set_onmessage(None);
}

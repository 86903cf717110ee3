//! Messages between the core and its runners.

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasmjudge_core::{Fault, Guest};
use wasmjudge_meter::{Form, MemoryLayout};

/// What a runner is asked to do. Each guest comes with its module, its extension or `false`, and its packs attached.
#[derive(Serialize, Deserialize)]
pub enum RunnerRequest {
    /// Meter the attached bytes.
    Meter(Form),
    /// Meter the module of the attached pack.
    MeterPack,
    Run(Guest<MemoryLayout>),
    /// Run a module that the engine has not yet had reason to optimise.
    WarmUpAndRun(Guest<MemoryLayout>),
    /// Run these in order, until one is not short.
    RunShort(Vec<Guest<MemoryLayout>>),
    /// Run for a person, at the port that is attached last.
    Console(Guest<MemoryLayout>),
    /// Run an interactor against a solution.
    Converse(Box<[Guest<MemoryLayout>; 2]>),
}

/// The answer to a request to meter: why the module is refused, or its layout with it attached.
pub type Metered = Result<MemoryLayout, String>;

/// The objects that came with a message, in order.
pub struct Attachments(std::vec::IntoIter<JsValue>);

impl Attachments {
    pub fn take<T: JsCast>(&mut self) -> T {
        self.0.next().unwrap_or_default().unchecked_into()
    }
}

pub fn wrap(value: &impl Serialize, attachments: impl IntoIterator<Item = JsValue>) -> Result<Array, Fault> {
    let bytes = Uint8Array::from(&postcard::to_stdvec(value).map_err(Fault::new)?[..]);
    Ok([bytes.into()].into_iter().chain(attachments).collect())
}

pub fn unwrap<T: DeserializeOwned>(message: Array) -> Result<(T, Attachments), Fault> {
    let mut attachments = Attachments(message.to_vec().into_iter());
    let value = postcard::from_bytes(&attachments.take::<Uint8Array>().to_vec()).map_err(Fault::new)?;
    Ok((value, attachments))
}

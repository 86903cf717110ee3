//! A stepper that the engine's TypeScript can hold.

use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{future_to_promise, spawn_local};
use wasmjudge_core::explain::{self, Move};

use crate::host::{BrowserHost, Module};

/// One run of a program on a case. Work in progress shares it, so that it can be freed at any time.
#[wasm_bindgen]
pub struct Stepper(Rc<(explain::Stepper<Module>, BrowserHost)>);

impl Stepper {
    pub(crate) fn new(stepper: explain::Stepper<Module>, host: BrowserHost) -> Self {
        Self(Rc::new((stepper, host)))
    }
}

#[wasm_bindgen]
impl Stepper {
    /// Makes a move, and gives the step that it leads to.
    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn go(&self, how: &str) -> Result<Promise, JsError> {
        let (shared, how): (_, Move) = (self.0.clone(), serde_json::from_str(how)?);
        Ok(future_to_promise(async move {
            let (stepper, host) = &*shared;
            let step = stepper.go(host, &how).await.map_err(JsError::from)?;
            Ok(serde_json::to_string(&step).map_err(JsError::from)?.into())
        }))
    }

    /// Starts to record the steps that may come next. Any failure is left for the move that needs them.
    #[wasm_bindgen(js_name = lookAhead)]
    pub fn look_ahead(&self) {
        let shared = self.0.clone();
        spawn_local(async move {
            let (stepper, host) = &*shared;
            _ = stepper.look_ahead(host).await;
        });
    }
}

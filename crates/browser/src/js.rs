//! What JavaScript gives the core, and its errors as faults.

use std::time::Duration;

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasmjudge_core::Fault;
use web_sys::{AbortSignal, Blob};

#[wasm_bindgen]
extern "C" {
    /// The pool of workers and the store.
    #[derive(Clone)]
    pub type JsHost;
    #[wasm_bindgen(method, getter)]
    pub fn lanes(this: &JsHost) -> usize;
    #[wasm_bindgen(method)]
    pub fn dispatch(this: &JsHost, message: &JsValue, timeout: Option<f64>, signal: Option<&AbortSignal>) -> Promise;
    #[wasm_bindgen(method)]
    pub fn pack(this: &JsHost, pin: &str) -> Promise;
    #[wasm_bindgen(method, js_name = cacheGet)]
    pub fn cache_get(this: &JsHost, key: &str) -> Promise;
    #[wasm_bindgen(method, js_name = cachePut)]
    pub fn cache_put(this: &JsHost, key: &str, value: &Uint8Array) -> Promise;

    /// A source to judge and the problem to judge it on.
    pub type Task;
    #[wasm_bindgen(method, getter)]
    pub fn problem(this: &Task) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn selection(this: &Task) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn language(this: &Task) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn source(this: &Task) -> Option<Vec<u8>>;
    /// In place of `source`: `Uint8Array`s by name.
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Task) -> js_sys::Map;
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Task) -> Option<AbortSignal>;
    #[wasm_bindgen(method)]
    pub fn read(this: &Task, path: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn tell(this: &Task, progress: &str);

    #[wasm_bindgen(js_namespace = WebAssembly)]
    pub type Suspending;
    /// This and the next throw in a browser that lacks JavaScript Promise Integration.
    #[wasm_bindgen(catch, constructor, js_namespace = WebAssembly)]
    pub fn new(function: &JsValue) -> Result<Suspending, JsValue>;
    #[wasm_bindgen(catch, js_namespace = WebAssembly)]
    pub fn promising(function: &JsValue) -> Result<Function, JsValue>;

    /// A promise with the means to settle it.
    pub type Resolvers;
    #[wasm_bindgen(js_namespace = Promise, js_name = withResolvers)]
    pub fn with_resolvers() -> Resolvers;
    #[wasm_bindgen(method, getter)]
    pub fn promise(this: &Resolvers) -> Promise;
    #[wasm_bindgen(method)]
    pub fn resolve(this: &Resolvers);

    /// A view of a whole buffer, whose length may not fit 32 bits.
    #[wasm_bindgen(js_name = DataView)]
    pub type WholeView;
    #[wasm_bindgen(constructor, js_class = DataView)]
    pub fn new(buffer: &js_sys::ArrayBuffer) -> WholeView;

    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, milliseconds: f64);
    #[wasm_bindgen(js_name = String)]
    fn describe(value: &JsValue) -> String;
}

pub fn since(began: f64) -> Duration {
    Duration::from_secs_f64((now() - began).max(0.0) / 1e3)
}

pub async fn sleep(time: Duration) {
    _ = JsFuture::from(Promise::new(&mut |resolve, _| set_timeout(&resolve, time.as_secs_f64() * 1e3))).await;
}

pub fn message(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| describe(error), |error| error.message().into())
}

pub fn fault(error: JsValue) -> Fault {
    Fault::new(message(&error))
}

pub async fn settle<T: JsCast>(promise: Promise) -> Result<T, Fault> {
    JsFuture::from(promise).await.map(JsCast::unchecked_into).map_err(fault)
}

pub async fn read(blob: &Blob) -> Result<Vec<u8>, Fault> {
    Ok(Uint8Array::new(&settle(blob.array_buffer()).await?).to_vec())
}

pub fn get<T: JsCast>(object: &JsValue, name: &str) -> T {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default().unchecked_into()
}

/// As a float, since a full memory's length does not fit 32 bits.
pub fn byte_length(buffer: &js_sys::ArrayBuffer) -> f64 {
    #[wasm_bindgen]
    extern "C" {
        type Buffer;
        #[wasm_bindgen(method, getter, js_name = byteLength)]
        fn length(this: &Buffer) -> f64;
    }
    buffer.unchecked_ref::<Buffer>().length()
}

//! Compiles the code that a running pack asks to load, and puts it into the guest.

use std::cell::RefCell;
use std::collections::HashMap;

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasmjudge_core::Digest;
use wasmjudge_core::wasi::{Loaded, ModuleToLoad};
use wasmjudge_meter::{Engine, Form, abi};

use crate::{instance, js};

/// The cases of one submission ask for much the same modules. One that is kept also keeps its optimised code.
const MOST_KEPT: usize = 256;

thread_local! {
    static KEPT: RefCell<HashMap<Digest, WebAssembly::Module>> = RefCell::default();
}

/// It does not wait, which a worker need not, so that it also works where a guest cannot be suspended.
pub fn load(asked: &ModuleToLoad, imports: &Object, exports: &Object) -> Result<Loaded, JsValue> {
    let Some(module) = compile(&asked.wasm)? else { return Ok(Loaded::Rejected) };
    let table: WebAssembly::Table = js::get(exports, abi::TABLE);
    let with_table = Object::assign(&Object::new(), imports);
    Reflect::set(&with_table, &abi::TABLE.into(), &functions_by_slot(&module, &table)?.into())?;
    match instance::extend(&module, &with_table, exports) {
        Ok(loaded) => table.set(asked.slot, &js::get(&loaded, abi::LOADED)).map(|()| Loaded::Linked),
        Err(error) if error.is_instance_of::<WebAssembly::LinkError>() => Ok(Loaded::Rejected),
        Err(error) => Err(error),
    }
}

/// Those of the table's functions that the module imports. One that is not there is left out, and linking then fails.
fn functions_by_slot(module: &WebAssembly::Module, table: &WebAssembly::Table) -> Result<Object, JsValue> {
    let functions = Object::new();
    for import in WebAssembly::Module::imports(module) {
        let name = Reflect::get(&import, &"name".into())?;
        let slot = name.as_string().and_then(|name| name.parse().ok());
        if let Some(function) = slot.and_then(|slot| table.get(slot).ok()) {
            Reflect::set(&functions, &name, &function)?;
        }
    }
    Ok(functions)
}

/// Gives nothing if the meter refuses it.
fn compile(wasm: &[u8]) -> Result<Option<WebAssembly::Module>, JsValue> {
    let name = Digest::of(wasm);
    if let Some(module) = KEPT.with_borrow(|kept| kept.get(&name).cloned()) {
        return Ok(Some(module));
    }
    let Ok(metered) = wasmjudge_meter::rewrite(wasm, Form::Loaded, Engine::Browser) else { return Ok(None) };
    let module = WebAssembly::Module::new(&Uint8Array::from(&metered.wasm[..]))?;
    KEPT.with_borrow_mut(|kept| {
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(name, module.clone());
    });
    Ok(Some(module))
}

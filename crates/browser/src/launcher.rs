//! Starts guests on a stack that can be suspended.
//!
//! Firefox compiles a wrapper for each function given to `WebAssembly.promising`, which takes longer than a small
//! case. So one function is wrapped once, and it calls each guest's [`abi::RUN`](wasmjudge_meter::abi::RUN).

use js_sys::{Function, Object, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, FunctionSection, HeapType, Module, RefType, TypeSection, ValType,
};

use crate::js;

const NAME: &str = "launch";
const RUN_PARAMETERS: [ValType; 3] = [ValType::I64, ValType::I32, ValType::I32];

/// A function that takes the arguments of a guest's `run`, and then `run` itself. It fails in an engine without JSPI.
pub fn create() -> Result<Function, JsValue> {
    let module = WebAssembly::Module::new(&Uint8Array::from(&module()[..]))?;
    js::promising(&js::get(&WebAssembly::Instance::new(&module, &Object::new())?.exports(), NAME))
}

fn module() -> Vec<u8> {
    let (run_type, own_type) = (0, 1);
    let run = ValType::Ref(RefType { nullable: false, heap_type: HeapType::Concrete(run_type) });
    let mut types = TypeSection::new();
    types.ty().function(RUN_PARAMETERS, []);
    types.ty().function([&RUN_PARAMETERS[..], &[run]].concat(), []);
    let mut body = wasm_encoder::Function::new([]);
    body.instructions().local_get(0).local_get(1).local_get(2).local_get(3).call_ref(run_type).end();
    let mut module = Module::new();
    module.section(&types).section(FunctionSection::new().function(own_type));
    module.section(ExportSection::new().export(NAME, ExportKind::Func, 0));
    module.section(CodeSection::new().function(&body));
    module.finish()
}

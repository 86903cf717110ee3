//! The imports by which a guest suspends itself.
//!
//! Firefox compiles a wrapper whenever an instance imports a `WebAssembly.Suspending`, which takes longer than a small
//! case. So one instance imports them, and guests import its functions, which call them.

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_encoder::{
    CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection, Module, TypeSection,
    ValType,
};
use wasmjudge_meter::abi;

use crate::js::Suspending;

/// Each name, with the types that the function takes and also returns.
const IMPORTS: [(&str, &[ValType]); 2] = [(abi::WAIT, &[]), (abi::HOP, &[ValType::I32])];

/// Takes functions that may return promises, and gives them by the same names as ones that suspend their caller.
pub fn wrap(functions: &Object) -> Result<Object, JsValue> {
    let (suspending, imports) = (Object::new(), Object::new());
    for (name, _) in IMPORTS {
        let function = Reflect::get(functions, &name.into())?;
        Reflect::set(&suspending, &name.into(), &Suspending::new(&function)?.into())?;
    }
    Reflect::set(&imports, &abi::MODULE.into(), &suspending)?;
    let module = WebAssembly::Module::new(&Uint8Array::from(&module()[..]))?;
    Ok(WebAssembly::Instance::new(&module, &imports)?.exports())
}

fn module() -> Vec<u8> {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    let (mut functions, mut exports, mut code) = (FunctionSection::new(), ExportSection::new(), CodeSection::new());
    for (index, (name, values)) in (0..).zip(IMPORTS) {
        types.ty().function(values.to_vec(), values.to_vec());
        imports.import(abi::MODULE, name, EntityType::Function(index));
        functions.function(index);
        exports.export(name, ExportKind::Func, IMPORTS.len() as u32 + index);
        let mut body = Function::new([]);
        (0..values.len() as u32).for_each(|parameter| _ = body.instructions().local_get(parameter));
        body.instructions().call(index).end();
        code.function(&body);
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}

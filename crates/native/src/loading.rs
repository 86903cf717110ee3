//! Compiles the code that a running pack asks to load, and puts it into the guest.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use wasmjudge_core::wasi::{Loaded, ModuleToLoad};
use wasmjudge_core::{BuildError, Digest, Form};
use wasmjudge_meter::abi;
use wasmtime::{AsContextMut, Caller, Instance, Module, format_err};

use crate::engine::Compiled;
use crate::linker::State;
use crate::module::{code_range, find_imports};

/// The cases of one submission ask for much the same modules, and others seldom do, so few need be kept.
const MOST_KEPT: usize = 256;

fn kept() -> MutexGuard<'static, HashMap<Digest, Module>> {
    static KEPT: LazyLock<Mutex<HashMap<Digest, Module>>> = LazyLock::new(Mutex::default);
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) async fn load(caller: &mut Caller<'_, State>, asked: ModuleToLoad) -> wasmtime::Result<Loaded> {
    let module = match compile(&asked.wasm) {
        Ok(module) => module,
        Err(BuildError::Fault(fault)) => return Err(format_err!("{fault}")),
        Err(_) => return Ok(Loaded::Rejected),
    };
    let State { instance, linker, code, .. } = caller.data();
    let (base, linker) = (instance.ok_or_else(|| format_err!("the guest has not started"))?, linker.clone());
    code.add(code_range(&module));
    let Some(imports) = find_imports(caller.as_context_mut(), &linker, base, &module) else {
        return Ok(Loaded::Rejected);
    };
    let function = Instance::new_async(&mut *caller, &module, &imports).await?.get_func(&mut *caller, abi::LOADED);
    let table = base.get_table(&mut *caller, abi::TABLE).ok_or_else(|| format_err!("the guest has no table"))?;
    table.set(caller, asked.slot.into(), function.into())?;
    Ok(Loaded::Linked)
}

fn compile(wasm: &[u8]) -> Result<Module, BuildError> {
    let name = Digest::of(wasm);
    if let Some(module) = kept().get(&name) {
        return Ok(module.clone());
    }
    let module = Compiled::new(wasm, Form::Loaded)?.module;
    let mut kept = kept();
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(name, module.clone());
    Ok(module)
}

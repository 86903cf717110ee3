//! The benchmark's baseline: runs a module as it stands on wasmtime, and prints the seconds that took.
//!
//! Its output is discarded and other WASI calls fail, which suits the benchmark's programs.

use std::time::Instant;

use wasmtime::{Caller, Config, Engine, Linker, Module, Store, Val};

const BAD_DESCRIPTOR: i32 = 8;

fn write(mut caller: Caller<()>, _: u32, vectors: u32, count: u32, written: u32) -> Option<()> {
    let memory = caller.get_export("memory")?.into_memory()?.data_mut(&mut caller);
    let words = memory[vectors as usize..][..8 * count as usize].as_chunks().0;
    let total: u32 = words.iter().skip(1).step_by(2).map(|length| u32::from_le_bytes(*length)).sum();
    *memory[written as usize..].first_chunk_mut()? = total.to_le_bytes();
    Some(())
}

fn main() -> wasmtime::Result<()> {
    let engine = Engine::new(Config::new().wasm_exceptions(true))?;
    let module = Module::new(&engine, std::fs::read(std::env::args().nth(1).expect("usage: unmetered MODULE"))?)?;
    let mut linker = Linker::new(&engine);
    for import in module.imports() {
        linker.func_new(import.module(), import.name(), import.ty().unwrap_func().clone(), |_, _, results| {
            results.fill(Val::I32(BAD_DESCRIPTOR));
            Ok(())
        })?;
    }
    linker.allow_shadowing(true).func_wrap(
        "wasi_snapshot_preview1",
        "fd_write",
        |caller: Caller<()>, a, b, c, d| write(caller, a, b, c, d).map_or(BAD_DESCRIPTOR, |()| 0),
    )?;
    let (mut store, began) = (Store::new(&engine, ()), Instant::now());
    let finish = move |status: i32| -> () {
        println!("{}", began.elapsed().as_secs_f64());
        std::process::exit(status)
    };
    linker.func_wrap("wasi_snapshot_preview1", "proc_exit", finish)?;
    linker.instantiate(&mut store, &module)?.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ())?;
    finish(0);
    Ok(())
}

//! For fitting prices: runs a lowered module on an input, and prints each class of instruction with its price and how
//! often it ran.
//!
//! The counts are kept at the bottom of memory, which a lowered module never touches.

use std::collections::BTreeMap;
use std::{env, fs, thread};

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, MemArg, RawSection};
use wasmjudge_core::wasi::{Limits, Process, Request};
use wasmjudge_meter::cost::{self, Class};
use wasmjudge_meter::{MemoryLayout, Syscall, abi};
use wasmparser::{Parser, Payload};
use wasmtime::{Caller, Config, Engine, Linker, Module, Result, Store, Val};

const STACK_BYTES: usize = 1 << 30;
const LIMITS: Limits = Limits { fuel: 1 << 50, memory: 1 << 31, output: 1 << 30 };

fn with_counters(wasm: &[u8]) -> Result<Vec<u8>> {
    let classes = BTreeMap::from_iter(wasmjudge_meter::classify(wasm)?);
    let payloads: Vec<_> = Parser::new(0).parse_all(wasm).collect::<Result<_, _>>()?;
    let mut code = CodeSection::new();
    for payload in &payloads {
        let Payload::CodeSectionEntry(body) = payload else { continue };
        let mut function = RoundtripReencoder.new_function_with_parsed_locals(body)?;
        for next in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, offset) = next?;
            if let Some(class) = classes.get(&offset) {
                let counter = MemArg { offset: 8 * *class as u64, align: 3, memory_index: 0 };
                function
                    .instructions()
                    .i32_const(0)
                    .i32_const(0)
                    .i64_load(counter)
                    .i64_const(1)
                    .i64_add()
                    .i64_store(counter);
            }
            function.instruction(&RoundtripReencoder.instruction(operator)?);
        }
        code.function(&function);
    }
    let mut module = wasm_encoder::Module::new();
    for payload in &payloads {
        match (payload, payload.as_section()) {
            (Payload::CodeSectionStart { .. }, _) => _ = module.section(&code),
            (_, Some((id, range))) => _ = module.section(&RawSection { id, data: &wasm[range] }),
            (_, None) => {}
        }
    }
    Ok(module.finish())
}

fn serve(mut caller: Caller<Process>, syscall: i32, parameters: &[Val], results: &mut [Val]) -> Result<()> {
    let mut arguments = [0; Syscall::ARGUMENTS];
    for (argument, given) in arguments.iter_mut().zip(parameters) {
        *argument = given.i64().map_or_else(|| given.unwrap_i32().cast_unsigned().into(), i64::cast_unsigned);
    }
    let memory = caller.get_export(abi::MEMORY).and_then(|export| export.into_memory()).expect("it has a memory");
    let (mut bytes, process) = memory.data_and_store_mut(&mut caller);
    let reply = process.call(&mut bytes, syscall, LIMITS.fuel as i64, arguments);
    wasmtime::ensure!(reply != abi::STOP, "the program has ended");
    results.fill(Val::I32((reply as u16).into()));
    Ok(())
}

fn count(wasm: &[u8], input: Vec<u8>) -> Result<()> {
    let engine =
        Engine::new(Config::new().wasm_exceptions(true).max_wasm_stack(STACK_BYTES).async_stack_size(2 * STACK_BYTES))?;
    let (module, mut linker) = (Module::new(&engine, with_counters(wasm)?)?, Linker::new(&engine));
    for import in module.imports() {
        let syscall = Syscall::ALL.iter().position(|known| known.name() == import.name()).expect("it imports WASI");
        let call = move |caller: Caller<_>, parameters: &_, results: &mut _| {
            serve(caller, syscall as i32, parameters, results)
        };
        linker.func_new(import.module(), import.name(), import.ty().unwrap_func().clone(), call)?;
    }
    let request = Request { args: vec!["main".into()], stdin: input.into(), limits: LIMITS, ..Request::default() };
    let mut store = Store::new(&engine, Process::new(request, MemoryLayout::default(), None));
    let instance = linker.instantiate(&mut store, &module)?;
    _ = instance.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ());
    let memory = instance.get_memory(&mut store, abi::MEMORY).expect("it has a memory");
    for (class, count) in Class::ALL.into_iter().zip(memory.data(&store).as_chunks().0) {
        println!("{class:?} {} {}", cost::of_class(class), u64::from_le_bytes(*count));
    }
    Ok(())
}

fn main() -> Result<()> {
    let read = |place| fs::read(env::args().nth(place).expect("usage: count_classes MODULE INPUT"));
    let (wasm, input) = (read(1)?, read(2)?);
    let counting = thread::Builder::new().stack_size(2 * STACK_BYTES).spawn(move || count(&wasm, input))?;
    counting.join().expect("counting does not panic")
}

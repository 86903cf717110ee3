//! Runs one fresh instance of a module.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Instant;

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::{Crash, Outcome, Process, Start, Stop};
use wasmjudge_meter::abi;
use wasmtime::{Store, StoreLimitsBuilder, ThrownException, Trap};

use crate::Module;
use crate::engine::engine_fault;
use crate::linker::State;
use crate::watchdog::Watch;

const LEAST_HEAP_BYTES: usize = 16 << 20;

pub(crate) async fn run(module: &Module, process: Process, watch: Arc<Watch>) -> Result<Outcome, Fault> {
    poll_fn(|context| process.poll_turn(context)).await;
    let Start { fuel, stack, pages } = match process.start() {
        Ok(start) => start,
        Err(outcome) => return Ok(*outcome),
    };
    let began = Instant::now();
    watch.require_not_cancelled()?;
    // The meter caps the guest's memory, but not the engine's own heap, which holds its exceptions.
    let heaps =
        StoreLimitsBuilder::new().memory_size((pages as usize * abi::PAGE_BYTES as usize).max(LEAST_HEAP_BYTES));
    let (linker, code, heaps) = (module.linker.clone(), module.code_ranges(), heaps.build());
    let state =
        State { process, instance: None, memory: None, linker, code: code.clone(), watch: watch.clone(), heaps };
    let mut store = Store::new(module.linked.module().engine(), state);
    store.limiter(|state| &mut state.heaps);

    let instance = module.instantiate(&mut store).await.map_err(engine_fault)?;
    let memory =
        instance.get_memory(&mut store, abi::MEMORY).ok_or_else(|| Fault::new("the meter exported no memory"))?;
    (store.data_mut().instance, store.data_mut().memory) = (Some(instance), Some(memory));
    let run = instance.get_typed_func::<_, ()>(&mut store, abi::RUN).map_err(engine_fault)?;
    let gauges = instance.get_typed_func::<(), (i64, i64, i64, i64)>(&mut store, abi::GAUGES).map_err(engine_fault)?;

    let armed = watch.arm(&mut store, memory, code);
    let result = armed.run(run.call_async(&mut store, (fuel, stack, pages))).await;
    watch.require_not_cancelled()?;
    let stop = if watch.has_fired() { Stop::Clock } else { result.map_or_else(stop, |()| Ok(Stop::Returned))? };
    store.take_pending_exception();

    let gauges: [i64; 4] = gauges.call_async(&mut store, ()).await.map_err(engine_fault)?.into();
    let (bytes, state) = memory.data_and_store_mut(&mut store);
    let outcome = state.process.finish(stop, gauges.into(), &{ bytes })?;
    Ok(Outcome { wall: Some(began.elapsed()), ..outcome })
}

fn stop(error: wasmtime::Error) -> Result<Stop, Fault> {
    Ok(Stop::Crashed(match error.downcast_ref::<Trap>() {
        Some(Trap::UnreachableCodeReached) => return Ok(Stop::Unreachable),
        Some(Trap::IntegerDivisionByZero) => Crash::DivisionByZero,
        Some(Trap::IntegerOverflow | Trap::BadConversionToInteger) => Crash::Overflow,
        Some(Trap::MemoryOutOfBounds | Trap::TableOutOfBounds | Trap::NullReference) => Crash::BadAddress,
        Some(Trap::IndirectCallToNull | Trap::BadSignature) => Crash::BadAddress,
        None if error.is::<ThrownException>() => Crash::UncaughtException,
        _ => return Err(engine_fault(error)),
    }))
}

//! The functions that a metered module imports, and the state behind them.

use std::future::poll_fn;
use std::sync::Arc;

use wasmjudge_core::wasi::Process;
use wasmjudge_meter::abi;
use wasmtime::{Caller, Engine, Instance, Linker, Memory, StoreLimits, format_err};

use crate::loading;
use crate::watchdog::{CodeRanges, Watch};

pub(crate) struct State {
    pub process: Process,
    pub instance: Option<Instance>,
    pub memory: Option<Memory>,
    pub linker: Arc<Linker<State>>,
    pub code: CodeRanges,
    pub watch: Arc<Watch>,
    pub heaps: StoreLimits,
}

pub(crate) fn linker(engine: &Engine) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(
        abi::MODULE,
        abi::CALL,
        |mut caller: Caller<State>, syscall, fuel, a, b, c, d, e, f, g, h, i| -> i64 {
            let Some(memory) = caller.data().memory.filter(|_| !caller.data().watch.has_fired()) else {
                return abi::STOP;
            };
            let (mut memory, state) = memory.data_and_store_mut(&mut caller);
            state.process.call(&mut memory, syscall, fuel, [a, b, c, d, e, f, g, h, i])
        },
    )?;
    linker.func_wrap_async(abi::MODULE, abi::WAIT, |caller, ()| Box::new(wait(caller)))?;
    linker.func_wrap(abi::MODULE, abi::HOP, |_: i32| -> wasmtime::Result<i32> {
        Err(format_err!("a module for one whole stack asked for another"))
    })?;
    Ok(linker)
}

async fn wait(mut caller: Caller<'_, State>) -> wasmtime::Result<()> {
    let Some(asked) = caller.data_mut().process.take_module_to_load() else {
        poll_fn(move |context| caller.data().process.poll_turn(context)).await;
        return Ok(());
    };
    let loaded = loading::load(&mut caller, asked).await?;
    caller.data_mut().process.finish_loading(loaded);
    Ok(())
}

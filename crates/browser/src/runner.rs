//! What a worker of the pool does with each order.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::wasi::{Dialogue, Ending, Outcome, PipeEnd, Process, Request, Tree};
use wasmjudge_core::{Conversation, FUEL_PER_SECOND, Fault, Guest};
use wasmjudge_meter::{Engine, Form, MemoryLayout};
use web_sys::Blob;

use crate::hops::STRIDES;
use crate::instance::{self, Modules, Slot};
use crate::message::{self, Attachments, Metered, RunnerRequest};
use crate::{console, js};

/// A run this long makes the engine optimise the loops that it has been in.
pub const WARM_UP_FUEL: u64 = FUEL_PER_SECOND / 100;
/// How long the engine is then given for that, which it does on other threads.
const OPTIMISING: Duration = Duration::from_millis(10);

thread_local! {
    static PACK_FILES: RefCell<HashMap<Pin, Tree>> = RefCell::default();
}

/// Carries out one request, and gives the message to send back.
#[wasm_bindgen]
pub async fn serve(message: Array) -> Result<Array, JsError> {
    let (request, mut attached) = message::unwrap(message)?;
    Ok(match request {
        RunnerRequest::Meter(form) => meter(attached.take::<Uint8Array>().to_vec(), form)?,
        RunnerRequest::MeterPack => meter(js::read(&split(&attached.take()).await?.0).await?, Form::Trusted)?,
        RunnerRequest::Run(guest) => message::wrap(&Ready::new(guest, &mut attached).await?.run_alone().await?, [])?,
        RunnerRequest::WarmUpAndRun(guest) => {
            message::wrap(&Ready::new(guest, &mut attached).await?.warm_up_and_run().await?, [])?
        }
        RunnerRequest::Console(guest) => {
            let (program, (_, person, pipe)) = (Ready::new(guest, &mut attached).await?, Dialogue::free());
            // What a person typed cannot be had again, so there is no second try.
            let (running, port) = (program.run(Slot::First, Some(pipe), STRIDES[1]), attached.take());
            message::wrap(&futures::join!(running, console::relay(person, &port)).0?, [])?
        }
        RunnerRequest::Converse(guests) => {
            let [judge, solution] = *guests;
            let (judge, solution) =
                (Ready::new(judge, &mut attached).await?, Ready::new(solution, &mut attached).await?);
            let converse = async |stride| {
                let (dialogue, judge_pipe, pipe) = Dialogue::lockstep();
                let (judge, solution) = futures::join!(
                    judge.run(Slot::First, Some(judge_pipe), stride),
                    solution.run(Slot::Second, Some(pipe), stride)
                );
                Ok(Conversation { judge: judge?, solution: solution?, record: dialogue.finish() })
            };
            message::wrap(&with_stride_that_fits(converse).await?, [])?
        }
    })
}

async fn with_stride_that_fits<T>(run: impl AsyncFn(i32) -> Result<T, Fault>) -> Result<T, Fault> {
    for stride in STRIDES {
        match run(stride).await {
            Err(fault) if fault == instance::engine_stack_overflow() => {}
            result => return result,
        }
    }
    Err(instance::engine_stack_overflow())
}

fn meter(wasm: Vec<u8>, form: Form) -> Result<Array, Fault> {
    match wasmjudge_meter::rewrite(&wasm, form, Engine::Browser) {
        Ok(metered) => message::wrap(&Metered::Ok(metered.layout), [Uint8Array::from(&metered.wasm[..]).into()]),
        Err(rejection) => message::wrap(&Metered::Err(rejection.to_string()), []),
    }
}

/// A pack's module and its files, neither read yet.
async fn split(pack: &Blob) -> Result<(Blob, Blob), Fault> {
    let part = |start: usize, end: f64| pack.slice_with_f64_and_f64(start as f64, end).map_err(js::fault);
    let module = Pack::module_range(&js::read(&part(0, Pack::HEADER_BYTES as f64)?).await?)?;
    Ok((part(module.start, module.end as f64)?, part(module.end, pack.size())?))
}

/// The files of a pack, which each worker reads once.
pub async fn pack_files(pin: &Pin, pack: &Blob) -> Result<Tree, Fault> {
    if let Some(files) = PACK_FILES.with_borrow(|known| known.get(pin).cloned()) {
        return Ok(files);
    }
    let files = Pack::decode_files(js::read(&split(pack).await?.1).await?.into())?;
    PACK_FILES.with_borrow_mut(|known| known.insert(pin.clone(), files.clone()));
    Ok(files)
}

/// A guest whose packs' files are in its request.
#[derive(Clone)]
struct Ready {
    modules: Modules,
    layout: MemoryLayout,
    request: Request,
}

impl Ready {
    async fn new(guest: Guest<MemoryLayout>, attached: &mut Attachments) -> Result<Self, Fault> {
        let modules = Modules { base: attached.take(), extension: attached.take::<JsValue>().dyn_into().ok() };
        let mut files = Tree::default();
        for pin in &guest.packs {
            files.overlay(&pack_files(pin, &attached.take()).await?);
        }
        files.overlay(&guest.request.files);
        Ok(Self { modules, layout: guest.module, request: Request { files, ..guest.request } })
    }

    /// Browsers never replace a function that is running, so one long `main` would stay slow to its end.
    /// Runs are deterministic: a short one can be thrown away, or kept if it was long enough.
    async fn warm_up_and_run(self) -> Result<Outcome, Fault> {
        let (mut short, began) = (self.clone(), js::now());
        short.request.limits.fuel = short.request.limits.fuel.min(WARM_UP_FUEL);
        let outcome = short.run_alone().await?;
        if outcome.ending != Ending::OutOfTime || self.request.limits.fuel <= WARM_UP_FUEL {
            return Ok(outcome);
        }
        js::sleep(OPTIMISING).await;
        let outcome = self.run_alone().await?;
        Ok(Outcome { wall: Some(js::since(began)), ..outcome })
    }

    async fn run_alone(&self) -> Result<Outcome, Fault> {
        with_stride_that_fits(async |stride| self.run(Slot::First, None, stride).await).await
    }

    async fn run(&self, slot: Slot, pipe: Option<PipeEnd>, stride: i32) -> Result<Outcome, Fault> {
        instance::run(&self.modules, Process::new(self.request.clone(), self.layout, pipe), slot, stride).await
    }
}

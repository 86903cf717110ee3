//! What a worker of the pool does with each order.

use std::time::Duration;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasmjudge_core::wasi::{Dialogue, Ending, Outcome, PipeEnd, Process, Request, Tree};
use wasmjudge_core::{Conversation, FUEL_PER_SECOND, Fault, Guest};
use wasmjudge_meter::{Engine, Form, MemoryLayout};

use crate::hops::STRIDES;
use crate::instance::{self, Modules, Slot};
use crate::message::{self, Attachments, Metered, RunnerRequest};
use crate::{batch, console, js, packs};

/// A run this long makes the engine optimise the loops that it has been in.
pub const WARM_UP_FUEL: u64 = FUEL_PER_SECOND / 100;
/// How long the engine is then given for that, which it does on other threads.
const OPTIMISING: Duration = Duration::from_millis(10);

/// Carries out one request, and gives the message to send back.
#[wasm_bindgen]
pub async fn serve(message: Array) -> Result<Array, JsError> {
    let (request, mut attached) = message::unwrap(message)?;
    Ok(match request {
        RunnerRequest::Meter(form) => meter(attached.take::<Uint8Array>().to_vec(), form)?,
        RunnerRequest::MeterPack => meter(packs::module(&attached.take()).await?, Form::Trusted)?,
        RunnerRequest::Run(guest) => message::wrap(&Ready::new(guest, &mut attached).await?.run_alone().await?, [])?,
        RunnerRequest::WarmUpAndRun(guest) => {
            message::wrap(&Ready::new(guest, &mut attached).await?.warm_up_and_run().await?, [])?
        }
        RunnerRequest::RunShort(guests) => message::wrap(&run_while_short(guests, &mut attached).await?, [])?,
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

async fn run_while_short(guests: Vec<Guest<MemoryLayout>>, attached: &mut Attachments) -> Result<Vec<Outcome>, Fault> {
    let is_small = |outcome: &Outcome| {
        outcome.stdout.len() + outcome.files.values().map(|file| file.len()).sum::<usize>() <= batch::MOST_BYTES
    };
    let mut outcomes = Vec::new();
    for guest in guests {
        let Some(outcome) = Ready::new(guest, attached).await?.run_if_short().await?.filter(is_small) else { break };
        outcomes.push(outcome);
    }
    Ok(outcomes)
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
            files.overlay(&packs::files(pin, &attached.take()).await?);
        }
        files.overlay(&guest.request.files);
        Ok(Self { modules, layout: guest.module, request: Request { files, ..guest.request } })
    }

    /// Browsers never replace a function that is running, so one long `main` would stay slow to its end.
    /// Runs are deterministic: a short one can be thrown away, or kept if it was long enough.
    async fn warm_up_and_run(self) -> Result<Outcome, Fault> {
        let began = js::now();
        if let Some(outcome) = self.clone().run_if_short().await? {
            return Ok(outcome);
        }
        js::sleep(OPTIMISING).await;
        let outcome = self.run_alone().await?;
        Ok(Outcome { wall: Some(js::since(began)), ..outcome })
    }

    /// Gives up on a run that needs more fuel than a warm-up.
    async fn run_if_short(mut self) -> Result<Option<Outcome>, Fault> {
        let limit = self.request.limits.fuel;
        self.request.limits.fuel = limit.min(WARM_UP_FUEL);
        let outcome = self.run_alone().await?;
        Ok((outcome.ending != Ending::OutOfTime || limit <= WARM_UP_FUEL).then_some(outcome))
    }

    async fn run_alone(&self) -> Result<Outcome, Fault> {
        with_stride_that_fits(async |stride| self.run(Slot::First, None, stride).await).await
    }

    async fn run(&self, slot: Slot, pipe: Option<PipeEnd>, stride: i32) -> Result<Outcome, Fault> {
        instance::run(&self.modules, Process::new(self.request.clone(), self.layout, pipe), slot, stride).await
    }
}

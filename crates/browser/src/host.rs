//! The [`Host`] that the judging flow sees: it keeps modules and sends runs to the pool.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use futures::future::join_all;
use futures::lock::Mutex;
use js_sys::{Array, Uint8Array, WebAssembly};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::report::Provenance;
use wasmjudge_core::wasi::{Ending, Outcome, PipeEnd, Process, Record, Request, Side};
use wasmjudge_core::{BuildError, Cancelled, Code, Conversation, Digest, Fault, Guest, Host};
use wasmjudge_meter::{FINGERPRINT, Form, MemoryLayout};
use web_sys::{AbortSignal, MessagePort};

use crate::batch::Batch;
use crate::js::{self, JsHost};
use crate::message::{self, Attachments, Metered, RunnerRequest};
use crate::packs;
use crate::runner::WARM_UP_FUEL;

/// How many programs are remembered: the student's last few with their checked builds, a checker and an interactor.
const MOST_RECENT: usize = 12;

#[derive(Clone)]
pub struct Module {
    compiled: WebAssembly::Module,
    /// What goes into each instance of `compiled`, which is then its base.
    extension: Option<WebAssembly::Module>,
    layout: MemoryLayout,
    /// It has run for long enough that the engine has optimised it.
    is_warm: Rc<Cell<bool>>,
}

/// The values most recently used.
struct Recent<V>(RefCell<VecDeque<(Digest, V)>>);

impl<V> Default for Recent<V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<V: Clone> Recent<V> {
    fn get(&self, key: Digest) -> Option<V> {
        let position = self.0.borrow().iter().position(|(known, _)| *known == key)?;
        let (_, value) = self.0.borrow_mut().remove(position)?;
        Some(self.put(key, value))
    }

    fn put(&self, key: Digest, value: V) -> V {
        let mut entries = self.0.borrow_mut();
        entries.push_front((key, value.clone()));
        entries.truncate(MOST_RECENT);
        value
    }
}

/// A value that is made once, however many jobs ask for it at the same time.
type Once<V> = Rc<Mutex<Option<V>>>;

async fn once<V: Clone, E>(
    values: &RefCell<HashMap<Pin, Once<V>>>,
    pin: &Pin,
    make: impl Future<Output = Result<V, E>>,
) -> Result<V, E> {
    let slot = values.borrow_mut().entry(pin.clone()).or_default().clone();
    let mut slot = slot.lock().await;
    Ok(match &*slot {
        Some(value) => value.clone(),
        None => slot.insert(make.await?).clone(),
    })
}

#[derive(Default)]
struct Memory {
    packs: RefCell<HashMap<Pin, Once<JsValue>>>,
    pack_modules: RefCell<HashMap<Pin, Once<Module>>>,
    programs: Recent<Module>,
    artifacts: Recent<Bytes>,
}

/// Clones share their modules.
#[derive(Clone)]
pub struct BrowserHost {
    js_host: JsHost,
    memory: Rc<Memory>,
    /// Cancels this handle's runs.
    pub signal: Option<AbortSignal>,
    /// Where a person is, who is then the input and output of a run.
    pub console: Option<MessagePort>,
    /// Present in a handle for short runs.
    batch: Option<Rc<Batch<Module>>>,
}

impl BrowserHost {
    pub fn new(js_host: JsHost) -> Self {
        Self { js_host, memory: Rc::default(), signal: None, console: None, batch: None }
    }

    /// Gives `None` if the runner was ended at the timeout.
    async fn send<T: DeserializeOwned>(
        &self,
        request: RunnerRequest,
        attachments: Vec<JsValue>,
        timeout: Option<Duration>,
    ) -> Result<Option<(T, Attachments)>, Fault> {
        if self.batch.is_some() && !matches!(request, RunnerRequest::RunShort(_)) {
            return Err(Cancelled.into());
        }
        let (message, signal) = (message::wrap(&{ request }, attachments)?, self.signal.as_ref());
        let timeout = timeout.map(|timeout| timeout.as_secs_f64() * 1e3);
        match js::settle::<Array>(self.js_host.dispatch(&message, timeout, signal)).await {
            _ if signal.is_some_and(AbortSignal::aborted) => Err(Cancelled.into()),
            Ok(reply) if reply.is_undefined() => Ok(None),
            reply => message::unwrap(reply?).map(Some),
        }
    }

    async fn pack(&self, pin: &Pin) -> Result<JsValue, Fault> {
        let fetch = async {
            let download = js::settle(self.js_host.pack(&serde_json::to_string(pin).map_err(Fault::new)?)).await?;
            Ok(packs::restored(download).await?.into())
        };
        once(&self.memory.packs, pin, fetch).await
    }

    async fn attach(&self, guest: Guest<Module>, attachments: &mut Vec<JsValue>) -> Result<Guest<MemoryLayout>, Fault> {
        let Guest { module, packs, request } = guest;
        attachments.push(module.compiled.into());
        // Null would stand for what the runner had last.
        attachments.push(module.extension.map_or(JsValue::FALSE, JsValue::from));
        for pin in &packs {
            attachments.push(self.pack(pin).await?);
        }
        Ok(Guest { module: module.layout, packs, request })
    }

    async fn run_short(&self, guests: Vec<Guest<Module>>) -> Result<Vec<Outcome>, Fault> {
        let timeout = guests.iter().filter_map(|guest| real_time_limit(&guest.request)).max();
        let (mut attached, mut attachments) = (Vec::new(), Vec::new());
        for guest in guests {
            attached.push(self.attach(guest, &mut attachments).await?);
        }
        let reply = self.send(RunnerRequest::RunShort(attached), attachments, timeout).await?;
        Ok(reply.map(|(outcomes, _)| outcomes).unwrap_or_default())
    }

    async fn meter(&self, request: RunnerRequest, wasm: JsValue) -> Result<(MemoryLayout, Uint8Array), BuildError> {
        let reply = self.send::<Metered>(request, vec![wasm], None).await?;
        let (metered, mut attached) = reply.ok_or_else(|| Fault::new("the runner gave no module"))?;
        Ok((metered.map_err(BuildError::Rejected)?, attached.take()))
    }

    async fn load_program(&self, wasm: &[u8], form: Form) -> Result<Module, BuildError> {
        let key = Digest::of_value(&(Digest::of(wasm), form));
        if let Some(module) = self.memory.programs.get(key) {
            return Ok(module);
        }
        let (layout, metered) = self.meter(RunnerRequest::Meter(form), Uint8Array::from(wasm).into()).await?;
        Ok(self.memory.programs.put(key, compile(layout, &metered).await?))
    }

    /// Metering a compiler takes seconds, so the store keeps the result and no job cancels it.
    async fn load_pack(&self, pin: &Pin) -> Result<Module, BuildError> {
        let [layout_key, wasm_key] =
            ["layout", "module"].map(|part| format!("{}/{}/{FINGERPRINT}/{part}", pin.name, pin.sha256));
        let cache_get =
            async |key| js::settle::<JsValue>(self.js_host.cache_get(key)).await.ok()?.dyn_into::<Uint8Array>().ok();
        if let Some(layout) = cache_get(&layout_key).await.and_then(|kept| postcard::from_bytes(&kept.to_vec()).ok())
            && let Some(wasm) = cache_get(&wasm_key).await
            && let Ok(module) = compile(layout, &wasm).await
        {
            return Ok(module);
        }
        let (layout, wasm) =
            Self { signal: None, ..self.clone() }.meter(RunnerRequest::MeterPack, self.pack(pin).await?).await?;
        let module = compile(layout, &wasm).await?;
        let encoded = Uint8Array::from(&postcard::to_stdvec(&layout).map_err(Fault::new)?[..]);
        for (key, value) in [(wasm_key, wasm), (layout_key, encoded)] {
            let keeping = js::settle::<JsValue>(self.js_host.cache_put(&key, &value));
            wasm_bindgen_futures::spawn_local(async { _ = keeping.await });
        }
        Ok(module)
    }
}

async fn compile(layout: MemoryLayout, wasm: &Uint8Array) -> Result<Module, Fault> {
    // The module is known to be valid, so a refusal means that the engine lacks a feature.
    let compiled = js::settle(WebAssembly::compile(wasm).unchecked_into()).await;
    let lack = "this browser can't run this program, which may need WebAssembly exception handling or tail calls";
    Ok(Module {
        compiled: compiled.map_err(|fault| fault.context(lack))?,
        extension: None,
        layout,
        is_warm: Rc::default(),
    })
}

fn real_time_limit(request: &Request) -> Option<Duration> {
    Some(Process::clock_limit(request)? * Process::REAL_TIME_FACTOR)
}

/// Nothing is left of a runner that was ended. Of its two guests, the solution has by far the lower limit.
fn stopped_conversation() -> Conversation {
    let record = Record { first_to_end: Some(Side::Solution), ..Record::default() };
    Conversation { judge: Ending::StoppedByClock.into(), solution: Ending::StoppedByClock.into(), record }
}

impl Host for BrowserHost {
    type Module = Module;

    fn provenance(&self, _: Option<&Module>) -> Provenance {
        Provenance::Browser
    }

    fn is_attended(&self) -> bool {
        self.console.is_some()
    }

    fn for_short_runs(&self) -> Option<Self> {
        self.console.is_none().then(|| Self { batch: Some(Rc::default()), ..self.clone() })
    }

    async fn load(&self, code: &Code) -> Result<Module, BuildError> {
        let of_pack = async |pin| once(&self.memory.pack_modules, pin, self.load_pack(pin)).await;
        match code {
            Code::Pack(pin) => of_pack(pin).await,
            Code::Wasm(wasm, form) => self.load_program(wasm, *form).await,
            Code::Extension(base, wasm) => {
                let (base, extension) = futures::join!(of_pack(base), self.load_program(wasm, Form::Extension));
                let Module { compiled, is_warm, .. } = extension?;
                Ok(Module { extension: Some(compiled), is_warm, ..base? })
            }
        }
    }

    async fn pack_file(&self, pin: &Pin, path: &str) -> Result<Bytes, Fault> {
        Pack::file(&packs::files(pin, self.pack(pin).await?.unchecked_ref()).await?, pin, path)
    }

    async fn run(&self, mut guest: Guest<Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault> {
        if pipe.is_some() {
            return Err(Fault::new("a pipe cannot reach another worker"));
        }
        (guest.request.terminal, guest.request.shows_errors) = (self.is_attended(), self.is_attended());
        if let Some(batch) = &self.batch {
            // A failure will come again when each is run alone, and is then reported for the right case.
            return batch.run(guest, async |guests| self.run_short(guests).await.unwrap_or_default()).await;
        }
        let (timeout, mut attachments) = (real_time_limit(&guest.request), Vec::new());
        let is_warm = guest.module.is_warm.clone();
        let guest = self.attach(guest, &mut attachments).await?;
        attachments.extend(self.console.clone().map(JsValue::from));
        let request = match &self.console {
            Some(_) => RunnerRequest::Console(guest),
            None if is_warm.get() => RunnerRequest::Run(guest),
            None => RunnerRequest::WarmUpAndRun(guest),
        };
        let reply = self.send::<Outcome>(request, attachments, timeout).await?;
        let outcome = reply.map_or(Ending::StoppedByClock.into(), |(outcome, _)| outcome);
        is_warm.set(is_warm.get() || outcome.fuel > Some(WARM_UP_FUEL));
        Ok(outcome)
    }

    async fn converse(&self, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
        let timeout = [&judge.request, &solution.request].map(real_time_limit).into_iter().sum();
        let mut attachments = Vec::new();
        let guests = [self.attach(judge, &mut attachments).await?, self.attach(solution, &mut attachments).await?];
        let reply = self.send(RunnerRequest::Converse(guests.into()), attachments, timeout).await?;
        Ok(reply.map_or_else(stopped_conversation, |(conversation, _)| conversation))
    }

    async fn in_parallel(&self, most: usize, lane: impl AsyncFn()) {
        join_all((0..most.min(self.js_host.lanes()).max(1)).map(|_| lane())).await;
    }

    async fn cache_get(&self, key: Digest) -> Option<Bytes> {
        self.memory.artifacts.get(key)
    }

    async fn cache_put(&self, key: Digest, value: &[u8]) {
        self.memory.artifacts.put(key, Bytes::copy_from_slice(value));
    }
}

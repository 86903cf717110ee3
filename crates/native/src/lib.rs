//! The wasmjudge [`Host`] on wasmtime.
//!
//! Its futures do their work when polled, on the thread that polls them, so drive them through
//! [`threads`], and never on an async runtime's own threads.

mod cache;
mod cancel;
mod engine;
mod instance;
mod linker;
mod loading;
mod module;
pub mod threads;
mod usage;
mod watchdog;

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use bytes::Bytes;
pub use cache::Cache;
pub use cancel::CancelToken;
pub use module::Module;
pub use usage::Usage;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::report::Provenance;
use wasmjudge_core::wasi::{Dialogue, Outcome, PipeEnd, Process, Tree};
use wasmjudge_core::{BuildError, Code, Conversation, Digest, Fault, Form, Guest, Host, Shared};

use crate::engine::Compiled;
use crate::watchdog::Watch;

/// Where a host gets language packs.
pub trait Packs: Send + Sync {
    /// The pack with this name and hash, which may have to be built first.
    fn get(&self, pin: &Pin) -> Result<Pack, Fault>;

    /// Told when a pack's module starts to compile, which can take minutes, and when it is done.
    fn compiling(&self, _pin: &Pin, _is_done: bool) {}
}

/// For a host that runs only bare modules.
pub struct NoPacks;

impl Packs for NoPacks {
    fn get(&self, pin: &Pin) -> Result<Pack, Fault> {
        Err(Fault::new(format!("the {} pack is not available", pin.name)))
    }
}

/// Values that are worked out once each, however many threads ask.
struct Once<K, V>(Mutex<HashMap<K, Arc<Mutex<Option<V>>>>>);

impl<K: std::hash::Hash + Eq, V: Clone> Once<K, V> {
    fn get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match &*slot {
            Some(value) => value.clone(),
            None => slot.insert(make()?).clone(),
        })
    }
}

struct Inner {
    cache: Cache,
    packs: Box<dyn Packs>,
    pack_modules: Once<Digest, Module>,
    pack_files: Once<Vec<Pin>, Tree>,
}

/// Runs guests on wasmtime. Clones share their modules.
#[derive(Clone)]
pub struct NativeHost {
    inner: Arc<Inner>,
    cancel_tokens: Vec<CancelToken>,
    usage: Option<Usage>,
    clock_limit: Option<Duration>,
}

impl NativeHost {
    /// A host that keeps compiled modules and artifacts in `cache`.
    pub fn new(cache: Cache, packs: impl Packs + 'static) -> Self {
        let (pack_modules, pack_files) = (Once(Mutex::default()), Once(Mutex::default()));
        let inner = Arc::new(Inner { cache, packs: Box::new(packs), pack_modules, pack_files });
        Self { inner, cancel_tokens: Vec::new(), usage: None, clock_limit: None }
    }

    /// The same host, whose runs end in [`Fault::Cancelled`] once this token, or an earlier one, is cancelled.
    pub fn cancelled_by(mut self, token: CancelToken) -> Self {
        self.cancel_tokens.push(token);
        self
    }

    /// The same host, whose runs add to `usage` and lose priority as that grows. Their threads never regain it.
    pub fn charged_to(self, usage: Usage) -> Self {
        Self { usage: Some(usage), ..self }
    }

    /// The same host, which stops any run after this much processor time.
    pub fn with_clock_limit(self, limit: Duration) -> Self {
        Self { clock_limit: Some(limit), ..self }
    }

    /// Whether a pack's module has been compiled before. The pack itself is not read.
    pub fn has_machine_code(&self, pin: &Pin) -> bool {
        self.inner.cache.read_digest(module_name_key(pin)).is_some_and(|wasm| self.has_compiled(wasm))
    }

    /// Whether the trusted module with this hash has been compiled before.
    pub fn has_compiled(&self, wasm: Digest) -> bool {
        Compiled::is_cached(&self.inner.cache, wasm)
    }

    /// Leaves a module's machine code in the cache. For an extension, that needs no base.
    pub fn precompile(&self, wasm: &[u8], form: Form) -> Result<(), BuildError> {
        self.compiled(wasm, form).map(drop)
    }

    fn compiled(&self, wasm: &[u8], form: Form) -> Result<Compiled, BuildError> {
        Compiled::cached(&self.inner.cache, Digest::of(wasm), form, || Compiled::new(wasm, form))
    }

    fn pack_module(&self, pin: &Pin) -> Result<Module, BuildError> {
        let Inner { cache, packs, pack_modules, .. } = &*self.inner;
        pack_modules.get(pin.sha256, || {
            let wasm = packs.get(pin)?.module;
            let name = cache.remembered(module_name_key(pin), || Digest::of(&wasm));
            let compiled = Compiled::cached(cache, name, Form::Trusted, || {
                packs.compiling(pin, false);
                let compiled = Compiled::new(&wasm, Form::Trusted);
                packs.compiling(pin, true);
                compiled
            });
            Ok(Module::link(compiled?)?)
        })
    }

    /// How many guests can usefully run at once.
    pub fn cores() -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }
}

/// Where the hash of a pack's module is kept. That names its machine code, so a change to the pack's files
/// recompiles nothing.
fn module_name_key(pin: &Pin) -> Digest {
    Digest::of_value(&("module of", pin))
}

impl Host for NativeHost {
    type Module = Module;

    async fn run(&self, guest: Guest<Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault> {
        let Guest { module, packs, mut request } = guest;
        if !packs.is_empty() {
            let mut files = self.inner.pack_files.get(packs.clone(), || {
                let mut files = Tree::default();
                packs.iter().try_for_each(|pin| self.inner.packs.get(pin).map(|pack| files.overlay(&pack.files)))?;
                Ok::<_, Fault>(files)
            })?;
            files.overlay(&request.files);
            request.files = files;
        }
        let clock_limit = self.clock_limit.or(Process::clock_limit(&request));
        let watch = Watch::new(clock_limit, self.cancel_tokens.clone(), self.usage.clone());
        instance::run(&module, Process::new(request, module.layout, pipe), watch).await
    }

    fn provenance(&self, _: Option<&Module>) -> Provenance {
        Provenance::Native
    }

    async fn load(&self, code: &Code) -> Result<Module, BuildError> {
        Ok(match code {
            Code::Wasm(wasm, form) => Module::link(self.compiled(wasm, *form)?)?,
            Code::Pack(pin) => self.pack_module(pin)?,
            Code::Extension(base, wasm) => self.pack_module(base)?.extended_by(self.compiled(wasm, Form::Extension)?),
        })
    }

    async fn pack_file(&self, pin: &Pin, path: &str) -> Result<Bytes, Fault> {
        Pack::file(&self.inner.packs.get(pin)?.files, pin, path)
    }

    async fn converse(&self, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
        let (dialogue, judge_pipe, solution_line) = Dialogue::lockstep();
        let (judge, solution) =
            futures::join!(self.run(judge, Some(judge_pipe)), self.run(solution, Some(solution_line)));
        Ok(Conversation { judge: judge?, solution: solution?, record: dialogue.finish() })
    }

    async fn in_parallel(&self, most: usize, lane: impl AsyncFn() + Shared) {
        threads::in_parallel(most.min(Self::cores()), lane).await;
    }

    async fn cache_get(&self, key: Digest) -> Option<Bytes> {
        self.inner.cache.read(key)
    }

    async fn cache_put(&self, key: Digest, value: &[u8]) {
        self.inner.cache.write(key, value);
    }
}

//! What a recipe works with: pinned sources, and tools that run as guests.
//!
//! Every run is remembered by its inputs, so an interrupted build resumes where it stopped.

mod archive;
mod client_process;
mod clients;
pub mod conda;
mod jdk;
mod llvm;
mod source;
mod trees;

use std::path::Path;
use std::sync::OnceLock;

use bytes::Bytes;
pub use clients::Client;
pub use jdk::Jdk;
use llvm::Llvm;
pub use llvm::Unit;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use source::Source;
pub use trees::*;
use wasmjudge_core::problem::Limits;
use wasmjudge_core::wasi::{Ending, Outcome, Request, Tree};
use wasmjudge_core::{Code, Digest, Fault, Form, Guest, Host, text};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, CancelToken, Module, NativeHost, NoPacks};

const TOOL_LIMITS: Limits = Limits { seconds: 3600.0, memory: 3 << 30, output: 1 << 30 };

/// Is told a step, how much of it is done, and how much there is or 0.
type Report<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

/// The making of one pack.
pub struct PackBuilder<'a> {
    /// That of the store.
    folder: &'a Path,
    cancel: CancelToken,
    report: Report<'a>,
    cache: Cache,
    host: NativeHost,
    llvm: OnceLock<Result<Llvm, Fault>>,
}

impl<'a> PackBuilder<'a> {
    pub fn new(folder: &'a Path, cancel: CancelToken, report: Report<'a>) -> Self {
        let cache = Cache::new(folder);
        let host = NativeHost::new(cache.clone(), NoPacks).cancelled_by(cancel.clone());
        Self { folder, cancel, report, host, cache, llvm: OnceLock::new() }
    }

    /// Tells the user what is being done.
    pub fn step(&self, what: &str) {
        (self.report)(what, 0, 0);
    }

    /// Runs any WASI command, which must succeed. It may be a managed one.
    pub fn run(&self, wasm: &Bytes, args: &[&str], env: &[&str], files: &Tree) -> Result<Outcome, Fault> {
        self.remembered(&("run", Digest::of(wasm), args, env, digest(files)), || {
            self.execute(self.load(wasm)?, args, env, files.clone())
        })
    }

    fn load(&self, wasm: &Bytes) -> Result<Module, Fault> {
        wait_for(async || self.host.load(&Code::Wasm(wasm.clone(), Form::Trusted)).await)
            .map_err(|error| error.into_fault("a tool"))
    }

    fn execute(&self, module: Module, args: &[&str], env: &[&str], files: Tree) -> Result<Outcome, Fault> {
        let request = Request {
            args: owned(args),
            env: owned(env),
            files,
            limits: TOOL_LIMITS.into(),
            runtime_image: true,
            frozen_clock: true,
            ..Request::default()
        };
        let outcome = wait_for(async || self.host.run(Guest { module, packs: Vec::new(), request }, None).await)?;
        if outcome.ending != Ending::Exit(0) {
            let said = text::escape_invalid(&outcome.stderr);
            return Err(Fault::new(format!("{} failed with {:?}:\n{said}", args[0], outcome.ending)));
        }
        Ok(outcome)
    }

    /// The result of `work`, which must depend on nothing but `inputs`.
    pub fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        inputs: &impl Serialize,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.cache_get(inputs).map_or_else(|| work().inspect(|result| self.cache_put(inputs, result)), Ok)
    }

    fn cache_get<T: DeserializeOwned>(&self, inputs: &impl Serialize) -> Option<T> {
        postcard::from_bytes(&self.cache.read(Digest::of_value(inputs))?).ok()
    }

    fn cache_put(&self, inputs: &impl Serialize, result: &impl Serialize) {
        if let Ok(encoded) = postcard::to_stdvec(result) {
            self.cache.write(Digest::of_value(inputs), &encoded);
        }
    }
}

fn owned(words: &[impl AsRef<str>]) -> Vec<String> {
    words.iter().map(|word| word.as_ref().to_owned()).collect()
}

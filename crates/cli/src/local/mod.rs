//! A [`Host`] that also runs ordinary processes, and hands guests to the native host.
//!
//! No [`Code`] ever loads as a process. Only [`LocalCommand::program`] makes one, from the user's
//! own command line, so a problem package cannot start one.

mod command;
mod console;
mod conversation;
pub mod process;
pub mod supervisor;
mod tree;

use std::sync::Arc;

use bytes::Bytes;
pub use command::{LocalCommand, PLACEHOLDERS, lay_out};
use wasmjudge_core::pack::Pin;
use wasmjudge_core::report::Provenance;
use wasmjudge_core::wasi::{Outcome, PipeEnd, Request};
use wasmjudge_core::{BuildError, Code, Conversation, Digest, Fault, Guest, Host, Shared};
use wasmjudge_native::{NativeHost, threads};

#[derive(Clone)]
pub enum Module {
    Sandboxed(wasmjudge_native::Module),
    Process(Arc<LocalCommand>),
}

#[derive(Clone)]
pub struct LocalHost {
    pub native: NativeHost,
    /// If there is one, runs use this process's own standard streams.
    audience: Option<Audience>,
}

/// Who is at the other end of this process's standard streams.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// The program finds a terminal, and the wait for input is not limited.
    Person,
    /// Files or pipes, to which a program writes as it would when judged.
    Streams,
}

/// A run, as whoever carries it out needs it.
pub enum Run {
    Sandboxed(Guest<wasmjudge_native::Module>),
    Process(Arc<LocalCommand>, Request),
}

impl From<Guest<Module>> for Run {
    fn from(Guest { module, packs, request }: Guest<Module>) -> Self {
        match module {
            Module::Sandboxed(module) => Self::Sandboxed(Guest { module, packs, request }),
            Module::Process(command) => Self::Process(command, request),
        }
    }
}

impl LocalHost {
    pub fn open() -> anyhow::Result<Self> {
        Ok(Self { native: crate::host::open()?, audience: None })
    }

    /// The same host, for one run on our own standard input whose output shows at once.
    pub fn attended(&self, audience: Audience) -> Self {
        Self { audience: Some(audience), ..self.clone() }
    }

    async fn run_on(&self, guest: Guest<Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault> {
        match (guest.into(), pipe) {
            (Run::Sandboxed(guest), pipe) => self.native.run(guest, pipe).await,
            (process, Some(pipe)) => process::wait_for(async || conversation::solve(&self.native, process, pipe).await),
            (Run::Process(command, request), None) => command.run_alone(&request),
        }
    }
}

impl Host for LocalHost {
    type Module = Module;

    fn provenance(&self, module: Option<&Module>) -> Provenance {
        if matches!(module, Some(Module::Process(_))) { Provenance::Process } else { Provenance::Native }
    }

    fn is_attended(&self) -> bool {
        self.audience.is_some()
    }

    async fn load(&self, code: &Code) -> Result<Module, BuildError> {
        self.native.load(code).await.map(Module::Sandboxed)
    }

    async fn pack_file(&self, pin: &Pin, path: &str) -> Result<Bytes, Fault> {
        self.native.pack_file(pin, path).await
    }

    async fn run(&self, guest: Guest<Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault> {
        match pipe {
            None if let Some(audience) = self.audience => console::attend(self, guest, audience).await,
            pipe => self.run_on(guest, pipe).await,
        }
    }

    async fn converse(&self, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
        conversation::converse(self, judge, solution).await
    }

    /// A process may spend its time waiting, so the user may ask for more lanes than there are cores.
    async fn in_parallel(&self, most: usize, lane: impl AsyncFn() + Shared) {
        threads::in_parallel(most, lane).await;
    }

    async fn cache_get(&self, key: Digest) -> Option<Bytes> {
        self.native.cache_get(key).await
    }

    async fn cache_put(&self, key: Digest, value: &[u8]) {
        self.native.cache_put(key, value).await;
    }
}

//! What the judge needs from its surroundings.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_meter::Form;
use wasmjudge_wasi::{Outcome, PipeEnd, Record, Request};

use crate::pack::Pin;
use crate::report::Provenance;
use crate::{BuildError, Digest, Fault, Shared};

/// A module to load.
#[derive(Clone, Debug)]
pub enum Code {
    /// The module of a language pack.
    Pack(Pin),
    /// A program that our own linker made. It runs within the module of this pack, which is its base.
    Extension(Pin, Bytes),
    /// Any other.
    Wasm(Bytes, Form),
}

/// One run of a loaded module.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guest<M> {
    /// What to run.
    pub module: M,
    /// Packs whose files lie under those of the request, the first lowest.
    pub packs: Vec<Pin>,
    /// Its arguments, files, input and limits.
    pub request: Request,
}

/// The result of two guests running against each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conversation {
    /// How the interactor's run went.
    pub judge: Outcome,
    /// How the solution's run went.
    pub solution: Outcome,
    /// What they said.
    pub record: Record,
}

/// An engine that runs guests. It decides nothing.
#[expect(async_fn_in_trait, reason = "each future is polled on the thread that made it")]
pub trait Host: Shared {
    /// A metered and compiled module.
    type Module: Clone + Shared;

    /// How a report on runs of this module came about.
    fn provenance(&self, module: Option<&Self::Module>) -> Provenance;

    /// Whether its runs talk to a person or to this process's own streams, so that none can be repeated.
    fn is_attended(&self) -> bool {
        false
    }

    /// A handle that sends the runs which start together as one, if that saves this host time. It answers all but short
    /// and small runs with [`Fault::Cancelled`], and those are then repeated in the usual way.
    fn for_short_runs(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Meters and compiles a module.
    async fn load(&self, code: &Code) -> Result<Self::Module, BuildError>;

    /// One of the files of a pack.
    async fn pack_file(&self, pin: &Pin, path: &str) -> Result<Bytes, Fault>;

    /// Runs a fresh instance. With a `pipe`, that is its standard input and output.
    async fn run(&self, guest: Guest<Self::Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault>;

    /// Runs two fresh instances in lockstep, each one's output being the other's input.
    async fn converse(&self, judge: Guest<Self::Module>, solution: Guest<Self::Module>) -> Result<Conversation, Fault>;

    /// Calls `lane` up to `most` times at once, as far as there are cores, and awaits them all.
    async fn in_parallel(&self, most: usize, lane: impl AsyncFn() + Shared);

    /// What was kept under this key, if it is still there.
    async fn cache_get(&self, key: Digest) -> Option<Bytes>;

    /// Keeps a result that is costly to work out again. It may be forgotten at any time.
    async fn cache_put(&self, key: Digest, value: &[u8]);
}

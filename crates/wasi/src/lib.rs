//! Deterministic WASI preview 1, for modules rewritten by `wasmjudge-meter`.
//!
//! A host turns a [`Request`] into a [`Process`], passes it the guest's calls, and gets an
//! [`Outcome`]. Files are in memory, time follows from fuel and random bytes come from a fixed
//! seed, so the outcome depends on the module and the request alone.

mod abi;
mod calls;
mod descriptors;
mod dialogue;
mod filesystem;
mod interrupt;
mod loading;
mod memory;
mod outcome;
mod process;
mod request;
mod sparse;
mod tree;
mod usage;

pub use dialogue::{Dialogue, PipeEnd, Record, Side};
pub use loading::{Loaded, ModuleToLoad};
pub use outcome::{Crash, Ending, Outcome, Read};
pub use process::{EngineFault, Process, Start, Stop};
pub use request::{Limits, Request};
pub use sparse::Sparse;
pub use tree::Tree;
pub use wasmjudge_inspect::Memory;

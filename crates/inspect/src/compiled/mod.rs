//! Programs in C and C++: adds their checks and probes, and reads their calls and variables from memory.

mod analysis;
mod bounds;
mod containers;
mod describe;
mod dwarf;
mod dwarf_types;
mod faults;
mod instrument;
mod lines;
mod naming;
mod operations;
mod runtime;
mod symbols;
mod values;
mod writer;

pub use instrument::{Instrumented, instrument};
pub(crate) use runtime::Inspector;
pub use symbols::Symbols;

/// Why a checked build cannot be given its checks.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// The module is not valid.
    #[error("the checked build is not a valid module: {0}")]
    Module(#[from] wasmparser::BinaryReaderError),
    /// Its debugging information is not.
    #[error("the checked build's debugging information is damaged: {0}")]
    Debugging(gimli::Error),
    /// It was not linked with the runtime.
    #[error("the checked build lacks the hook {0:?}")]
    NoHook(&'static str),
}

impl From<gimli::Error> for Unreadable {
    fn from(error: gimli::Error) -> Self {
        Self::Debugging(error)
    }
}

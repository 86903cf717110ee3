//! Compiles Java class files to WebAssembly ahead of time.
//!
//! OpenJDK's library becomes a [`Base`] module once, when its pack is built. Each program then becomes a small module
//! that shares the base's memory and table, through [`link`]. A class passes through these parts:
//!
//! 1. `class` reads its file, and `desugar` replaces what HotSpot would generate at run time.
//! 2. `link` finds the methods that can run, and gives classes, fields and methods their places.
//! 3. `translate` turns a method's bytecode into a graph, and `function` writes that as WebAssembly.
//!
//! The collector and the rest of the runtime are Java, which `runtime` describes from this side.

mod base;
mod class;
mod desugar;
mod function;
mod link;
mod module;
mod program;
mod runtime;
mod translate;

pub use base::{Base, Built};
pub use program::link;

/// Why no module was made.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The program uses what the library lacks, or passes a limit. The text has javac's form.
    #[error("{0}")]
    Unavailable(String),
    /// The fault is ours.
    #[error("the class compiler failed: {0}")]
    Internal(String),
}

type Result<T, E = Error> = std::result::Result<T, E>;

impl From<bytes::TryGetError> for Error {
    fn from(_: bytes::TryGetError) -> Self {
        Self::Internal("a class file is cut short".into())
    }
}

impl From<postcard::Error> for Error {
    fn from(error: postcard::Error) -> Self {
        Self::Internal(format!("the library's interface is damaged: {error}"))
    }
}

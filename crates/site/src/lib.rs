//! Builds the static practice site of wasmjudge.

mod types;

pub use types::typescript;

//! Rewrites a WASI module so that it limits itself, in the same way on every engine.
//!
//! Every function gains two parameters, the stack and the fuel that are left, and returns the
//! fuel that it did not use:
//!
//! ```text
//! (func (param i32) (result i32)        (func (param i32) (param $stack i32) (param $fuel i64)
//!   (loop                                     (result i32 i64)
//!     ...                                 (loop
//!     (br_if 0 ...))                        (if (i64.lt_s $fuel 0) unreachable)
//!   ...)                                    ...
//!                                           (local.set $fuel (i64.sub $fuel 7))
//!                                           (br_if 0 ...))
//!                                         ... $fuel)
//! ```
//!
//! The module is validated before anything is added, so it cannot name what the meter adds, and
//! the meter stops it with traps, which WebAssembly code cannot catch. [`abi`] describes what a
//! host must provide and may call.

pub mod abi;
mod assemble;
mod body;
mod call_graph;
mod chains;
pub mod cost;
mod facts;
mod input;
mod locals;
mod nan;
mod operators;
mod rejection;
mod runtime;
mod syscall;

pub use rejection::Rejection;
use serde::{Deserialize, Serialize};
pub use syscall::Syscall;

/// Changes whenever the rewriter does. Caches of its output must include it in their keys.
pub const FINGERPRINT: &str = env!("METER_FINGERPRINT");

/// How a host provides the call stack. Fuel and the stack limit are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stack {
    /// One engine stack holds the deepest recursion allowed.
    Whole,
    /// Engine stacks are small, so the module asks for a fresh one through [`abi::HOP`].
    Hopping,
}

/// How a module uses its memory at the start of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryLayout {
    /// Bytes of memory that exist before the first instruction.
    pub initial_bytes: u64,
    /// Bytes at the start of memory that are reserved for a downward-growing stack, or 0.
    pub stack_bytes: u64,
}

/// A rewritten module.
#[derive(Clone, Debug)]
pub struct Metered {
    /// The module to give to the engine.
    pub wasm: Vec<u8>,
    /// What is needed to measure its memory.
    pub layout: MemoryLayout,
}

/// Validates a WASI command and adds fuel, a stack limit, canonical NaNs and growth caps to it.
pub fn rewrite(wasm: &[u8], stack: Stack) -> Result<Metered, Rejection> {
    let input = input::Input::read(wasm)?;
    Ok(Metered { wasm: assemble::assemble(&input, stack)?, layout: input.layout() })
}

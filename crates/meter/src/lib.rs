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
mod classes;
pub mod cost;
mod facts;
mod input;
mod locals;
pub mod lower;
mod managed;
mod nan;
mod operators;
mod rejection;
mod routines;
mod runtime;
mod steps;
mod syscall;
mod unroll;

use managed::Origin;
pub use rejection::Rejection;
use routines::Routines;
use serde::{Deserialize, Serialize};
pub use syscall::Syscall;

/// Changes whenever the rewriter does. Caches of its output must include it in their keys.
pub const FINGERPRINT: &str = env!("METER_FINGERPRINT");

/// What will run the rewritten module. Fuel and the stack limit are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// One stack holds the deepest recursion allowed, and one instruction gives a 128-bit product.
    Wasmtime,
    /// Stacks are small, so the module asks for a fresh one through [`abi::HOP`].
    Browser,
}

/// What kind of module is to be rewritten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Any WASI command.
    #[default]
    Wasi,
    /// A program that the C pack has linked, which is [lowered](lower) first. Never one that a user brings as a module,
    /// since its library's routines are trusted.
    Linked,
    /// The same, made slower so that a bad access says what was wrong with it.
    LinkedWithChecks,
    /// A pack's module or a recipe's. It is a WASI command that may load code, or a base if it has a custom section named
    /// `managed`.
    Trusted,
    /// A program that our own linker made, to be instantiated with the exports of a base.
    Extension,
    /// Code that a running pack has asked to [load](Syscall::Load), to be instantiated with that pack's exports.
    Loaded,
}

/// How a module uses its memory at the start of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryLayout {
    /// Bytes of memory that exist before the first instruction.
    pub initial_bytes: u64,
    /// Where the room ends that is reserved for a stack, which grows down from there, or 0. Static data follows.
    pub stack_top: u64,
    /// Where that room begins. Unless this is 0, the module itself traps on a store below it.
    pub stack_floor: u64,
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
pub fn rewrite(wasm: &[u8], form: Form, engine: Engine) -> Result<Metered, Rejection> {
    let origin = match form {
        Form::Wasi => Origin::Unknown,
        Form::Linked | Form::LinkedWithChecks => Origin::Lowered,
        Form::Trusted => Origin::declared_by(wasm),
        Form::Extension => Origin::Extension,
        Form::Loaded => Origin::Loaded,
    };
    if origin != Origin::Lowered {
        let input = input::Input::read(wasm, origin)?;
        let layout = input.layout();
        return Ok(Metered { wasm: assemble::assemble(&input, layout, &Routines::new(), engine)?, layout });
    }
    let lower::Lowered { wasm, routines, stack_floor, stack_top } = lower::lower(wasm, form == Form::LinkedWithChecks)?;
    let input = input::Input::read(&wasm, origin)?;
    let layout = MemoryLayout { stack_floor, stack_top, ..input.layout() };
    Ok(Metered { wasm: assemble::assemble(&input, layout, &routines, engine)?, layout })
}

/// The instructions of a lowered module that are priced by their class, by their offsets in it.
pub fn classify(lowered: &[u8]) -> Result<Vec<(usize, cost::Class)>, Rejection> {
    let input = input::Input::read(lowered, Origin::Lowered)?;
    let is_routine = |index: u32| input.exported_functions.contains(&index) && !input.entries.contains(&index);
    let metered = (input.imported_functions() as u32..).zip(&input.bodies).filter(|(index, _)| !is_routine(*index));
    Ok(metered.flat_map(|(_, (_, facts))| facts.classes.clone()).collect())
}

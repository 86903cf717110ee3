//! Turns a C or C++ program that was linked for 64 bits into a module with a 32-bit memory.
//!
//! Pointers keep their 64 bits, and an address is cut to 32 where it is used. The same step makes the bottom of
//! memory unusable. The C pack links every program in this order:
//!
//! ```text
//! | nothing | constants | stack, growing down | variables | heap |
//! 0      16 MiB                            288 MiB
//! ```
//!
//! `load offset=k (p)` becomes `load offset=k+G (p - G)`. A good pointer reaches the same byte, but one below `G`
//! wraps past 4 GiB and the engine traps. For a load `G` is where the constants begin, and for a store where they end.

mod addresses;
mod body;
mod layout;
mod module;

pub(crate) use layout::is_guarded;

use crate::Rejection;
use crate::routines::Routines;

/// A module with a 32-bit memory, and what the meter may trust of it.
pub struct Lowered {
    /// A WASI command.
    pub wasm: Vec<u8>,
    pub(crate) routines: Routines,
    pub(crate) stack_floor: u64,
    pub(crate) stack_top: u64,
}

/// Lowers a module. If it `names_faults`, a check precedes each guarded access, and says what is wrong with it.
pub fn lower(wasm: &[u8], names_faults: bool) -> Result<Lowered, Rejection> {
    module::Lowering::read(wasm, names_faults)?.write()
}

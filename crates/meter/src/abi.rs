//! What a rewritten module imports and exports.

/// The module name of the imports that a host serves.
pub const MODULE: &str = "wasmjudge";
/// The module name of an extension's other imports, each of which is the export of that name from its base.
pub const BASE: &str = "base";

/// Import `(syscall: i32, fuel: i64, nine arguments: i64) -> i64`: one WASI call.
/// It returns [`reply`], [`BLOCKED`] or [`STOP`].
pub const CALL: &str = "call";
/// Import `()`: suspends the guest until a blocked call is worth repeating.
pub const WAIT: &str = "wait";
/// Import `(stack: i32) -> i32`: runs [`ENTER`] on a fresh engine stack, with [`FLOOR`] lowered
/// below `stack`. It returns 1 if that trapped, and lets exceptions through.
pub const HOP: &str = "hop";

/// Export `(fuel: i64, stack: i32, pages: i32)`: runs the program under these limits.
pub const RUN: &str = "run";
/// Export `() -> (i64, i64, i64, i64)`: the [`Gauges`], in order, however the run ended.
pub const GAUGES: &str = "gauges";
/// Export `()`: continues the call that asked for a hop.
pub const ENTER: &str = "enter";
/// Exported `i32` global: the guest hops when less stack than this is left.
pub const FLOOR: &str = "floor";
/// The guest's memory.
pub const MEMORY: &str = "memory";
/// The first table of a guest that other modules extend. Loaded code imports functions from a module of this name, each
/// named by the number of its slot.
pub const TABLE: &str = "table";
/// The one function that loaded code exports. A host puts that of a run's nth module in slot n of [`TABLE`].
pub const LOADED: &str = "loaded";
/// What else such a guest exports for them, besides the meter's globals.
pub(crate) const HOP_TABLE: &str = "hops";
pub(crate) const TAG: &str = "tag";

pub(crate) fn shared_global(position: usize) -> String {
    format!("global {position}")
}

/// The call would block: wait, then repeat it.
pub const BLOCKED: i64 = -1;
/// The run is over: trap.
pub const STOP: i64 = -2;

pub(crate) const ERRNO_BITS: i64 = 16;

/// The result of a finished WASI call that costs `fuel`.
pub fn reply(errno: u16, fuel: u64) -> i64 {
    (fuel as i64) << ERRNO_BITS | i64::from(errno)
}

/// Bytes in a page of memory.
pub const PAGE_BYTES: u64 = 1 << 16;
/// The most pages that a 32-bit memory has.
pub(crate) const MOST_PAGES: u64 = 1 << 16;
/// The call stack that a run may use, in the meter's own estimate of frame sizes.
pub const STACK_BYTES: u32 = 384 << 20;
/// The most elements that one table may hold.
pub const TABLE_ELEMENTS: u64 = 1 << 20;
/// The largest module that a guest may load, which bounds what compiling it takes.
pub const LOADED_BYTES: u64 = 128 << 10;
/// The most modules that one run may load.
pub const LOADED_MODULES: u32 = 1000;
/// The most tables that a guest may declare.
pub const TABLES: usize = 4;

/// Why the rewritten code reached `unreachable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Fuel checks are the most frequent, so they trap without setting anything.
    OutOfFuel = 0,
    /// The guest's own `unreachable`, which is how programs abort.
    Abort = 1,
    /// The call stack passed its limit.
    StackOverflow = 2,
    /// The engine could not give memory that the limit allows.
    EngineOutOfMemory = 3,
    /// A check found an access through a null pointer.
    NullPointer = 4,
    /// A check found a store to a constant.
    ReadOnly = 5,
    /// The allocator was given a block that is not in use.
    BadFree = 6,
}

/// The meter's state after a run.
#[derive(Clone, Copy, Debug)]
pub struct Gauges {
    /// Fuel left. After a trap raised by the engine, this is the last value written down.
    pub fuel: i64,
    /// Meaningful only if the run ended in `unreachable`.
    pub signal: Signal,
    /// Whether the guest asked for more memory than its limit.
    pub refused_memory: bool,
    /// The lowest value that the stack pointer took, for modules that reserve a stack.
    pub lowest_stack_pointer: i64,
}

impl From<[i64; 4]> for Gauges {
    fn from([fuel, signal, refused, lowest_stack_pointer]: [i64; 4]) -> Self {
        use Signal::*;
        let signal = [Abort, StackOverflow, EngineOutOfMemory, NullPointer, ReadOnly, BadFree]
            .into_iter()
            .find(|known| *known as i64 == signal)
            .unwrap_or(OutOfFuel);
        Self { fuel, signal, refused_memory: refused != 0, lowest_stack_pointer }
    }
}

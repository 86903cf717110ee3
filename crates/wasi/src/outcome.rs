//! What a run leaves behind.

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_inspect::Observations;

use crate::Sparse;

/// The result of a run. A crash or a limit is an ordinary outcome, not an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Fuel used, if it was metered. After a trap raised by the engine, this is a lower bound.
    pub fuel: Option<u64>,
    /// Peak memory in bytes, if it was measured.
    pub memory: Option<u64>,
    /// Real time, as the host measured it.
    pub wall: Option<Duration>,
    /// Standard output, up to the limit.
    pub stdout: Bytes,
    /// The beginning and end of standard error.
    pub stderr: Bytes,
    /// Each line that it read of typed input, and the end of that. Of any other input, only the first read.
    pub reads: Vec<Read>,
    /// The files that it created or changed, by path without a leading slash.
    pub files: BTreeMap<String, Bytes>,
    /// Those files instead, for a step of a build.
    pub products: BTreeMap<String, Sparse>,
    /// What was seen of a run that was watched.
    pub observations: Option<Box<Observations>>,
}

/// A moment at which a guest asked for more of its standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Read {
    /// How many bytes it had written to standard output.
    pub output: u32,
    /// How many bytes of the input it had read.
    pub input: u32,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        let (stdout, stderr, reads, files, products, observations) = Default::default();
        Self { ending, fuel: None, memory: None, wall: None, stdout, stderr, reads, files, products, observations }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It returned or exited, with this status.
    Exit(i32),
    /// It trapped.
    Crash(Crash),
    /// It passed its time limit.
    OutOfTime,
    /// It passed its memory limit, or failed after an allocation was refused.
    OutOfMemory,
    /// It passed its output limit or its quota of files.
    TooMuchOutput,
    /// It waited for a partner that was waiting for it.
    Deadlock,
    /// It had fuel left, but had taken so long that the clock stopped it.
    StoppedByClock,
}

/// The kinds of trap that every engine can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    /// `abort()`, a failed assertion, or code that the compiler proved undefined.
    Abort,
    /// The call stack or the stack in memory ran out.
    StackOverflow,
    /// An integer division or remainder by zero.
    DivisionByZero,
    /// A division or conversion whose result does not fit.
    Overflow,
    /// An access outside memory, or a call through a bad function pointer.
    BadAddress,
    /// A bad address that a module with checks found to be a null pointer.
    NullPointer,
    /// A bad address that a module with checks found to be that of a constant, in a store.
    ReadOnly,
    /// Memory was freed twice, or had never been allocated.
    BadFree,
    /// An exception that nothing caught.
    UncaughtException,
    /// A signal, by number.
    Signal(u8),
}

//! Where one thread can do nothing to another, a run is stopped only at its WASI calls.

use std::time::{Duration, Instant};

use wasmjudge_core::wasi::Process;
use wasmtime::{Memory, Store};

use super::CodeRanges;

pub struct MemoryGuard;

impl MemoryGuard {
    pub fn new<T>(_: &mut Store<T>, _: Memory, _: CodeRanges) -> Self {
        Self
    }

    pub fn revoke(&self) {}

    pub fn restore(&self) {}
}

pub struct Thread(Instant);

impl Thread {
    pub fn current() -> Self {
        Self(Instant::now())
    }

    pub fn processor_time(&self) -> Duration {
        self.0.elapsed() / Process::REAL_TIME_FACTOR
    }

    pub fn raise_niceness_to(&self, _: i32) {}
}

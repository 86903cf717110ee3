//! A guest that is no more than a block of memory, for making WASI calls from a test.

use wasmjudge_meter::abi::{Gauges, STOP};
use wasmjudge_meter::{MemoryLayout, Syscall};
use wasmjudge_wasi::{Limits, Loaded, Outcome, Process, Request, Stop, Tree};

const FUEL: i64 = 1 << 50;

pub struct Guest {
    process: Process,
    pub memory: Vec<u8>,
    /// The price of all calls so far.
    pub fuel_used: u64,
}

impl Guest {
    /// `quota` is the most that it may print, and keep in files.
    pub fn new(files: Tree, memory: Vec<u8>, quota: u64) -> Self {
        let request = Request {
            args: vec!["program".into(), "argument".into()],
            env: vec!["NAME=value".into()],
            files,
            stdin: "1 2 3\n".into(),
            limits: Limits { fuel: FUEL as u64, memory: 1 << 30, output: quota },
            ..Request::default()
        };
        Self { process: Process::new(request, MemoryLayout::default(), None), memory, fuel_used: 0 }
    }

    /// The call's error number, or `None` if it ended the run.
    pub fn call(&mut self, syscall: Syscall, arguments: &[u64]) -> Option<u16> {
        let arguments = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        let fuel = FUEL - self.fuel_used as i64;
        let mut reply = self.process.call(&mut self.memory.as_mut_slice(), syscall as i32, fuel, arguments);
        if self.process.take_module_to_load().is_some() {
            self.process.finish_loading(Loaded::Rejected);
            reply = self.process.call(&mut self.memory.as_mut_slice(), syscall as i32, fuel, arguments);
        }
        if reply == STOP {
            return None;
        }
        self.fuel_used += u64::try_from(reply).expect("nothing blocks without a partner") >> 16;
        Some(reply as u16)
    }

    pub fn finish(mut self) -> Outcome {
        let gauges = Gauges::from([FUEL - self.fuel_used as i64, 0, 0, 0]);
        self.process.finish(Stop::Returned, gauges, &self.memory.as_mut_slice()).unwrap()
    }
}

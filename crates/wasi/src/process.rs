//! One run, from its request to its outcome.

use std::collections::BTreeMap;
use std::task::{Context, Poll};
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use wasmjudge_inspect::Recorder;
use wasmjudge_meter::abi::{self, Gauges, Signal};
use wasmjudge_meter::{MemoryLayout, Syscall, cost};

use crate::abi::{Errno, rights};
use crate::descriptors::{Descriptor, Descriptors, Target};
use crate::filesystem::{FileSystem, Inode, Kind, ROOT};
use crate::interrupt::Interrupt;
use crate::loading::Loading;
use crate::memory::GuestMemory;
use crate::usage::{MemoryFaults, Usage};
use crate::{Crash, Ending, Memory, Outcome, PipeEnd, Read, Request, Sparse};

/// 2024-01-01T00:00:00Z, which is when a run with the seed 0 starts.
pub(crate) const EPOCH_NANOS: u64 = 1_704_067_200_000_000_000;
/// How much of the beginning of standard error is kept, and as much again of its end.
const STDERR_KEPT: usize = 32 << 10;
/// Larger limits are no limit, and would overflow the meter's signed counter.
const MOST_FUEL: u64 = 1 << 62;

/// The arguments of the module's `run` export.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// The fuel limit.
    pub fuel: i64,
    /// The call stack limit.
    pub stack: i32,
    /// The memory size past which growth is refused.
    pub pages: i32,
}

/// How the call to `run` came back from the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It returned.
    Returned,
    /// It reached `unreachable`, whether the guest's or the meter's.
    Unreachable,
    /// The engine raised another trap, or an exception escaped.
    Crashed(Crash),
    /// The host ended it at [`Process::clock_limit`].
    Clock,
}

/// The engine could not give memory that the limit allows, so the run says nothing of the guest.
#[derive(Clone, Copy, Debug)]
pub struct EngineFault;

/// The operating system, as one guest sees it.
pub struct Process {
    pub(crate) request: Request,
    pub(crate) files: FileSystem,
    pub(crate) descriptors: Descriptors,
    /// What `/dev/stdin`, `/dev/stdout` and `/dev/stderr` open.
    pub(crate) standard: [Descriptor; 3],
    pub(crate) pipe: Option<PipeEnd>,
    /// The file that is standard input, if one is.
    pub(crate) stdin: Option<Inode>,
    /// How much of typed input has been read.
    pub(crate) typed_bytes: usize,
    pub(crate) reads: Vec<Read>,
    pub(crate) stdout: Vec<u8>,
    pub(crate) output_bytes: u64,
    pub(crate) random: ChaCha8Rng,
    pub(crate) slept_nanos: u64,
    pub(crate) clock_readings: u64,
    /// Fuel left when the current call began.
    pub(crate) fuel: u64,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) loading: Loading,
    stderr: Vec<u8>,
    stderr_dropped: u64,
    pub(crate) ending: Option<Ending>,
    usage: Usage,
}

impl Process {
    /// Where only real time can be measured, a run gets this many times its [`Process::clock_limit`].
    pub const REAL_TIME_FACTOR: u32 = 4;

    /// Prepares a run. With a `pipe`, that is its standard input and output.
    pub fn new(mut request: Request, layout: MemoryLayout, pipe: Option<PipeEnd>) -> Self {
        request.limits.fuel = request.limits.fuel.min(MOST_FUEL);
        request.limits.output = request.limits.output.min(i32::MAX as u64);
        let limits = request.limits;
        request.files.extend(request.products.iter().flatten().map(|(path, file)| (path, file.contents())));
        let mut files = FileSystem::new(std::mem::take(&mut request.files), limits.output, EPOCH_NANOS);
        let input = match pipe {
            None if !request.types_input => {
                let inode = files.add(Kind::Shared(std::mem::take(&mut request.stdin)), ROOT, EPOCH_NANOS);
                let seeking = rights::FD_SEEK | rights::FD_TELL | rights::FD_ADVISE;
                Descriptor::new(Target::Node(inode), rights::STREAM | rights::FD_READ | seeking)
            }
            _ => Descriptor::new(Target::Input, rights::STREAM | rights::FD_READ),
        };
        let output = |target| Descriptor::new(target, rights::STREAM | rights::FD_WRITE);
        let standard = [input, output(Target::Output), output(Target::Errors)];
        let root = Descriptor::new(Target::Node(ROOT), rights::DIRECTORY);
        let root = Descriptor { inheriting: rights::ALL, is_preopen: true, ..root };
        Self {
            usage: Usage { layout, limit: limits.memory, runtime_image: request.runtime_image },
            random: ChaCha8Rng::seed_from_u64(request.seed),
            recorder: request.watch.take().map(Recorder::new),
            request,
            files,
            descriptors: Descriptors(standard.into_iter().chain([root]).map(Some).collect()),
            standard,
            pipe,
            stdin: input.inode().ok(),
            typed_bytes: 0,
            reads: Vec::new(),
            stdout: Vec::new(),
            output_bytes: 0,
            slept_nanos: 0,
            clock_readings: 0,
            fuel: limits.fuel,
            loading: Loading::default(),
            stderr: Vec::new(),
            stderr_dropped: 0,
            ending: None,
        }
    }

    /// How to start the guest, or its outcome if it is too large to start.
    pub fn start(&self) -> Result<Start, Box<Outcome>> {
        if !self.usage.may_start() {
            let memory = Some(self.usage.static_bytes());
            return Err(Box::new(Outcome { fuel: Some(0), memory, ..Ending::OutOfMemory.into() }));
        }
        Ok(Start { fuel: self.fuel as i64, stack: abi::STACK_BYTES as i32, pages: self.usage.page_limit() as i32 })
    }

    /// Ready when the guest may start, or repeat a blocked call.
    pub fn poll_turn(&self, context: &Context) -> Poll<()> {
        self.pipe.as_ref().map_or(Poll::Ready(()), |pipe| pipe.poll_turn(context))
    }

    /// Whether the guest can block, so that its host must be able to suspend it.
    pub fn may_block(&self) -> bool {
        self.pipe.is_some()
    }

    /// The processor time after which a host stops this run.
    ///
    /// Fuel ends any run before, unless most of its time goes to cache misses that have no price.
    pub fn clock_limit(request: &Request) -> Option<Duration> {
        let seconds = request.limits.fuel.min(MOST_FUEL) as f64 / cost::FUEL_PER_SECOND as f64;
        let factor = if request.has_software_arithmetic { 30.0 } else { 10.0 };
        (!request.terminal).then(|| Duration::from_secs_f64(5.0 + factor * seconds))
    }

    /// Serves [`abi::CALL`].
    pub fn call(&mut self, memory: &mut dyn Memory, syscall: i32, fuel: i64, args: [u64; Syscall::ARGUMENTS]) -> i64 {
        let result = match (u64::try_from(fuel), Syscall::ALL.get(syscall as usize)) {
            (Err(_), _) => Err(Interrupt::End(Ending::OutOfTime)),
            (_, None) => Err(Errno::NotSupported.into()),
            (Ok(fuel), Some(Syscall::Probe)) if self.recorder.is_some() => {
                self.fuel = fuel;
                return self.probe(memory, args);
            }
            (Ok(fuel), Some(syscall)) => {
                self.fuel = fuel;
                self.dispatch(&mut GuestMemory::new(memory), *syscall, args)
            }
        };
        let (items, bytes) = std::mem::take(&mut self.files.work);
        let work = items * cost::SYSCALL_ITEM + bytes / cost::BYTES_PER_UNIT + std::mem::take(&mut self.loading.price);
        let price = cost::SYSCALL + work;
        self.ending = Some(match result {
            Ok(()) => return abi::reply(0, price),
            Err(Interrupt::Errno(Errno::NoSpace)) => Ending::TooMuchOutput,
            Err(Interrupt::Errno(errno)) => return abi::reply(errno as u16, price),
            Err(Interrupt::Blocked) if self.pipe.as_ref().is_some_and(PipeEnd::is_deadlocked) => Ending::Deadlock,
            Err(Interrupt::Blocked | Interrupt::Loading) => return abi::BLOCKED,
            Err(Interrupt::End(ending)) => ending,
        });
        abi::STOP
    }

    /// Works out how the run ended and what it used. The host adds the wall time.
    pub fn finish(&mut self, stop: Stop, gauges: Gauges, memory: &dyn Memory) -> Result<Outcome, EngineFault> {
        if gauges.signal == Signal::EngineOutOfMemory {
            return Err(EngineFault);
        }
        let ending = self.immediate_ending(stop, &gauges);
        let limits = self.request.limits;
        let is_out_of_time = matches!(ending, Ending::OutOfTime | Ending::StoppedByClock);
        let fuel_left = if is_out_of_time { 0 } else { gauges.fuel.max(0) as u64 };
        let lowest = gauges.lowest_stack_pointer.max(0) as u64;
        let peak = self.usage.peak(memory, lowest);
        let ending = MemoryFaults {
            is_over_limit: peak > limits.memory,
            was_refused: gauges.refused_memory,
            wrote_through_null: self.usage.wrote_through_null(memory, lowest, gauges.refused_memory),
        }
        .explain(ending);
        self.pipe = None;
        self.fuel = fuel_left;
        let observations = self.observations(memory);
        self.trim_stderr();
        if self.stderr_dropped > 0 {
            let note = format!("\n[{} bytes left out]\n", self.stderr_dropped);
            self.stderr.splice(STDERR_KEPT..STDERR_KEPT, note.into_bytes());
        }
        let (mut files, mut products) = (self.files.take_written(), BTreeMap::new());
        if self.request.products.is_some() {
            products.extend(std::mem::take(&mut files).into_iter().map(|(path, file)| (path, Sparse::of(&file))));
        }
        Ok(Outcome {
            ending,
            fuel: Some(limits.fuel - fuel_left),
            memory: Some(peak),
            wall: None,
            stdout: std::mem::take(&mut self.stdout).into(),
            stderr: std::mem::take(&mut self.stderr).into(),
            reads: std::mem::take(&mut self.reads),
            files,
            products,
            observations,
        })
    }

    /// What stopped the run. The meter checks its limits only now and then, so a limit that was passed
    /// comes before whatever the guest went on to do.
    fn immediate_ending(&self, stop: Stop, gauges: &Gauges) -> Ending {
        if gauges.lowest_stack_pointer < self.usage.layout.stack_floor as i64 {
            return Ending::Crash(Crash::StackOverflow);
        }
        if gauges.fuel < 0 {
            return Ending::OutOfTime;
        }
        self.ending.unwrap_or(match stop {
            Stop::Clock => Ending::StoppedByClock,
            Stop::Returned => Ending::Exit(0),
            Stop::Crashed(crash) => Ending::Crash(crash),
            Stop::Unreachable => match gauges.signal {
                Signal::OutOfFuel => Ending::OutOfTime,
                Signal::Abort => Ending::Crash(Crash::Abort),
                Signal::StackOverflow => Ending::Crash(Crash::StackOverflow),
                Signal::NullPointer => Ending::Crash(Crash::NullPointer),
                Signal::ReadOnly => Ending::Crash(Crash::ReadOnly),
                Signal::BadFree => Ending::Crash(Crash::BadFree),
                Signal::EngineOutOfMemory => Ending::OutOfMemory,
            },
        })
    }

    /// Room for `length` more bytes of standard error.
    pub(crate) fn extend_stderr(&mut self, length: usize) -> &mut [u8] {
        if self.stderr.len() > 4 * STDERR_KEPT {
            self.trim_stderr();
        }
        let start = self.stderr.len();
        self.stderr.resize(start + length, 0);
        &mut self.stderr[start..]
    }

    fn trim_stderr(&mut self) {
        let excess = self.stderr.len().saturating_sub(2 * STDERR_KEPT);
        if excess > 0 {
            self.stderr.drain(STDERR_KEPT..STDERR_KEPT + excess);
            self.stderr_dropped += excess as u64;
        }
    }
}

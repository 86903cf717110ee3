//! A host for strangers' programs: all its runs share one budget of memory, and a module is first
//! compiled in a child process with limits, since a small one can cost Cranelift a great deal.

mod budget;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use budget::Budget;
use bytes::Bytes;
use tokio::sync::{Semaphore, SemaphorePermit};
use wasmjudge_core::pack::Pin;
use wasmjudge_core::report::Provenance;
use wasmjudge_core::wasi::{Outcome, PipeEnd, Request};
use wasmjudge_core::{BuildError, Code, Conversation, Digest, Fault, Form, Guest, Host, Shared};
use wasmjudge_native::{CancelToken, Module, NativeHost, Usage};

use crate::system;

/// The subcommand of the running program that calls [`compile_on_trial`] with its one argument.
pub const TRIAL_COMMAND: &str = "compile-module";
/// The memory that compiling one module may take unless the operator says otherwise, in MiB.
pub const COMPILE_MEMORY: u32 = 2048;
const COMPILE_TIME: Duration = Duration::from_secs(120);
/// Ends a child that the system does not limit, or that is stuck.
const COMPILE_TIMEOUT: Duration = Duration::from_secs(600);
/// A module of at most this size is too small to be costly, whatever is in it.
const HARMLESS_BYTES: usize = 1024;
/// The budget in MiB where the machine's memory cannot be told.
const FALLBACK_MEMORY: u32 = 4096;

/// Runs guests within a budget that its clones share.
#[derive(Clone)]
pub struct Sandbox {
    native: NativeHost,
    budget: Arc<Budget>,
    compile_memory: u32,
    program: PathBuf,
    /// The MiB of the budget that this handle may reserve at once, and those of them that are free.
    share: (u32, Arc<Semaphore>),
}

fn share(mebibytes: u32) -> (u32, Arc<Semaphore>) {
    (mebibytes, Semaphore::new(mebibytes as usize).into())
}

impl Sandbox {
    /// A sandbox whose runs together may use `memory` MiB, by default half of the machine's.
    pub fn new(native: NativeHost, memory: Option<u32>, compile_memory: u32) -> std::io::Result<Self> {
        let total = memory.or_else(|| u32::try_from(system::memory()? >> 21).ok()).unwrap_or(FALLBACK_MEMORY);
        let program = std::env::current_exe()?;
        Ok(Self { native, budget: Budget::new(total), compile_memory, program, share: share(total) })
    }

    /// A handle for one submission, which leaves half of the budget to others.
    pub(crate) fn branch(&self, cancel: CancelToken, usage: Usage) -> Self {
        let native = self.native.clone().cancelled_by(cancel).charged_to(usage);
        Self { native, share: share(self.budget.mebibytes / 2), ..self.clone() }
    }

    /// Waits until there is room. What needs more than this handle's share takes all of that.
    async fn reserve(&self, bytes: u64) -> Result<[SemaphorePermit<'_>; 3], Fault> {
        let mebibytes = bytes.div_ceil(1 << 20).min(self.share.0.into()) as u32;
        let own = self.share.1.acquire_many(mebibytes).await.map_err(Fault::new)?;
        let [memory, run] = self.budget.reserve(mebibytes).await?;
        Ok([own, memory, run])
    }

    /// Runs guests that could use `worst_case` bytes, a second time if memory runs short meanwhile.
    async fn within_budget<T>(
        &self,
        worst_case: u64,
        run: impl AsyncFn(&NativeHost) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if let Some((_run, eviction)) = self.budget.admit().await? {
            match run(&self.native.clone().cancelled_by(eviction.clone())).await {
                Err(Fault::Cancelled(_)) if eviction.is_cancelled() => {}
                result => return result,
            }
        }
        let _room = self.reserve(worst_case).await?;
        run(&self.native).await
    }

    /// Has a child compile the module, which leaves the result in the cache.
    async fn try_compiling(&self, wasm: &[u8], form: Form) -> Result<(), BuildError> {
        let Self { compile_memory, program, .. } = self;
        let key = Digest::of_value(&("tried", Digest::of(wasm), form, wasmjudge_meter::FINGERPRINT, compile_memory));
        if self.native.cache_get(key).await.is_some() {
            return Ok(());
        }
        let _room = self.reserve(u64::from(*compile_memory) << 20).await?;
        let mut command = Command::new(program);
        command.args([TRIAL_COMMAND, &compile_memory.to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // A Ctrl-C that is meant for the server must not look like a failure of the child.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ended = command.spawn().and_then(|mut child| {
            _ = child
                .stdin
                .take()
                .map(|mut input| input.write_all(&postcard::to_stdvec(&(form, wasm)).unwrap_or_default()));
            self.budget.with_child(child.id(), || child.wait_with_output())
        });
        let ended = ended.map_err(|error| Fault::new(format!("cannot start {}: {error}", program.display())))?;
        if system::passed_a_limit(ended.status) {
            return Err(BuildError::Rejected(format!(
                "the module is too complex: turning it into machine code takes more than {compile_memory} MiB or {} s",
                COMPILE_TIME.as_secs()
            )));
        }
        if !ended.status.success() {
            let said = String::from_utf8_lossy(&ended.stderr);
            return Err(Fault::new(format!("compiling the module failed ({}): {}", ended.status, said.trim())).into());
        }
        self.native.cache_put(key, b"within limits").await;
        Ok(())
    }
}

/// The most that a run can take: its memory, its output and files, and its call stack.
fn worst_case(request: &Request) -> u64 {
    let stack = u64::from(wasmjudge_meter::abi::STACK_BYTES);
    request.limits.memory.saturating_add(request.limits.output.saturating_mul(2)).saturating_add(stack)
}

impl Host for Sandbox {
    type Module = Module;

    fn provenance(&self, module: Option<&Module>) -> Provenance {
        self.native.provenance(module)
    }

    async fn load(&self, code: &Code) -> Result<Module, BuildError> {
        let untried = match code {
            Code::Wasm(wasm, form) => Some((wasm, *form)),
            Code::Extension(_, wasm) => Some((wasm, Form::Extension)),
            Code::Pack(_) => None,
        };
        if let Some((wasm, form)) = untried.filter(|(wasm, _)| wasm.len() > HARMLESS_BYTES) {
            self.try_compiling(wasm, form).await?;
        }
        self.native.load(code).await
    }

    async fn pack_file(&self, pin: &Pin, path: &str) -> Result<Bytes, Fault> {
        self.native.pack_file(pin, path).await
    }

    async fn run(&self, guest: Guest<Module>, pipe: Option<PipeEnd>) -> Result<Outcome, Fault> {
        let bytes = worst_case(&guest.request);
        if pipe.is_some() {
            // What came down a pipe cannot be had a second time.
            let _room = self.reserve(bytes).await?;
            return self.native.run(guest, pipe).await;
        }
        self.within_budget(bytes, async |host| host.run(guest.clone(), None).await).await
    }

    async fn converse(&self, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
        let bytes = worst_case(&judge.request).saturating_add(worst_case(&solution.request));
        self.within_budget(bytes, async |host| host.converse(judge.clone(), solution.clone()).await).await
    }

    async fn in_parallel(&self, most: usize, lane: impl AsyncFn() + Shared) {
        self.native.in_parallel(most, lane).await;
    }

    async fn cache_get(&self, key: Digest) -> Option<Bytes> {
        self.native.cache_get(key).await
    }

    async fn cache_put(&self, key: Digest, value: &[u8]) {
        self.native.cache_put(key, value).await;
    }
}

/// The child's part: limits this process to `memory` MiB, and compiles the module on standard input.
pub fn compile_on_trial(host: &NativeHost, memory: u32) -> Result<(), Fault> {
    std::thread::spawn(|| {
        std::thread::sleep(COMPILE_TIMEOUT);
        std::process::abort();
    });
    let mut request = Vec::new();
    std::io::stdin().read_to_end(&mut request).map_err(Fault::new)?;
    let (form, wasm): (Form, Vec<u8>) = postcard::from_bytes(&request).map_err(Fault::new)?;
    system::limit_this_process(u64::from(memory) << 20, COMPILE_TIME);
    match host.precompile(&wasm, form) {
        Err(BuildError::Fault(fault)) => Err(fault),
        // The parent finds the same reason for rejecting it, and as cheaply.
        Ok(()) | Err(BuildError::Rejected(_)) => Ok(()),
    }
}

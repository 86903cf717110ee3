//! An interactive case in which either party is a process.
//!
//! A process cannot be made to take turns, so what lockstep gives the sandbox for nothing is worked
//! out here: who failed first, and whether both are waiting.

use std::cell::Cell;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;
use tokio::sync::Notify;
use wasmjudge_core::wasi::{Dialogue, Ending, Outcome, PipeEnd, Side};
use wasmjudge_core::{Conversation, Fault, Guest, Host};
use wasmjudge_native::NativeHost;

use super::command::time_limit;
use super::process::{self, Peer};
use super::supervisor::HEARTBEAT;
use super::{LocalHost, Module, Run};

/// How long an interactor is kept from learning that the solution has failed. One that ends in this
/// time had already made up its mind, and the solution was only reacting.
const GRACE: Duration = Duration::from_millis(500);
/// An interactor that computes for less than one part in this many of the time is waiting.
const IDLE_SHARE: u32 = 50;
const SHORTEST_STALL: Duration = Duration::from_secs(1);

pub async fn converse(host: &LocalHost, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
    let native = &host.native;
    let (dialogue, judge_pipe, solution_line) = Dialogue::free();
    match (Run::from(judge), Run::from(solution)) {
        (Run::Sandboxed(judge), Run::Sandboxed(solution)) => native.converse(judge, solution).await,
        (Run::Sandboxed(judge), solution) => process::wait_for(async || {
            // The interactor goes first, so that its start-up is not charged to the solution.
            let (judge, solution) =
                futures::join!(native.run(judge, Some(judge_pipe)), solve(native, solution, solution_line));
            Ok(Conversation { solution: solution?, judge: judge?, record: dialogue.finish() })
        }),
        (Run::Process(command, request), solution) => process::wait_for(async || {
            let peer = InteractorPeer::new(judge_pipe, time_limit(&request), &solution);
            let judge = async {
                let outcome = command.run(&request, None, &peer).await;
                peer.pipe.hang_up();
                outcome
            };
            let solution = async { peer.solution_ended(solve(native, solution, solution_line).await) };
            let (judge, solution) = futures::join!(judge, solution);
            let (mut solution, judge, mut record) = (solution?, judge?, dialogue.finish());
            record.judge_met_end = peer.has_met_end.get();
            if !record.judge_met_end {
                record.first_to_end = Some(Side::Judge);
            }
            if judge.ending == Ending::Deadlock {
                solution.ending = Ending::Deadlock;
            }
            Ok(Conversation { judge, solution, record })
        }),
    }
}

/// Runs a solution on a pipe, within [`process::wait_for`].
pub async fn solve(native: &NativeHost, solution: Run, pipe: PipeEnd) -> Result<Outcome, Fault> {
    match solution {
        Run::Sandboxed(guest) => native.run(guest, Some(pipe)).await,
        Run::Process(command, request) => {
            // A person may take as long as they like.
            command.run(&request, (!request.terminal).then(|| time_limit(&request)), &pipe).await
        }
    }
}

/// For a solution. Its output ends only when the pipe is dropped, so that a crash is known before
/// the interactor can complain of silence.
impl Peer for PipeEnd {
    async fn feed(&self, mut input: ChildStdin) {
        relay(self, &mut input, || ()).await;
    }

    async fn drain(&self, output: &[u8]) {
        self.send(output).await;
    }
}

/// What a dead process cannot take is dropped, so that the other party is never left blocked.
async fn relay(pipe: &PipeEnd, input: &mut ChildStdin, on_bytes: impl Fn()) {
    while let bytes = pipe.receive().await
        && !bytes.is_empty()
    {
        on_bytes();
        _ = input.write_all(&bytes).await;
        _ = input.flush().await;
    }
}

/// Serves an interactor's process.
struct InteractorPeer {
    pipe: PipeEnd,
    /// How long it may compute while a guest waits, or go on after any solution has ended.
    timeout: Duration,
    /// How long it and a guest may both be idle. A process has its wall time instead.
    stall: Option<Duration>,
    has_solution_ended: Cell<bool>,
    solution_passed: Notify,
    has_met_end: Cell<bool>,
    /// Counted in beats, of which there are none while a guest computes.
    silence: Cell<Duration>,
    /// From what point in that silence it has hardly computed, and its processor time then.
    idle_since: Cell<Option<(Duration, Duration)>>,
}

impl InteractorPeer {
    fn new(pipe: PipeEnd, own_limit: Duration, solution: &Run) -> Self {
        let stall = match solution {
            Run::Sandboxed(guest) => Some(time_limit(&guest.request).max(SHORTEST_STALL)),
            Run::Process(..) => None,
        };
        let (has_solution_ended, solution_passed, has_met_end, silence, idle_since) = Default::default();
        Self { pipe, timeout: own_limit, stall, has_solution_ended, solution_passed, has_met_end, silence, idle_since }
    }

    fn solution_ended(&self, outcome: Result<Outcome, Fault>) -> Result<Outcome, Fault> {
        self.break_silence();
        self.has_solution_ended.set(true);
        if outcome.as_ref().is_ok_and(|outcome| outcome.ending == Ending::Exit(0)) {
            self.solution_passed.notify_one();
        }
        outcome
    }

    fn break_silence(&self) {
        if !self.has_solution_ended.get() {
            self.silence.take();
            self.idle_since.take();
        }
    }
}

impl Peer for InteractorPeer {
    async fn feed(&self, mut input: ChildStdin) {
        relay(&self.pipe, &mut input, || self.break_silence()).await;
        _ = tokio::time::timeout(GRACE, self.solution_passed.notified()).await;
        self.has_met_end.set(true);
    }

    async fn drain(&self, output: &[u8]) {
        self.break_silence();
        if output.is_empty() { self.pipe.stop_writing() } else { self.pipe.send(output).await }
    }

    fn check(&self, busy: Option<Duration>) -> Option<Ending> {
        let silence = self.silence.replace(self.silence.get() + HEARTBEAT);
        if self.has_solution_ended.get() {
            return (silence > self.timeout).then_some(Ending::OutOfTime);
        }
        let (stall, busy) = (self.stall?, busy?);
        let (since, before) = self.idle_since.get().unwrap_or((silence, busy));
        if busy.abs_diff(before) > stall / IDLE_SHARE {
            self.idle_since.set(Some((silence, busy)));
            return (busy > self.timeout).then_some(Ending::OutOfTime);
        }
        self.idle_since.set(Some((since, before)));
        (silence - since >= stall).then_some(Ending::Deadlock)
    }
}

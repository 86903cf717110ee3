//! An interactive case in which either party is a process.
//!
//! A process cannot be made to take turns, so what lockstep gives the sandbox for nothing is worked
//! out here: who failed first, and whether both are waiting.

use std::future::poll_fn;
use std::io::Write;
use std::pin::pin;
use std::process::ChildStdin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures::channel::oneshot;
use futures::executor::block_on;
use futures::future::{AbortHandle, AbortRegistration, Abortable};
use wasmjudge_core::wasi::{Dialogue, Ending, Line, Outcome, Request, Side};
use wasmjudge_core::{Conversation, Fault, Guest, Host};

use super::process::Ends;
use super::{LocalCommand, LocalHost, Module, Run};

/// How long an interactor is kept from learning that the solution has failed. One that ends in this
/// time had already made up its mind, and the solution was only reacting.
const GRACE: Duration = Duration::from_millis(500);
/// An interactor that computes for less than one part in this many of the time is waiting.
const IDLE_SHARE: u32 = 50;
const SHORTEST_STALL: Duration = Duration::from_secs(1);

/// What the threads that serve an interactor's process know.
#[derive(Default)]
struct Progress {
    /// Since when the solution has done nothing, because it is blocked in the sandbox or has ended.
    quiet_since: Option<Instant>,
    solution_ended: bool,
    needs_no_grace: bool,
    judge_saw_end: bool,
}

#[derive(Default)]
struct Board(Mutex<Progress>, Condvar);

impl Board {
    fn read(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn waive_grace(&self) {
        self.read().needs_no_grace = true;
        self.1.notify_all();
    }
}

pub async fn converse(host: &LocalHost, judge: Guest<Module>, solution: Guest<Module>) -> Result<Conversation, Fault> {
    let (dialogue, judge_line, solution_line) = Dialogue::free();
    let (command, request) = match (judge.into(), solution.clone().into()) {
        (Run::Sandboxed(judge), Run::Sandboxed(solution)) => return host.native.converse(judge, solution).await,
        (Run::Sandboxed(judge), Run::Process(command, request)) => {
            // The interactor goes first, so that its start-up is not charged to the solution.
            let (judge, solution) =
                futures::join!(host.native.run(judge, Some(judge_line)), solve(command, request, solution_line));
            return Ok(Conversation { solution: solution?, judge: judge?, record: dialogue.finish() });
        }
        (Run::Process(command, request), _) => (command, request),
    };

    let board = Arc::new(Board::default());
    let stall = limit(&solution.request).max(SHORTEST_STALL);
    let shared = board.clone();
    let judge = on_thread(judge_line, move |line| referee(&command, &request, line, &shared, stall));
    let solution = async {
        let is_guest = matches!(solution.module, Module::Sandboxed(_));
        let mut run = pin!(host.run_on(solution, Some(solution_line)));
        let outcome = poll_fn(|context| {
            board.read().quiet_since = None;
            let poll = run.as_mut().poll(context);
            let mut progress = board.read();
            progress.solution_ended = poll.is_ready();
            progress.quiet_since = (is_guest || poll.is_ready()).then(Instant::now);
            poll
        })
        .await;
        if outcome.as_ref().is_ok_and(|outcome| outcome.ending == Ending::Exit(0)) {
            board.waive_grace();
        }
        outcome
    };
    let (judge, solution) = futures::join!(judge, solution);
    let (mut solution, judge, mut record) = (solution?, judge?, dialogue.finish());
    record.judge_met_end = board.read().judge_saw_end;
    if !record.judge_met_end {
        record.first_to_end = Some(Side::Judge);
    }
    if judge.ending == Ending::Deadlock {
        solution.ending = Ending::Deadlock;
    }
    Ok(Conversation { judge, solution, record })
}

/// Runs a solution's process on a line. Its output ends only when it does, so that a crash is known
/// before the interactor can complain of silence.
pub async fn solve(command: Arc<LocalCommand>, request: Request, line: Line) -> Result<Outcome, Fault> {
    on_thread(line, move |line| {
        let (stop, stopped) = AbortHandle::new_pair();
        let ends = Ends {
            feed: Box::new(|mut pipe| _ = relay(line, &mut pipe, stopped)),
            drain: Box::new(|bytes| block_on(line.send(bytes))),
            ended: Box::new(|| stop.abort()),
            ..Ends::default()
        };
        command.run_between(&request, LocalCommand::seconds(&request), ends)
    })
    .await
}

fn referee(
    command: &LocalCommand,
    request: &Request,
    line: &Line,
    board: &Board,
    stall: Duration,
) -> Result<Outcome, Fault> {
    let (stop, stopped) = AbortHandle::new_pair();
    let feed = |mut pipe| {
        if relay(line, &mut pipe, stopped) {
            let waited = board.1.wait_timeout_while(board.read(), GRACE, |progress| !progress.needs_no_grace);
            let (mut progress, _) = waited.unwrap_or_else(PoisonError::into_inner);
            progress.judge_saw_end = !stop.is_aborted();
        }
    };
    // When the present stretch of quiet began, or was last found not to be idle, and the processor time then.
    let mut window = (Instant::now(), Duration::ZERO);
    let check = |busy: Duration| {
        let progress = board.read();
        let since = progress.quiet_since?;
        if since > window.0 || busy.abs_diff(window.1) > stall / IDLE_SHARE {
            window = (Instant::now(), busy);
        }
        if !progress.solution_ended && window.0.elapsed() > stall {
            return Some(Ending::Deadlock);
        }
        (since.elapsed() > limit(request).max(2 * stall)).then_some(Ending::OutOfTime)
    };
    let ends = Ends {
        feed: Box::new(feed),
        drain: Box::new(|bytes| if bytes.is_empty() { line.stop_writing() } else { block_on(line.send(bytes)) }),
        check: Box::new(check),
        ended: Box::new(|| {
            stop.abort();
            board.waive_grace();
        }),
    };
    command.run_between(request, None, ends)
}

fn limit(request: &Request) -> Duration {
    Duration::from_secs_f64(request.limits.fuel as f64 / wasmjudge_core::FUEL_PER_SECOND as f64)
}

/// Copies from a line to a process, and says whether the line came to its end. What a dead process
/// cannot take is dropped, so that the other party is never left blocked.
fn relay(line: &Line, pipe: &mut ChildStdin, stopped: AbortRegistration) -> bool {
    let copy = async {
        while let bytes = line.receive().await
            && !bytes.is_empty()
        {
            _ = pipe.write_all(&bytes);
        }
    };
    block_on(Abortable::new(copy, stopped)).is_ok()
}

/// The line is dropped on the caller's thread, hence only while a guest on that thread is blocked.
async fn on_thread(
    line: Line,
    work: impl FnOnce(&Line) -> Result<Outcome, Fault> + Send + 'static,
) -> Result<Outcome, Fault> {
    let (sender, result) = oneshot::channel();
    std::thread::spawn(move || _ = sender.send((work(&line), line)));
    result.await.map_err(|_| Fault::new("the thread that served the command crashed"))?.0
}

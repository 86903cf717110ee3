//! Starts a [`supervisor`] for a command, and serves the command's standard streams until it ends.
//!
//! The streams are served on the caller's thread, beside any guest that the command talks to. A
//! command is charged for the wait on every reply, and a hop to another thread would double that.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::{ChildStdin, ChildStdout};
use tokio::runtime::Builder;
use tokio::sync::{oneshot, watch};
use wasmjudge_core::wasi::{Ending, Outcome};
use wasmjudge_core::{Cancelled, Fault};

use super::supervisor::{self, Job, Update};
use super::tree;
use crate::interrupt::{self, Delay};
use crate::runtime;

const CHUNK_BYTES: usize = 64 << 10;

/// Our side of a command's run. By default it is given nothing and its output is dropped.
pub trait Peer {
    /// Writes its input. This is abandoned when the command ends.
    async fn feed(&self, _input: ChildStdin) {}

    /// Takes each piece of its output, and an empty one at the end.
    async fn drain(&self, _output: &[u8]) {}

    /// Asked at each [`supervisor::HEARTBEAT`] that finds this thread free whether to end the run, and as
    /// what. `busy` is the command's processor time so far, if that has just been measured.
    fn check(&self, _busy: Option<Duration>) -> Option<Ending> {
        None
    }
}

impl Peer for () {}

/// Blocks until work that runs commands is done.
pub fn wait_for<T: Send>(work: impl AsyncFnOnce() -> Result<T, Fault> + Send) -> Result<T, Fault> {
    runtime::wait_for(Builder::new_current_thread(), work).map_err(Fault::new)?
}

/// Runs a command to its end. None of its processes outlives the call.
pub async fn run(job: &Job, most_output: u64, peer: &impl Peer) -> Result<Outcome, Fault> {
    let delay = Delay::begin()?;
    let cannot_start = |error| Fault::new(format!("cannot start a process: {error}"));
    let mut supervisor = start(job).map_err(cannot_start)?;
    let (Some(stdin), Some(stdout), Some(updates)) =
        (supervisor.stdin.take(), supervisor.stdout.take(), supervisor.stderr.take())
    else {
        unreachable!("all three are pipes")
    };
    let ((beat, mut beats), (sender, result)) = (watch::channel(None), oneshot::channel());
    // Ctrl-C must be noticed even while a guest holds this thread.
    thread::spawn(move || {
        let followed = follow(updates, beat);
        _ = supervisor.wait();
        drop(delay);
        _ = sender.send(followed);
    });

    let stdin = ChildStdin::from_std(stdin).map_err(cannot_start)?;
    let stdout = ChildStdout::from_std(stdout).map_err(cannot_start)?;
    let imposed = &Cell::new(None);
    let reading = async {
        if !read(stdout, most_output, peer).await {
            imposed.set(Some(Ending::TooMuchOutput));
        }
    };
    let checking = async move {
        while imposed.get().is_none() && beats.changed().await.is_ok() {
            imposed.set(imposed.get().or_else(|| peer.check(*beats.borrow())));
        }
    };
    let feeding = async {
        peer.feed(stdin).await;
        std::future::pending().await
    };
    let ((), (), followed) = tokio::select! {
        biased;
        ended = futures::future::join3(reading, checking, result) => ended,
        never = feeding => never,
    };
    match (followed.map_err(Fault::new)??, imposed.get()) {
        (Some(outcome), imposed) => Ok(Outcome { ending: imposed.unwrap_or(outcome.ending), ..outcome }),
        (None, Some(imposed)) => Ok(imposed.into()),
        (None, None) => Err(Fault::new("the process that watched the command was killed")),
    }
}

fn start(job: &Job) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([supervisor::FLAG, &serde_json::to_string(job)?]);
    tree::shield_from_ctrl_c(&mut command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Whether all of the output fitted.
async fn read(mut stdout: ChildStdout, mut room: u64, peer: &impl Peer) -> bool {
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        let length = stdout.read(&mut chunk).await.unwrap_or(0) as u64;
        peer.drain(&chunk[..length.min(room) as usize]).await;
        if length == 0 || length > room {
            return length == 0;
        }
        room -= length;
    }
}

/// Passes on beats for as long as they are wanted. Returning closes the pipe, on which the supervisor
/// ends whatever still runs.
fn follow(updates: impl Read, beat: watch::Sender<Option<Duration>>) -> Result<Option<Outcome>, Fault> {
    for line in BufReader::new(updates).lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            _ if interrupt::is_requested() => return Err(Cancelled.into()),
            Ok(Update::Running { busy }) if beat.send(busy).is_err() => break,
            Ok(Update::Ended(outcome)) => return Ok(Some(outcome)),
            Ok(Update::Failed(cause)) => return Err(Fault::new(cause)),
            // Any other line is such as a warning from the dynamic loader.
            Ok(Update::Running { .. }) | Err(_) => {}
        }
    }
    Ok(None)
}

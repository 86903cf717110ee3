//! A second wasmjudge process that stands between the judge and one local command.
//!
//! It holds the command to its limits and ends all that the command started. Being a process of
//! its own, it does so even if the judge is killed, and the judge's memory is not counted as the
//! command's, as it would be in a direct child. The command gets the supervisor's standard input and
//! output. The supervisor's standard error carries [`Update`], and it gives up when nobody reads that.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wasmjudge_core::wasi::{Ending, Outcome};

use super::tree::{self, Tree, Usage};

/// The first argument of a supervisor. The second is its [`Job`].
pub const FLAG: &str = "--supervise";
/// How often a supervisor says that the command still runs.
pub const HEARTBEAT: Duration = Duration::from_millis(20);
/// Looking at the process table may take at most one part in this many of the time.
const MEASURING_SHARE: u32 = 20;
/// How much of the beginning of standard error is kept, and as much again of its end.
const STDERR_KEPT: usize = 32 << 10;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
    /// The limit on wall time.
    pub wall: Option<Duration>,
    /// The limit on resident memory, for all its processes together.
    pub memory: u64,
}

/// One line of what a supervisor says.
#[derive(Serialize, Deserialize)]
pub(super) enum Update {
    /// With the processor time so far, if it has just been measured.
    Running {
        busy: Option<Duration>,
    },
    Ended(Outcome),
    Failed(String),
}

/// Does a supervisor's work, if this process was started as one.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == FLAG)?;
    let job: Job = serde_json::from_str(args.next()?.to_str()?).ok()?;
    let name = job.words.first()?;
    tell(&supervise(&job).map_or_else(|error| Update::Failed(format!("cannot run {name}: {error}")), Update::Ended));
    Some(ExitCode::SUCCESS)
}

/// Whether anybody heard.
fn tell(update: &Update) -> bool {
    serde_json::to_string(update).is_ok_and(|line| io::stderr().write_all((line + "\n").as_bytes()).is_ok())
}

fn supervise(job: &Job) -> io::Result<Outcome> {
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]).stderr(Stdio::piped());
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    let (mut child, mut tree) = Tree::start(command, job.memory)?;
    let began = Instant::now();
    let stderr = child.stderr.take().map(|pipe| thread::spawn(|| both_ends(pipe)));
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send((child.wait(), began.elapsed())));

    let is_late = |wall: Duration| job.wall.is_some_and(|most| wall > most);
    let (mut usage, mut next_look) = (Usage::default(), began);
    let (status, wall) = loop {
        if let Ok(exit) = exit.recv_timeout(HEARTBEAT) {
            break exit;
        }
        let now = Instant::now();
        let busy = (now >= next_look).then(|| {
            usage = tree.measure(usage);
            next_look = now + now.elapsed() * MEASURING_SHARE;
            usage.busy
        });
        if !tell(&Update::Running { busy }) || is_late(began.elapsed()) || usage.memory > Some(job.memory) {
            tree.kill();
        }
    };
    tree.end();

    let memory = usage.memory.max(tree::largest_ended());
    let ending = match status? {
        _ if memory > Some(job.memory) => Ending::OutOfMemory,
        _ if is_late(wall) => Ending::OutOfTime,
        status => tree::ending(status),
    };
    let stderr = stderr.and_then(|reader| reader.join().ok()).unwrap_or_default().into();
    Ok(Outcome { memory, wall: Some(wall), stderr, ..ending.into() })
}

fn both_ends(mut pipe: impl Read) -> Vec<u8> {
    let (mut head, mut tail, mut dropped) = (Vec::new(), VecDeque::new(), 0);
    _ = pipe.by_ref().take(STDERR_KEPT as u64).read_to_end(&mut head);
    while io::copy(&mut pipe.by_ref().take(STDERR_KEPT as u64), &mut tail).is_ok_and(|length| length > 0) {
        dropped += tail.drain(..tail.len().saturating_sub(STDERR_KEPT)).len();
    }
    if dropped > 0 {
        head.extend(format!("\n[{dropped} bytes left out]\n").bytes());
    }
    head.extend(tail);
    head
}

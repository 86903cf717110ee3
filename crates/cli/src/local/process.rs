//! Starts a [`keeper`] for a command, and serves the command's standard streams until it ends.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use wasmjudge_core::wasi::{Ending, Outcome};
use wasmjudge_core::{Cancelled, Fault};

use super::keeper::{self, Job, News};
use super::tree;
use crate::interrupt::{self, Delay};

const CHUNK_BYTES: usize = 64 << 10;

type Drain<'a> = Box<dyn FnMut(&[u8]) + Send + 'a>;

/// Our side of a command's run.
pub struct Ends<'a> {
    /// Writes its input, on a thread of its own.
    pub feed: Box<dyn FnOnce(ChildStdin) + Send + 'a>,
    /// Takes each piece of its output, on another, and an empty one at the end.
    pub drain: Drain<'a>,
    /// Asked now and then, with the processor time so far, whether to end the run, and as what.
    pub check: Box<dyn FnMut(Duration) -> Option<Ending> + 'a>,
    /// Told when the command has ended and all its output is taken. `feed` must then return.
    pub ended: Box<dyn FnOnce() + 'a>,
}

impl Default for Ends<'_> {
    fn default() -> Self {
        Self { feed: Box::new(drop), drain: Box::new(|_| ()), check: Box::new(|_| None), ended: Box::new(|| ()) }
    }
}

/// Runs a command to its end. None of its processes outlives the call.
pub fn run(job: &Job, most_output: u64, Ends { feed, drain, mut check, ended }: Ends) -> Result<Outcome, Fault> {
    let _delay = Delay::begin()?;
    let mut keeper = start(job).map_err(|error| Fault::new(format!("cannot start a process: {error}")))?;
    let (Some(stdin), Some(stdout), Some(news)) = (keeper.stdin.take(), keeper.stdout.take(), keeper.stderr.take())
    else {
        unreachable!("all three are pipes")
    };
    let overflowed = AtomicBool::new(false);
    let overflow = || overflowed.load(Ordering::Relaxed).then_some(Ending::TooMuchOutput);
    let outcome = thread::scope(|scope| {
        scope.spawn(|| feed(stdin));
        let reader = scope.spawn(|| overflowed.store(!read(stdout, most_output, drain), Ordering::Relaxed));
        let outcome = follow(news, |busy| overflow().or_else(|| check(busy)));
        _ = keeper.wait();
        _ = reader.join();
        ended();
        outcome
    })?;
    Ok(Outcome { ending: overflow().unwrap_or(outcome.ending), ..outcome })
}

fn start(job: &Job) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([keeper::FLAG, &serde_json::to_string(job)?]);
    tree::shield_from_ctrl_c(&mut command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Whether all of the output fitted.
fn read(mut stdout: ChildStdout, mut room: u64, mut drain: Drain) -> bool {
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        let length = match stdout.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result.unwrap_or(0) as u64,
        };
        drain(&chunk[..length.min(room) as usize]);
        if length == 0 || length > room {
            return length == 0;
        }
        room -= length;
    }
}

/// Returning closes the pipe, on which the keeper ends whatever still runs.
fn follow(news: impl Read, mut check: impl FnMut(Duration) -> Option<Ending>) -> Result<Outcome, Fault> {
    for line in BufReader::new(news).lines().map_while(Result::ok) {
        match serde_json::from_str(&line) {
            _ if interrupt::is_requested() => return Err(Cancelled.into()),
            Ok(News::Running { busy }) => match check(busy) {
                Some(ending) => return Ok(ending.into()),
                None => continue,
            },
            Ok(News::Ended(outcome)) => return Ok(outcome),
            Ok(News::Failed(cause)) => return Err(Fault::new(cause)),
            // Such as a warning from the dynamic loader.
            Err(_) => continue,
        }
    }
    Err(Fault::new("the process that watched the command was killed"))
}

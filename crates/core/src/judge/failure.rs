//! What it means when a run ends in anything but exit status 0.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_wasi::{Crash, Ending, Outcome};

use crate::language::{Failures, Pattern};
use crate::problem::Limits;
use crate::report::{Cause, Verdict};
use crate::scoring::Award;
use crate::text;

const LONGEST_ERROR: usize = 200;
/// Most runtimes report their failure last, so only this much of standard error is searched.
const SEARCHED_BYTES: usize = 8 << 10;

/// A verdict with its reasons.
#[derive(Clone, Debug, Default)]
pub(super) struct Ruling {
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    pub message: String,
    pub staff_message: Option<String>,
    pub source_line: Option<u32>,
    pub award: Option<Award>,
    /// What a checker left in its feedback folder.
    pub feedback: BTreeMap<String, Bytes>,
}

impl Ruling {
    pub fn new(verdict: Verdict, cause: Option<Cause>, message: impl Into<String>) -> Self {
        Self { verdict, cause, message: message.into(), ..Self::default() }
    }
}

/// The error that ended a run, in its runtime's words.
pub(super) fn uncaught(patterns: &Failures, outcome: &Outcome) -> Option<String> {
    search(&patterns.uncaught, patterns, outcome)
}

fn search(pattern: &Option<Pattern>, patterns: &Failures, outcome: &Outcome) -> Option<String> {
    let start = if patterns.has_error_first { 0 } else { outcome.stderr.len().saturating_sub(SEARCHED_BYTES) };
    let end = &outcome.stderr[start..];
    Some(text::shorten(pattern.as_ref()?.last_capture(end)?.as_bytes(), LONGEST_ERROR))
}

/// The ruling on a solution that did not end well.
pub(super) fn of_solution(outcome: &Outcome, patterns: &Failures, limits: Limits) -> Option<Ruling> {
    let crashed = |cause, message: &str| Ruling::new(Verdict::RE, Some(cause), message);
    let out_of_memory =
        || Ruling::new(Verdict::MLE, None, format!("Needed more than {} of memory", size(limits.memory)));
    let stack_overflow =
        || crashed(Cause::StackOverflow, "Stack overflow: recursion too deep, or local arrays too large");
    let ruling = match outcome.ending {
        Ending::Exit(0) => return None,
        Ending::OutOfTime => {
            Ruling::new(Verdict::TLE, None, format!("Ran for longer than {} s", (limits.seconds * 1e3).round() / 1e3))
        }
        Ending::StoppedByClock => Ruling::new(
            Verdict::TLE,
            Some(Cause::Clock),
            "The clock decided: it had fuel left long after its limit, and may mostly be waiting for memory",
        ),
        Ending::OutOfMemory => out_of_memory(),
        Ending::TooMuchOutput => Ruling::new(
            Verdict::OLE,
            None,
            format!("Wrote more than {} of output, or too many files", size(limits.output)),
        ),
        Ending::Deadlock => Ruling::new(
            Verdict::TLE,
            Some(Cause::Deadlock),
            "The program and the interactor both waited for each other. Flush the output after every query.",
        ),
        Ending::Exit(_) | Ending::Crash(Crash::Abort | Crash::UncaughtException)
            if let Some(error) = uncaught(patterns, outcome) =>
        {
            let matches =
                |pattern: &Option<Pattern>| pattern.as_ref().is_some_and(|kind| kind.occurs_in(error.as_bytes()));
            if matches(&patterns.out_of_memory) {
                out_of_memory()
            } else if matches(&patterns.stack_overflow) {
                Ruling { message: format!("Stack overflow: {error}"), ..stack_overflow() }
            } else {
                crashed(Cause::Uncaught { error: error.clone() }, &error)
            }
        }
        Ending::Exit(code) => crashed(Cause::Exit { code: code.into() }, &format!("Ended with exit code {code}")),
        Ending::Crash(Crash::StackOverflow) => stack_overflow(),
        Ending::Crash(Crash::DivisionByZero) => crashed(Cause::DivisionByZero, "Integer division by zero"),
        Ending::Crash(Crash::Overflow) => crashed(Cause::Overflow, "Integer overflow in a division or conversion"),
        Ending::Crash(Crash::BadAddress) => {
            crashed(Cause::BadAddress, "Bad address: an index out of bounds, or a null or invalid pointer")
        }
        Ending::Crash(Crash::NullPointer) => crashed(
            Cause::NullPointer,
            "Null pointer: a read or write through NULL, or an element of an empty container",
        ),
        Ending::Crash(Crash::ReadOnly) => crashed(Cause::ReadOnly, "Wrote to a string literal or another constant"),
        Ending::Crash(Crash::BadFree) => crashed(
            Cause::BadFree,
            "Double or invalid free: the block was already freed, was never allocated, or has been overwritten",
        ),
        Ending::Crash(Crash::Abort) => {
            crashed(Cause::Abort, "Aborted: abort(), or undefined behaviour such as a missing return")
        }
        Ending::Crash(Crash::UncaughtException) => {
            crashed(Cause::Uncaught { error: String::new() }, "Uncaught exception")
        }
        Ending::Crash(Crash::Signal(number)) => crashed(Cause::Signal { number }, &format!("Ended by signal {number}")),
    };
    let has_place = matches!(ruling.verdict, Verdict::RE | Verdict::MLE);
    let source_line = has_place.then(|| search(&patterns.line, patterns, outcome)?.parse().ok()).flatten();
    Some(Ruling { source_line, ..ruling })
}

/// What a compiler or checker did, as words that follow its name.
pub fn of_tool(ending: Ending) -> String {
    match ending {
        Ending::Exit(code) => format!("ended with exit code {code}"),
        Ending::OutOfTime | Ending::StoppedByClock => "ran out of time".into(),
        Ending::OutOfMemory => "ran out of memory".into(),
        Ending::TooMuchOutput => "wrote too much output".into(),
        Ending::Deadlock => "waited for ever".into(),
        Ending::Crash(Crash::StackOverflow) => "crashed with a stack overflow".into(),
        Ending::Crash(_) => "crashed".into(),
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        _ if bytes.is_multiple_of(1 << 20) => format!("{} MiB", bytes >> 20),
        _ if bytes.is_multiple_of(1 << 10) => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

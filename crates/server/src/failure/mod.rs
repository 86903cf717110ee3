//! How a submission failed, in words that are the same for all that failed alike.

mod messages;

use serde::{Deserialize, Serialize};
use wasmjudge_core::report::{CaseReport, Cause};
use wasmjudge_core::{Report, Verdict};

/// One that fails more cases says little about any of them.
const MOST_CASES: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub verdict: Verdict,
    /// Such as `IndexError`. It is that of the first case that failed, as the verdict is.
    pub error: String,
    /// The names of the cases that failed.
    pub cases: Vec<String>,
}

impl Failure {
    /// Nothing for a report that solves the problem, or that says nothing of the program.
    pub fn of(report: &Report) -> Option<Self> {
        let verdict = report.verdict;
        if report.grade().is_solved() || verdict == Verdict::SE {
            return None;
        }
        let has_failed = |case: &&CaseReport| case.verdict != Verdict::AC || case.cause == Some(Cause::PartlyRight);
        let failed = report.cases.iter().filter(has_failed);
        let cause = failed.clone().find(|case| case.verdict == verdict).and_then(|case| case.cause.as_ref());
        let compiler_said = report.diagnostics.as_deref().filter(|_| verdict == Verdict::CE);
        let first_error = compiler_said.and_then(|said| messages::first_error(said, &report.basis.language));
        let error = first_error.or_else(|| cause.and_then(of_cause)).unwrap_or_else(|| of_verdict(verdict).into());
        Some(Self { verdict, error, cases: failed.take(MOST_CASES).map(|case| case.name.clone()).collect() })
    }

    /// For a result of which only the verdict is known.
    pub fn with_only(verdict: Verdict) -> Self {
        Self { verdict, error: of_verdict(verdict).into(), cases: Vec::new() }
    }
}

fn of_verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::AC => "Only part of the points",
        Verdict::WA => "Wrong answer",
        Verdict::PE => "Output in the wrong format",
        Verdict::RE => "A crash",
        Verdict::TLE => "Out of time",
        Verdict::MLE => "Out of memory",
        Verdict::OLE => "Too much output",
        Verdict::CE => "Does not compile",
        Verdict::SE => "Could not be judged",
    }
}

/// Nothing for a cause that says no more than its verdict.
fn of_cause(cause: &Cause) -> Option<String> {
    let fixed = match cause {
        Cause::NotCompared | Cause::BadOwnCase | Cause::Differs { .. } | Cause::Rejected | Cause::Clock => return None,
        Cause::Uncaught { error } => return Some(messages::exception(error).unwrap_or("An uncaught exception".into())),
        Cause::Checked { finding, .. } => return messages::finding(finding),
        Cause::NoFunction { name } => return Some(format!("No function {name}")),
        Cause::Exit { code } => return Some(format!("Exit code {code}")),
        Cause::Signal { number } => return Some(format!("Signal {number}")),
        Cause::OnlyPrompts => "The right output, but with prompts",
        Cause::Returned { .. } => "Returns the wrong value",
        Cause::PrintedInstead { .. } => "Prints the result in place of returning it",
        Cause::ReadsInput => "Asks for input where there is none",
        Cause::EndedEarly => "Exits too early",
        Cause::TestFailed => "A test fails",
        Cause::SnippetRejected => "Does not compile with the test code",
        Cause::NoOutputFile => "Writes no output file",
        Cause::PartlyRight => "A partly right answer",
        Cause::Deadlock => "The program and the interactor wait for each other",
        Cause::Abort => "Aborted",
        Cause::StackOverflow => "Stack overflow",
        Cause::DivisionByZero => "Division by zero",
        Cause::Overflow => "Arithmetic overflow",
        Cause::BadAddress => "Bad address",
        Cause::NullPointer => "Null pointer",
        Cause::ReadOnly => "Writes to a constant",
        Cause::BadFree => "Double or invalid free",
    };
    Some(fixed.into())
}

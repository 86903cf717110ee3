//! What judging says, in the one form that the command line, the page and the server share.

mod grade;
mod preview;
mod student;
mod summary;
mod transcript;

use std::collections::BTreeMap;
use std::fmt;

pub use grade::{Grade, Rank, Standing};
pub use preview::Preview;
use serde::{Deserialize, Serialize};
pub use student::{SecretCases, StudentReport};
pub use transcript::{Speaker, Transcript, TranscriptLine};
use ts_rs::TS;

use crate::Digest;
use crate::explain::{Explanation, Finding};
use crate::problem::Limits;

/// The result of a case, or of a whole submission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Presentation error, which only a checker gives.
    PE,
    /// Runtime error.
    RE,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Output limit exceeded.
    OLE,
    /// Compile error.
    CE,
    /// System error: a fault of the judge or the problem, which says nothing of the program.
    #[default]
    SE,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

/// How a report came about, and so how far it can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Provenance {
    /// In the sandbox, in the student's own browser.
    Browser,
    /// In the sandbox, on wasmtime.
    Native,
    /// By an unsandboxed local command.
    Process,
    /// By a server.
    Confirmed,
    /// Nothing is known of it.
    #[default]
    #[serde(other)]
    Unverified,
}

impl Provenance {
    /// Words that can follow "passed" or "judged".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Browser => "in your browser",
            Self::Native => "in the native sandbox",
            Self::Process => "as a local process, not sandboxed",
            Self::Confirmed => "on the server, confirmed",
            Self::Unverified => "according to an unverified report",
        }
    }
}

/// The judgement of one submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Report {
    /// [`Report::FORMAT`] when it was written.
    pub format: u32,
    /// That of the first case that is not AC, or SE if anything could not be judged.
    pub verdict: Verdict,
    /// The points earned, for a scored problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The most that could be earned, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    /// How it came about.
    pub provenance: Provenance,
    /// Whether it solves the problem, and on whose word.
    pub standing: Standing,
    /// The result in a sentence or a few.
    pub summary: String,
    /// For SE, the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What the compiler said: errors for CE, and otherwise any warnings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<String>,
    /// What may explain a failure: the teacher's feedback, and differences from native that the source shows.
    pub hints: Vec<String>,
    /// Where and why it failed, if that was asked for. It is no part of the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What was judged, and with what.
    pub basis: Basis,
    /// The limits that applied, with the language's time factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<Limits>,
    /// The cases that were judged, in order.
    pub cases: Vec<CaseReport>,
    /// The names of the cases that were not run because of an earlier failure.
    pub skipped: Vec<String>,
    /// Those of them that are secret.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>")]
    pub skipped_secret: Vec<String>,
    /// In a server's answer to a student, this stands for the secret cases, which are named nowhere else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<SecretCases>,
    /// How many cases the problem has that this host was not given.
    pub unchecked: u32,
    /// The scores by group, for a scored problem.
    pub groups: Vec<GroupReport>,
}

/// What two reports must share for their figures to be comparable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Basis {
    /// The language id.
    pub language: String,
    /// The hash of the source, after line endings and encoding were made uniform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_sha256: Option<Digest>,
    /// The problem's fingerprint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem_sha256: Option<Digest>,
    /// The hash of each of the language's packs.
    pub packs: BTreeMap<String, Digest>,
    /// The [`crate::JUDGING_VERSION`] that it was judged with.
    #[serde(alias = "cost_table", skip_serializing_if = "Option::is_none")]
    pub judging_version: Option<u32>,
}

/// The score of one group of cases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct GroupReport {
    /// Its name.
    pub name: String,
    /// Its verdict, unless none of it was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The points earned.
    pub score: f64,
    /// The most that could be earned, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    /// The names of its cases.
    pub cases: Vec<String>,
}

/// The judgement of one case. A figure that was not measured is absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct CaseReport {
    /// The case's name.
    pub name: String,
    /// Its verdict.
    pub verdict: Verdict,
    /// Why it has that verdict, for pages that say so in their own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// Why, in English.
    pub message: String,
    /// What the checker said that is meant for staff alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub staff_message: Option<String>,
    /// The line of the source that failed, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_line: Option<u32>,
    /// The points earned, for a scored problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// Whether its data is for staff alone.
    pub secret: bool,
    /// Fuel used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuel: Option<u64>,
    /// Judge time in seconds, which follows from the fuel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// Real time in seconds. In the sandbox it decides nothing, but for [`Cause::Clock`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall_time: Option<f64>,
    /// Peak memory in bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<u64>,
    /// The hash of the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout_sha256: Option<Digest>,
    /// The start of the call, snippet or test that it ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Preview>,
    /// The start of what a call returned, which is compared in place of the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returned: Option<Preview>,
    /// The start of the input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Preview>,
    /// The answer, around the first difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Preview>,
    /// The output, around the first difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout: Option<Preview>,
    /// The end of standard error, if there was any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Preview>,
    /// The conversation, for an interactive case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Transcript>,
}

/// What lies behind a verdict. Cases with equal causes failed alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// The case has no answer, so the program was only run.
    NotCompared,
    /// A student's own case could not be judged, as when the checker cannot read it. It decides nothing.
    BadOwnCase,
    /// The output differs from the answer.
    Differs {
        /// The line of the output.
        line: u32,
    },
    /// The output would be right without the text with which the program asks for input.
    OnlyPrompts,
    /// A call gave the wrong value. Long values are cut.
    Returned {
        /// Such as `total([1, 2])`.
        call: String,
        /// What it gave.
        returned: String,
        /// What it should have given.
        expected: String,
    },
    /// A call printed its result, and did not return it.
    PrintedInstead {
        /// Such as `total([1, 2])`.
        call: String,
    },
    /// The source lacks the function that the problem calls.
    NoFunction {
        /// Its name in this language.
        name: String,
    },
    /// Code that is given its values by a call or a test asked for input.
    ReadsInput,
    /// The program exited before its call or test was over.
    EndedEarly,
    /// An assertion of a test does not hold.
    TestFailed,
    /// The student's code compiles by itself, but not with the case's snippet or test.
    SnippetRejected,
    /// The file that the problem asks for was not written.
    NoOutputFile,
    /// The checker or interactor said no.
    Rejected,
    /// The checker or interactor gave part of the points.
    PartlyRight,
    /// Both sides of an interactive case waited for each other.
    Deadlock,
    /// It had fuel left, but took so long that the clock stopped it. Another machine may decide otherwise.
    Clock,
    /// A non-zero exit status.
    Exit {
        /// The status, as a program writes it: -1 and not 4294967295.
        code: i64,
    },
    /// An exception or failed assertion that the language's runtime reported.
    Uncaught {
        /// What it said, which may be nothing.
        error: String,
    },
    /// `abort()`, or code that the compiler proved undefined.
    Abort,
    /// Recursion too deep, or local arrays too large.
    StackOverflow,
    /// An integer division by zero.
    DivisionByZero,
    /// A division or conversion whose result does not fit.
    Overflow,
    /// An access outside memory, or a call through a bad pointer.
    BadAddress,
    /// A read or write through a null pointer.
    NullPointer,
    /// A write to a string literal or another constant.
    ReadOnly,
    /// Memory was freed twice, or had never been allocated.
    BadFree,
    /// The checked build found a fault, on a problem where that counts.
    Checked {
        /// Where and what it is, in English.
        message: String,
        /// The same for pages that say it in another language.
        finding: Finding,
    },
    /// A signal.
    Signal {
        /// Its number.
        number: u8,
    },
}

impl Report {
    /// The version of the report format. The first is read too.
    pub const FORMAT: u32 = 2;

    /// Whether the clock stopped a case, so that another host may give another report.
    pub fn depends_on_clock(&self) -> bool {
        self.cases.iter().any(|case| case.cause == Some(Cause::Clock))
    }

    /// Sets the provenance, with the standing and the summary that follow.
    pub fn attribute_to(&mut self, provenance: Provenance) {
        self.provenance = provenance;
        self.standing = self.work_out_standing();
        self.summary = summary::summarize(self);
    }
}

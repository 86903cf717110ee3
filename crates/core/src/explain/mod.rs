//! Says where and why a program failed, from a second run of the case. Nothing here changes a verdict.

mod cases;
mod mistakes;
mod moves;
mod reading;
mod replay;
mod sentences;
mod stepper;
mod trace;

pub use cases::Explainer;
pub use mistakes::Mistake;
pub use moves::{Line, Move};
pub(crate) use replay::Replay;
pub use sentences::{SENTENCES, in_round_words};
use serde::{Deserialize, Serialize};
pub use stepper::{Step, Stepper};
use ts_rs::TS;
pub use wasmjudge_inspect::{Finding, Frame, Shape, State, Variable};

/// Where and why a program failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Explanation {
    /// One plain sentence, in English.
    pub message: String,
    /// That sentence's name and values, for pages that say it in another language.
    pub finding: Finding,
    /// The case that was run again. A compile error has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// That case passed, in spite of this fault.
    pub is_warning: bool,
    /// The student's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line in it, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The text of that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The variables that the line mentions.
    pub variables: Vec<Variable>,
    /// The student's own calls, the innermost first, with all of their variables.
    pub stack: Vec<Frame>,
    /// How many calls there were, which may be more than `stack` has.
    pub depth: u32,
    /// After a time, memory or output limit: every line that ran, in order.
    pub profile: Vec<LineProfile>,
}

/// What one line did before the run was stopped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LineProfile {
    /// The student's file.
    pub file: String,
    /// The line in it, from 1.
    pub line: u32,
    /// How many times it ran.
    pub count: u64,
    /// About which part of the time it took, from 0 to 1.
    pub share: f64,
}

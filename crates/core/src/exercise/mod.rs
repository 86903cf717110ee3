//! The forms of exercise that courses set, beyond a program that reads its input and prints an answer.
//!
//! In each of them a *driver* loads the student's code and is given one thing to do with it: a call, a snippet or a
//! test. The drivers of Python and JavaScript are in their packs. Those of C, C++ and Java are written here, as source.

mod c;
mod cpp;
mod dialect;
mod function;
pub(crate) mod java;
pub(crate) mod linked;
mod types;
pub(crate) mod value;

pub use dialect::Dialect;
pub use function::{Function, Mistake, Parameter};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
pub use types::Type;

use crate::language::Pattern;

/// Where a guest finds its script and its arguments, and leaves its result. Nothing under `usr` is the student's.
pub const DRIVER_FOLDER: &str = "usr/tests";

/// The teacher's code that a case runs on the student's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Script {
    /// The name of its file.
    pub name: String,
    /// The path of its source.
    pub source: String,
    /// For a test, how the driver finds it in the source. Without this it is a snippet, whose output is compared.
    pub test: Option<String>,
    /// For a test, the path of its own lines as the teacher wrote them.
    pub excerpt: Option<String>,
}

/// What becomes of the text with which a program asks for input. In both ways, input arrives a line at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Prompts {
    /// It is left out of the comparison.
    Ignore,
    /// It is part of the output, and so are the typed lines, as on the screen.
    Echo,
}

/// A sentence for a failure that shows certain signs.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FeedbackRule {
    /// Must occur in what the program printed or returned.
    pub output: Option<Pattern>,
    /// Must occur in the compiler's messages, in standard error or in the case's message.
    pub error: Option<Pattern>,
    /// What to say.
    pub say: String,
}

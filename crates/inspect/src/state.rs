//! What a program's calls and variables are at one moment, in the same form for every language.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The student's calls and variables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct State {
    /// The student's own calls, the innermost first. Of very many, only the first [`State::MOST_FRAMES`] are here.
    pub frames: Vec<Frame>,
    /// How many such calls there are in all.
    pub depth: u32,
    /// The variables that belong to no call.
    pub globals: Vec<Variable>,
    /// What is wrong, if this is the state of a failure and more is known than the verdict says.
    pub finding: Option<Finding>,
}

impl State {
    /// The most calls that are described.
    pub const MOST_FRAMES: usize = 20;
}

/// One call of a function of the student's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Frame {
    /// The function's name. It is empty for the top level of a script, whose variables are the globals.
    pub function: String,
    /// The student's file.
    pub file: String,
    /// The line that the call has reached, from 1.
    pub line: u32,
    /// Its parameters, and then its other variables.
    pub variables: Vec<Variable>,
}

/// A variable, or a part of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Variable {
    /// Its name, or its index or key in what holds it.
    pub name: String,
    /// Its value on one line, which may be cut. `?` is a value that was never set.
    pub text: String,
    /// How its parts are arranged.
    pub shape: Shape,
    /// How many parts it has, which may be more than are given.
    pub length: u32,
    /// The first of its parts.
    pub parts: Vec<Variable>,
    /// In a stepper: it is new, or differs from what was shown before.
    pub is_changed: bool,
}

/// How the parts of a value are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// It has none.
    #[default]
    Plain,
    /// They are numbered from 0, as in an array, a list or a set.
    List,
    /// They have keys.
    Map,
    /// They have names, as in a struct or an object.
    Record,
}

/// A fault, in a form that can be put into any language's words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Finding {
    /// Names its sentence.
    pub kind: String,
    /// What that sentence's blanks are filled with.
    pub values: BTreeMap<String, String>,
}

impl Finding {
    /// One with no values yet.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.into(), values: BTreeMap::new() }
    }

    /// The same with one more value.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.into(), value.to_string());
        self
    }
}

//! What a run is given.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_inspect::Watch;

use crate::{Sparse, Tree};

/// Everything that a guest can see, and its limits. Compilers, solutions and checkers all use it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    /// The arguments, the program's name first.
    pub args: Vec<String>,
    /// The environment, as `NAME=value`.
    pub env: Vec<String>,
    /// The root folder, which is also the working folder. The guest changes only its own copy.
    pub files: Tree,
    /// For a step of a build: what earlier steps wrote, to lay over `files`. What this one writes is then in
    /// [`crate::Outcome::products`].
    pub products: Option<BTreeMap<String, Sparse>>,
    /// Standard input, unless the guest is on a [`crate::PipeEnd`].
    pub stdin: Bytes,
    /// When to stop it.
    pub limits: Limits,
    /// The module's initial memory is an interpreter's image, and is not charged.
    pub runtime_image: bool,
    /// Decides its random bytes, and the moment at which its clocks start.
    pub seed: u64,
    /// Time stands still, so that what the guest builds does not depend on the cost table.
    pub frozen_clock: bool,
    /// It may do arithmetic in software that is charged as if it were hardware, so the clock gives it longer.
    pub has_software_arithmetic: bool,
    /// A person is on the other end: the streams look like a terminal, and no clock stops the run.
    pub terminal: bool,
    /// Standard input arrives a line at a time and the output looks like a terminal, as if someone typed it.
    pub types_input: bool,
    /// A person has one screen for both streams, so standard error also goes to the output as it is written.
    pub shows_errors: bool,
    /// What to keep in [`crate::Outcome::observations`], for a run that explains another.
    pub watch: Option<Watch>,
}

/// The most that one run may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Units of fuel.
    pub fuel: u64,
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes on standard output, and as many again in files.
    pub output: u64,
}

//! One module for each subcommand.

mod completions;

use crate::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a script that completes wasmjudge's commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Completions(args) => completions::run(args),
        }
    }

    /// Whether the command winds down by itself on Ctrl-C. Any other is ended at once.
    pub fn handles_ctrl_c(&self) -> bool {
        false
    }
}

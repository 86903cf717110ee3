//! One module for each subcommand.

mod build;
mod completions;
mod new;
mod run;
mod stress;
mod test;

use crate::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge a program on test cases
    #[command(visible_alias = "t")]
    Test(test::Args),
    /// Look for an input on which a program fails, and save it as a case
    Stress(stress::Args),
    /// Run a program in the sandbox, on your own input
    Run(run::Args),
    /// Build a static practice site that judges in the browser
    Build(build::Args),
    /// Start a problem of your own, from a small one that works
    New(new::Args),
    /// Print a script that completes wasmjudge's commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Test(args) => test::run(args),
            Self::Stress(args) => stress::run(args),
            Self::Run(args) => run::run(args),
            Self::Build(args) => build::run(args),
            Self::New(args) => new::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }

    /// Whether the command winds down by itself on Ctrl-C. Any other is ended at once.
    pub fn handles_ctrl_c(&self) -> bool {
        false
    }
}

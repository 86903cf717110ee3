//! One module for each subcommand.

mod answers;
mod build;
mod compile_module;
mod completions;
mod confirm;
mod import;
mod new;
mod pack;
mod run;
mod serve;
mod stress;
mod test;
mod verify;
mod worker;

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
    /// List, build, export or import the compilers and interpreters
    Pack(pack::Args),
    /// Start a problem of your own, from a small one that works
    New(new::Args),
    /// Write a problem's missing answers, from its accepted solution
    Answers(answers::Args),
    /// Turn the CodeRunner questions of a Moodle XML export into problems that you can edit
    Import(import::Args),
    /// Serve a practice site, and confirm what students submit
    Serve(serve::Args),
    /// Judge for a server, sharing its Postgres database
    Worker(worker::Args),
    /// Judge handed-in submissions or source files, or check receipts
    Confirm(confirm::Args),
    #[command(name = wasmjudge_server::sandbox::TRIAL_COMMAND, hide = true)]
    CompileModule(compile_module::Args),
    /// Check a problem's example solutions against their expected verdicts
    Verify(verify::Args),
    /// Print a script that completes wasmjudge's commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub async fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Test(args) => test::run(args).await,
            Self::Stress(args) => stress::run(args).await,
            Self::Run(args) => run::run(args).await,
            Self::Build(args) => build::run(args),
            Self::Pack(args) => pack::run(args).await,
            Self::New(args) => new::run(args),
            Self::Answers(args) => answers::run(args).await,
            Self::Import(args) => import::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Worker(args) => worker::run(args),
            Self::Confirm(args) => confirm::run(args).await,
            Self::CompileModule(args) => compile_module::run(args),
            Self::Verify(args) => verify::run(args).await,
            Self::Completions(args) => completions::run(args),
        }
    }

    /// Whether the command winds down by itself on Ctrl-C. Any other is ended at once.
    pub fn handles_ctrl_c(&self) -> bool {
        matches!(self, Self::Serve(_) | Self::Worker(_))
    }
}

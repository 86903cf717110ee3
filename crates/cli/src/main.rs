//! The `wasmjudge` command.

mod commands;
mod files;
mod host;
mod interrupt;
mod local;
mod program;
mod rules;
mod runtime;
mod rust;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::Parser;
use wasmjudge_core::Verdict;
use wasmjudge_native::threads;

const EXAMPLES: &str = "\
Examples:
  wasmjudge test a.cpp                       judge on the cases in test/, in the sandbox
  wasmjudge test a.py --problem sum.zip      judge on a problem package
  wasmjudge test -- java -jar a.jar          judge a local command
  wasmjudge stress a.cpp -g gen.py -r slow.py
                                             look for an input that breaks a.cpp
  wasmjudge serve problems                   give a class a site to practise on

Exit status: 0 all passed, 1 the program failed, 2 could not judge, 130 interrupted.";

/// A programming judge that gives the same verdict in the browser and natively.
#[derive(Parser)]
#[command(name = "wasmjudge", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Write no colours, as with NO_COLOR or into a pipe
    #[arg(long, global = true, help_heading = "Global options")]
    no_color: bool,
}

/// How a command ended. The greater of two is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything passed.
    Passed = 0,
    /// The program failed, or did not compile.
    Failed = 1,
    /// The fault is ours or the problem's.
    CouldNotJudge = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::AC => Self::Passed,
            Verdict::SE => Self::CouldNotJudge,
            _ => Self::Failed,
        }
    }
}

fn main() -> ExitCode {
    if let Some(status) = local::supervisor::run_if_asked() {
        return status;
    }
    let Cli { command, no_color } = Cli::parse();
    if no_color {
        anstream::ColorChoice::Never.write_global();
    }
    if !command.handles_ctrl_c() {
        interrupt::install();
    }
    let result = threads::wait_for(async || command.run().await).and_then(|status| match terminal::lost_output() {
        Some(error) => anyhow::bail!("cannot write the output: {error}"),
        None => Ok(status),
    });
    interrupt::finish_if_requested();
    let status = result.unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::CouldNotJudge
    });
    ExitCode::from(status as u8)
}

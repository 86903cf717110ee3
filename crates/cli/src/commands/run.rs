//! `wasmjudge run`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::bail;
use wasmjudge_core::problem::{Case, Limits, NO_FILES};
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::{BuildError, Judge, Problem, Verdict};
use wasmjudge_packs::with_local_compilers;

use crate::local::{Audience, LocalHost};
use crate::program::Compiler;
use crate::rules::LimitFlags;
use crate::view::{Layout, ShowIo, View};
use crate::{Status, terminal};

const EXAMPLES: &str = "\
Examples:
  wasmjudge run a.cpp                   type its input; Ctrl-D ends it
  wasmjudge run a.py < 1.in > 1.out     make an answer
  wasmjudge run gen.py -- 42            with arguments

There is no time limit unless you give one.";

/// What is written is also recorded, so even here there is a limit on it.
const LIMITS: Limits = Limits { seconds: 1e7, memory: 1 << 30, output: 1 << 30 };

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source file, a folder, or several files with the main one first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGUMENT")]
    args: Vec<String>,
    /// Afterwards, show the judge time and the memory that it used
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    compiler: Compiler,
    #[command(flatten)]
    limits: LimitFlags,
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    let (host, plan) = (LocalHost::open()?, args.compiler.plan(&args.files)?);
    let mut problem = Problem { limits: LIMITS, ..Problem::default() };
    args.limits.impose(&mut problem, plan.language());
    let built = match plan.build(&host, &problem, &NO_FILES).await {
        Ok(built) => built,
        Err(BuildError::Rejected(said)) => {
            terminal::eprint(plan.show_diagnostics(&said));
            return Ok(Status::Failed);
        }
        Err(BuildError::Fault(fault)) => bail!(fault),
    };
    terminal::eprint(plan.show_diagnostics(&built.warnings));

    let is_watched = io::stdin().is_terminal() || io::stdout().is_terminal();
    let host = host.attended(if is_watched { Audience::Person } else { Audience::Streams });
    let prepared = Judge { host: &host, languages: with_local_compilers() }.prepare(&problem, &NO_FILES).await?;
    let case = Case { name: plan.name(), args: args.args, ..Case::default() };
    let report = prepared.case(&built.program, &case).await?.report;
    if args.stats || report.verdict != Verdict::AC {
        let message = if report.verdict == Verdict::AC { String::new() } else { report.message.clone() };
        let view = View::new(Layout::showing(ShowIo::Never), &problem);
        terminal::eprint(view.case(&CaseReport { message, stderr: None, ..report }));
    }
    Ok(report.verdict.into())
}

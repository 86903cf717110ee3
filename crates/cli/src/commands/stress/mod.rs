//! `wasmjudge stress`.

mod save;
mod search;

use std::path::Path;

use anyhow::{Context, bail, ensure};
use search::{Outcome, Search, Tool};
use wasmjudge_core::report::Provenance;
use wasmjudge_core::{BuildError, Prepared, Verdict};
use wasmjudge_native::NativeHost;
use wasmjudge_native::threads::wait_for_both;

use crate::local::LocalHost;
use crate::program::Solution;
use crate::rules::Rules;
use crate::terminal::{BOLD, DIM, escape};
use crate::view::{self, Layout, View};
use crate::{Status, terminal};

const EXAMPLES: &str = "\
Examples:
  wasmjudge stress a.cpp -g gen.py -r slow.py            compare with a solution that you trust
  wasmjudge stress a.cpp -g gen.py -J check.py           ask a checker
  wasmjudge stress a.cpp -g gen.py -J judge.py -i        the generator writes the interactor's input
  wasmjudge stress -g 'gen.cpp 10 {seed}' -r slow.cpp -- java -jar a.jar

In the sandbox, each seed also has its own random bytes and clock, so a generator need not read it.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("jobs", |jobs| jobs.help("How many seeds run at once [default: all cores]")))]
#[command(mut_arg("test_dir", |dir| dir.help("Where to save a failing case [default: test/ beside the source]")))]
#[command(mut_arg("problem", |problem| problem.help("A problem whose limits, comparison, checker or interactor to use")))]
pub struct Args {
    #[command(flatten)]
    solution: Solution,
    /// Prints an input: a source file or a command. The seed is its last argument, or replaces {seed}
    #[arg(short, long, value_name = "PROGRAM", help_heading = "Cases")]
    generator: String,
    /// Prints the right answer: a source file or a command
    #[arg(short, long, value_name = "PROGRAM", conflicts_with = "interactive", help_heading = "Cases")]
    reference: Option<String>,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help_heading = "Cases")]
    runs: u32,
    /// The first seed; the others follow it
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Cases")]
    seed: u32,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    layout: Layout,
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    let Args { solution, rules, .. } = &args;
    let (host, plan) = (LocalHost::open()?, solution.plan()?);
    let generator = solution.compiler.plan_tool(&args.generator).context("--generator")?;
    let reference = args.reference.as_ref().map(|text| solution.compiler.plan_tool(text)).transpose();
    let reference = reference.context("--reference")?;
    let setting = rules.setting(&host.native, rules.open(solution.folder(), false)?, &plan, &solution.compiler).await?;
    let problem = &setting.problem;
    let is_interactive = problem.interactor.is_some();
    ensure!(is_interactive || !rules.interactive, "--interactive needs an interactor: name it with --judge");
    ensure!(!is_interactive || reference.is_none(), "the problem is interactive, so a reference has no answer to give");
    ensure!(
        is_interactive || reference.is_some() || !problem.checkers.is_empty(),
        "say what is right: give a solution that you trust with --reference, or a checker with --judge"
    );

    let build_solution = async || plan.build(&host, problem, &setting).await;
    let build_reference = async || Some(Tool::reference(&host, reference?, &setting).await);
    let ((built, referees), (generator, reference)) = wait_for_both(
        async || wait_for_both(build_solution, async || setting.build_referees(&host).await),
        async || wait_for_both(async || Tool::generator(&host, generator).await, build_reference),
    );
    let built = match built {
        Ok(built) => built,
        Err(BuildError::Rejected(said)) => {
            terminal::print(format_args!(
                "{}{}The program did not compile.\n",
                plan.show_diagnostics(&said),
                view::badge(Verdict::CE)
            ));
            return Ok(Status::Failed);
        }
        Err(BuildError::Fault(fault)) => bail!(fault),
    };
    let search = Search {
        host: &host,
        problem,
        prepared: Prepared::new(&host, problem, &setting, referees?),
        solution: &built.program,
        generator: generator?,
        reference: reference.transpose()?,
        jobs: rules.jobs.map_or(NativeHost::cores(), |jobs| jobs.get().into()),
    };
    let first = u64::from(args.seed);
    let how = if plan.source().is_some() { Provenance::Native } else { Provenance::Process }.phrase();
    let (found, smallest) = match search.run(first..first + u64::from(args.runs)).await? {
        Outcome::Passed { distinct } => {
            let (badge, runs, last) = (view::badge(Verdict::AC), args.runs, first + u64::from(args.runs) - 1);
            terminal::print(format_args!("{badge}{BOLD}Passed all {runs} runs {how}.{BOLD:#}\n"));
            terminal::print(format_args!(
                "     {DIM}Seeds {first} to {last} gave {distinct} different inputs.{DIM:#}\n"
            ));
            return Ok(Status::Passed);
        }
        Outcome::Failed { first, smallest } => (first, smallest),
    };

    let report = &smallest.judged.report;
    terminal::print(View::new(args.layout, problem).case(report));
    let mut summary = format!("Seed {found} failed {how}.");
    if smallest.seed != found {
        summary += &format!(" Seed {} fails too, with a smaller input.", smallest.seed);
    }
    terminal::print(format_args!("\n{}{BOLD}{summary}{BOLD:#}\n", view::badge(report.verdict)));
    let saved = save::save(&rules.test_dir(solution.folder()), &smallest, is_interactive)?;
    let names: Vec<_> = saved.iter().map(|path| path.display().to_string()).collect();
    terminal::print(format_args!("     Saved {}\n", escape(&names.join(", "))));
    terminal::print(format_args!("     {DIM}Run it again:{DIM:#} {}\n", escape(&rerun(&saved[0]))));
    Ok(Status::Failed)
}

/// This command line, made into the `test` of one input.
fn rerun(input: &Path) -> String {
    const OWN: [&str; 8] = ["-g", "--generator", "-r", "--reference", "--runs", "--seed", "-d", "--test-dir"];
    let mut given =
        std::env::args_os().skip_while(|word| word != "stress").skip(1).map(|it| it.to_string_lossy().into_owned());
    let (mut words, mut command) = (vec!["wasmjudge".to_owned(), "test".into()], Vec::new());
    while let Some(word) = given.next() {
        let is_joined =
            |flag: &&str| word.strip_prefix(*flag).is_some_and(|rest| flag.len() == 2 || rest.starts_with('='));
        match word.as_str() {
            "--" => command = [word].into_iter().chain(given.by_ref()).collect(),
            flag if OWN.contains(&flag) => _ = given.next(),
            _ if OWN.iter().any(is_joined) => {}
            _ => words.push(word),
        }
    }
    words.extend(["-I".into(), input.display().to_string()].into_iter().chain(command));
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

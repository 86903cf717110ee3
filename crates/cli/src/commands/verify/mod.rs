//! `wasmjudge verify`: holds each example solution to the verdict that is expected of it.

mod matrix;
mod rust_solutions;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use rust_solutions::Compiled;
use serde::Serialize;
use wasmjudge_core::solution::Solution;
use wasmjudge_core::{Fault, Finding, Judge, Language, Options, Problem, Verified};
use wasmjudge_formats::{Package, discover};
use wasmjudge_native::NativeHost;
use wasmjudge_packs::{JAVA_LEFT_OUT, Store, with_local_compilers};

use crate::{Status, host, rust, terminal};

const FORMAT: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// Problems in any format, or folders of problems
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Go on after a solution's first failure, to fill its row of the matrix
    #[arg(long)]
    all_cases: bool,
    /// How many cases to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Judge Rust solutions too. Your own rustc compiles them, outside the sandbox
    #[arg(long)]
    rust: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// What was found of one problem.
#[derive(Default, Serialize)]
struct Checked {
    path: String,
    id: String,
    title: String,
    /// Why it could not be verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    cases: Vec<String>,
    /// Whether its time limits follow from its solutions.
    derived: bool,
    /// In seconds, by language id.
    time_limits: BTreeMap<String, f64>,
    solutions: Vec<Verified>,
}

#[derive(Default, Serialize)]
struct Totals {
    as_expected: usize,
    unexpected: usize,
    skipped: usize,
    /// Solutions with the verdict SE, and problems with an error.
    not_judged: usize,
}

impl Totals {
    fn of(problems: &[Checked]) -> Self {
        let mut totals =
            Self { not_judged: problems.iter().filter(|it| it.error.is_some()).count(), ..Self::default() };
        for solution in problems.iter().flat_map(|problem| &problem.solutions) {
            *match solution.finding {
                Finding::AsExpected => &mut totals.as_expected,
                Finding::Unexpected(_) => &mut totals.unexpected,
                Finding::Skipped(_) => &mut totals.skipped,
                Finding::NotJudged(_) => &mut totals.not_judged,
            } += 1;
        }
        totals
    }
}

#[derive(Serialize)]
struct Results<'a> {
    format: u32,
    totals: &'a Totals,
    problems: &'a [Checked],
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    let mut paths = Vec::new();
    for path in &args.paths {
        let found = discover(path)?;
        ensure!(!found.is_empty(), "{} is not a problem, and holds none", path.display());
        paths.extend(found);
    }
    let store = host::store()?;
    let host = store.host();
    let options = Options { jobs: args.jobs.map(NonZero::get), fast_fail: !args.all_cases, ..Options::default() };
    let mut problems = Vec::new();
    for path in paths {
        let mut checked = Checked { path: path.display().to_string(), ..Checked::default() };
        checked.error =
            check(&store, &host, &path, args.rust, options, &mut checked).await.err().map(|fault| fault.to_string());
        if args.format == Format::Text {
            terminal::print(matrix::problem(&checked));
        }
        problems.push(checked);
    }
    let totals = Totals::of(&problems);
    terminal::print(match args.format {
        Format::Text => matrix::totals(&totals),
        Format::Json => terminal::json(&Results { format: FORMAT, totals: &totals, problems: &problems })?,
    });
    Ok(match totals {
        Totals { not_judged: 1.., .. } => Status::CouldNotJudge,
        Totals { unexpected: 1.., .. } => Status::Failed,
        Totals { as_expected: 1.., .. } => Status::Passed,
        _ => bail!("there was no solution to verify; put one in solutions/accepted/"),
    })
}

/// Once each, though several languages may have a case of one name.
fn case_names(problem: &Problem) -> Vec<String> {
    let mut seen = BTreeSet::new();
    problem.cases.iter().filter(|case| seen.insert(&case.name)).map(|case| case.name.clone()).collect()
}

async fn check(
    store: &Store,
    host: &NativeHost,
    path: &Path,
    takes_rust: bool,
    options: Options<'_>,
    checked: &mut Checked,
) -> Result<(), Fault> {
    let package = Package::open(path)?;
    package.notes.iter().for_each(|note| terminal::note(&package.problem.id, note));
    let languages = if takes_rust { with_local_compilers() } else { store.languages(package.languages_asked_for()) };
    let judge = &Judge { host, languages };
    let is_in = |languages, solution: &Solution| Language::find(languages, &solution.program.language).is_ok();
    if package.solutions.iter().any(|it| is_in(wasmjudge_packs::languages(), it) && !is_in(languages, it)) {
        terminal::note(&package.problem.id, JAVA_LEFT_OUT);
    }
    (checked.id, checked.title) = (package.problem.id.clone(), package.title.clone());
    package.require_cases()?;
    let bar = host::spinner(&format!("Verifying {}", checked.id));
    host::count(&bar, 0, package.solutions.len() as u64);
    let mut compiled = Compiled::new(&package);
    let verified = async {
        let problem = package.with_data(judge).await?;
        checked.cases = case_names(&problem);
        package.check_exercise(judge, &problem).await?;
        // Solutions that stop early would leave missing data unnoticed.
        problem.paths().try_for_each(|path| package.file(path).map(drop))?;
        if Language::find(judge.languages, rust::ID).is_ok() {
            compiled.add_rust().await?;
        }
        judge.verify(problem, &compiled, &compiled.solutions, package.timing, options, |_| bar.inc(1)).await
    };
    let verified = verified.await;
    bar.finish_and_clear();
    let (problem, mut solutions) = verified?;
    solutions.iter_mut().for_each(|verified| compiled.explain(verified));
    checked.derived = !problem.seconds_by_language.is_empty();
    checked.time_limits =
        judge.languages.iter().map(|it| (it.id.clone(), problem.limits_for(it, None).seconds)).collect();
    checked.solutions = solutions;
    Ok(())
}

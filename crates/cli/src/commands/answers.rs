//! `wasmjudge answers`: writes the answers that a problem lacks, and changes none that it has.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use wasmjudge_core::compare::Mode;
use wasmjudge_core::problem::Case;
use wasmjudge_core::{Judge, Language, Problem, Source, Verdict};
use wasmjudge_formats::{FormatError, Package, Solution, discover};
use wasmjudge_native::NativeHost;
use wasmjudge_packs::Store;

use crate::{Status, host, terminal};

/// For a problem whose time limit is derived, which takes the answers.
const AMPLE_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's folder, or a folder of problems
    path: PathBuf,
}

pub async fn run(Args { path }: Args) -> anyhow::Result<Status> {
    let (store, problems) = (host::store()?, discover(&path)?);
    ensure!(!problems.is_empty(), "{} is not a problem, and holds none", path.display());
    let (host, mut written) = (store.host(), 0);
    for folder in problems {
        written += complete(&store, &host, &folder).await.with_context(|| folder.display().to_string())?;
    }
    terminal::print(if written == 0 {
        "No answer is missing.\n"
    } else {
        "Read these: they are only as right as the solution.\n"
    });
    Ok(Status::Passed)
}

/// Gives how many answers it wrote.
async fn complete(store: &Store, host: &NativeHost, folder: &Path) -> anyhow::Result<usize> {
    let package = Package::open(folder)?;
    let judge = &Judge { host, languages: store.languages(package.languages_asked_for()) };
    let mut problem = Problem { checkers: Vec::new(), ..package.with_data(judge).await? };
    if package.timing.derived {
        problem.limits.seconds = AMPLE_SECONDS;
    }
    let lacks_answer =
        |case: &Case| case.answer.as_ref().is_some_and(|it| matches!(package.file(it), Err(FormatError::Missing(_))));
    let Some(first) = problem.cases.iter().find(|case| lacks_answer(case)) else { return Ok(0) };
    ensure!(folder.is_dir(), "case {} has no answer, and answers can be written only into a folder", first.name);
    ensure!(problem.comparison.mode != Mode::Regex, "its answers are regular expressions, which only you can write");

    let mut written = 0;
    for solution in package.solutions.iter().filter(|solution| solution.label == "accepted") {
        let Ok(language) = Language::find(judge.languages, &solution.program.language) else { continue };
        let own = problem.in_language(language);
        let due: Vec<_> = own.cases.iter().filter(|case| problem.allows(language) && lacks_answer(case)).collect();
        if !due.is_empty() {
            write_answers(judge, &package, &own, solution, &due, folder).await?;
            written += due.len();
        }
    }
    let left = problem.cases.iter().find(|case| lacks_answer(case));
    left.map_or(Ok(written), |case| anyhow::bail!("case {} needs a solution in solutions/accepted/ to run", case.name))
}

async fn write_answers(
    judge: &Judge<'_, NativeHost>,
    package: &Package,
    problem: &Problem,
    solution: &Solution,
    cases: &[&Case],
    folder: &Path,
) -> anyhow::Result<()> {
    let language = Language::find(judge.languages, &solution.program.language)?;
    let source = Source::of_bundle(&solution.program, language, package).await?;
    let program = judge.build_for(problem, package, &source).await.map_err(|error| error.into_fault(&solution.name))?;
    let prepared = judge.prepare(problem, package).await?;
    for case in cases {
        let judged = prepared.case(&program, &Case { answer: None, ..(*case).clone() }).await?;
        let (verdict, said) = (judged.report.verdict, &judged.report.message);
        ensure!(verdict == Verdict::AC, "{} gets {verdict} on case {}: {said}", solution.name, case.name);
        if let Some(function) = problem.function.as_ref().filter(|_| case.script.is_none()) {
            let wrong = |reason| {
                anyhow::anyhow!("{} returns a wrong kind of value on case {}: {reason}", solution.name, case.name)
            };
            function.result(&judged.output).map_err(|mistake| wrong(mistake.reason))?;
        }
        let path = folder.join(case.answer.as_deref().unwrap_or_default());
        let saved = File::create_new(&path).and_then(|mut file| file.write_all(&judged.output));
        saved.with_context(|| format!("cannot write {}", path.display()))?;
        terminal::print(terminal::escape(&format!("Wrote {}\n", path.display())));
    }
    Ok(())
}

//! Judges a source with the library crates: `judge PROBLEM FILE`.

use wasmjudge_core::{Judge, Language, Options, Source};
use wasmjudge_formats::Package;
use wasmjudge_native::threads::wait_for;
use wasmjudge_packs::{Store, languages};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, problem, file] = &std::env::args().collect::<Vec<_>>()[..] else { Err("usage: judge PROBLEM FILE")? };
    let package = Package::open(problem.as_ref())?;
    let language = Language::of_file(languages(), file).ok_or("no language has that extension")?;
    let source = Source::single(language, std::fs::read(file)?);

    let host = Store::open(|_progress| {})?.host();
    let judge = Judge { host: &host, languages: languages() };
    let problem = wait_for(async || package.ready_for(&judge, &language.id).await)?;
    let report = wait_for(async || judge.judge(&problem, &package, &source, Options::default()).await)?;
    println!("{}: {}", report.verdict, report.summary);
    Ok(())
}

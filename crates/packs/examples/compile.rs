//! Prints the module that a source compiles to, lowered but before it is metered: `compile FILE > FILE.wasm`.

use std::io::Write;

use wasmjudge_core::{Judge, Language, Source};
use wasmjudge_native::threads::wait_for;
use wasmjudge_packs::{Store, languages};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("usage: compile FILE")?;
    let language = Language::of_file(languages(), &file).ok_or("no language has that extension")?;
    let host = Store::open(|_| {})?.host();
    let judge = Judge { host: &host, languages: languages() };
    let source = Source::single(language, std::fs::read(&file)?);
    let artifact = wait_for(async || judge.compile(&source).await)?;
    let linked = artifact.files.get("main.wasm").ok_or("that language makes no module")?;
    Ok(std::io::stdout().write_all(&wasmjudge_meter::lower::lower(linked, false)?.wasm)?)
}

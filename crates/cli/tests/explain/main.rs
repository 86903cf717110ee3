//! Where and why a program fails, as the command line says it.

mod checked;
mod compiled;
mod java;
mod mistakes;
mod scripts;
mod stepping;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use serde_json::Value;
use support::Folder;

/// The JSON report, with its explanation, on a source in a file of this name and on one case.
fn explained(file: &str, source: &str, input: &str, answer: &str) -> Value {
    let folder = Folder::with(&[(file, source), ("test/1.in", input), ("test/1.out", answer)]);
    folder.run(&format!("test {file} -t 500 --explain --format json")).json()
}

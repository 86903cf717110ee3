//! Puts a student's Java together with a driver that has the real `main`.
//!
//! The driver is a few lines that are written here. The rest is `wasmjudge.testing`, in Java's pack.

mod call;
mod outline;
mod scripts;

pub(crate) use call::{defines, with_call};
pub(super) use call::{starter, type_name};
pub(crate) use scripts::{Batch, Piece};

use super::DRIVER_FOLDER;
use crate::Source;

/// The class that has the student's function.
pub(super) const SOLUTION: &str = "Solution";
/// Ends what we put in front of someone's line, since Java has no way to renumber lines.
const END_OF_PREFIX: &str = "/*judge*/";
/// Starts what the lister puts after a test.
const START_OF_SUFFIX: &str = " @SuppressWarnings(\"unchecked\") static void judge$";

/// `package` is a declaration or nothing. The statements of `main` have the driver in `judge$driver`.
fn with_driver(mut source: Source, package: &str, statements: &str) -> Source {
    let driver = format!(
        "{package}\n@SuppressWarnings({{\"unchecked\", \"rawtypes\", \"static\", \"auxiliaryclass\"}})\n\
         final class JudgeDriver {{\npublic static void main(java.lang.String[] judge$args) throws Throwable {{\n\
         var judge$driver = new wasmjudge.testing.Driver(judge$args);\n{statements}}}\n}}\n"
    );
    source.main = format!("{DRIVER_FOLDER}/JudgeDriver.java");
    source.files.insert(source.main.clone(), driver.into());
    source
}

/// Whether two sources are the same class's, in whatever folders they lie.
pub(crate) fn is_same_file((path, text): (&str, &[u8]), (other_path, other_text): (&str, &[u8])) -> bool {
    let package = |text| outline::Outline::of(text).package().replace(char::is_whitespace, "");
    path.rsplit('/').next() == other_path.rsplit('/').next() && package(text) == package(other_text)
}

/// The compiler's messages, with each line that they quote as it was written.
pub(crate) fn without_additions(diagnostics: &str) -> String {
    let (mut cleaned, mut shift) = (String::new(), 0);
    for line in diagnostics.lines() {
        let line = if line.trim() == "^" { &line[shift.min(line.len() - line.trim_start().len())..] } else { line };
        let (prefix, own) = line.split_at(line.find(END_OF_PREFIX).map_or(0, |start| start + END_OF_PREFIX.len()));
        shift = prefix.chars().count();
        cleaned += own.split_once(START_OF_SUFFIX).map_or(own, |(test, _)| test);
        cleaned.push('\n');
    }
    cleaned
}

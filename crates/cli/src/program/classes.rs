//! Finds the files that a Java source uses, by the names of their classes, as javac does.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::neighbours::{is_within, pattern};
use crate::files::{MOST_PROGRAM_FILES, files_under};

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:class|interface|enum|record)\s+([\w$]+)"));
static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*package\s+([\w.]+)"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bvoid\s+main\s*\("));

/// The sources in and below `folder` whose class `text` names and does not declare.
///
/// One with a `main` is left out. It is another program, as in a folder with a solution to each problem of a contest.
pub fn used_by(text: &str, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let own: BTreeSet<_> = DECLARATION.captures_iter(text).map(|found| found.extract::<1>().1[0]).collect();
    let is_in_name = |character: char| character.is_alphanumeric() || ['_', '$'].contains(&character);
    let words: BTreeSet<_> = text.split(|character| !is_in_name(character)).collect();
    // Only the folders of packages that it names are entered.
    let is_named = |name: &str| match name.strip_suffix(".java") {
        Some(class) => words.contains(class) && !own.contains(class),
        None => words.contains(name),
    };
    let is_used = |path: &PathBuf| {
        let other = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned();
        let is_visible = package(&other).map_or(package(text).is_none(), |package| text.contains(package));
        is_visible && !MAIN.is_match(&other)
    };
    let mut files = files_under(if folder == "" { Path::new(".") } else { folder }, MOST_PROGRAM_FILES, is_named)?;
    files.retain(|path| path.extension().is_some_and(|it| it == "java") && is_within(folder, path) && is_used(path));
    Ok(files)
}

fn package(text: &str) -> Option<&str> {
    Some(PACKAGE.captures(text)?.get(1)?.as_str())
}

//! Chooses cases by patterns on their names.

use std::collections::BTreeSet;

use wasmjudge_core::problem::Case;

use super::manifest::FILE;
use crate::config;
use crate::error::Result;

/// A case with one of these anywhere in its name is secret, whatever other cases are.
const SECRET_WORDS: [&str; 3] = ["secret", "hidden", "private"];

/// A test also goes by the name of its file, of its class or group, and of its function.
fn names_of(case: &Case) -> Vec<&str> {
    let mut names = vec![case.name.as_str()];
    if let Some(script) = case.script.as_ref().filter(|script| script.test.is_some()) {
        let without_row = case.name.split('[').next().unwrap_or_default();
        names.extend([script.name.as_str(), without_row]);
        names.extend(without_row.split(" > ").chain(without_row.split('.')));
    }
    names
}

pub(super) fn sounds_secret(case: &Case) -> bool {
    names_of(case).iter().any(|name| SECRET_WORDS.iter().any(|word| name.to_lowercase().contains(word)))
}

/// The indices of the cases that any of the patterns matches.
pub(super) fn matches(cases: &[Case], patterns: &[String]) -> Result<BTreeSet<usize>> {
    let mut matched = BTreeSet::new();
    for pattern in patterns {
        // The name of a test may have brackets, which a pattern would take for its own.
        let exact: Vec<_> = (0..cases.len()).filter(|index| cases[*index].name == *pattern).collect();
        match config::glob(FILE, pattern, false) {
            Ok(glob) => {
                let is_covered =
                    |index: &usize| names_of(&cases[*index]).iter().any(|name| config::covers(&glob, name));
                matched.extend((0..cases.len()).filter(is_covered));
            }
            Err(error) if exact.is_empty() => return Err(error),
            Err(_) => {}
        }
        matched.extend(exact);
    }
    Ok(matched)
}

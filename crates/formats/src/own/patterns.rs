//! Chooses cases by patterns on their names, and so decides which are samples and which are secret.

use wasmjudge_core::problem::{Case, Visibility};

use super::manifest::FILE;
use crate::config;
use crate::error::{FormatError, Result};

/// A case with one of these anywhere in its name is secret, whatever other cases are.
const SECRET_WORDS: [&str; 3] = ["secret", "hidden", "private"];

/// The keys of `problem.toml` that say who sees a case.
pub(super) struct Patterns {
    pub samples: Option<Vec<String>>,
    pub secret: Option<Vec<String>>,
    pub public: Vec<String>,
}

impl Patterns {
    pub fn set_visibility(&self, cases: &mut [Case]) -> Result<()> {
        let samples = match &self.samples {
            Some(patterns) => select(cases, "samples", patterns)?,
            None => matching(cases, "sample*")?,
        };
        let listed = select(cases, "secret", self.secret.as_deref().unwrap_or_default())?;
        let public = select(cases, "public", &self.public)?;
        let has_no_secrets = self.secret.as_ref().is_some_and(Vec::is_empty);
        for (index, case) in cases.iter_mut().enumerate() {
            let is_in = |chosen: &[usize]| chosen.binary_search(&index).is_ok();
            let is_secret_by_name = sounds_secret(&case.name) && !has_no_secrets && !is_in(&public);
            if is_secret_by_name || is_in(&listed) {
                case.visibility = Visibility::Secret;
            } else if is_in(&samples) {
                case.visibility = Visibility::Sample;
            }
        }
        Ok(())
    }
}

fn sounds_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

fn matching(cases: &[Case], pattern: &str) -> Result<Vec<usize>> {
    let pattern = config::glob(FILE, pattern, false)?;
    Ok((0..cases.len()).filter(|index| config::covers(&pattern, &cases[*index].name)).collect())
}

/// A pattern that matches nothing is an error: a slip in it could publish a secret case.
pub(super) fn select(cases: &[Case], key: &str, patterns: &[String]) -> Result<Vec<usize>> {
    let mut chosen = Vec::new();
    for pattern in patterns {
        let matched = matching(cases, pattern)?;
        if matched.is_empty() {
            let example = cases.last().map(|case| format!("; cases have names like {:?}", case.name));
            let reason = format!("{pattern:?} in {key} matches no case{}", example.unwrap_or_default());
            return Err(FormatError::invalid(FILE, reason));
        }
        chosen.extend(matched);
    }
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

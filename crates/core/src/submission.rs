//! A student's work as a file or a request, and whether the report that it claims holds.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::report::{Basis, CaseReport};
use crate::{Fault, Language, Report, Source, Verdict};

/// What a student hands in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Submission {
    /// [`Submission::FORMAT`] when it was written; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// The problem's id.
    pub problem: String,
    /// The language's id.
    pub language: String,
    /// A program in one file: text, or base64 for a `.wasm` module. There is either this or `files`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// A program in any number of such files, by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<BTreeMap<String, String>>,
    /// The report that the student's browser gave. Nothing in it is trusted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed: Option<Report>,
}

impl Submission {
    /// The version of the submission format. The second added `files`.
    pub const FORMAT: u32 = 2;

    /// Whether both hand in the same program for the same problem.
    pub fn is_same_work(&self, other: &Self) -> bool {
        (&self.problem, &self.language) == (&other.problem, &other.language)
            && (&self.source, &self.files) == (&other.source, &other.files)
    }

    /// What to compile.
    pub fn to_source(&self, languages: &[Language]) -> Result<Source, Fault> {
        if let Some(newer) = self.format.filter(|format| *format > Self::FORMAT) {
            return Err(Fault::new(format!("the submission is in format {newer}, which needs a newer wasmjudge")));
        }
        let language = Language::find(languages, &self.language)?;
        let decode = |name: &str, text: &String| -> Result<Bytes, Fault> {
            if !(language.binary && language.is_source(name)) {
                return Ok(text.clone().into());
            }
            let module = STANDARD.decode(text.trim());
            Ok(module.map_err(|error| Fault::new(format!("the module is not base64: {error}")))?.into())
        };
        match (&self.source, &self.files) {
            (Some(source), None) => Ok(Source::single(language, decode(&language.main, source)?)),
            (None, Some(files)) => {
                let decoded = files.iter().map(|(name, text)| Ok((name.clone(), decode(name, text)?)));
                Source::from_files(language, decoded.collect::<Result<_, Fault>>()?)
            }
            _ => Err(Fault::new("a submission has either `source` or `files`")),
        }
    }
}

/// Whether a claimed report is borne out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "difference", rename_all = "snake_case")]
pub enum Agreement {
    /// Every field that it gives is right.
    Agrees,
    /// It was made on another version of the problem, a pack or the judge.
    OutOfDate(String),
    /// It is wrong, first in this way.
    Differs(String),
}

impl Agreement {
    /// Compares a claim with the truth, field by field. A claim may leave cases out, as a site
    /// does the secret ones, but no failure of a public case can be hidden that way. What it says
    /// of a single secret case is not checked, lest the answer tell the student something.
    pub fn between(claimed: &Report, actual: &Report) -> Self {
        match (outdated(&claimed.basis, &actual.basis), difference(claimed, actual)) {
            (_, Ok(())) => Self::Agrees,
            (Err(why), _) => Self::OutOfDate(why),
            (_, Err(first)) => Self::Differs(first),
        }
    }
}

fn same<T: PartialEq + Display>(what: impl Display, claimed: Option<T>, actual: Option<T>) -> Result<(), String> {
    match (claimed, actual) {
        (Some(claimed), Some(actual)) if claimed != actual => Err(format!("{what}: claimed {claimed}, found {actual}")),
        (Some(claimed), None) => Err(format!("{what}: claimed {claimed}, found none")),
        _ => Ok(()),
    }
}

fn outdated(claimed: &Basis, actual: &Basis) -> Result<(), String> {
    // This comes first, since another version may also work out another fingerprint for the same problem.
    same("the judging version has changed", claimed.judging_version, actual.judging_version)?;
    same(
        "the problem has changed",
        claimed.problem_sha256.filter(|_| actual.problem_sha256.is_some()),
        actual.problem_sha256,
    )?;
    for (name, hash) in &actual.packs {
        same(format_args!("the {name} pack has changed"), claimed.packs.get(name), Some(hash))?;
    }
    Ok(())
}

fn difference(claimed: &Report, actual: &Report) -> Result<(), String> {
    same("language", Some(&claimed.basis.language).filter(|id| !id.is_empty()), Some(&actual.basis.language))?;
    same("source hash", claimed.basis.source_sha256, actual.basis.source_sha256)?;
    let names: HashSet<_> = claimed.cases.iter().map(|case| &case.name).collect();
    let secret: HashSet<_> = actual.secret_names().collect();
    // A site that lacks the secret cases speaks only of the others, and gives no score.
    let is_partial = !names.is_empty() && claimed.score.is_none() && !secret.is_empty() && names.is_disjoint(&secret);
    if !is_partial {
        same("verdict", Some(claimed.verdict), Some(actual.verdict))?;
        same("score", claimed.score, actual.score)?;
    }
    let judged: HashMap<_, _> = actual.cases.iter().map(|case| (&case.name, case)).collect();
    let skipped: HashSet<_> = actual.skipped.iter().collect();
    for case in claimed.cases.iter().filter(|case| !secret.contains(&case.name)) {
        match judged.get(&case.name) {
            Some(judged) => case_difference(case, judged)?,
            None if skipped.contains(&case.name) => {}
            None => return Err(format!("case {:?} is claimed, but the problem has no such case", case.name)),
        }
    }
    if is_partial {
        let left_out = actual.cases.iter().filter(|case| !case.secret && !names.contains(&case.name));
        let in_sight = claimed.cases.iter().chain(left_out);
        let first_failure = in_sight.map(|case| case.verdict).find(|verdict| *verdict != Verdict::AC);
        same("verdict", Some(claimed.verdict), first_failure.or(Some(Verdict::AC)))?;
    }
    Ok(())
}

fn case_difference(claimed: &CaseReport, actual: &CaseReport) -> Result<(), String> {
    let name = &actual.name;
    same(format_args!("case {name} verdict"), Some(claimed.verdict), Some(actual.verdict))?;
    same(format_args!("case {name} fuel"), claimed.fuel, actual.fuel)?;
    same(format_args!("case {name} memory"), claimed.memory, actual.memory)?;
    same(format_args!("case {name} output hash"), claimed.stdout_sha256, actual.stdout_sha256)
}

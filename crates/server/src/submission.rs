//! Reading a stranger's submission, and what is made of its claim.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Error, IgnoredAny};
use serde_json::value::{RawValue, to_raw_value};
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{Report, Verdict};

/// A case takes three bytes to claim and hundreds to hold, so their number has its own limit.
const MOST_CLAIMED_CASES: usize = 20_000;

#[derive(Deserialize)]
#[serde(expecting = "an object with `problem`, `language`, and `source` or `files`")]
struct Outline {
    claimed: Option<ClaimOutline>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a report")]
struct ClaimOutline {
    cases: Vec<IgnoredAny>,
    groups: Vec<IgnoredAny>,
    explanation: Option<IgnoredAny>,
}

/// Reads a submission from JSON, keeping of its claim's cases only what can be checked.
pub fn parse(json: &[u8]) -> serde_json::Result<Submission> {
    let outline = serde_json::from_slice::<Outline>(json)?.claimed.unwrap_or_default();
    if outline.cases.len().max(outline.groups.len()) > MOST_CLAIMED_CASES {
        return Err(Error::custom(format!("`claimed` has more than {MOST_CLAIMED_CASES} cases or groups")));
    }
    let mut submission: Submission = match outline.explanation {
        Some(_) => serde_json::from_slice(&without_explanation(json)?)?,
        None => serde_json::from_slice(json)?,
    };
    if submission.source.is_some() == submission.files.is_some() {
        return Err(Error::custom("it must have either `source` or `files`, and not both"));
    }
    submission.format.get_or_insert(Submission::FORMAT);
    for case in submission.claimed.iter_mut().flat_map(|claimed| &mut claimed.cases) {
        drop_previews(case);
        (case.time, case.wall_time) = (None, None);
    }
    Ok(submission)
}

/// A claim's explanation cannot be checked. It is cut out unread, since its parts take far more to hold than to claim.
fn without_explanation(json: &[u8]) -> serde_json::Result<Vec<u8>> {
    let mut submission: BTreeMap<String, Box<RawValue>> = serde_json::from_slice(json)?;
    if let Some(claimed) = submission.get_mut("claimed") {
        let mut report: BTreeMap<String, &RawValue> = serde_json::from_str(claimed.get())?;
        report.remove("explanation");
        *claimed = to_raw_value(&report)?;
    }
    serde_json::to_vec(&submission)
}

fn drop_previews(case: &mut CaseReport) {
    (case.input, case.expected, case.stdout, case.stderr, case.transcript) = Default::default();
}

/// Whether the claim holds. Nothing can be said without one, or when a host could not judge or its clock decided.
pub fn agreement(submission: &Submission, actual: &Report) -> Option<Agreement> {
    let is_repeatable = |report: &Report| report.verdict != Verdict::SE && !report.depends_on_clock();
    let claimed = submission.claimed.as_ref().filter(|claimed| is_repeatable(claimed) && is_repeatable(actual));
    claimed.map(|claimed| Agreement::between(claimed, actual))
}

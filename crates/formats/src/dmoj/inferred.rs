//! The cases of a problem that lists none, by the numbers in the names of its files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::scoring::Entry;
use super::{FILE, Reader};
use crate::config;
use crate::error::{FormatError, Result};
use crate::yaml::Yaml;

/// What marks an input, and an answer: at the start of a name, or anywhere after a dot.
const MARKS: [&str; 2] = ["in", "out"];

/// The last number is the case's. The one before is its batch's, unless it ends a word, as in `s1.2.in`.
static NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:\b(\d+)[^\d\s]+)?(\d+)[^\d\s]*\z").expect("the pattern is valid"));

/// A batch, or a case on its own.
#[derive(Default)]
struct Found {
    is_batch: bool,
    /// The names of the input and the answer, by the case's number.
    cases: BTreeMap<u64, [Option<String>; 2]>,
}

pub(super) fn entries(reader: &Reader, settings: &Yaml) -> Result<Vec<Entry>> {
    settings.refuse(&["input_format", "output_format"])?;
    let found = sort_files(reader.store.walk(reader.archive.as_deref().unwrap_or_default())?)?;
    let stated = settings.get("case_points").or(reader.yaml.get("points")).items();
    let is_for_each = stated.len() > 1 || settings.get("case_points").is_set();
    if is_for_each && stated.len() < found.len() {
        let reason = format!("gives {} scores for {} cases or batches", stated.len(), found.len());
        return Err(FormatError::invalid(FILE, reason));
    }
    let entry = |(place, Found { is_batch, cases }): (usize, Found)| {
        let points = stated.get(if is_for_each { place } else { 0 }).map(|points| points.checked(config::amount));
        let cases = cases.into_values().map(|[input, answer]| reader.case(reader.yaml, input, answer));
        Ok(Entry {
            cases: cases.collect::<Result<_>>()?,
            points: points.transpose()?.flatten().unwrap_or(1.0),
            is_batch,
            dependencies: Vec::new(),
        })
    };
    found.into_values().enumerate().map(entry).collect()
}

/// By the batch's number, or else by the case's own.
fn sort_files(names: Vec<String>) -> Result<BTreeMap<u64, Found>> {
    let mut all = BTreeMap::<_, Found>::new();
    for (side, mark) in MARKS.into_iter().enumerate() {
        let is_marked = |name: &&String| format!(".{}", name.to_ascii_lowercase()).contains(&format!(".{mark}"));
        for name in names.iter().filter(is_marked) {
            let Some((batch, case)) = numbers(name) else { continue };
            let found = all.entry(batch.unwrap_or(case)).or_default();
            found.is_batch |= batch.is_some();
            if let Some(other) = found.cases.entry(case).or_default()[side].replace(name.clone()) {
                let reason = format!("DMOJ takes {other} and {name} for the same case; list them under `test_cases`");
                return Err(FormatError::invalid(FILE, reason));
            }
        }
    }
    Ok(all)
}

fn numbers(name: &str) -> Option<(Option<u64>, u64)> {
    let found = NUMBERS.captures(name)?;
    Some((found.get(1).and_then(|batch| batch.as_str().parse().ok()), found[2].parse().ok()?))
}

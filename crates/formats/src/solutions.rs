//! Example solutions in folders that are named for the verdict expected of them.

use wasmjudge_core::Verdict::{self, AC, MLE, OLE, PE, RE, TLE, WA};
use wasmjudge_core::solution::{Expectation, Scope, Solution};

use crate::error::Result;
use crate::program;
use crate::store::Store;

pub(crate) const WRONG: &[Verdict] = &[WA, PE, OLE];
/// Kattis has no verdict for memory: running out of it is a crash.
pub(crate) const CRASHED: &[Verdict] = &[RE, MLE];
pub(crate) const FAILED: &[Verdict] = &[WA, PE, RE, TLE, MLE, OLE];

/// What a folder's name says of the verdict in this scope, if it says anything.
pub(crate) fn by_verdict(label: &str, scope: Scope) -> Option<Expectation> {
    let required = match label {
        "accepted" => &[AC][..],
        "wrong_answer" => WRONG,
        "time_limit_exceeded" => &[TLE],
        "memory_limit_exceeded" => &[MLE],
        "output_limit_exceeded" => &[OLE],
        "presentation_error" => &[PE],
        "run_time_error" => CRASHED,
        "rejected" => FAILED,
        "brute_force" => &[TLE, RE, MLE],
        "partially_accepted" => return Some(Expectation { scope, partial: true, ..Expectation::default() }),
        _ => return None,
    };
    Some(Expectation { scope, required: required.into(), ..Expectation::default() })
}

/// The programs in the subfolders of `folder`, each labelled with its subfolder's name.
pub(crate) fn read(store: &Store, folder: &str, expect: impl Fn(&str) -> Option<Expectation>) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for kind in store.list(folder)?.iter().filter(|entry| entry.is_folder) {
        let label = kind.name.to_ascii_lowercase().replace(['-', ' '], "_");
        for entry in store.list(&kind.path)? {
            let Some(program) = program::find(store, &entry.path)? else { continue };
            solutions.push(Solution {
                name: format!("{}/{}", kind.name, entry.name),
                label: label.clone(),
                program,
                expectations: expect(&label).into_iter().collect(),
                sets_time_limit: label == "accepted",
                timely_cases: Vec::new(),
            });
        }
    }
    Ok(solutions)
}

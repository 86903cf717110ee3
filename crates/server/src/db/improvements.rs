//! The tries at one problem that each earned more than all before them.
//!
//! A penalty never falls as time goes on, so whatever the deadline is, the best mark comes from one of these.

use serde::{Deserialize, Serialize};
use wasmjudge_core::Verdict;
use wasmjudge_core::report::Grade;

/// One judged try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    #[serde(rename = "at")]
    pub submitted_at: i64,
    /// The part of the problem's points that it earned, from 0 to 1.
    pub share: f64,
}

impl Try {
    /// One that could not be judged earns no mark, not even 0.
    pub fn new(submitted_at: i64, grade: Grade) -> Option<Self> {
        let share = match (grade.score, grade.max_score) {
            (Some(score), Some(most)) if most > 0.0 => (score / most).clamp(0.0, 1.0),
            _ => f64::from(grade.is_solved()),
        };
        (grade.verdict != Verdict::SE).then_some(Self { submitted_at, share })
    }
}

/// Oldest, and so worst, first.
#[derive(Default, Serialize, Deserialize)]
pub struct Improvements(Vec<Try>);

impl Improvements {
    /// Takes more tries into account, in any order.
    pub fn add(&mut self, tries: impl IntoIterator<Item = Try>) {
        self.0.extend(tries);
        self.0.sort_by(|one, other| one.submitted_at.cmp(&other.submitted_at).then(other.share.total_cmp(&one.share)));
        self.0.dedup_by(|later, earlier| later.share <= earlier.share);
    }

    pub fn tries(&self) -> &[Try] {
        &self.0
    }
}

//! What a result is worth: whether it solves the problem, and which of two is the better.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Cause, Provenance, Report, Verdict};

/// The part of a report that a grade depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The points earned, for a scored problem.
    pub score: Option<f64>,
    /// The most that could be earned, where that is known.
    pub max_score: Option<f64>,
    /// How many cases were passed.
    #[serde(default)]
    pub passed: u32,
}

/// Sorts grades from the worst to the best, by its fields in order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rank {
    /// The score. No score is below every score.
    pub points: f64,
    /// Among equal scores, from the worst: could not be judged, did not compile, ran and failed, accepted.
    pub tier: u8,
    /// Among those that are still equal, more cases passed is better.
    pub passed: u32,
}

/// How far a report takes a student with a problem, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It is not solved.
    #[default]
    Tried,
    /// It passed all that this host was given, but there are secret cases too.
    Passed,
    /// It is solved, on the student's own word.
    Solved,
    /// It is solved, and a server says so.
    Confirmed,
}

impl Grade {
    /// A checker may accept an answer and yet give only part of the points. That is not solved.
    pub fn is_solved(self) -> bool {
        let lacks_points = self.score.zip(self.max_score).is_some_and(|(score, most)| score < most);
        self.verdict == Verdict::AC && !lacks_points
    }

    /// Its place among other grades on the same problem.
    pub fn rank(self) -> Rank {
        let tier = match self.verdict {
            Verdict::SE => 0,
            Verdict::CE => 1,
            Verdict::AC => 3,
            _ => 2,
        };
        Rank { points: self.score.unwrap_or(f64::MIN), tier, passed: self.passed }
    }
}

impl Report {
    /// Its verdict, its score and how many cases it passed.
    pub fn grade(&self) -> Grade {
        let passed = self.cases.iter().filter(|case| case.verdict == Verdict::AC).count() as u32;
        Grade { verdict: self.verdict, score: self.score, max_score: self.max_score, passed }
    }

    pub(super) fn work_out_standing(&self) -> Standing {
        let only_ran = self.cases.iter().all(|case| case.cause == Some(Cause::NotCompared));
        if !self.grade().is_solved() || only_ran {
            Standing::Tried
        } else if self.provenance == Provenance::Confirmed {
            Standing::Confirmed
        } else if self.unchecked > 0 {
            Standing::Passed
        } else {
            Standing::Solved
        }
    }
}

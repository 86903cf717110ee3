//! How the results of cases add up to a score: a tree of groups, into which every format is read.

mod award;
mod needs;
mod progress;
mod tally;

use std::collections::BTreeSet;

pub(crate) use award::{Amount, Award, credit};
pub(crate) use needs::{Need, needed};
use serde::{Deserialize, Serialize};
pub(crate) use tally::{Mark, Tally};
use ts_rs::TS;

/// What a case earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Worth {
    /// If it is accepted and the checker gives no score. Without this, the checker must give one.
    pub accepted: Option<f64>,
    /// If it is rejected.
    pub rejected: f64,
    /// The checker may give more than `accepted`.
    pub unbounded: bool,
}

impl Worth {
    /// From nothing up to these points.
    pub fn up_to(points: f64) -> Self {
        Self { accepted: Some(points), ..Self::default() }
    }
}

/// What the number in testlib's `quitp` means. Judges differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// A share of the case's worth from 0 to 1, or a percentage if it is above 1.
    #[default]
    Share,
    /// A percentage of the case's worth.
    Percent,
    /// The points themselves.
    Points,
}

/// Cases and groups that are scored together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Group {
    /// Unique within the problem.
    pub name: String,
    /// In the order in which they are judged. A case may belong to several groups, or to none.
    pub members: Vec<Member>,
    /// The most that it can earn, where that is known.
    pub points: Option<f64>,
    /// How its score follows from its members'.
    pub aggregate: Aggregate,
    /// How its verdict follows from its members'.
    pub acceptance: Acceptance,
    /// If it is rejected, its verdict is the gravest of its members' and not the first.
    pub worst_verdict: bool,
    /// The members after one that is rejected outright are not judged.
    pub stop_at_failure: bool,
    /// It earns nothing unless it is accepted.
    pub void_if_rejected: bool,
    /// It earns no more than its points, whatever its members do.
    pub capped: bool,
    /// It adds nothing to its parent's score or verdict, as with samples.
    pub uncounted: bool,
    /// Earlier groups that must be accepted for this one to be judged.
    pub requires: Vec<String>,
}

impl Group {
    /// The names of the cases in it and in the groups within it.
    pub(crate) fn case_names(&self) -> BTreeSet<&str> {
        let names = self.members.iter().flat_map(|member| match member {
            Member::Case { name, .. } => BTreeSet::from([name.as_str()]),
            Member::Group(inner) => inner.case_names(),
        });
        names.collect()
    }

    /// The same, without those that are only in groups that do not count.
    pub(crate) fn counted_case_names(&self) -> BTreeSet<&str> {
        let counted = self.members.iter().flat_map(|member| match member {
            Member::Case { name, .. } => BTreeSet::from([name.as_str()]),
            Member::Group(inner) if inner.uncounted => BTreeSet::new(),
            Member::Group(inner) => inner.counted_case_names(),
        });
        counted.collect()
    }
}

/// A part of a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Member {
    /// A case.
    Case {
        /// Its name.
        name: String,
        /// What its score is multiplied by here.
        weight: f64,
    },
    /// Another group.
    Group(Group),
}

impl Member {
    /// A case that counts as much as it earns.
    pub fn case(name: impl Into<String>) -> Self {
        Self::Case { name: name.into(), weight: 1.0 }
    }
}

/// How a group's score follows from its members'.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    /// Their sum.
    #[default]
    Sum,
    /// Their mean.
    Average,
    /// The least.
    Min,
    /// The greatest.
    Max,
    /// The group's points if it is accepted, and otherwise nothing.
    AllOrNothing,
    /// The problem's grader, given these arguments, decides both score and verdict.
    Grader(Vec<String>),
}

impl Aggregate {
    /// The score that follows from these alone, if one does.
    pub fn of(&self, scores: &[f64]) -> Option<f64> {
        let fold = |combine: fn(f64, f64) -> f64| scores.iter().copied().reduce(combine);
        match self {
            Self::Sum => fold(|sum, score| sum + score),
            Self::Average => Self::Sum.of(scores).map(|sum| sum / scores.len() as f64),
            Self::Min => fold(f64::min),
            Self::Max => fold(f64::max),
            Self::AllOrNothing | Self::Grader(_) => None,
        }
    }
}

/// When a group is accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Acceptance {
    /// If all its members are.
    #[default]
    All,
    /// If any is.
    Any,
    /// Always.
    Always,
}

/// Rids a score of the error that sums of thirds and tenths gather.
pub fn rounded(score: f64) -> f64 {
    const STEPS: f64 = 1e9;
    if score.abs() < 1e6 { (score * STEPS).round() / STEPS + 0.0 } else { score }
}

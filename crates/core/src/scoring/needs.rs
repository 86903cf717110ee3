//! Which cases can still change the score, so that the rest need not run.
//!
//! This errs one way only: every case that [`super::Tally`] will look at is needed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Acceptance, Aggregate, Group, Member};
use crate::Verdict;
use crate::report::{CaseReport, Cause};

/// How much a case's result matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    NotAtAll,
    /// For the score, though not for which other cases run.
    ForItself,
    /// Its failure may spare other cases.
    ForOthers,
}

/// For each of `count` cases, given the first few results. One that is in no group is needed.
pub(crate) fn needed(
    root: &Group,
    positions: &BTreeMap<&str, usize>,
    settled: &[Option<CaseReport>],
    count: usize,
) -> Vec<Need> {
    let mut walk = Walk { positions, settled, needed: vec![None; count], doomed: BTreeSet::new() };
    walk.group(root, true);
    walk.needed.into_iter().map(|needed| needed.unwrap_or(Need::ForItself)).collect()
}

struct Walk<'a> {
    positions: &'a BTreeMap<&'a str, usize>,
    settled: &'a [Option<CaseReport>],
    needed: Vec<Option<Need>>,
    /// Groups that will not be accepted.
    doomed: BTreeSet<&'a str>,
}

impl<'a> Walk<'a> {
    /// Whether the group is sure not to be accepted.
    fn group(&mut self, group: &'a Group, is_reached: bool) -> bool {
        let is_judged = is_reached && !group.requires.iter().any(|name| self.doomed.contains(name.as_str()));
        let (mut goes_on, mut any_failed, mut all_failed) = (is_judged, false, !group.members.is_empty());
        for member in &group.members {
            let (has_failed, is_outright, counts) = match member {
                Member::Case { name, .. } => {
                    let need = match group.stop_at_failure || !any_failed || group.acceptance == Acceptance::Any {
                        _ if !goes_on => Need::NotAtAll,
                        true => Need::ForOthers,
                        false => Need::ForItself,
                    };
                    let failure = self.case(name, need).filter(|case| case.verdict != Verdict::AC);
                    (failure.is_some(), failure.is_some_and(|case| case.cause != Some(Cause::PartlyRight)), true)
                }
                Member::Group(inner) => {
                    let is_doomed = self.group(inner, goes_on);
                    (is_doomed, is_doomed, !inner.uncounted)
                }
            };
            any_failed |= counts && has_failed;
            all_failed &= has_failed || !goes_on;
            goes_on &= !(is_outright && group.stop_at_failure);
        }
        let is_doomed = !is_judged
            || match (&group.aggregate, group.acceptance) {
                (Aggregate::Grader(_), _) | (_, Acceptance::Always) => false,
                (_, Acceptance::All) => any_failed,
                (_, Acceptance::Any) => all_failed,
            };
        if is_doomed {
            self.doomed.insert(&group.name);
        }
        is_doomed
    }

    fn case(&mut self, name: &str, need: Need) -> Option<&'a CaseReport> {
        let index = *self.positions.get(name)?;
        self.needed[index] = self.needed[index].max(Some(need));
        self.settled.get(index)?.as_ref()
    }
}

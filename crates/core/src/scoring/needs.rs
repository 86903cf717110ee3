//! Which cases can still change the score, so that the rest need not run.
//!
//! This errs one way only: every case that [`super::Tally`] will look at is needed.

use std::collections::{BTreeMap, BTreeSet};

use super::progress::{GroupProgress, Outcome};
use super::{Acceptance, Aggregate, Group, Member};
use crate::report::CaseReport;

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
    let mut walk = Walk { positions, settled, needed: vec![None; count], hopeful: BTreeSet::new() };
    walk.group(root, true);
    walk.needed.into_iter().map(|needed| needed.unwrap_or(Need::ForItself)).collect()
}

struct Walk<'a> {
    positions: &'a BTreeMap<&'a str, usize>,
    settled: &'a [Option<CaseReport>],
    needed: Vec<Option<Need>>,
    /// The groups that may still be accepted.
    hopeful: BTreeSet<&'a str>,
}

impl<'a> Walk<'a> {
    /// Whether the group may still be accepted, if every case without a result were to pass.
    fn group(&mut self, group: &'a Group, is_reached: bool) -> bool {
        let mut progress = GroupProgress::start(group, is_reached, &self.hopeful);
        for member in &group.members {
            let outcome = match member {
                Member::Case { name, .. } => {
                    self.case(name, next_need(group, &progress)).map_or(Outcome::Accepted, Outcome::of_case)
                }
                Member::Group(inner) => Outcome::of(self.group(inner, progress.goes_on)),
            };
            progress.take(member, outcome);
        }
        let is_up_to_grader = progress.is_judged && matches!(group.aggregate, Aggregate::Grader(_));
        let is_hopeful = is_up_to_grader || progress.is_accepted();
        if is_hopeful {
            self.hopeful.insert(&group.name);
        }
        is_hopeful
    }

    fn case(&mut self, name: &str, need: Need) -> Option<&'a CaseReport> {
        let index = *self.positions.get(name)?;
        self.needed[index] = self.needed[index].max(Some(need));
        self.settled.get(index)?.as_ref()
    }
}

/// How much the next case of a group matters.
fn next_need(group: &Group, progress: &GroupProgress) -> Need {
    let is_lost_already = progress.has_failure && group.acceptance != Acceptance::Any;
    if !progress.goes_on {
        Need::NotAtAll
    } else if is_lost_already && !group.stop_at_failure {
        Need::ForItself
    } else {
        Need::ForOthers
    }
}

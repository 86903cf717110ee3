//! The rules for going through one group: which members are judged, which count, and whether it is accepted.

use std::collections::BTreeSet;

use super::{Acceptance, Group, Member};
use crate::Verdict;
use crate::report::{CaseReport, Cause};

/// How a case or a group did.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Accepted,
    /// Not accepted, but no reason to stop.
    PartlyRight,
    Rejected,
}

impl Outcome {
    pub fn of_case(case: &CaseReport) -> Self {
        if case.cause == Some(Cause::PartlyRight) { Self::PartlyRight } else { Self::of(case.verdict == Verdict::AC) }
    }

    pub fn of(is_accepted: bool) -> Self {
        if is_accepted { Self::Accepted } else { Self::Rejected }
    }
}

/// A group whose members are being taken in order.
pub(super) struct GroupProgress<'a> {
    group: &'a Group,
    /// It was reached, and the groups that it requires were accepted.
    pub is_judged: bool,
    /// The next member is judged.
    pub goes_on: bool,
    pub has_failure: bool,
    has_success: bool,
}

impl<'a> GroupProgress<'a> {
    /// `accepted` names the earlier groups that were.
    pub fn start(group: &'a Group, is_reached: bool, accepted: &BTreeSet<&str>) -> Self {
        let is_judged = is_reached && group.requires.iter().all(|name| accepted.contains(name.as_str()));
        Self { group, is_judged, goes_on: is_judged, has_failure: false, has_success: false }
    }

    /// Takes the next member, and says whether it counts. Even an uncounted one does if it stops the group.
    pub fn take(&mut self, member: &Member, outcome: Outcome) -> bool {
        let stops = self.group.stop_at_failure && outcome == Outcome::Rejected;
        let is_uncounted = matches!(member, Member::Group(inner) if inner.uncounted);
        let counts = self.goes_on && (stops || !is_uncounted);
        self.has_success |= counts && outcome == Outcome::Accepted;
        self.has_failure |= counts && outcome != Outcome::Accepted;
        self.goes_on &= !stops;
        counts
    }

    /// Once all members are taken, and unless a grader decides.
    pub fn is_accepted(&self) -> bool {
        let is_good_enough = match self.group.acceptance {
            Acceptance::All => !self.has_failure,
            Acceptance::Any => self.has_success || !self.has_failure,
            Acceptance::Always => true,
        };
        self.is_judged && is_good_enough
    }
}

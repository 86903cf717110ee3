//! Works out the score and verdict of every group from the results of cases.

use std::collections::{BTreeMap, BTreeSet};

use super::progress::{GroupProgress, Outcome};
use super::{Aggregate, Group, Member, rounded};
use crate::report::{CaseReport, GroupReport};
use crate::{Fault, Verdict};

/// The order of Kattis's `worst_error`, the gravest first.
const GRAVITY: [Verdict; 6] = [Verdict::RE, Verdict::MLE, Verdict::TLE, Verdict::OLE, Verdict::WA, Verdict::PE];

/// The result of a case or a group.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    /// Absent for a group that was not judged.
    pub verdict: Option<Verdict>,
    pub score: f64,
}

impl Mark {
    fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::AC)
    }
}

/// The results of a problem's groups.
pub(crate) struct Tally {
    pub total: Mark,
    /// Each after those within it, so the outermost is last.
    pub groups: Vec<GroupReport>,
}

impl Tally {
    /// `None` if a case that matters has no result. `grade` runs the problem's grader.
    pub async fn of(
        root: &Group,
        cases: &[CaseReport],
        grade: impl AsyncFn(&[String], &[Mark]) -> Result<Mark, Fault>,
    ) -> Result<Option<Self>, Fault> {
        let cases = cases.iter().map(|case| (case.name.as_str(), case)).collect();
        let mut walk = Walk { cases, grade, accepted: BTreeSet::new(), groups: Vec::new() };
        Ok(walk.group(root, true).await?.map(|total| Self { total, groups: walk.groups }))
    }
}

struct Walk<'a, G> {
    cases: BTreeMap<&'a str, &'a CaseReport>,
    grade: G,
    accepted: BTreeSet<&'a str>,
    groups: Vec<GroupReport>,
}

impl<'a, G: AsyncFn(&[String], &[Mark]) -> Result<Mark, Fault>> Walk<'a, G> {
    async fn group(&mut self, group: &'a Group, is_reached: bool) -> Result<Option<Mark>, Fault> {
        let mut progress = GroupProgress::start(group, is_reached, &self.accepted);
        let (mut marks, mut cases) = (Vec::new(), Vec::new());
        for member in &group.members {
            let (mark, outcome) = match member {
                Member::Case { name, weight } => {
                    cases.push(name.clone());
                    let Some(case) = self.cases.get(name.as_str()) else {
                        if progress.goes_on { return Ok(None) } else { continue }
                    };
                    let score = case.score.unwrap_or(0.0) * weight;
                    (Mark { verdict: Some(case.verdict), score }, Outcome::of_case(case))
                }
                Member::Group(inner) => {
                    let Some(mark) = Box::pin(self.group(inner, progress.goes_on)).await? else { return Ok(None) };
                    (if inner.uncounted { Mark { score: 0.0, ..mark } } else { mark }, Outcome::of(mark.is_accepted()))
                }
            };
            if progress.take(member, outcome) {
                marks.push(mark);
            }
        }
        let mut mark = match &group.aggregate {
            _ if !progress.is_judged => Mark::default(),
            Aggregate::Grader(args) if !marks.is_empty() => (self.grade)(args, &marks).await?,
            _ => aggregate(group, &marks, progress.is_accepted()),
        };
        if mark.is_accepted() {
            self.accepted.insert(&group.name);
        } else if group.void_if_rejected {
            mark.score = 0.0;
        }
        let (name, score) = (group.name.clone(), rounded(mark.score));
        self.groups.push(GroupReport { name, verdict: mark.verdict, score, max_score: group.points, cases });
        Ok(Some(mark))
    }
}

fn aggregate(group: &Group, marks: &[Mark], is_accepted: bool) -> Mark {
    let mut failures = marks.iter().filter(|mark| !mark.is_accepted()).filter_map(|mark| mark.verdict);
    let verdict = match group.worst_verdict {
        _ if is_accepted => Some(Verdict::AC),
        true => failures.min_by_key(|verdict| GRAVITY.iter().position(|known| known == verdict)),
        false => failures.next(),
    };
    let score = match &group.aggregate {
        Aggregate::AllOrNothing => group.points.filter(|_| is_accepted),
        rule => rule.of(&marks.iter().map(|mark| mark.score).collect::<Vec<_>>()),
    };
    let cap = group.points.filter(|_| group.capped).unwrap_or(f64::INFINITY);
    Mark { verdict, score: score.unwrap_or(0.0).min(cap) }
}

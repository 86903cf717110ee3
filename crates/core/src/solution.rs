//! The example solutions that come with a problem, and what is expected of them.

use crate::problem::Bundle;
use crate::report::CaseReport;
use crate::scoring::{Tally, rounded};
use crate::{Report, Verdict};

/// An example solution.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// Such as `accepted/greedy.cpp`.
    pub name: String,
    /// What is expected of it in the package's own word, such as `accepted`.
    pub label: String,
    /// Its files. The language need not be one of ours.
    pub program: Bundle,
    /// All of these must hold.
    pub expectations: Vec<Expectation>,
    /// A time limit that is not stated is derived from its running time.
    pub sets_time_limit: bool,
    /// If it does not set that limit: the cases on which it must not run out of time, for which the limit is raised.
    pub timely_cases: Vec<String>,
}

/// Something that must be true of a solution's report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expectation {
    /// The verdicts that it is about.
    pub scope: Scope,
    /// Each verdict must be one of these, unless there are none.
    pub permitted: Vec<Verdict>,
    /// Some verdict must be one of these, unless there are none.
    pub required: Vec<Verdict>,
    /// The least and the most that the score may be.
    pub score: Option<(f64, f64)>,
    /// It must earn something, but not everything.
    pub partial: bool,
    /// The checker must say this on some case.
    pub message: Option<String>,
}

impl Expectation {
    /// How a report fails it, if it does.
    pub(crate) fn breach(&self, report: &Report, tally: Option<&Tally>) -> Option<String> {
        let in_scope = |case: &&CaseReport| match &self.scope {
            Scope::Part { cases, .. } => cases.contains(&case.name),
            _ => true,
        };
        let cases: Vec<_> = report.cases.iter().filter(in_scope).collect();
        let graded = tally.and_then(|tally| tally.total.verdict).filter(|_| self.scope == Scope::Graded);
        let (verdicts, score, place) = match &self.scope {
            Scope::Report | Scope::Graded => (vec![graded.unwrap_or(report.verdict)], report.score, String::new()),
            Scope::EveryCase => (cases.iter().map(|case| case.verdict).collect(), report.score, String::new()),
            Scope::Part { name, .. } => {
                let group = tally.and_then(|tally| tally.groups.iter().find(|group| group.name == *name));
                (cases.iter().map(|case| case.verdict).collect(), group.map(|it| it.score), format!(" in {name}"))
            }
        };
        let got = |verdict: Verdict| match cases.iter().find(|case| case.verdict == verdict && verdict != Verdict::AC) {
            Some(case) if case.message.is_empty() => format!("got {verdict} on case {}", case.name),
            Some(case) => {
                format!("got {verdict} on case {} ({})", case.name, case.message.lines().next().unwrap_or(""))
            }
            None => format!("got {verdict}"),
        };
        let either = |verdicts: &[Verdict]| verdicts.iter().map(Verdict::to_string).collect::<Vec<_>>().join(" or ");
        if let Some(odd) = verdicts.iter().find(|it| !self.permitted.is_empty() && !self.permitted.contains(it)) {
            return Some(format!("expected only {}{place}, but {}", either(&self.permitted), got(*odd)));
        }
        if !self.required.is_empty() && !verdicts.iter().any(|verdict| self.required.contains(verdict)) {
            let worst = verdicts.iter().copied().find(|verdict| *verdict != Verdict::AC).unwrap_or(Verdict::AC);
            return Some(format!("expected {}{place}, but {}", either(&self.required), got(worst)));
        }
        let earned = score.map_or("no score".into(), |score| score.to_string());
        if let Some((least, most)) =
            self.score.filter(|(least, most)| score.is_none_or(|it| it < rounded(*least) || it > rounded(*most)))
        {
            let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Some(format!("expected a score of {range}{place}, but got {earned}"));
        }
        let is_partial = match (score, graded) {
            (Some(score), _) if report.max_score.is_some_and(|most| score >= most) => false,
            (_, Some(graded)) => graded == Verdict::AC,
            (Some(score), None) => score > 0.0,
            (None, None) => report.verdict != Verdict::AC && cases.iter().any(|case| case.verdict == Verdict::AC),
        };
        if self.partial && !is_partial {
            return Some(format!("expected part of the points, but {} with {earned}", got(report.verdict)));
        }
        let says = |words: &str| {
            cases
                .iter()
                .any(|case| case.message.contains(words) || case.staff_message.iter().any(|it| it.contains(words)))
        };
        self.message
            .as_ref()
            .filter(|words| !says(words))
            .map(|words| format!("expected the checker to say {words:?}{place}"))
    }
}

/// The part of a report that an expectation is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Scope {
    /// The report's own verdict.
    #[default]
    Report,
    /// The verdict of the outermost group, which may accept a solution that fails some cases.
    Graded,
    /// Every case.
    EveryCase,
    /// Some cases.
    Part {
        /// What the package calls them. A score is that of the group of this name.
        name: String,
        /// Their names.
        cases: Vec<String>,
    },
}

/// How a time limit follows from the running times of solutions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// Whether it has to be derived, not being stated.
    pub derived: bool,
    /// The limit is at least this many times the slowest accepted time.
    pub multiplier: f64,
    /// It is a multiple of this many seconds.
    pub resolution: f64,
    /// A solution that is meant to be too slow should need this many times the limit.
    pub margin: f64,
}

impl Default for Timing {
    fn default() -> Self {
        Self { derived: false, multiplier: 3.0, resolution: 1.0, margin: 1.5 }
    }
}

//! The errors and the cases on which most students fail.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use maud::{Markup, html};

use super::bars;
use crate::db::failures::FailedTry;
use crate::failure::Failure;
use crate::teacher::layout::{badge, link, visible};

const MOST_BARS: usize = 10;

/// A failed try by a student who is counted.
pub struct Sighting<'a> {
    pub failed: &'a FailedTry,
    /// It is the latest of a student who has not solved the problem.
    pub is_stuck: bool,
}

/// The students who have met one error, or failed one case.
struct Met<'a> {
    stuck: usize,
    ever: HashSet<&'a str>,
    /// A stuck student's, if there is one.
    example: &'a str,
}

/// `sightings` are newest first.
pub fn charts(sightings: &[Sighting]) -> Markup {
    let errors = count(sightings, |failure| vec![(failure.verdict, failure.error.as_str())]);
    let cases = count(sightings, |failure| failure.cases.iter().map(String::as_str).collect());
    let error_label = |(verdict, error): &(_, &str)| html! { (badge(*verdict, None)) " " (visible(error)) };
    html! {
        @if sightings.iter().any(|sighting| sighting.failed.failure.is_none()) {
            p.notice.warn { "Results from before the upgrade are still being read, so some are not in the charts yet." }
        }
        @if !errors.is_empty() {
            p.quiet {
                "A student is stuck on an error or a case if they have not solved the problem, and their latest "
                "submission failed that way. Choose one to see an example."
            }
        }
        (chart("Most common errors", &errors, error_label))
        (chart("Most common failing cases", &cases, |case| html! { (visible(case)) }))
    }
}

/// The most common come first.
fn count<'a, K: Ord>(sightings: &[Sighting<'a>], keys_of: impl Fn(&'a Failure) -> Vec<K>) -> Vec<(K, Met<'a>)> {
    let mut counted = BTreeMap::new();
    for Sighting { failed, is_stuck } in sightings {
        for key in failed.failure.iter().flat_map(&keys_of) {
            let met = counted.entry(key).or_insert(Met { stuck: 0, ever: HashSet::new(), example: &failed.submission });
            met.ever.insert(&failed.student);
            if *is_stuck && met.stuck == 0 {
                met.example = &failed.submission;
            }
            met.stuck += usize::from(*is_stuck);
        }
    }
    let mut counted = Vec::from_iter(counted);
    counted.sort_by_key(|(_, met)| Reverse((met.stuck, met.ever.len())));
    counted
}

fn chart<K>(title: &str, counted: &[(K, Met)], label: impl Fn(&K) -> Markup) -> Markup {
    let (shown, rest) = counted.split_at(counted.len().min(MOST_BARS));
    let most = shown.iter().map(|(_, met)| met.ever.len()).max().unwrap_or_default();
    html! {
        @if !shown.is_empty() {
            h2 { (title) }
            ul.chart.card aria-label=(title) { @for (key, met) in shown { li {
                a href=(link("submission", [("id", met.example)])) title="See an example" { (label(key)) }
                (bars::failure(met.stuck, met.ever.len(), most))
            } } }
            @if !rest.is_empty() { p.quiet { "Rarer ones that are not shown: " (rest.len()) "." } }
        }
    }
}

//! What `problem.toml` says of cases by patterns on their names: who sees each, its limits and its points.

use std::collections::{BTreeMap, BTreeSet};

use wasmjudge_core::Problem;
use wasmjudge_core::problem::{Case, Limits, Visibility};
use wasmjudge_core::scoring::{Aggregate, Group, Member, Worth};

use super::manifest::{CaseEntry, FILE, GroupEntry, Scoring};
use super::patterns::{matches, sounds_secret};
use crate::error::{FormatError, Result};
use crate::{config, groups};

/// For a case that states none, where others do.
const USUAL_POINTS: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Arrangement {
    /// That of `problem.toml`, in which to find the line of a mistake.
    pub text: String,
    pub count: Option<usize>,
    pub samples: Option<Vec<String>>,
    pub secret: Option<Vec<String>>,
    pub public: Vec<String>,
    /// By pattern.
    pub entries: BTreeMap<String, CaseEntry>,
    pub groups: Vec<GroupEntry>,
}

impl Arrangement {
    /// `problem.toml`, with the first line that has these words.
    pub fn place_of(&self, words: &str) -> String {
        let line = self.text.lines().position(|line| line.contains(words) && !line.trim_start().starts_with('#'));
        line.map_or(FILE.into(), |index| format!("{FILE}:{}", index + 1))
    }

    /// Gives a problem its cases and its scoring. If scripts are in several languages, each gets cases of its own.
    pub fn apply(&self, problem: &mut Problem, mut cases: Vec<Case>) -> Result<()> {
        self.set_visibility(&mut cases)?;
        self.set_entries(&mut cases, problem.limits)?;
        for group in &self.groups {
            self.select(&cases, &format!("the group {:?}", group.name), &group.cases)?;
        }
        let families: BTreeSet<_> = cases.iter().filter_map(|case| case.language.clone()).collect();
        if families.len() <= 1 {
            cases.iter_mut().for_each(|case| case.language = None);
            problem.scoring = self.scoring(&mut cases)?;
            problem.cases = cases;
            return Ok(());
        }
        for family in families {
            let is_own = |case: &&Case| case.language.as_ref().is_none_or(|own| *own == family);
            let as_own = |case: &Case| Case { language: Some(family.clone()), ..case.clone() };
            let mut own: Vec<_> = cases.iter().filter(is_own).map(as_own).collect();
            problem.scoring = self.scoring(&mut own)?;
            problem.scoring_by_language.extend(problem.scoring.clone().map(|scoring| (family, scoring)));
            problem.cases.append(&mut own);
        }
        Ok(())
    }

    pub fn names_as_public(&self, case: &Case) -> bool {
        let patterns = [&self.public[..], self.samples.as_deref().unwrap_or_default()].concat();
        let is_listed = matches(std::slice::from_ref(case), &patterns).is_ok_and(|matched| !matched.is_empty());
        is_listed || self.secret.as_ref().is_some_and(Vec::is_empty)
    }

    fn set_visibility(&self, cases: &mut [Case]) -> Result<()> {
        let samples = match &self.samples {
            Some(patterns) => self.select(cases, "samples", patterns)?,
            None => matches(cases, &["sample*".into()])?,
        };
        let listed = self.select(cases, "secret", self.secret.as_deref().unwrap_or_default())?;
        let public = self.select(cases, "public", &self.public)?;
        let has_no_secrets = self.secret.as_ref().is_some_and(Vec::is_empty);
        for (index, case) in cases.iter_mut().enumerate() {
            let is_secret_by_name = sounds_secret(case) && !has_no_secrets && !public.contains(&index);
            if is_secret_by_name || listed.contains(&index) {
                case.visibility = Visibility::Secret;
            } else if samples.contains(&index) {
                case.visibility = Visibility::Sample;
            }
        }
        Ok(())
    }

    /// A pattern that matches fewer cases has the last word.
    fn set_entries(&self, cases: &mut [Case], usual: Limits) -> Result<()> {
        let mut chosen = Vec::new();
        for (pattern, entry) in &self.entries {
            chosen.push((self.select(cases, "[case]", std::slice::from_ref(pattern))?, entry, self.place_of(pattern)));
        }
        chosen.sort_by_key(|(indices, ..)| std::cmp::Reverse(indices.len()));
        for (indices, entry, place) in chosen {
            let seconds = entry.time_limit.map(|it| config::seconds(&place, "time_limit", it)).transpose()?;
            let memory = entry.memory_limit.map(|it| config::mebibytes(&place, "memory_limit", it)).transpose()?;
            let points = entry.points.map(|it| config::amount(&place, "points", it)).transpose()?;
            if points.is_some() && !self.groups.is_empty() {
                return Err(FormatError::invalid(place, "give points either to cases or to groups, not to both"));
            }
            for index in indices {
                let case = &mut cases[index];
                if seconds.is_some() || memory.is_some() {
                    let limits = case.limits.get_or_insert(usual);
                    (limits.seconds, limits.memory) =
                        (seconds.unwrap_or(limits.seconds), memory.unwrap_or(limits.memory));
                }
                case.worth = points.map(Worth::up_to).or(case.worth);
                case.hint = entry.hint.clone().or(case.hint.take());
                case.visibility = if entry.secret { Visibility::Secret } else { case.visibility };
            }
        }
        Ok(())
    }

    /// The cases of one language.
    fn scoring(&self, cases: &mut [Case]) -> Result<Option<Group>> {
        if let Some(declared) = self.count.filter(|declared| *declared != cases.len()) {
            let reason = format!("declares {declared} cases, but there are files for {}", cases.len());
            return Err(FormatError::invalid(FILE, reason));
        }
        if self.entries.values().any(|entry| entry.points.is_some()) {
            let worths = cases.iter_mut().map(|case| case.worth.get_or_insert(Worth::up_to(USUAL_POINTS)).accepted);
            let points = worths.flatten().sum();
            let members = cases.iter().map(|case| Member::case(&case.name)).collect();
            return Ok(Some(groups::group("", Aggregate::Sum, points, members)));
        }
        let all = self.groups.iter().map(|entry| self.group(entry, cases)).collect::<Result<Vec<_>>>()?;
        (!all.is_empty()).then(|| groups::total(FILE, all)).transpose()
    }

    fn group(&self, entry: &GroupEntry, cases: &mut [Case]) -> Result<Group> {
        let chosen = matches(cases, &entry.cases)?;
        if chosen.is_empty() || entry.name.is_empty() {
            let language = cases.first().and_then(|case| case.language.as_ref()).map(|id| format!(" in {id}"));
            let reason = format!("the group {:?} needs a name and cases{}", entry.name, language.unwrap_or_default());
            return Err(FormatError::invalid(FILE, reason));
        }
        let points = config::amount(FILE, "points", entry.points)?;
        let (aggregate, each) = match entry.scoring {
            Scoring::All => (Aggregate::AllOrNothing, 0.0),
            Scoring::Sum => (Aggregate::Sum, points / chosen.len() as f64),
            Scoring::Min => (Aggregate::Min, points),
        };
        // A case has the worth that its first group gives it, and a weight in any other.
        let member = |index: usize| {
            let case = &mut cases[index];
            let own = (each > 0.0).then(|| case.worth.get_or_insert(Worth::up_to(each)).accepted).flatten();
            Member::Case { name: case.name.clone(), weight: own.map_or(0.0, |own| each / own) }
        };
        let members = chosen.into_iter().map(member).collect();
        Ok(Group { requires: entry.requires.clone(), ..groups::group(&entry.name, aggregate, points, members) })
    }

    /// A pattern that matches nothing is an error: a slip in it could publish a secret case.
    fn select(&self, cases: &[Case], key: &str, patterns: &[String]) -> Result<BTreeSet<usize>> {
        let mut chosen = BTreeSet::new();
        for pattern in patterns {
            let mut matched = matches(cases, std::slice::from_ref(pattern))?;
            if matched.is_empty() {
                let example = cases.last().map(|case| format!("; cases have names like {:?}", case.name));
                let reason = format!("{pattern:?} in {key} matches no case{}", example.unwrap_or_default());
                return Err(FormatError::invalid(self.place_of(pattern), reason));
            }
            chosen.append(&mut matched);
        }
        Ok(chosen)
    }
}

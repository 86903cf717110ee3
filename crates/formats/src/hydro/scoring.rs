//! Turns subtasks into groups.

use std::collections::BTreeMap;

use wasmjudge_core::Problem;
use wasmjudge_core::problem::{Case, Limits};
use wasmjudge_core::scoring::{Aggregate, Group, Worth};

use super::config::limits;
use super::{Reader, inferred};
use crate::error::{FormatError, Result};
use crate::listed::Listed;
use crate::store::join;
use crate::yaml::Yaml;
use crate::{config, groups};

const TOTAL: f64 = 100.0;

/// A subtask whose cases are known, each with the points that it states.
#[derive(Default)]
struct Subtask {
    yaml: Yaml,
    aggregate: Option<Aggregate>,
    cases: Vec<(Case, Option<f64>)>,
}

/// Hands out what is left of `total`, in whole points, to those that state none. The last get more.
fn share(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let (mut left, mut takers) = (total, stated.len());
    stated.iter().flatten().for_each(|points| (left, takers) = ((left - points).max(0.0), takers - 1));
    let mut take = || {
        let part = (left / takers as f64).floor();
        (left, takers) = (left - part, takers - 1);
        part
    };
    stated.iter().map(|points| points.unwrap_or_else(&mut take)).collect()
}

fn score(yaml: &Yaml) -> Result<Option<f64>> {
    Ok(yaml.get("score").checked(config::amount)?.filter(|points| *points > 0.0))
}

impl Reader<'_> {
    fn subtask(&self, yaml: Yaml, outer: Limits) -> Result<Subtask> {
        let aggregate = match yaml.get("type").text()?.as_deref() {
            None | Some("min") => Aggregate::Min,
            Some("max") => Aggregate::Max,
            Some("sum") => Aggregate::Sum,
            Some(_) => return Err(yaml.get("type").unsupported()),
        };
        let cases = self.listed_cases(&yaml, limits(&yaml, outer)?)?;
        Ok(Subtask { yaml, aggregate: Some(aggregate), cases })
    }

    fn listed_cases(&self, owner: &Yaml, outer: Limits) -> Result<Vec<(Case, Option<f64>)>> {
        let case = |entry: &Yaml| {
            let path = |key| Ok(entry.get(key).text()?.filter(|it| it != "/dev/null").map(|it| join(self.folder, &it)));
            let case = Case { input: path("input")?, answer: path("output")?, ..Case::default() };
            Ok((Case { limits: Some(limits(entry, outer)?), ..case }, score(entry)?))
        };
        let mut entries = owner.get("cases").items();
        if entries.iter().all(|entry| entry.get("id").exists()) {
            entries.sort_by_key(|entry| entry.get("id").number().ok().flatten().map(|id| id as u64));
        }
        entries.iter().map(case).collect()
    }

    /// By id. Where no case is listed, files pair up by name.
    fn subtasks(&self, problem: &Problem) -> Result<BTreeMap<u64, Subtask>> {
        let cases = self.listed_cases(&self.yaml, problem.limits)?;
        if !cases.is_empty() {
            return Ok([(1, Subtask { aggregate: Some(Aggregate::Sum), cases, ..Subtask::default() })].into());
        }
        let mut subtasks = BTreeMap::new();
        for (entry, place) in self.yaml.get("subtasks").items().into_iter().zip(1..) {
            let id = entry.get("id").number()?.map_or(place, |id| id as u64);
            if subtasks.insert(id, self.subtask(entry, problem.limits)?).is_some() {
                return Err(FormatError::invalid(&self.yaml.file, format!("two subtasks have the id {id}")));
            }
        }
        if subtasks.values().all(|subtask| subtask.cases.is_empty()) {
            // Hydro puts such cases only into subtasks that state their ids.
            subtasks.retain(|_, subtask| subtask.yaml.get("id").exists());
            for found in inferred::cases(self.store, self.folder, problem.interactor.is_some())? {
                let subtask = subtasks.entry(found.subtask.unwrap_or(1)).or_default();
                subtask.aggregate.get_or_insert(if found.subtask.is_some() { Aggregate::Min } else { Aggregate::Sum });
                let path = |name: String| self.store.real(&join(self.folder, &name));
                let (input, answer) = (Some(path(found.input)), found.answer.map(path));
                let limits = Some(limits(&subtask.yaml, problem.limits)?);
                subtask.cases.push((Case { input, answer, limits, ..Case::default() }, None));
            }
        }
        Ok(subtasks)
    }

    pub(super) fn scoring(&self, problem: &mut Problem) -> Result<()> {
        let subtasks = self.subtasks(problem)?;
        let stated: Vec<_> = subtasks.values().map(|subtask| score(&subtask.yaml)).collect::<Result<_>>()?;
        let (mut listed, mut groups) = (Listed::default(), Vec::new());
        for ((id, subtask), points) in subtasks.into_iter().zip(share(TOTAL, &stated)) {
            let aggregate = subtask.aggregate.unwrap_or_default();
            let (cases, stated): (Vec<_>, Vec<_>) = subtask.cases.into_iter().unzip();
            let worths = match aggregate {
                Aggregate::Sum => share(points, &stated),
                _ => stated.iter().map(|own| own.unwrap_or(points)).collect(),
            };
            let empty = || FormatError::invalid(&self.yaml.file, format!("subtask {id} has no cases"));
            let reachable = aggregate.of(&worths).ok_or_else(empty)?;
            // Hydro's minimum starts from the subtask's own points.
            let capped = aggregate == Aggregate::Min && reachable > points;
            let points = if capped { points } else { reachable };
            let mut members = Vec::new();
            for (case, worth) in cases.into_iter().zip(worths) {
                if case.answer.is_none() && problem.checkers.is_empty() && problem.interactor.is_none() {
                    return Err(FormatError::invalid(
                        &self.yaml.file,
                        format!("a case of subtask {id} has no `output`"),
                    ));
                }
                let limits = case.limits.filter(|limits| *limits != problem.limits);
                members.push(listed.add(Case { limits, worth: Some(Worth::up_to(worth)), ..case }));
            }
            let requires = subtask.yaml.get("if").texts()?;
            groups.push(Group { requires, capped, ..groups::group(id.to_string(), aggregate, points, members) });
        }
        (problem.cases, problem.scoring) = (listed.cases, Some(groups::total(&self.yaml.file, groups)?));
        Ok(())
    }
}

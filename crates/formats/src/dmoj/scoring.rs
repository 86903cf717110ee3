//! Turns batches and lone cases into groups.

use wasmjudge_core::Problem;
use wasmjudge_core::problem::Case;
use wasmjudge_core::scoring::{Aggregate, Group, Member, Worth};

use super::FILE;
use crate::error::{FormatError, Result};
use crate::groups;
use crate::listed::Listed;

/// A batch, or a case on its own.
pub(super) struct Entry {
    pub cases: Vec<Case>,
    pub points: f64,
    pub is_batch: bool,
    /// Numbers of earlier batches.
    pub dependencies: Vec<String>,
}

/// Lone cases in a row form one group. After a failure in one worth nothing, DMOJ judges no more.
pub(super) fn score(problem: &mut Problem, entries: Vec<Entry>) -> Result<()> {
    let (mut listed, mut groups, mut gate, mut batches) = (Listed::default(), Vec::<Group>::new(), None, 0);
    for Entry { mut cases, points, is_batch, dependencies } in entries {
        // A batch ends at a wrong line, and the cases that it skips earn nothing, so only its last can earn a part.
        let before_last = cases.iter_mut().rev().skip(1);
        before_last.filter_map(|case| case.comparison.as_mut()).for_each(|rule| rule.scores_each_line = false);
        let first = listed.cases.len() + 1;
        let add = |case| listed.add(Case { worth: Some(Worth::up_to(points)), ..case });
        let members: Vec<Member> = cases.into_iter().map(add).collect();
        let is_plain = !is_batch && points > 0.0;
        if let Some(open) = groups.last_mut().filter(|last| is_plain && last.aggregate == Aggregate::Sum) {
            open.members.extend(members);
            open.points = open.points.map(|most| most + points);
            continue;
        }
        batches += usize::from(is_batch);
        let name = if is_batch { format!("batch {batches}") } else { format!("from case {first}") };
        let mut requires = earlier_batches(&dependencies, points, &groups)?;
        requires.extend(gate.clone());
        if points == 0.0 {
            gate = Some(name.clone());
        }
        let aggregate = if is_plain { Aggregate::Sum } else { Aggregate::Min };
        groups.push(Group { requires, ..groups::group(name, aggregate, points, members) });
    }
    (problem.cases, problem.scoring) = (listed.cases, Some(groups::total(FILE, groups)?));
    Ok(())
}

/// The names of the groups on which a batch that is worth `points` depends.
fn earlier_batches(numbers: &[String], points: f64, earlier: &[Group]) -> Result<Vec<String>> {
    let group = |number: &String| match earlier.iter().find(|group| group.name == format!("batch {number}")) {
        None => Err(FormatError::invalid(FILE, format!("`dependencies` names {number}, which is no earlier batch"))),
        // Skipping such a batch would count as failing it, and end the judging.
        Some(group) if points == 0.0 && group.points != Some(0.0) => {
            Err(FormatError::unsupported(FILE, "`dependencies` of a batch without points on one with points"))
        }
        Some(group) => Ok(group.name.clone()),
    };
    numbers.iter().map(group).collect()
}

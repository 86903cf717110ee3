//! Builds the scoring of formats that have one level of groups.

use wasmjudge_core::scoring::{Aggregate, Group, Member, rounded};

use crate::error::{FormatError, Result};

const MOST_GROUPS: usize = 1000;

/// A group that ends at its first failure if nothing after that could change its score.
pub(crate) fn group(name: impl Into<String>, aggregate: Aggregate, points: f64, members: Vec<Member>) -> Group {
    let stop_at_failure = matches!(aggregate, Aggregate::Min | Aggregate::AllOrNothing);
    Group { name: name.into(), members, points: Some(rounded(points)), aggregate, stop_at_failure, ..Group::default() }
}

/// The sum of these groups, each placed after those that it requires.
pub(crate) fn total(file: &str, mut groups: Vec<Group>) -> Result<Group> {
    if groups.len() > MOST_GROUPS {
        return Err(FormatError::invalid(file, format!("has more than {MOST_GROUPS} groups")));
    }
    for (index, group) in groups.iter().enumerate() {
        if groups[..index].iter().any(|earlier| earlier.name == group.name) {
            return Err(FormatError::invalid(file, format!("two groups are named {:?}", group.name)));
        }
        if let Some(unknown) = group.requires.iter().find(|name| groups.iter().all(|other| other.name != **name)) {
            let reason = format!("the group {:?} requires {unknown:?}, which is not a group", group.name);
            return Err(FormatError::invalid(file, reason));
        }
    }
    let points = groups.iter().filter_map(|group| group.points).sum();
    let mut ordered = Vec::new();
    while let Some(first) = groups.first() {
        let is_free = |group: &Group| groups.iter().all(|waiting| !group.requires.contains(&waiting.name));
        let circle = || FormatError::invalid(file, format!("the groups that {:?} requires form a circle", first.name));
        let next = groups.iter().position(is_free).ok_or_else(circle)?;
        ordered.push(Member::Group(groups.remove(next)));
    }
    Ok(group("", Aggregate::Sum, points, ordered))
}

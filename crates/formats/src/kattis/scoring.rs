//! Turns the folders under `data/` into groups, by the legacy rules or by those of 2025-09.

use wasmjudge_core::problem::Case;
use wasmjudge_core::scoring::{Acceptance, Aggregate, Group, Member, Worth, rounded};

use super::data::{Folder, Item};
use crate::config;
use crate::error::{FormatError, Result};
use crate::yaml::Yaml;

const SCORING_KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];

fn is_custom(config: &Yaml) -> bool {
    config.get("grading").text().is_ok_and(|grading| grading.as_deref() == Some("custom"))
}

pub(super) fn has_grader(tree: &Folder) -> bool {
    tree.all().iter().any(|folder| is_custom(&folder.config))
}

/// A problem without scores is accepted only if every case is.
pub(super) fn require_plain(tree: &Folder) -> Result<()> {
    for own in tree.all().iter().filter_map(|folder| folder.own.as_ref()) {
        if let Some(key) = SCORING_KEYS.into_iter().find(|key| own.get(key).exists()) {
            return Err(own.get(key).invalid("needs `type: scoring` in problem.yaml"));
        }
        let lenient = ["always_accept", "accept_if_any_accepted", "ignore_sample"];
        let flag = own.get("grader_flags").words()?.into_iter().find(|flag| lenient.contains(&flag.as_str()));
        if let Some(feature) = flag.or(is_custom(own).then(|| "grading: custom".into())) {
            return Err(FormatError::unsupported(
                &own.file,
                format!("`{feature}` in a problem without `type: scoring`"),
            ));
        }
    }
    Ok(())
}

pub(super) struct Legacy {
    /// Older packages give scores in `problem.yaml`.
    pub overrides: Yaml,
    /// The validator gives every accepted case its score.
    pub validator_scores: bool,
}

impl Legacy {
    pub fn read(&self, tree: &Folder, cases: &mut [Case]) -> Result<Group> {
        Ok(Group { void_if_rejected: true, ..self.group(tree, cases)? })
    }

    fn group(&self, folder: &Folder, cases: &mut [Case]) -> Result<Group> {
        let setting = |key| self.overrides.get(key).or(folder.config.get(key));
        folder.config.refuse(&["scoring"])?;
        let mut group = Group { name: folder.name.clone(), worst_verdict: true, ..Group::default() };
        group.stop_at_failure = match setting("on_reject").text()?.as_deref() {
            None | Some("break" | "first_error") => true,
            Some("continue" | "grade" | "worst_error") => false,
            Some(_) => return Err(setting("on_reject").unsupported()),
        };
        let flags = folder.config.get("grader_flags").words()?;
        let has = |flag: &str| flags.iter().any(|own| own == flag);
        if is_custom(&folder.config) {
            group.aggregate = Aggregate::Grader(flags.clone());
        } else {
            flags.iter().try_for_each(|flag| apply_flag(&mut group, flag, &folder.config.file))?;
            if has("accept_if_any_accepted") && group.acceptance == Acceptance::All {
                group.acceptance = Acceptance::Any;
            }
        }
        let worth = Worth {
            accepted: Some(setting("accept_score").number()?.unwrap_or(1.0)).filter(|_| !self.validator_scores),
            rejected: setting("reject_score").number()?.unwrap_or(0.0),
            unbounded: true,
        };
        let mut bests = Vec::new();
        for item in &folder.items {
            group.members.push(match item {
                Item::Case(index) => {
                    cases[*index].worth = Some(worth);
                    bests.push(worth.accepted);
                    Member::case(&cases[*index].name)
                }
                Item::Folder(inner) => {
                    let uncounted = inner.name == "sample" && has("ignore_sample") && !is_custom(&folder.config);
                    let inner = Group { uncounted, ..self.group(inner, cases)? };
                    bests.extend((!uncounted).then_some(inner.points));
                    Member::Group(inner)
                }
            });
        }
        // A range is inherited, so it may be far above what a group can reach.
        let stated =
            setting("range").words()?.get(1).and_then(|most| most.parse().ok()).filter(|it: &f64| it.is_finite());
        let reachable = bests.into_iter().collect::<Option<Vec<_>>>().and_then(|bests| group.aggregate.of(&bests));
        group.points = reachable.map(rounded).into_iter().chain(stated).reduce(f64::min);
        Ok(group)
    }
}

fn apply_flag(group: &mut Group, flag: &str, file: &str) -> Result<()> {
    match flag {
        "worst_error" | "no_errors" => (group.acceptance, group.worst_verdict) = (Acceptance::All, true),
        "first_error" => (group.acceptance, group.worst_verdict) = (Acceptance::All, false),
        "always_accept" => group.acceptance = Acceptance::Always,
        "sum" => group.aggregate = Aggregate::Sum,
        "avg" => group.aggregate = Aggregate::Average,
        "min" => group.aggregate = Aggregate::Min,
        "max" => group.aggregate = Aggregate::Max,
        "ignore_sample" | "accept_if_any_accepted" => {}
        _ => return Err(FormatError::unsupported(file, format!("the default grader's flag {flag:?}"))),
    }
    Ok(())
}

/// By the rules of 2025-09.
pub(super) fn current(tree: &Folder, cases: &mut [Case]) -> Result<Group> {
    let (mut root, mut earlier) = (Group::default(), Vec::new());
    for folder in tree.subfolders() {
        root.members.push(Member::Group(if folder.name == "sample" {
            earlier.push(folder.name.clone());
            let members = folder.cases().into_iter().map(|index| Member::case(&cases[index].name)).collect();
            Group { name: folder.name.clone(), members, points: Some(0.0), uncounted: true, ..Group::default() }
        } else {
            let secret = current_group(folder, cases, &mut earlier)?;
            root.points = secret.points;
            secret
        }));
    }
    Ok(root)
}

fn current_group(folder: &Folder, cases: &mut [Case], earlier: &mut Vec<String>) -> Result<Group> {
    let is_secret = folder.name == "secret";
    let own = folder.own.clone().unwrap_or_default();
    own.refuse(&["scoring", "static_validation_score"])?;
    let points = match own.get("max_score").text()?.as_deref() {
        None => is_secret.then_some(100.0),
        Some("unbounded") => None,
        Some(_) => own.get("max_score").checked(config::amount)?,
    };
    let aggregation = own.get("score_aggregation");
    let aggregate = match aggregation.text()?.as_deref().unwrap_or(if is_secret { "sum" } else { "pass-fail" }) {
        "pass-fail" if points.is_none() => {
            return Err(own.get("max_score").invalid("must be a number in a pass-fail group"));
        }
        "pass-fail" => Aggregate::AllOrNothing,
        "sum" => Aggregate::Sum,
        "min" => Aggregate::Min,
        _ => return Err(aggregation.unsupported()),
    };
    let mut requires = own.get("require_pass").words()?;
    requires.retain(|name| name != "sample" || earlier.contains(name));
    if let Some(unknown) = requires.iter().find(|name| !earlier.contains(name)) {
        return Err(own.get("require_pass").invalid(&format!("names {unknown:?}, which is not an earlier group")));
    }
    let mut members = Vec::new();
    let has_groups = is_secret && folder.subfolders().any(|inner| inner.own.is_some());
    if has_groups {
        for item in &folder.items {
            match item {
                Item::Folder(inner) if inner.own.is_some() => {
                    members.push(Member::Group(current_group(inner, cases, earlier)?))
                }
                _ => return Err(FormatError::invalid("data/secret", "has groups, so it may hold nothing else")),
            }
        }
        require_within(points, &aggregate, &members)?;
    } else {
        let indices = folder.cases();
        let sharers = if aggregate == Aggregate::Sum { indices.len() as f64 } else { 1.0 };
        let worth = Worth { accepted: points.map(|points| points / sharers), ..Worth::default() };
        for index in indices {
            cases[index].worth = (aggregate != Aggregate::AllOrNothing).then_some(worth);
            members.push(Member::case(&cases[index].name));
        }
    }
    earlier.push(folder.name.clone());
    // A rejected group may still have points, so only a rejected case ends a minimum.
    let stop_at_failure = aggregate != Aggregate::Sum && !has_groups;
    Ok(Group { name: folder.name.clone(), members, points, aggregate, stop_at_failure, requires, ..Group::default() })
}

/// A score above `max_score` is a judge error, which would befall just the best submissions.
fn require_within(most: Option<f64>, aggregate: &Aggregate, members: &[Member]) -> Result<()> {
    let best = |member: &Member| match member {
        Member::Group(group) => group.points.unwrap_or(f64::INFINITY),
        Member::Case { .. } => 0.0,
    };
    let reachable = aggregate.of(&members.iter().map(best).collect::<Vec<_>>()).map(rounded);
    let Some((reachable, most)) = reachable.zip(most).filter(|(reachable, most)| reachable > most) else {
        return Ok(());
    };
    let points = if reachable.is_finite() { reachable.to_string() } else { "any number of".into() };
    let reason = format!("its groups can earn {points} points, which is more than its `max_score` of {most}");
    Err(FormatError::invalid("data/secret", reason))
}

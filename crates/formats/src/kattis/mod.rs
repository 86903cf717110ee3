//! The Kattis problem package format: legacy, its drafts, and 2025-09.

mod data;
mod domjudge;
mod scoring;
mod submissions;

use crate::constants::Constants;
use data::Data;
use wasmjudge_core::problem::{Bundle, Checker, Limits, Protocol, Visibility};
use wasmjudge_core::solution::Timing;

use crate::error::{FormatError, Result};
use crate::store::{Store, file_name, join};
use crate::yaml::Yaml;
use crate::{Package, StatementFile, config, program};

const FILE: &str = "problem.yaml";
const MOST_PASSES: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Legacy,
    /// It has the newer `problem.yaml`, but may keep legacy groups and expectations.
    Draft,
    Current,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let yaml = Yaml::read(&package.store, FILE)?;
    let version = match yaml.get("problem_format_version").text()?.as_deref() {
        None | Some("legacy" | "legacy-icpc") => Version::Legacy,
        Some("draft" | "2023-07" | "2023-07-draft" | "2025-09-draft") => Version::Draft,
        Some("2025-09") => Version::Current,
        Some(_) => return Err(yaml.get("problem_format_version").unsupported()),
    };
    let mut traits = Vec::new();
    for (key, known) in [
        ("type", &["pass-fail", "scoring", "interactive", "multi-pass"][..]),
        ("validation", &["default", "custom", "interactive", "score", "multi-pass"]),
    ] {
        for word in yaml.get(key).words()? {
            if !known.contains(&word.as_str()) {
                return Err(FormatError::unsupported(FILE, format!("`{key}: {word}`")));
            }
            traits.push(word);
        }
    }
    let is = |word: &str| traits.iter().any(|own| own == word);
    let objective = yaml.get("grading").or(yaml.get("scoring")).get("objective");
    if objective.text()?.is_some_and(|objective| objective != "max") {
        return Err(objective.unsupported());
    }
    if package.store.is_folder("static_validator") {
        return Err(FormatError::unsupported("static_validator", "static validators"));
    }
    yaml.refuse(&["libraries"])?;
    package.constants = Constants::read(&yaml.get("constants"))?;
    read_limits(package, &yaml.get("limits"), version)?;

    let Package { store, problem, constants, .. } = package;
    // DOMjudge uses a validator that is not declared, and Kattis refuses the package, so neither goes without it.
    let mut validators = validators(store)?;
    domjudge::refuse_scripts(store, !validators.is_empty(), is("interactive"))?;
    if validators.is_empty() && ["custom", "interactive", "multi-pass"].into_iter().any(is) {
        return Err(FormatError::Missing(
            if version == Version::Legacy { "output_validators" } else { "output_validator" }.into(),
        ));
    }
    let data = Data {
        store,
        constants,
        flags: yaml.get("validator_flags").words()?,
        has_validator: !validators.is_empty(),
        needs_answers: !is("interactive"),
    };
    let tree = data.read(&mut problem.cases)?;
    if is("interactive") {
        problem.interactor = validators.pop();
        // Kattis limits files, not pipes, so accepted solutions may say more than `output`.
        problem.limits.output = problem.limits.output.max(Limits::default().output);
        if !validators.is_empty() {
            return Err(FormatError::unsupported("output_validators", "several validators in an interactive problem"));
        }
    }
    problem.checkers = validators;
    if is("multi-pass") {
        let passes = yaml.get("limits").get("validation_passes").number()?.unwrap_or(2.0);
        problem.extra_passes = passes.clamp(1.0, MOST_PASSES) as u32 - 1;
    }
    if !is("scoring") {
        scoring::require_plain(&tree)?;
    } else if version == Version::Legacy || tree.is_legacy() {
        let legacy = scoring::Legacy { overrides: yaml.get("grading"), validator_scores: is("score") };
        problem.scoring = Some(legacy.read(&tree, &mut problem.cases)?);
        if scoring::has_grader(&tree) {
            let grader = store.list("graders")?.into_iter().next().ok_or(FormatError::Missing("graders".into()))?;
            problem.grader = Some(tool(store, "grader", &grader.path)?);
        }
    } else {
        problem.scoring = Some(scoring::current(&tree, &mut problem.cases)?);
    }
    let languages = yaml.get("languages").words()?;
    if languages.iter().any(|code| code != "all") {
        problem.languages = Some(languages.iter().map(|code| submissions::language_id(code).into()).collect());
    }
    package.solutions = submissions::read(store, problem, version == Version::Current)?;
    problem.includes = submissions::includes(store, &package.solutions)?;
    describe(package, &yaml)
}

fn read_limits(package: &mut Package, limits: &Yaml, version: Version) -> Result<()> {
    let store = &package.store;
    let exported = match store.is_file(".timelimit") {
        true => Some((".timelimit", store.text(".timelimit")?)),
        false => domjudge::setting(store, "timelimit")?.map(|value| (domjudge::FILE, value)),
    };
    let exported =
        exported.map(|(file, text)| config::seconds(file, "the time limit", text.trim().parse().unwrap_or(f64::NAN)));
    let seconds = limits.get("time_limit").checked(config::seconds)?.or(exported.transpose()?);
    package.problem.limits = Limits {
        seconds: seconds.unwrap_or(package.problem.limits.seconds),
        memory: limits.get("memory").checked(config::mebibytes)?.unwrap_or(2048 << 20),
        output: limits.get("output").checked(config::mebibytes)?.unwrap_or(8 << 20),
    };
    package.problem.source_limit = limits.get("code").checked(config::amount)?.map(|size| (size * 1024.0) as u64);
    let (multiplier, margin) = if version == Version::Legacy { (5.0, 2.0) } else { (2.0, 1.5) };
    let factor = |legacy, current, default| {
        let stated = limits.get(legacy).or(limits.get("time_multipliers").get(current));
        stated.number().map(|factor| factor.unwrap_or(default).clamp(1.0, 100.0))
    };
    package.timing = Timing {
        derived: seconds.is_none(),
        multiplier: factor("time_multiplier", "ac_to_time_limit", multiplier)?,
        resolution: limits.get("time_resolution").checked(config::seconds)?.unwrap_or(1.0),
        margin: factor("time_safety_margin", "time_limit_to_tle", margin)?,
    };
    Ok(())
}

fn validators(store: &Store) -> Result<Vec<Checker>> {
    let mut paths = vec!["output_validator".to_owned()];
    if !store.is_folder(&paths[0]) {
        let entries = store.list("output_validators")?.into_iter();
        paths =
            entries.filter(|it| it.is_folder || program::language_of(&it.name).is_some()).map(|it| it.path).collect();
    }
    let validator = |path: &String| {
        Ok(Checker { program: tool(store, "validator", path)?, protocol: Protocol::Kattis, ..Checker::default() })
    };
    paths.iter().map(validator).collect()
}

fn tool(store: &Store, role: &str, path: &str) -> Result<Bundle> {
    match store.walk(path)?.iter().find(|inner| ["build", "run"].contains(&file_name(inner))) {
        Some(script) => Err(FormatError::unsupported(join(path, script), format!("{role}s with build or run scripts"))),
        None => program::tool(store, role, path, &[]),
    }
}

fn describe(package: &mut Package, yaml: &Yaml) -> Result<()> {
    for folder in ["statement", "problem_statement", ""] {
        package.statements.extend(StatementFile::named(&package.store, folder, "problem")?);
    }
    let samples = package.store.list("data/sample")?.into_iter();
    package.interactions = samples.map(|entry| entry.path).filter(|path| path.ends_with(".interaction")).collect();
    package.attachments = package.store.walk("attachments")?.iter().map(|name| join("attachments", name)).collect();
    for sample in package.problem.cases.iter().filter(|case| case.visibility == Visibility::Sample) {
        let file = |extension| Some(format!("data/{}.{extension}", sample.name)).filter(|it| package.store.is_file(it));
        let shown = (file("in.statement"), file("ans.statement").or(file("out")));
        package.shown_instead.insert(sample.name.clone(), shown);
    }
    let name = yaml.get("name");
    let name = name.get("en").or(name.entries().into_iter().next().map_or(name, |(_, first)| first));
    package.title = name.text()?.or(domjudge::setting(&package.store, "name")?).unwrap_or_default();
    package.tags = yaml.get("keywords").words()?;
    Ok(())
}

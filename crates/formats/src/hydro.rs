//! Problems from Hydro: a folder of test data with `config.yaml`, or an export that holds one.

use std::collections::BTreeMap;

use wasmjudge_core::Problem;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{Case, Checker, Include, Limits, Protocol};
use wasmjudge_core::scoring::{Aggregate, Group, Worth};

use crate::error::{FormatError, Result};
use crate::listed::{Listed, batch_number};
use crate::own::cases::Pairs;
use crate::store::{Store, join};
use crate::yaml::Yaml;
use crate::{Package, StatementFile, config, groups, program};

const TOTAL: f64 = 100.0;
const DEFAULT_LIMITS: Limits = Limits { seconds: 1.0, memory: 256 << 20, output: 64 << 20 };

/// A subtask whose cases are known, each with the points that it states.
#[derive(Default)]
struct Subtask {
    yaml: Yaml,
    aggregate: Option<Aggregate>,
    cases: Vec<(Case, Option<f64>)>,
}

struct Reader<'a> {
    store: &'a Store,
    folder: &'a str,
    yaml: Yaml,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Package { store, problem, .. } = package;
    let folder = if store.is_folder("testdata") { "testdata" } else { "" };
    let yaml = Yaml::read(store, &store.find(folder, "config.yaml").unwrap_or_else(|| join(folder, "config.yaml")))?;
    yaml.refuse(&["manager", "redirect", "multi_pass", "time_limit_rate", "memory_limit_rate"])?;
    problem.limits = limits(&yaml, DEFAULT_LIMITS)?;
    if let Some(stem) = yaml.get("filename").text()?.filter(|stem| !stem.is_empty()) {
        (problem.input_file, problem.output_file) = (Some(format!("{stem}.in")), Some(format!("{stem}.out")));
    }
    let reader = Reader { store, folder, yaml };
    reader.checking(problem)?;
    reader.submissions(problem)?;
    reader.scoring(problem)?;

    let about = Yaml::read(store, "problem.yaml")?;
    package.title = about.get("title").text()?.unwrap_or_default();
    (package.tags, package.difficulty) = (about.get("tag").texts()?, about.get("difficulty").text()?);
    package.statements = StatementFile::named(store, "", "problem")?;
    Ok(())
}

/// A number with a unit, such as `500ms`. `units` gives each one's size, that of no unit first.
fn quantity(yaml: &Yaml, units: &[(&str, f64)]) -> Result<Option<f64>> {
    let Some(text) = yaml.text()?.map(|text| text.to_ascii_lowercase()) else { return Ok(None) };
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = units.iter().find(|(unit, _)| *unit == text[number.len()..].trim_end_matches('b'));
    let value = unit.zip(number.trim().parse::<f64>().ok()).map(|((_, size), number)| size * number);
    value.map(Some).ok_or_else(|| yaml.invalid(&format!("must be a number with a unit, such as {}", units[1].0)))
}

fn limits(yaml: &Yaml, outer: Limits) -> Result<Limits> {
    let seconds = quantity(&yaml.get("time"), &[("", 1e-3), ("ms", 1e-3), ("s", 1.0), ("us", 1e-6)])?;
    let memory = quantity(&yaml.get("memory"), &[("", 1.0), ("m", 1.0), ("k", 1.0 / 1024.0), ("g", 1024.0)])?;
    Ok(Limits {
        seconds: seconds.map_or(Ok(outer.seconds), |seconds| config::seconds(&yaml.file, "time", seconds))?,
        memory: memory.map_or(Ok(outer.memory), |memory| config::mebibytes(&yaml.file, "memory", memory))?,
        ..outer
    })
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

/// The standard testlib checkers that accept just what one of our comparisons does.
fn standard_checker(name: &str) -> Option<Comparison> {
    let tokens = Comparison { mode: Mode::Tokens, ..Comparison::default() };
    let within = |error: f64| Comparison { tolerance: Some(Tolerance::either(error + 1e-15)), ..tokens };
    Some(match name {
        "wcmp" | "ncmp" => tokens,
        "yesno" | "nyesno" => Comparison { ignore_case: true, ..tokens },
        "rcmp4" => within(1e-4),
        "rcmp6" => within(1e-6),
        "rcmp9" => within(1e-9),
        _ => return None,
    })
}

impl Reader<'_> {
    fn program_name(&self, role: &str) -> Result<String> {
        let entry = self.yaml.get(role);
        entry.get("file").or(entry.clone()).text()?.ok_or_else(|| entry.invalid("is missing"))
    }

    fn referee(&self, role: &str, protocol: Protocol) -> Result<Checker> {
        let extras: Vec<_> =
            self.yaml.get("judge_extra_files").texts()?.iter().map(|it| join(self.folder, it)).collect();
        let program = program::tool(self.store, role, &join(self.folder, &self.program_name(role)?), &extras)?;
        Ok(Checker { program, protocol, ..Checker::default() })
    }

    fn checking(&self, problem: &mut Problem) -> Result<()> {
        let (kind, checker) = (self.yaml.get("type"), self.yaml.get("checker_type"));
        match (kind.text()?.as_deref().unwrap_or("default"), checker.text()?.as_deref().unwrap_or("default")) {
            ("interactive", _) => problem.interactor = Some(self.referee("interactor", Protocol::Testlib)?),
            ("default", "default") => {}
            ("default", "strict") => problem.comparison.mode = Mode::Exact,
            ("default", "testlib") => match self.program_name("checker")? {
                name if name.contains('.') => problem.checkers.push(self.referee("checker", Protocol::Testlib)?),
                name => {
                    problem.comparison =
                        standard_checker(&name).ok_or_else(|| self.yaml.get("checker").unsupported())?
                }
            },
            ("default", "kattis") => problem.checkers.push(self.referee("checker", Protocol::Kattis)?),
            ("default", _) => return Err(checker.unsupported()),
            _ => return Err(kind.unsupported()),
        }
        Ok(())
    }

    fn submissions(&self, problem: &mut Problem) -> Result<()> {
        let extras = self.yaml.get("user_extra_files").texts()?;
        if let Some(script) = extras.iter().find(|name| name.ends_with(".sh")) {
            return Err(FormatError::unsupported(&self.yaml.file, format!("the script {script}")));
        }
        if !extras.is_empty() {
            let files = extras.iter().map(|name| (name.clone(), join(self.folder, name))).collect();
            let include = Include { files, ..Include::default() };
            problem.includes = [(Problem::ANY_LANGUAGE.into(), include)].into();
        }
        let id = |code: &String| program::language_known_as("hydro", code.split('.').next().unwrap_or(code)).to_owned();
        let languages: std::collections::BTreeSet<_> = self.yaml.get("langs").texts()?.iter().map(id).collect();
        problem.languages = (!languages.is_empty()).then(|| languages.into_iter().collect());
        Ok(())
    }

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
        owner.get("cases").items().iter().map(case).collect()
    }

    /// By id. Where no case is listed, files pair up by name, and `a2-3.in` joins subtask 2.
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
            let mut pairs = Pairs::default();
            pairs.add_folder(self.store, self.folder, "")?;
            for case in pairs.into_cases(self.store, problem.interactor.is_none())? {
                let batch = batch_number(&case.name, &['-', '_']);
                let subtask = subtasks.entry(batch.unwrap_or(1)).or_default();
                subtask.aggregate.get_or_insert(if batch.is_some() { Aggregate::Min } else { Aggregate::Sum });
                subtask.cases.push((Case { limits: Some(limits(&subtask.yaml, problem.limits)?), ..case }, None));
            }
        }
        Ok(subtasks)
    }

    fn scoring(&self, problem: &mut Problem) -> Result<()> {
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
            let points = aggregate.of(&worths).ok_or_else(empty)?;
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
            groups.push(Group { requires, ..groups::group(id.to_string(), aggregate, points, members) });
        }
        (problem.cases, problem.scoring) = (listed.cases, Some(groups::total(&self.yaml.file, groups)?));
        Ok(())
    }
}

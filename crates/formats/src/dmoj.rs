//! Problems from DMOJ: `init.yml`, with data beside it or in an archive.

use std::collections::BTreeMap;

use wasmjudge_core::Problem;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{Case, Checker, Protocol};
use wasmjudge_core::scoring::{Aggregate, Group, Member, Scale, Worth};

use crate::error::{FormatError, Result};
use crate::listed::{Listed, batch_number};
use crate::own::cases::Pairs;
use crate::store::{Store, join};
use crate::yaml::Yaml;
use crate::{Package, StatementFile, config, groups, program};

const FILE: &str = "init.yml";
const DEFAULT_OUTPUT_BYTES: u64 = 24 << 20;
const UNSUPPORTED: [&str; 7] =
    ["custom_judge", "signature_grader", "communication", "output_only", "generator", "io_redirects", "symlinks"];

/// A batch, or a case on its own.
struct Entry {
    cases: Vec<Case>,
    points: f64,
    is_batch: bool,
    /// Numbers of earlier batches.
    dependencies: Vec<String>,
}

struct Reader<'a> {
    store: &'a Store,
    yaml: &'a Yaml,
    archive: Option<String>,
    has_referee: bool,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Package { store, problem, .. } = package;
    let yaml = Yaml::read(store, FILE)?;
    yaml.refuse(&UNSUPPORTED)?;
    let archive = yaml.get("archive").text()?;
    archive.iter().try_for_each(|archive| store.mount(archive))?;
    let output = yaml.get("output_limit_length").checked(config::amount)?;
    problem.limits.output = output.map_or(DEFAULT_OUTPUT_BYTES, |bytes| bytes as u64);
    problem.binary = yaml.get("binary_data").is_set();
    problem.input_file = yaml.get("file_io").get("input").text()?;
    problem.output_file = yaml.get("file_io").get("output").text()?;
    if yaml.get("interactive").exists() {
        problem.interactor = Some(referee(store, "interactor", &yaml.get("interactive"))?);
    } else if checker_name(&yaml)? == "bridged" {
        problem.checkers.push(referee(store, "checker", &yaml.get("checker").get("args"))?);
    }
    let has_referee = problem.interactor.is_some() || !problem.checkers.is_empty();
    let reader = Reader { store, yaml: &yaml, archive, has_referee };
    let listed = yaml.get("test_cases");
    let entries =
        if listed.is_map() || !listed.exists() { reader.inferred(&listed)? } else { reader.listed(&listed)? };
    score(problem, entries)?;
    package.statements =
        [StatementFile::named(store, "", "statement")?, StatementFile::named(store, "", "problem")?].concat();
    Ok(())
}

fn checker_name(yaml: &Yaml) -> Result<String> {
    let checker = yaml.get("checker");
    Ok(checker.get("name").or(checker).text()?.unwrap_or("standard".into()))
}

fn comparison(yaml: &Yaml) -> Result<Comparison> {
    let (name, args) = (checker_name(yaml)?, yaml.get("checker").get("args"));
    let error = Some(10f64.powf(-args.get("precision").number()?.unwrap_or(6.0)));
    let (mode, absolute, relative) = match (name.as_str(), args.get("error_mode").text()?.as_deref()) {
        ("standard" | "linecount", _) => (Mode::TokensByLine, None, None),
        ("identical", _) => (Mode::Exact, None, None),
        ("floats", None | Some("default")) => (Mode::TokensByLine, error, error),
        ("floatsabs", _) | ("floats", Some("absolute")) => (Mode::TokensByLine, error, None),
        ("floatsrel", _) | ("floats", Some("relative")) => (Mode::TokensByLine, None, error),
        ("floats", _) => return Err(args.get("error_mode").unsupported()),
        ("bridged", _) => return Err(FormatError::unsupported(FILE, "a bridged checker for only some cases")),
        _ => return Err(FormatError::unsupported(FILE, format!("the checker {name:?}"))),
    };
    Ok(Comparison {
        mode,
        tolerance: absolute.or(relative).map(|_| Tolerance { absolute, relative }),
        ..Comparison::default()
    })
}

fn referee(store: &Store, role: &str, yaml: &Yaml) -> Result<Checker> {
    yaml.refuse(&["args_format_string", "flags"])?;
    let mut files = yaml.get("files").texts()?;
    let main = files.iter().position(|name| program::language_of(name).is_some());
    let main = files.remove(main.ok_or_else(|| yaml.get("files").invalid(&format!("must name the {role}'s source")))?);
    let (protocol, args) = match yaml.get("type").text()?.as_deref() {
        None | Some("default") if role == "checker" => {
            (Protocol::Simple, ["{test_input}", "{solution_output}", "{test_output}"].map(String::from).into())
        }
        None | Some("default") => (Protocol::Simple, Vec::new()),
        Some("testlib") => (Protocol::Testlib, Vec::new()),
        Some(_) => return Err(yaml.get("type").unsupported()),
    };
    let scale = if yaml.get("treat_checker_points_as_percentage").is_set() { Scale::Percent } else { Scale::Points };
    Ok(Checker { program: program::tool(store, role, &main, &files)?, protocol, args, scale })
}

impl Reader<'_> {
    fn comparison(&self, yaml: &Yaml) -> Result<Option<Comparison>> {
        match self.has_referee {
            true if checker_name(yaml)? == checker_name(self.yaml)? => Ok(None),
            true => Err(FormatError::unsupported(FILE, "another checker for some cases beside a bridged one")),
            false => comparison(yaml).map(Some),
        }
    }

    fn case(&self, yaml: &Yaml) -> Result<Case> {
        yaml.refuse(&UNSUPPORTED)?;
        let place = |name: String| match &self.archive {
            Some(archive) if !self.store.is_file(&name) => join(archive, &name),
            _ => name,
        };
        let (input, answer) = (yaml.get("in").text()?.map(place), yaml.get("out").text()?.map(place));
        if answer.is_none() && !self.has_referee {
            return Err(yaml.get("out").invalid("is missing from a case"));
        }
        Ok(Case { input, answer, comparison: self.comparison(yaml)?, ..Case::default() })
    }

    fn listed(&self, list: &Yaml) -> Result<Vec<Entry>> {
        let outer = Yaml::default().inheriting(self.yaml, &["test_cases", "pretest_test_cases"]);
        let entry = |own: &Yaml| {
            let (yaml, batch) = (own.inheriting(&outer, &[]), own.get("batched"));
            let shared = Yaml::default().inheriting(&yaml, &["batched"]);
            let cases = if batch.exists() { batch.items() } else { vec![Yaml::default()] };
            Ok(Entry {
                cases: cases.iter().map(|case| self.case(&case.inheriting(&shared, &[]))).collect::<Result<_>>()?,
                points: yaml.get("points").checked(config::amount)?.unwrap_or(1.0),
                is_batch: batch.exists(),
                dependencies: own.get("dependencies").texts()?,
            })
        };
        list.items().iter().map(entry).collect()
    }

    /// Files pair up by name, and `sum.2.3.in` joins batch 2.
    fn inferred(&self, settings: &Yaml) -> Result<Vec<Entry>> {
        settings.refuse(&["input_format", "output_format"])?;
        let mut pairs = Pairs::default();
        pairs.add_folder(self.store, self.archive.as_deref().unwrap_or_default(), "")?;
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        let mut last_batch = None;
        for (place, case) in pairs.into_cases(self.store, !self.has_referee)?.into_iter().enumerate() {
            let batch = batch_number(&case.name, &['.', '-', '_']);
            let start =
                last_batch.filter(|(last, _)| batch.is_some() && *last == batch).map_or(place, |(_, start)| start);
            last_batch = Some((batch, start));
            batches
                .entry((start, batch.is_some()))
                .or_default()
                .push(Case { comparison: self.comparison(self.yaml)?, ..case });
        }
        let points = settings.get("case_points").or(self.yaml.get("points")).items();
        if points.len() > 1 && points.len() != batches.len() {
            return Err(FormatError::invalid(
                FILE,
                format!("gives {} scores for {} cases or batches", points.len(), batches.len()),
            ));
        }
        let entry = |(place, ((_, is_batch), cases)): (usize, ((usize, bool), Vec<Case>))| {
            let stated =
                points.get(place).or(points.first()).map(|points| points.checked(config::amount)).transpose()?;
            Ok(Entry { cases, points: stated.flatten().unwrap_or(1.0), is_batch, dependencies: Vec::new() })
        };
        batches.into_iter().enumerate().map(entry).collect()
    }
}

/// Lone cases in a row form one group. After a failure in one worth nothing, DMOJ judges no more.
fn score(problem: &mut Problem, entries: Vec<Entry>) -> Result<()> {
    let (mut listed, mut groups, mut gate, mut batches) = (Listed::default(), Vec::<Group>::new(), None, 0);
    for Entry { cases, points, is_batch, dependencies } in entries {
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
        let requires = dependencies.iter().map(|number| format!("batch {number}")).chain(gate.clone()).collect();
        if points == 0.0 {
            gate = Some(name.clone());
        }
        let aggregate = if is_plain { Aggregate::Sum } else { Aggregate::Min };
        groups.push(Group { requires, ..groups::group(name, aggregate, points, members) });
    }
    (problem.cases, problem.scoring) = (listed.cases, Some(groups::total(FILE, groups)?));
    Ok(())
}

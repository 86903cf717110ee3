//! Problems from DMOJ: `init.yml`, with data beside it or in an archive.

mod checking;
mod inferred;
mod scoring;
mod unbuffered;

use bytes::Bytes;
use scoring::Entry;
use wasmjudge_core::problem::{Case, Limits};
use wasmjudge_core::{Problem, text};

use crate::error::{FormatError, Result};
use crate::store::{Store, join};
use crate::yaml::Yaml;
use crate::{Package, StatementFile, config};

const FILE: &str = "init.yml";
const DEFAULT_OUTPUT_BYTES: u64 = 24 << 20;
const UNSUPPORTED: [&str; 7] =
    ["custom_judge", "signature_grader", "communication", "output_only", "generator", "io_redirects", "symlinks"];
/// DMOJ also reads these with hyphens.
const COMPOUND_KEYS: [&str; 5] =
    ["test_cases", "pretest_test_cases", "binary_data", "output_limit_length", "args_format_string"];

struct Reader<'a> {
    store: &'a Store,
    yaml: &'a Yaml,
    archive: Option<String>,
    /// With its limits and referees, but no cases yet.
    problem: &'a Problem,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Package { store, problem, .. } = package;
    let yaml = Yaml::read(store, FILE)?;
    refuse_odd_keys(&yaml)?;
    yaml.refuse(&UNSUPPORTED)?;
    let archive = yaml.get("archive").text()?;
    archive.iter().try_for_each(|archive| store.mount(archive))?;
    problem.limits.output = output_limit(&yaml)?;
    problem.binary = yaml.get("binary_data").is_set();
    problem.input_file = yaml.get("file_io").get("input").text()?;
    problem.output_file = yaml.get("file_io").get("output").text()?;
    checking::add_referee(store, &yaml, problem)?;

    let entries = Reader { store, yaml: &yaml, archive, problem }.entries()?;
    scoring::score(problem, entries)?;
    if !problem.binary {
        let data = problem.cases.iter().flat_map(|case| case.input.iter().chain(&case.answer));
        package.with_whole_lines = data.cloned().collect();
    }
    package.statements =
        [StatementFile::named(store, "", "statement")?, StatementFile::named(store, "", "problem")?].concat();
    unbuffered::apply(package, &yaml);
    Ok(())
}

/// Data as DMOJ gives it to programs and checkers: CR and CRLF become LF, and the last line gets its own.
pub(crate) fn with_whole_lines(stored: Bytes) -> Bytes {
    let data = text::unix_newlines(&text::decode(&stored).unwrap_or(stored));
    if data.is_empty() || (data.ends_with(b"\n") && !data.contains(&b'\r')) {
        return data;
    }
    let mut whole: Vec<_> = data.iter().map(|byte| if *byte == b'\r' { b'\n' } else { *byte }).collect();
    if !whole.ends_with(b"\n") {
        whole.push(b'\n');
    }
    whole.into()
}

fn refuse_odd_keys(yaml: &Yaml) -> Result<()> {
    for key in yaml.all_keys() {
        if key.ends_with('+') {
            return Err(FormatError::unsupported(FILE, format!("`{key}`, whose value is Python code")));
        }
        let usual = key.replace('-', "_");
        if usual != key && COMPOUND_KEYS.contains(&usual.as_str()) {
            return Err(FormatError::unsupported(FILE, format!("`{key}`; write it as `{usual}`")));
        }
    }
    Ok(())
}

fn output_limit(yaml: &Yaml) -> Result<u64> {
    Ok(yaml.get("output_limit_length").checked(config::amount)?.map_or(DEFAULT_OUTPUT_BYTES, |bytes| bytes as u64))
}

fn points(yaml: &Yaml) -> Result<f64> {
    Ok(yaml.get("points").checked(config::amount)?.unwrap_or(1.0))
}

impl Reader<'_> {
    /// Pretests come first. One that is in no batch is worth nothing, so failing it ends the judging.
    fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = self.listed(&self.yaml.get("pretest_test_cases"))?;
        entries.iter_mut().filter(|entry| !entry.is_batch).for_each(|entry| entry.points = 0.0);
        let cases = self.yaml.get("test_cases");
        let is_listed = cases.exists() && !cases.is_map();
        entries.extend(if is_listed { self.listed(&cases)? } else { inferred::entries(self, &cases)? });
        Ok(entries)
    }

    fn listed(&self, list: &Yaml) -> Result<Vec<Entry>> {
        let outer = Yaml::default().inheriting(self.yaml, &["test_cases", "pretest_test_cases"]);
        list.items().iter().map(|own| self.entry(&own.inheriting(&outer, &[]))).collect()
    }

    fn entry(&self, yaml: &Yaml) -> Result<Entry> {
        let batch = yaml.get("batched");
        let shared = Yaml::default().inheriting(yaml, &["batched"]);
        let own = if batch.exists() { batch.items() } else { vec![Yaml::default()] };
        let cases: Vec<_> = own.iter().map(|case| case.inheriting(&shared, &[])).collect();
        // DMOJ scores a batch by its cases' points, which are the batch's unless they say otherwise.
        let mut worths = cases.iter().map(points).collect::<Result<Vec<_>>>()?;
        worths.dedup();
        let [points] = worths[..] else {
            return Err(FormatError::unsupported(
                FILE,
                "a batch that is empty, or whose cases have different `points`",
            ));
        };
        let case = |yaml: &Yaml| self.case(yaml, yaml.get("in").text()?, yaml.get("out").text()?);
        Ok(Entry {
            cases: cases.iter().map(case).collect::<Result<_>>()?,
            points,
            is_batch: batch.exists(),
            dependencies: if batch.exists() { yaml.get("dependencies").texts()? } else { Vec::new() },
        })
    }

    fn case(&self, yaml: &Yaml, input: Option<String>, answer: Option<String>) -> Result<Case> {
        yaml.refuse(&UNSUPPORTED)?;
        if yaml.get("batched").exists() {
            return Err(FormatError::invalid(FILE, "a batch holds another batch"));
        }
        if yaml.get("binary_data").is_set() != self.problem.binary {
            return Err(FormatError::unsupported(FILE, "`binary_data` for only some cases"));
        }
        let comparison = checking::comparison(yaml, self.yaml, self.problem)?;
        if answer.is_none() && comparison.is_some() {
            let case = input.map_or("a case".into(), |input| format!("the case {input}"));
            return Err(FormatError::invalid(FILE, format!("`out` is missing from {case}")));
        }
        let place = |name: String| match &self.archive {
            Some(archive) if !self.store.is_file(&name) => join(archive, &name),
            _ => name,
        };
        let limits = Limits { output: output_limit(yaml)?, ..self.problem.limits };
        let limits = Some(limits).filter(|limits| *limits != self.problem.limits);
        Ok(Case { input: input.map(place), answer: answer.map(place), comparison, limits, ..Case::default() })
    }
}

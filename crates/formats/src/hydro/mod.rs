//! Problems from Hydro: a folder of test data with `config.yaml`, or an export that holds one.

mod checking;
mod config;
mod inferred;
mod scoring;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use config::find_config;
use wasmjudge_core::problem::{Include, Limits};
use wasmjudge_core::{Language, Problem};
use wasmjudge_languages::languages;

use crate::error::{FormatError, Result};
use crate::store::{Store, file_name, join};
use crate::yaml::Yaml;
use crate::{Package, StatementFile, program};

const DEFAULT_LIMITS: Limits = Limits { seconds: 1.0, memory: 256 << 20, output: 64 << 20 };

struct Reader<'a> {
    store: &'a Store,
    folder: &'a str,
    yaml: Yaml,
}

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let Package { store, problem, .. } = package;
    let folder = if store.is_folder("testdata") { "testdata" } else { "" };
    let yaml = config::read(store, folder)?;
    yaml.refuse(&["manager", "redirect", "multi_pass", "time_limit_rate", "memory_limit_rate"])?;
    problem.limits = config::limits(&yaml, DEFAULT_LIMITS)?;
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

/// Our id for a code such as `cc.cc17`, or else a name for the language.
fn language_id(code: &str) -> String {
    match code {
        "py.py2" | "py.pypy2" => program::PYTHON_2.into(),
        _ => program::language_known_as("hydro", code.split('.').next().unwrap_or(code)).into(),
    }
}

impl Reader<'_> {
    fn submissions(&self, problem: &mut Problem) -> Result<()> {
        let stem = self.yaml.get("filename").text()?.filter(|stem| !stem.is_empty());
        if let Some(stem) = stem.filter(|_| problem.interactor.is_none()) {
            (problem.input_file, problem.output_file) = (Some(format!("{stem}.in")), Some(format!("{stem}.out")));
        }
        let files = self.extra_files("user_extra_files")?;
        if !files.is_empty() {
            problem.includes = [(Problem::ANY_LANGUAGE.into(), Include { files, ..Include::default() })].into();
        }
        let languages: BTreeSet<_> = self.yaml.get("langs").texts()?.iter().map(|code| language_id(code)).collect();
        problem.languages = (!languages.is_empty()).then(|| languages.into_iter().collect());
        Ok(())
    }

    /// Their paths, by the names that they have beside a program.
    fn extra_files(&self, key: &str) -> Result<BTreeMap<String, String>> {
        let names = self.yaml.get(key).texts()?;
        if let Some(script) = names.iter().find(|name| name.ends_with(".sh")) {
            return Err(FormatError::unsupported(&self.yaml.file, format!("the script {script}")));
        }
        // We would compile it, where Hydro only lays it beside the program.
        let is_linked = |name: &&String| Language::of_file(languages(), name).is_some_and(Language::is_linked);
        if let Some(source) = names.iter().find(is_linked) {
            return Err(FormatError::unsupported(&self.yaml.file, format!("the source {source} in `{key}`")));
        }
        Ok(names.iter().map(|name| (file_name(name).into(), join(self.folder, name))).collect())
    }
}

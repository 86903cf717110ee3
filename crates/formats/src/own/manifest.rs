//! What `problem.toml` may say.

use std::collections::BTreeMap;

use serde::Deserialize;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::exercise::{FeedbackRule, Function, Prompts};
use wasmjudge_core::problem::{Checker, Protocol};
use wasmjudge_core::scoring::Scale;

use crate::error::{FormatError, Result};
use crate::store::Store;
use crate::{config, program};

pub(crate) const FILE: &str = "problem.toml";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "format")]
    _version: Option<u32>,
    pub title: Option<String>,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub output_limit: Option<f64>,
    pub file_limit: Option<f64>,
    pub cases: Option<usize>,
    pub samples: Option<Vec<String>>,
    pub secret: Option<Vec<String>>,
    pub public: Vec<String>,
    pub publish_secret: bool,
    pub binary: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub languages: Option<Vec<String>>,
    pub compare: Option<Compare>,
    pub checker: Option<CheckerEntry>,
    pub interactor: Option<CheckerEntry>,
    pub groups: Vec<GroupEntry>,
    pub case: BTreeMap<String, CaseEntry>,
    pub function: Option<Function>,
    pub suite: BTreeMap<String, OneOrMany>,
    pub append_snippets: bool,
    pub prompts: Option<Prompts>,
    pub read_only: Vec<String>,
    pub compiler_options: BTreeMap<String, Vec<String>>,
    pub feedback: Vec<FeedbackRule>,
    pub secret_messages: bool,
    pub checked: bool,
    pub leaks: bool,
    #[serde(skip)]
    pub text: String,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a file, or a list of such names")]
pub(super) enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl OneOrMany {
    pub fn into_list(self) -> Vec<String> {
        match self {
            Self::One(only) => vec![only],
            Self::Many(all) => all,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CaseEntry {
    pub hint: Option<String>,
    pub points: Option<f64>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub secret: bool,
}

impl Manifest {
    pub fn read(store: &Store) -> Result<Self> {
        let Some(path) = store.find("", FILE).or_else(|| store.find("", "problem.toml.txt")) else {
            return Ok(Self::default());
        };
        let text = store.text(&path)?;
        let invalid = |error| FormatError::invalid(&path, error);
        // A newer version is named before any key that it may have added.
        let table: toml::Table = toml::from_str(&text).map_err(invalid)?;
        match table.get("format").and_then(toml::Value::as_integer) {
            None | Some(VERSION) => Ok(Self { text: text.clone(), ..toml::from_str(&text).map_err(invalid)? }),
            Some(other) => {
                Err(FormatError::invalid(path, format!("is in format {other}; this wasmjudge reads format {VERSION}")))
            }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Compare {
    mode: Mode,
    ignore_case: bool,
    strict_line_endings: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
    tolerance: Option<f64>,
}

impl Compare {
    pub fn comparison(&self) -> Result<Comparison> {
        let error =
            |own: Option<f64>| own.or(self.tolerance).map(|it| config::amount(FILE, "a tolerance", it)).transpose();
        let tolerance = Tolerance { absolute: error(self.absolute)?, relative: error(self.relative)? };
        let tolerance = Some(tolerance).filter(|tolerance| *tolerance != Tolerance::default());
        if tolerance.is_some() && self.mode == Mode::UnorderedLines {
            return Err(FormatError::unsupported(FILE, "a tolerance with unordered lines"));
        }
        if tolerance.is_some() && self.mode == Mode::Regex {
            return Err(FormatError::unsupported(FILE, "a tolerance with a regular expression"));
        }
        let Self { mode, ignore_case, strict_line_endings, .. } = *self;
        Ok(Comparison { mode, ignore_case, tolerance, strict_line_endings, scores_each_line: false })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckerEntry {
    source: String,
    #[serde(default)]
    protocol: Protocol,
    #[serde(default)]
    files: Vec<String>,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    scale: Scale,
}

impl CheckerEntry {
    pub fn checker(self, store: &Store, role: &str) -> Result<Checker> {
        let Self { source, protocol, files, args, scale } = self;
        Ok(Checker { program: program::tool(store, role, &source, &files)?, protocol, args, scale })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroupEntry {
    pub name: String,
    pub cases: Vec<String>,
    pub points: f64,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default)]
    pub requires: Vec<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scoring {
    #[default]
    All,
    Sum,
    Min,
}

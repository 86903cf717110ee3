//! The cases under `data/`, and the tree of folders that groups them.

use std::collections::BTreeSet;

use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{Case, Visibility};

use super::Constants;
use crate::config;
use crate::error::{FormatError, Result};
use crate::store::{Bound, Store, join, split_extension};
use crate::yaml::Yaml;

const LEGACY_FILE: &str = "testdata.yaml";
const CURRENT_FILE: &str = "test_group.yaml";

pub(super) struct Folder {
    /// Its path from `data/`.
    pub name: String,
    /// Its own configuration file, if it has one.
    pub own: Option<Yaml>,
    /// That, with what it inherits.
    pub config: Yaml,
    pub items: Vec<Item>,
}

pub(super) enum Item {
    /// By its place among the problem's.
    Case(usize),
    Folder(Folder),
}

impl Folder {
    pub fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| if let Item::Folder(folder) = item { Some(folder) } else { None })
    }

    /// This one and all below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.subfolders().flat_map(Self::all)).collect()
    }

    /// The places of its cases, at any depth.
    pub fn cases(&self) -> Vec<usize> {
        let of_item = |item: &Item| match item {
            Item::Case(index) => vec![*index],
            Item::Folder(folder) => folder.cases(),
        };
        self.items.iter().flat_map(of_item).collect()
    }

    pub fn is_legacy(&self) -> bool {
        self.all().iter().any(|folder| folder.own.as_ref().is_some_and(|own| own.file.ends_with(LEGACY_FILE)))
    }
}

pub(super) struct Data<'a> {
    pub store: &'a Store,
    pub constants: &'a Constants,
    /// The validator's arguments from `problem.yaml`.
    pub flags: Vec<String>,
    pub has_validator: bool,
    pub needs_answers: bool,
}

impl Data<'_> {
    pub fn read(&self, cases: &mut Vec<Case>) -> Result<Folder> {
        self.folder("", &Yaml::default(), cases, &mut Bound::default())
    }

    fn folder(&self, name: &str, outer: &Yaml, cases: &mut Vec<Case>, bound: &mut Bound) -> Result<Folder> {
        let path = join("data", name);
        let file =
            [CURRENT_FILE, LEGACY_FILE].map(|file| join(&path, file)).into_iter().find(|it| self.store.is_file(it));
        let own = file
            .map(|file| Yaml::parse(&file, &self.constants.in_text(&file, &self.store.text(&file)?)))
            .transpose()?;
        let config = own.clone().unwrap_or_default().inheriting(outer, &[]);
        let mut found = BTreeSet::new();
        for entry in bound.list(self.store, &path)?.into_iter().filter(|entry| !entry.name.starts_with('-')) {
            match (entry.is_folder, split_extension(&entry.name)) {
                (true, _) if name.is_empty() && !["sample", "secret"].contains(&entry.name.as_str()) => {}
                (true, (_, "files")) => {}
                (true, _) => _ = found.insert((entry.name, true)),
                (false, (stem, "in" | "ans")) => _ = found.insert((stem.into(), false)),
                (false, (_, extension)) if ["in", "ans"].contains(&extension.to_ascii_lowercase().as_str()) => {
                    return Err(FormatError::invalid(entry.path, "its extension must be in lower case"));
                }
                (false, _) => {}
            }
        }
        let mut items = Vec::new();
        for (base, is_folder) in found {
            if is_folder {
                let inner = self.folder(&join(name, &base), &config, cases, bound)?;
                items.extend((!inner.items.is_empty()).then_some(Item::Folder(inner)));
            } else {
                items.push(Item::Case(cases.len()));
                cases.push(self.case(join(name, &base), &config)?);
            }
        }
        Ok(Folder { name: name.into(), own, config, items })
    }

    fn case(&self, name: String, group: &Yaml) -> Result<Case> {
        let path = |extension| format!("data/{name}.{extension}");
        let config = Yaml::read(self.store, &path("yaml"))?.inheriting(group, &[]);
        let own_flags = config.get("output_validator_args").or(config.get("output_validator_flags"));
        if own_flags.is_map() {
            return Err(FormatError::unsupported(&config.file, "arguments for one validator by name"));
        }
        let flags = [self.flags.clone(), own_flags.words()?].concat();
        let flags_file = if own_flags.exists() { &config.file } else { super::FILE };
        let comparison = (!self.has_validator).then(|| comparison(flags_file, &flags)).transpose()?;
        let files = self.store.walk(&path("files"))?.into_iter();
        let hint = match config.get("hint").text()? {
            None if self.store.is_file(&path("hint")) => Some(self.store.read(&path("hint"))?),
            stated => stated.map(Into::into),
        };
        Ok(Case {
            input: Some(self.store.real(&path("in"))),
            answer: Some(self.store.real(&path("ans"))).filter(|it| self.needs_answers || self.store.is_file(it)),
            visibility: if name.starts_with("sample/") { Visibility::Sample } else { Visibility::Secret },
            comparison,
            args: config.get("args").words()?,
            checker_args: if self.has_validator { flags } else { Vec::new() },
            files: files.map(|inner| (inner.clone(), self.store.real(&join(&path("files"), &inner)))).collect(),
            hint: hint.map(|hint| String::from_utf8_lossy(&hint).trim().to_owned()).filter(|hint| !hint.is_empty()),
            name,
            ..Case::default()
        })
    }
}

/// What the default validator does with these arguments.
fn comparison(file: &str, flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison { mode: Mode::Tokens, ignore_case: true, ..Comparison::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            let number = flags.next().and_then(|word| word.parse().ok());
            config::amount(file, flag, number.unwrap_or(f64::NAN))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => (comparison.mode, comparison.strict_line_endings) = (Mode::Exact, true),
            "float_tolerance" => comparison.tolerance = Some(Tolerance::either(error()?)),
            "float_absolute_tolerance" => comparison.tolerance.get_or_insert_default().absolute = Some(error()?),
            "float_relative_tolerance" => comparison.tolerance.get_or_insert_default().relative = Some(error()?),
            _ => return Err(FormatError::unsupported(file, format!("the default validator's argument {flag:?}"))),
        }
    }
    Ok(comparison)
}

//! Pairs inputs with answers by their names.

use std::collections::BTreeMap;

use wasmjudge_core::problem::Case;

use crate::error::{FormatError, Result};
use crate::store::{Store, file_name, join, split_extension};

/// Folders whose own name is no part of a case's.
pub(super) const CASE_FOLDERS: [&str; 5] = ["cases", "tests", "test", "data", "testdata"];
/// Folders whose name says who may see their cases.
pub(super) const NAMED_FOLDERS: [&str; 3] = ["sample", "samples", "secret"];
const SPLIT_FOLDERS: [(&str, Role); 6] = [
    ("input", Role::Input),
    ("inputs", Role::Input),
    ("in", Role::Input),
    ("output", Role::Answer),
    ("outputs", Role::Answer),
    ("out", Role::Answer),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Input,
    Answer,
}

/// The files of cases, by name.
#[derive(Default)]
pub(crate) struct Pairs(BTreeMap<String, [Vec<String>; 2]>);

impl Pairs {
    /// Those in the usual places of a plain folder.
    pub fn of_package(store: &Store) -> Result<Self> {
        let mut pairs = Self::default();
        let entries = store.list("")?;
        let role = |name: &str| SPLIT_FOLDERS.iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
        let is_split =
            entries.iter().any(|entry| entry.is_folder && matches!(role(&entry.name), Some((_, Role::Input))));
        for entry in &entries {
            let name = entry.name.to_ascii_lowercase();
            if !entry.is_folder {
                pairs.add_by_extension(&entry.name, &entry.path);
            } else if CASE_FOLDERS.contains(&name.as_str()) {
                pairs.add_folder(store, &entry.path, "")?;
            } else if NAMED_FOLDERS.contains(&name.as_str()) {
                pairs.add_folder(store, &entry.path, &entry.name)?;
            } else if let Some((_, role)) = role(&name).filter(|_| is_split) {
                for inner in store.walk(&entry.path)? {
                    pairs.add(&shared_name(&inner), *role, &join(&entry.path, &inner));
                }
            }
        }
        if pairs.has_answers() { Ok(pairs) } else { Ok(super::olympiads::pairs(store)?.unwrap_or(pairs)) }
    }

    pub fn add_folder(&mut self, store: &Store, folder: &str, prefix: &str) -> Result<()> {
        for inner in store.walk(folder)? {
            self.add_by_extension(&join(prefix, &inner), &join(folder, &inner));
        }
        Ok(())
    }

    fn add_by_extension(&mut self, name: &str, path: &str) {
        let (mut stem, mut extension) = split_extension(name);
        // Notepad adds `.txt` to whatever name it is given.
        if extension.eq_ignore_ascii_case("txt") {
            (stem, extension) = split_extension(stem);
        }
        match extension.to_ascii_lowercase().as_str() {
            "in" => self.add(stem, Role::Input, path),
            "out" | "ans" => self.add(stem, Role::Answer, path),
            _ if let Some(role) = role_by_prefix(file_name(name)) => self.add(&shared_name(name), role, path),
            _ => {}
        }
    }

    pub(super) fn add(&mut self, name: &str, role: Role, path: &str) {
        self.0.entry(name.into()).or_default()[role as usize].push(path.into());
    }

    pub fn has_inputs(&self) -> bool {
        self.0.values().any(|[inputs, _]| !inputs.is_empty())
    }

    pub fn has_answers(&self) -> bool {
        self.0.iter().any(|(_, [inputs, answers])| !inputs.is_empty() && !answers.is_empty())
    }

    /// In natural order. A case that lacks a file names it all the same, so that judging it fails.
    pub fn into_cases(self, store: &Store, needs_answers: bool) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (name, [inputs, answers]) in self.0 {
            let (input, answer) = match (only(store, &inputs)?, only(store, &answers)?) {
                // What a C compiler leaves behind.
                (None, Some(answer)) if file_name(answer) == "a.out" => continue,
                (None, Some(answer)) => (partner(answer, Role::Input), Some(store.real(answer))),
                (Some(input), None) => (store.real(input), needs_answers.then(|| partner(input, Role::Answer))),
                (Some(input), Some(answer)) => (store.real(input), Some(store.real(answer))),
                (None, None) => continue,
            };
            cases.push(Case { name, input: Some(input), answer, ..Case::default() });
        }
        cases.sort_by(|one, other| natural_order(&one.name, &other.name));
        Ok(cases)
    }
}

/// Numbers compare by value, whatever zeros lead them.
pub(crate) fn natural_order(one: &str, other: &str) -> std::cmp::Ordering {
    let key = |name: &str| -> Vec<(usize, Vec<u8>)> {
        let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
        let of_run = |run: &[u8]| match run.iter().position(|digit| *digit != b'0') {
            Some(start) if run[0].is_ascii_digit() => (run.len() - start, run[start..].to_vec()),
            Some(_) => (usize::MAX, run.to_ascii_lowercase()),
            None => (0, Vec::new()),
        };
        runs.map(of_run).collect()
    };
    key(one).cmp(&key(other)).then_with(|| one.cmp(other))
}

fn only<'a>(store: &Store, paths: &'a [String]) -> Result<Option<&'a String>> {
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    for other in others {
        if store.read(other)? != store.read(first)? {
            return Err(FormatError::invalid(
                first,
                format!("differs from {other}, which is for the same case; remove one"),
            ));
        }
    }
    Ok(Some(first))
}

/// For a name like `input3.txt`. Without a number it is more likely a program's scratch file.
fn role_by_prefix(name: &str) -> Option<Role> {
    let name = name.to_ascii_lowercase();
    let word = name.strip_suffix(".txt")?.strip_suffix(|last: char| last.is_ascii_digit())?;
    match word.trim_end_matches(|last: char| !last.is_alphabetic()) {
        "input" => Some(Role::Input),
        "output" => Some(Role::Answer),
        _ => None,
    }
}

/// What `input3.txt` and `output3.txt` have in common.
fn shared_name(path: &str) -> String {
    let (stem, extension) = split_extension(path);
    let stem =
        if ["txt", "in", "out", "ans", "dat"].contains(&extension.to_ascii_lowercase().as_str()) { stem } else { path };
    let (folder, name) = stem.split_at(stem.len() - file_name(stem).len());
    let rest = ["input", "output", "answer", "in", "out", "ans"].iter().find_map(|word| {
        let rest = name.get(word.len()..).filter(|_| name[..word.len()].eq_ignore_ascii_case(word))?;
        (!rest.starts_with(char::is_alphabetic)).then(|| rest.trim_start_matches(['_', '-', '.', ' ']))
    });
    format!("{folder}{}", rest.map_or(name, |rest| if rest.is_empty() { "1" } else { rest }))
}

/// Where the missing half of a case would be.
fn partner(path: &str, role: Role) -> String {
    let (stem, extension) = split_extension(path.strip_suffix(".txt").unwrap_or(path));
    let guess = match (role, extension.to_ascii_lowercase().as_str()) {
        (Role::Answer, "in") => format!("{stem}.out"),
        (Role::Input, "out" | "ans") => format!("{stem}.in"),
        _ => path.into(),
    };
    let guess = if role == Role::Answer { guess.replace("input", "output") } else { guess.replace("output", "input") };
    if guess != path {
        return guess;
    }
    format!("the {} for {path}", if role == Role::Answer { "answer" } else { "input" })
}

//! The files that a student starts from.

use std::collections::BTreeMap;

use wasmjudge_core::problem::Include;
use wasmjudge_core::{Language, Problem, text};
use wasmjudge_languages::languages;

use crate::Package;
use crate::error::{FormatError, Result};
use crate::store::join;

/// The same as for a submission.
const MOST_BYTES: usize = 4 << 20;

/// What the editor holds at first, in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starter {
    /// The text of each file that a student may change, by name.
    pub files: BTreeMap<String, String>,
    /// The same for the files that are only to be read.
    pub read_only: BTreeMap<String, String>,
}

/// The first language of each family.
pub(crate) fn families() -> impl Iterator<Item = &'static Language> {
    languages().iter().filter(|language| language.id == language.family() && !language.binary)
}

impl Package {
    /// The starter in a language, unless the language's own will do. `problem` is this package's.
    pub fn starter(&self, problem: &Problem, language: &Language) -> Result<Option<Starter>> {
        let include = problem.includes.get(language.family());
        let lone_name = include.and_then(|include| include.submission.clone()).unwrap_or(language.main.clone());
        let Some(editable) = self.exercise.starters.get(language.family()) else {
            let generated = problem.function.as_ref().zip(language.dialect).map(|(it, dialect)| dialect.starter(it));
            let lone = generated.or(problem.is_scripted.then(String::new));
            return Ok(lone.map(|text| Starter { files: [(lone_name, text)].into(), read_only: BTreeMap::new() }));
        };
        let texts = |paths: &BTreeMap<String, String>| -> Result<BTreeMap<_, _>> {
            paths.iter().map(|(name, path)| Ok((name.clone(), self.starter_text(path)?))).collect()
        };
        let mut files = texts(editable)?;
        if files.len() == 1 {
            files = files.into_values().map(|text| (lone_name.clone(), text)).collect();
        }
        let read_only = include.map(|include| texts(&include.files)).transpose()?.unwrap_or_default();
        Ok(Some(Starter { files, read_only }))
    }

    /// The names of the files that students change, in any language.
    pub fn starter_names(&self) -> impl Iterator<Item = &str> {
        self.exercise.starters.values().flat_map(BTreeMap::keys).map(String::as_str)
    }

    fn starter_text(&self, path: &str) -> Result<String> {
        let contents = text::as_saved_on_linux(&self.file(path)?);
        let text = str::from_utf8(&contents).ok().filter(|text| !text.contains('\0') && text.len() <= MOST_BYTES);
        let reason = "is not text that an editor can hold: save it as UTF-8, or move data to files/";
        text.map(Into::into).ok_or_else(|| FormatError::invalid(path, reason))
    }

    /// Reads a folder in which the files of all languages lie together, or in folders that are named for them.
    pub(crate) fn read_starters(&mut self, folder: &str, is_read_only: impl Fn(&str) -> bool) -> Result<()> {
        let names = self.store.walk(folder)?;
        let has_sources = names.iter().any(|name| Language::of_file(languages(), name).is_some());
        let in_own_folder = |name: &str| families().any(|it| name.split_once('/').is_some_and(|(top, _)| top == it.id));
        for language in families().filter(|language| self.allows_family(language)).collect::<Vec<_>>() {
            let is_own = |name: &String| {
                let source_of = Language::of_file(languages(), name);
                let is_header = families().any(|any| any.is_code(name));
                source_of.map_or(language.is_code(name) || !is_header, |it| it.family() == language.id)
            };
            let own_folder = format!("{}/", language.id);
            let inside = names.iter().filter_map(|name| Some((name.strip_prefix(&own_folder)?, name)));
            let beside = names.iter().filter(|name| !in_own_folder(name) && is_own(name)).map(|name| (&name[..], name));
            let files: BTreeMap<_, _> =
                beside.chain(inside).map(|(name, path)| (name.to_owned(), join(folder, path))).collect();
            // Headers alone are a starter only where no source says which language they are for.
            let is_start = |name: &String| language.is_source(name) || (!has_sources && language.is_code(name));
            if files.keys().any(is_start) {
                let is_fixed =
                    |(name, _): &(String, String)| is_read_only(name) || is_read_only(&join(&language.id, name));
                let (read_only, editable) = files.into_iter().partition(is_fixed);
                self.add_starter(language, editable, read_only)?;
            }
        }
        if self.exercise.starters.is_empty() && !names.is_empty() {
            return Err(FormatError::invalid(folder, "holds no source in a language that this problem allows"));
        }
        Ok(())
    }

    fn allows_family(&self, family: &Language) -> bool {
        languages().iter().any(|language| language.family() == family.id && self.problem.allows(language))
    }

    /// Read-only files are laid over each submission, so a student's own copies of them change nothing.
    pub(crate) fn add_starter(
        &mut self,
        language: &Language,
        editable: BTreeMap<String, String>,
        read_only: BTreeMap<String, String>,
    ) -> Result<()> {
        let all = || editable.iter().chain(&read_only);
        let any_path = all().next().map(|(_, path)| path.clone()).unwrap_or_default();
        let sources: Vec<_> = editable.keys().filter(|name| language.is_source(name)).collect();
        let Some(first) = sources.first().copied().or(editable.keys().find(|name| language.is_code(name))) else {
            return Err(FormatError::invalid(
                any_path,
                format!("the starter in {} has no code to change", language.name),
            ));
        };
        let is_project = all().count() > 1;
        let is_driven = self.problem.needs_driver() || !self.exercise.suites.is_empty();
        let entry = match is_driven {
            true => language.entry_file(sources.iter().map(|name| name.as_str())).or(Some(first)),
            false => language.entry_file(all().map(|(name, _)| name.as_str())),
        };
        let unclear =
            format!("cannot tell at which file the starter's program starts: call that one {}", language.main);
        let entry = entry.ok_or_else(|| FormatError::invalid(&any_path, unclear))?.to_owned();
        // The name of a lone file matters only to tests that import it.
        if is_project || (is_driven && *first != language.main) {
            let submission = (sources.len() <= 1).then(|| first.clone());
            self.as_text.extend(read_only.values().cloned());
            let include = Include { files: read_only, driver: is_project.then_some(entry), submission };
            self.problem.includes.insert(language.id.clone(), include);
        }
        self.exercise.starters.insert(language.id.clone(), editable);
        Ok(())
    }
}

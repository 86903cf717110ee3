//! A program as it was written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;
use wasmjudge_inspect::Listing;

use crate::problem::{Bundle, Include, Problem};
use crate::report::Basis;
use crate::{Digest, Fault, Files, JUDGING_VERSION, Language, text};

/// In one submission.
const MOST_FILES: usize = 1000;
const LONGEST_NAME: usize = 255;
/// Where compilers and interpreters look for libraries, after their own.
const LIBRARY_FOLDER: &str = "usr/libraries";

/// The files of a program, before compiling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Source {
    /// The language id.
    pub language: String,
    /// The name of the entry file.
    pub main: String,
    /// Sources, headers and any data that the program reads, by name.
    pub files: BTreeMap<String, Bytes>,
    /// More arguments for the compiler.
    pub options: Vec<String>,
    /// Files that it may include or import, by their paths in a guest.
    pub libraries: BTreeMap<String, Bytes>,
    /// For a checked build or another that can be watched, the lines that are the student's.
    pub checked: Option<Arc<Listing>>,
}

impl Source {
    /// A program in one file.
    pub fn single(language: &Language, contents: impl Into<Bytes>) -> Self {
        Self::several(language, &language.main, BTreeMap::from([(language.main.clone(), contents.into())]))
    }

    /// A program in any number of files.
    ///
    /// Code loses its byte-order mark and CRLFs, as it would in the page's editor. Code in a legacy
    /// encoding keeps its bytes, since compilers accept those in comments.
    pub fn several(language: &Language, main: &str, mut files: BTreeMap<String, Bytes>) -> Self {
        for (_, contents) in files.iter_mut().filter(|(name, _)| !language.binary && language.is_code(name)) {
            *contents = text::as_saved_on_linux(contents);
        }
        Self {
            language: language.id.clone(),
            main: main.into(),
            files,
            options: Vec::new(),
            libraries: BTreeMap::new(),
            checked: None,
        }
    }

    /// An example solution. A lone file is named as a student's would be, so that it gets the same report.
    pub async fn of_bundle(bundle: &Bundle, language: &Language, files: &dyn Files) -> Result<Self, Fault> {
        let mut files = bundle.read(files).await?;
        Ok(match files.len() {
            1 => Self::single(language, files.remove(&bundle.main).unwrap_or_default()),
            _ => Self::several(language, &bundle.main, files),
        })
    }

    /// A program that someone sent as named files. A lone source file gets the language's usual name.
    ///
    /// If no file is clearly the entry file, that is left for compiling to report, as CE.
    pub fn from_files(language: &Language, mut files: BTreeMap<String, Bytes>) -> Result<Self, Fault> {
        if !(1..=MOST_FILES).contains(&files.len()) {
            return Err(Fault::new(format!("a submission has 1 to {MOST_FILES} files, not {}", files.len())));
        }
        files.keys().try_for_each(|name| check_name(name, &files))?;
        let entry = language.entry_file(files.keys().map(String::as_str)).map(String::from);
        Ok(match entry {
            Some(only) if files.len() == 1 => Self::single(language, files.remove(&only).unwrap_or_default()),
            entry => Self::several(language, entry.as_ref().unwrap_or(&language.main), files),
        })
    }

    /// The same program with libraries, given as in [`crate::Problem::libraries`], if it may be using any.
    ///
    /// A file is found with or without the name of its library's folder, so a site may name either a package or the
    /// folder that holds it.
    pub async fn with_libraries(
        mut self,
        language: &Language,
        libraries: &BTreeMap<String, String>,
        files: &dyn Files,
    ) -> Result<Self, Fault> {
        let of_language = || libraries.iter().filter(|(name, _)| language.is_library_file(name));
        let first_words =
            of_language().flat_map(|(name, _)| spellings(name)).filter_map(|name| name.split(['/', '.']).next());
        let code: Vec<_> = self.files.values().map(|contents| String::from_utf8_lossy(contents)).collect();
        if !BTreeSet::from_iter(first_words).iter().any(|word| code.iter().any(|text| text.contains(word))) {
            return Ok(self);
        }
        for (name, path) in of_language() {
            let contents = text::as_saved_on_linux(&files.read(path).await?);
            for spelling in spellings(name) {
                self.libraries.entry(format!("{LIBRARY_FOLDER}/{spelling}")).or_insert_with(|| contents.clone());
            }
        }
        Ok(self)
    }

    /// For one file, the hash of its contents; for several, of their names too.
    pub fn digest(&self) -> Digest {
        match self.files.first_key_value() {
            Some((_, only)) if self.files.len() == 1 => Digest::of(only),
            _ => Digest::of_value(&self.files),
        }
    }

    /// Makes the first source that passes a test the entry file, unless the entry file passes it.
    pub(super) fn start_where(&mut self, language: &Language, test: impl Fn(&[u8]) -> bool) {
        if self.files.len() > 1 && !self.files.get(&self.main).is_some_and(|code| test(code)) {
            let found = self.files.iter().find(|(name, code)| language.is_source(name) && test(code));
            self.main = found.map_or(&self.main, |(name, _)| name).clone();
        }
    }

    /// Its sources and headers, with any that a driver includes, but not a site's libraries.
    pub(super) fn own_code(&self, language: &Language) -> impl Iterator<Item = &Bytes> {
        let included = self.libraries.iter().filter(|(name, _)| !name.starts_with(LIBRARY_FOLDER));
        self.files.iter().chain(included).filter(|(name, _)| language.is_code(name)).map(|(_, code)| code)
    }

    /// The same, with the name that a problem's own files know it by.
    pub(super) fn named_for(mut self, include: &Include, language: &Language) -> Self {
        let is_lone = self.files.len() == 1;
        let is_unnamed = is_lone || self.main == language.main;
        if let Some(name) = include.submission.as_ref().filter(|name| is_unnamed && !self.files.contains_key(*name)) {
            let own = if is_lone {
                self.files.pop_first().map(|(_, contents)| contents)
            } else {
                self.files.remove(&self.main)
            };
            self.files.extend(own.map(|contents| (name.clone(), contents)));
            self.main = name.clone();
        }
        self
    }

    /// Its own code line by line, as it is named on this problem, unless it is too long or is not text.
    pub(crate) fn listing(&self, problem: &Problem, language: &Language) -> Option<Arc<Listing>> {
        let named = problem.include_for(language).map(|(_, include)| self.clone().named_for(include, language));
        let code =
            named.as_ref().unwrap_or(self).files.iter().filter(|(name, _)| !language.binary && language.is_code(name));
        Listing::of(code.map(|(name, text)| (name.as_str(), &text[..]))).map(Arc::new)
    }

    pub(super) fn basis(&self, language: Option<&Language>) -> Basis {
        let packs = language.iter().flat_map(|language| &language.packs);
        Basis {
            language: self.language.clone(),
            source_sha256: Some(self.digest()),
            problem_sha256: None,
            packs: packs.map(|pin| (pin.name.clone(), pin.sha256)).collect(),
            judging_version: Some(JUDGING_VERSION),
        }
    }

    pub(super) fn hints(&self, language: &Language) -> Vec<String> {
        let sources = || self.files.iter().filter(|(name, _)| language.is_source(name));
        let shown = language.hints.iter().filter(|hint| sources().any(|(_, text)| hint.when.occurs_in(text)));
        shown.map(|hint| hint.message.clone()).collect()
    }
}

/// A library's file with and without the name of its folder. One that has no extension, such as `atcoder/all`, needs a folder.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let inner = name.split_once('/').map(|(_, inner)| inner).filter(|inner| inner.contains(['/', '.']));
    [name].into_iter().chain(inner)
}

/// A name must mean the same file in a guest and in an archive that a teacher unpacks, on any system.
fn check_name(name: &str, files: &BTreeMap<String, Bytes>) -> Result<(), Fault> {
    let refuse = |why: &str| Err(Fault::new(format!("the file name {:?} {why}", format!("{name:.LONGEST_NAME$}"))));
    if name.len() > LONGEST_NAME {
        return refuse("is too long");
    }
    if name.split('/').any(|part| ["", ".", ".."].contains(&part)) {
        return refuse("is not a plain relative path, such as lib/util.py");
    }
    if name.contains(|character: char| character.is_control() || ['\\', ':'].contains(&character)) {
        return refuse("holds a backslash, a colon or a control character");
    }
    if name.match_indices('/').any(|(slash, _)| files.contains_key(&name[..slash])) {
        return refuse("lies in a folder that is also a file");
    }
    Ok(())
}

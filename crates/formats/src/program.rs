//! Finds the files, language and entry point of a program in a package.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_core::Language;
use wasmjudge_core::problem::Bundle;
use wasmjudge_languages::{foreign_language, languages};

use crate::error::{FormatError, Result};
use crate::store::{Store, file_name, join, parent, split_extension};

const TESTLIB: &str = "testlib.h";
pub(crate) const PYTHON_2: &str = "Python 2";

/// Old packages do not mark Python 2, so it is known by its first line or by what only it has.
static ONLY_IN_PYTHON_2: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)\A#!.*(python2|pypy2)|^[^#"'\n]*(\bprint[ \t]+[\w"'\[>-]|\b(raw_input|xrange)[ \t]*\()"#)
        .expect("the pattern is valid")
});
static WRITTEN_FOR_PYTHON_3: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)\A#!.*(python3|pypy3)|^\s*(def\s+)?(raw_input|xrange)\s*=").expect("the pattern is valid")
});

/// The id of a file's language if it is ours, and otherwise its name.
pub(crate) fn language_of(name: &str) -> Option<&'static str> {
    let ours = Language::of_file(languages(), name).map(|language| language.id.as_str());
    ours.or_else(|| foreign_language(split_extension(name).1))
}

/// Our id for the language that another judge knows by `alias`, or else the alias itself.
pub(crate) fn language_known_as<'a>(judge: &str, alias: &'a str) -> &'a str {
    Language::by_alias(languages(), judge, alias).map_or(alias, |language| &language.id)
}

/// The language of a folder of sources. C beside C++ is a part of that, so the most general language wins.
fn main_language(found: &BTreeSet<&'static str>) -> Option<&'static str> {
    let ours = languages().iter().filter(|language| found.contains(language.id.as_str()));
    let widest = ours.min_by_key(|language| Reverse(language.headers.len()));
    widest.map(|language| language.id.as_str()).or(found.first().copied())
}

/// The program in a file or a folder, or `None` if it holds no source.
pub(crate) fn find(store: &Store, path: &str) -> Result<Option<Bundle>> {
    let files: BTreeMap<_, _> = match store.is_folder(path) {
        true => store.walk(path)?.into_iter().map(|name| (name.clone(), join(path, &name))).collect(),
        false => [(file_name(path).into(), path.into())].into(),
    };
    let Some(language) = main_language(&files.keys().filter_map(|name| language_of(name)).collect()) else {
        return Ok(None);
    };
    let sources: Vec<_> = files.keys().filter(|name| language_of(name) == Some(language)).collect();
    let named = |stem: &str| sources.iter().find(|name| split_extension(name).0.eq_ignore_ascii_case(stem));
    let main = ["__main__", "main", file_name(path)].into_iter().find_map(named).unwrap_or(&sources[0]).to_string();
    let language = if language == "python" && is_python_2(store, &files[&main])? { PYTHON_2 } else { language };
    Ok(Some(Bundle { language: language.into(), main, files, compiled: false }))
}

fn is_python_2(store: &Store, path: &str) -> Result<bool> {
    let source = store.read(path)?;
    let source = String::from_utf8_lossy(&source);
    // Prose in long strings can look like a print statement.
    let code: String = source.split("\"\"\"").step_by(2).flat_map(|code| code.split("'''").step_by(2)).collect();
    Ok(ONLY_IN_PYTHON_2.is_match(&code) && !WRITTEN_FOR_PYTHON_3.is_match(&code))
}

/// A program that judging needs, such as a checker, with more files for its folder.
pub(crate) fn tool(store: &Store, role: &str, path: &str, extras: &[String]) -> Result<Bundle> {
    if let Some(missing) =
        extras.iter().map(String::as_str).chain([path]).find(|it| !store.is_file(it) && !store.is_folder(it))
    {
        return Err(FormatError::Missing(missing.into()));
    }
    let unknown = || FormatError::unsupported(path, format!("this {role}: it is in no language that we know"));
    let mut bundle = find(store, path)?.ok_or_else(unknown)?;
    for extra in extras {
        // Beside or below the source it keeps its place; from elsewhere it comes by its name.
        let below = extra.strip_prefix(&path[..path.len() - file_name(path).len()]).unwrap_or(file_name(extra));
        if store.is_folder(extra) {
            bundle.files.extend(store.walk(extra)?.iter().map(|name| (join(below, name), join(extra, name))));
        } else {
            bundle.files.insert(below.into(), extra.clone());
        }
    }
    let has_headers = Language::find(languages(), &bundle.language).is_ok_and(Language::is_linked);
    if has_headers && !bundle.files.keys().any(|name| file_name(name) == TESTLIB) {
        add_testlib(store, &mut bundle)?;
    }
    require_ours(role, path, bundle)
}

/// A package's own version of the header goes before the one that C++ has here.
fn add_testlib(store: &Store, bundle: &mut Bundle) -> Result<()> {
    let source = &bundle.files[&bundle.main];
    let includes_it = |line: &str| line.trim_start().starts_with('#') && line.contains(TESTLIB);
    if String::from_utf8_lossy(&store.read(source)?).lines().any(includes_it) {
        let header = [parent(source), ""].into_iter().find_map(|folder| store.find(folder, TESTLIB));
        bundle.files.extend(header.map(|header| (join(parent(&bundle.main), TESTLIB), header)));
    }
    Ok(())
}

/// The id of the C++ for a program that was written to the standard of this year, such as 14.
pub(crate) fn cpp_of(standard: u32) -> &'static str {
    match standard {
        20 => "cpp",
        23..98 => "cpp23",
        _ => "cpp17",
    }
}

/// The first of these words that occurs in a program's own files.
pub(crate) fn first_mentioned<'a>(store: &Store, bundle: &Bundle, words: &[&'a str]) -> Result<Option<&'a str>> {
    let mut text = String::new();
    for (_, path) in bundle.files.iter().filter(|(name, path)| file_name(name) != TESTLIB && store.is_file(path)) {
        text += &String::from_utf8_lossy(&store.read(path)?);
    }
    Ok(words.iter().copied().find(|word| text.contains(word)))
}

pub(crate) fn require_ours(role: &str, path: &str, bundle: Bundle) -> Result<Bundle> {
    if Language::find(languages(), &bundle.language).is_ok() {
        return Ok(bundle);
    }
    Err(FormatError::unsupported(path, format!("{role}s in {}", bundle.language)))
}

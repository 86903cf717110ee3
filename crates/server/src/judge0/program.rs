//! The files of a request, as the program that Judge0 would build from them.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_core::{Language, Source};

/// Judge0 builds only the main file and the sources that `options` names. The others can be included or imported.
pub fn source(
    language: &Language,
    main: Bytes,
    mut files: BTreeMap<String, Bytes>,
    mut options: Vec<String>,
) -> Source {
    files.insert(language.main.clone(), main);
    let is_source = |option: &mut String| language.is_source(option) && files.contains_key(plain(option));
    let named: Vec<_> = options.extract_if(.., is_source).collect();
    let mut built: Vec<_> = named.iter().map(|name| plain(name).to_owned()).chain([language.main.clone()]).collect();
    if language.has_classes() || language.run.outputs.iter().any(|output| output == "{sources}") {
        add_imported(language, &files, &mut built);
    }
    let (files, libraries) = files.into_iter().partition(|(name, _)| !language.is_source(name) || built.contains(name));
    Source { options, libraries, ..Source::several(language, &language.main, files) }
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./")
}

/// Where each source is converted before the run, as TypeScript and Java are, that goes for all that the program may import.
fn add_imported(language: &Language, files: &BTreeMap<String, Bytes>, built: &mut Vec<String>) {
    let mut next = 0;
    while let Some(importer) = built.get(next) {
        let text = String::from_utf8_lossy(&files[importer]);
        let is_mentioned =
            |path: &str| path.split('/').any(|part| text.contains(part.split('.').next().unwrap_or(part)));
        let new = files.keys().filter(|path| language.is_source(path) && !built.contains(path) && is_mentioned(path));
        let new: Vec<_> = new.cloned().collect();
        built.extend(new);
        next += 1;
    }
}

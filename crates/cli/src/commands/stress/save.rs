//! Saves a failure as a case, never over another.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::search::{Failure, case_name};
use crate::interrupt::Delay;

/// Gives the paths, the input's first.
pub fn save(folder: &Path, failure: &Failure, is_interactive: bool) -> anyhow::Result<Vec<PathBuf>> {
    let (sent, printed) = (&failure.judged.input, &failure.judged.output);
    let files = [
        ("in", Some(&failure.input)),
        ("out", failure.answer.as_ref()),
        ("ans", None),
        ("sent", is_interactive.then_some(sent)),
        ("printed", is_interactive.then_some(printed)),
    ];
    let place = |attempt: u32| {
        let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
        files.map(|(extension, contents)| {
            (folder.join(format!("{}{suffix}.{extension}", case_name(failure.seed))), contents)
        })
    };
    let is_free = |(path, contents): &(PathBuf, Option<&bytes::Bytes>)| {
        !path.exists() || contents.is_some_and(|contents| fs::read(path).is_ok_and(|there| there == *contents))
    };
    let places = (1..u32::MAX).map(place).find(|places| places.iter().all(is_free)).context("every name is taken")?;

    let _delay = Delay::begin()?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let write = |(path, contents): (PathBuf, _)| {
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display())).map(|()| path)
    };
    places.into_iter().filter_map(|(path, contents)| Some((path, contents?))).map(write).collect()
}

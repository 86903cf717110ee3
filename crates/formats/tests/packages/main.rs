//! Opens packages as users save them.

mod dmoj;
mod hydro;
mod kattis;
mod olympiads;
mod own;
mod polygon;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use tempfile::TempDir;
use wasmjudge_core::problem::Case;
use wasmjudge_core::scoring::{Aggregate, Member};
use wasmjudge_formats::{FormatError, Package};
use zip::write::SimpleFileOptions;

/// Paths with their contents. Contents of `-> TARGET` make a link.
type Files<'a> = &'a [(&'a str, &'a str)];

/// A package on disk.
struct Saved {
    path: PathBuf,
    _home: TempDir,
}

impl Saved {
    fn folder(files: Files) -> Self {
        let home = TempDir::new().unwrap();
        let root = home.path().join("sum");
        fs::create_dir(&root).unwrap();
        for (name, contents) in files {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            match contents.strip_prefix("-> ") {
                #[cfg(unix)]
                Some(target) => std::os::unix::fs::symlink(target, path).unwrap(),
                _ => fs::write(path, contents).unwrap(),
            }
        }
        Self { path: root, _home: home }
    }

    fn zip(files: Files) -> Self {
        let home = TempDir::new().unwrap();
        let path = home.path().join("sum.zip");
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for (name, contents) in files {
            match contents.strip_prefix("-> ") {
                Some(target) => zip.add_symlink(*name, target, SimpleFileOptions::default()).unwrap(),
                None => {
                    zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                    zip.write_all(contents.as_bytes()).unwrap();
                }
            }
        }
        zip.finish().unwrap();
        Self { path, _home: home }
    }

    /// As a zip and, where links can be made, as a folder.
    fn both(files: Files) -> impl Iterator<Item = Self> {
        [Self::zip(files)].into_iter().chain(cfg!(unix).then(|| Self::folder(files)))
    }

    fn open(&self) -> Package {
        Package::open(&self.path).unwrap_or_else(|error| panic!("{error}"))
    }

    fn refusal(&self) -> FormatError {
        Package::open(&self.path).err().expect("the package should be refused")
    }
}

fn names(package: &Package) -> Vec<&str> {
    package.problem.cases.iter().map(|case| case.name.as_str()).collect()
}

/// How each group adds up, its points and how many cases it has.
fn groups(package: &Package) -> Vec<(Aggregate, f64, usize)> {
    let describe = |member: &Member| match member {
        Member::Group(group) => (group.aggregate.clone(), group.points.unwrap(), group.members.len()),
        Member::Case { name, .. } => panic!("{name} is in no group"),
    };
    package.problem.scoring.as_ref().unwrap().members.iter().map(describe).collect()
}

/// Files that hold their own names, from a list with spaces between.
fn named(names: &str) -> Vec<(&str, &str)> {
    names.split_whitespace().map(|name| (name, name)).collect()
}

/// The contents of each case's input and answer, as in `1.in>1.out 2.in>2.out`.
fn pairs(package: &Package) -> String {
    let text = |path: &Option<String>| String::from_utf8(package.file(path.as_ref().unwrap()).unwrap().into()).unwrap();
    let pair = |case: &Case| format!("{}>{}", text(&case.input).trim(), text(&case.answer).trim());
    package.problem.cases.iter().map(pair).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(error: impl ToString, words: &str) {
    assert!(error.to_string().contains(words), "{:?} lacks {words:?}", error.to_string());
}

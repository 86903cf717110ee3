//! Opens packages as users save them.

mod kattis;
mod others;
mod own;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use tempfile::TempDir;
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

#[track_caller]
fn assert_says(error: impl ToString, words: &str) {
    assert!(error.to_string().contains(words), "{:?} lacks {words:?}", error.to_string());
}

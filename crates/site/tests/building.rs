//! Sites for ready-made modules, which need no pack.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use walkdir::WalkDir;
use wasmjudge_packs::Store;
use wasmjudge_site::{Options, SiteError, Summary};

struct Course(TempDir);

impl Course {
    fn new() -> Self {
        let course = Self(TempDir::new().unwrap());
        course.write("problems/site.toml", "languages = [\"wasm\"]");
        for name in ["sample.in", "sample.out", "secret.in", "secret.out"] {
            course.write(&format!("problems/echo/{name}"), name);
        }
        course
    }

    fn write(&self, path: &str, contents: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn build(&self, out: &str, options: &Options) -> Result<Summary, SiteError> {
        let folder = self.0.path();
        wasmjudge_site::build(
            &folder.join("problems"),
            &folder.join(out),
            options,
            &Store::at(folder.join("cache"), |_| ()),
        )
    }

    fn files(&self, out: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.0.path().join(out);
        let paths =
            WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        paths.map(|path| (path.strip_prefix(&root).unwrap().into(), fs::read(&path).unwrap())).collect()
    }
}

#[test]
fn secret_cases_are_published_only_on_request() {
    let course = Course::new();
    for (publish_secret, expected) in [(false, (1, 1)), (true, (2, 0))] {
        let summary = course.build("site", &Options { publish_secret, ..Options::default() }).unwrap();
        assert_eq!((summary.problems[0].cases, summary.problems[0].withheld_cases), expected);
    }
}

#[test]
fn a_site_that_was_built_again_equals_a_new_one() {
    let course = Course::new();
    course.build("old", &Options { publish_secret: true, ..Options::default() }).unwrap();
    course.write("problems/echo/sample.in", "edited");
    ["old", "new"].iter().for_each(|out| _ = course.build(out, &Options::default()).unwrap());
    assert!(course.files("old") == course.files("new"));
}

#[test]
fn a_failed_build_harms_no_folder() {
    let course = Course::new();
    course.write("notes/mine.txt", "mine");
    assert!(matches!(course.build("notes", &Options::default()), Err(SiteError::NotOurs(_))));
    course.build("site", &Options::default()).unwrap();
    let whole = course.files("site");
    course.write("problems/echo/problem.toml", "title = ");
    assert!(course.build("site", &Options::default()).is_err());
    assert!(course.files("site") == whole && course.files("notes").len() == 1);
}

//! Exercises, as a teacher sets them and a student solves them on the command line.

mod calls;
mod feedback;
mod grading;
mod imports;
mod java;
mod mistakes;
mod prompts;
mod snippets;
mod suites;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{Folder, Run};

/// A folder with the problem `p`, whose `problem.toml` has a time limit and then `manifest`.
fn problem(manifest: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.toml", format!("time_limit = 1\n{manifest}"));
    files.iter().for_each(|(path, contents)| _ = folder.write(&format!("p/{path}"), contents));
    folder
}

impl Folder {
    /// Judges a source with this extension on `p`.
    fn judge(&self, extension: &str, source: &str) -> Run {
        self.write(&format!("mine.{extension}"), source)
            .run(&format!("test mine.{extension} --problem p --format json"))
    }

    /// Builds the site, for one language.
    fn build(&self, language: &str) -> Run {
        self.write("site.toml", format!("languages = [{language:?}]")).run("build . -o site")
    }
}

impl Run {
    #[track_caller]
    fn gets(self, verdicts: &str) -> Self {
        assert_eq!(self.verdicts(), verdicts, "{}", self.stdout);
        self
    }

    /// The first case that failed.
    #[track_caller]
    fn failure(&self) -> Value {
        self.json()["cases"].as_array().unwrap().iter().find(|case| case["verdict"] != "AC").unwrap().clone()
    }

    #[track_caller]
    fn fails_with(self, message: &str) -> Self {
        let said = self.failure()["message"].as_str().unwrap().to_owned();
        assert!(said.contains(message), "{message:?} is not in {said:?}");
        self
    }

    fn names(&self) -> Vec<String> {
        self.json()["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap().into()).collect()
    }
}

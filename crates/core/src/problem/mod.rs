//! A problem, whatever format it came in. It names its data; [`Files`] reads it when needed.

mod fingerprint;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture, ready};
pub use selection::{CaseSet, ExtraCase, Selection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::compare::Comparison;
use crate::exercise::{FeedbackRule, Function, Prompts, Script};
use crate::scoring::{Group, Scale, Worth};
use crate::{Digest, Fault, Language, Shared};

/// Reads a problem's files, one at a time.
pub trait Files: Shared {
    /// The whole of a file. A missing one is a fault that names it, never empty.
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>>;
}

/// For a problem that has no data.
pub static NO_FILES: BTreeMap<String, Bytes> = BTreeMap::new();

impl Files for BTreeMap<String, Bytes> {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        ready(self.get(path).cloned().ok_or_else(|| Fault::new(format!("{path} is missing")))).boxed_local()
    }
}

/// What is needed to judge a submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Problem {
    /// The name of its folder.
    pub id: String,
    /// Its [`Problem::fingerprint`], where that has been worked out.
    pub sha256: Option<Digest>,
    /// The limits for each case.
    pub limits: Limits,
    /// Time limits in seconds by language id, which replace the general one and its factor.
    pub seconds_by_language: BTreeMap<String, f64>,
    /// How output is compared with the answer when there is no checker or interactor.
    pub comparison: Comparison,
    /// Programs that must all accept the output.
    pub checkers: Vec<Checker>,
    /// The program that the solution talks to.
    pub interactor: Option<Checker>,
    /// The file in which the solution finds its input, instead of standard input.
    pub input_file: Option<String>,
    /// The file to which the solution writes, instead of standard output.
    pub output_file: Option<String>,
    /// Its data is not text, and is used exactly as stored.
    pub binary: bool,
    /// Data that is not valid text is used as stored. Otherwise that is a fault, unless the problem is binary.
    pub allows_any_encoding: bool,
    /// In the order in which they are judged.
    pub cases: Vec<Case>,
    /// How many more cases it has that are not to be had here, as secret ones on a site.
    pub withheld_cases: u32,
    /// For a scored problem, the group that holds all others.
    pub scoring: Option<Group>,
    /// The program that grades the groups that ask for it.
    pub grader: Option<Bundle>,
    /// How many times the checker may have the solution run again on a case, on input that it writes.
    pub extra_passes: u32,
    /// What is added to submissions, by language family.
    pub includes: BTreeMap<String, Include>,
    /// The files of its site's libraries: the name, which begins with that of the library's folder, and the path to read.
    pub libraries: BTreeMap<String, String>,
    /// The ids of the languages that may be used, if not all may.
    pub languages: Option<Vec<String>>,
    /// The most bytes that a submission's source may have.
    pub source_limit: Option<u64>,
    /// The function that each case calls, unless the case has a script.
    pub function: Option<Function>,
    /// Every case has a script, so a submission need not be a whole program.
    pub is_scripted: bool,
    /// A snippet runs as if it stood at the end of the student's file, so what that file prints is compared too.
    pub appends_snippets: bool,
    /// Without this, input is a file, and all of the output is compared.
    pub prompts: Option<Prompts>,
    /// Data that every run of a solution can open: the name in its folder, and the path to read.
    pub files: BTreeMap<String, String>,
    /// More arguments for the compiler, by language family.
    pub compiler_options: BTreeMap<String, Vec<String>>,
    /// What to say of failures that show certain signs.
    pub feedback: Vec<FeedbackRule>,
    /// A checker's message and the feedback reach a student even when the first failure is on a secret case.
    pub shows_secret_messages: bool,
    /// A fault that the checked build finds is RE.
    pub checked: bool,
    /// Memory that is never freed is such a fault.
    pub leaks: bool,
    /// Where each language family has cases of its own: what takes the place of `scoring`.
    pub scoring_by_language: BTreeMap<String, Group>,
    /// The same for `withheld_cases`.
    pub withheld_by_language: BTreeMap<String, u32>,
}

/// The most that a solution may use on one case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Limits {
    /// Judge time, which follows from fuel.
    pub seconds: f64,
    /// Memory in bytes.
    pub memory: u64,
    /// Output in bytes.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { seconds: 2.0, memory: 256 << 20, output: 64 << 20 }
    }
}

impl From<Limits> for wasmjudge_wasi::Limits {
    fn from(Limits { seconds, memory, output }: Limits) -> Self {
        Self { fuel: (seconds * crate::FUEL_PER_SECOND as f64) as u64, memory, output }
    }
}

/// One test case.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Case {
    /// Its name in reports, unique within the problem.
    pub name: String,
    /// The path of its input. Without one the input is empty.
    pub input: Option<String>,
    /// The path of its answer. Without one, and without a checker, the output is not compared.
    pub answer: Option<String>,
    /// Who may see it.
    pub visibility: Visibility,
    /// Limits that replace the problem's.
    pub limits: Option<Limits>,
    /// A comparison that replaces the problem's.
    pub comparison: Option<Comparison>,
    /// More arguments for the solution.
    pub args: Vec<String>,
    /// More arguments for the checkers and the interactor.
    pub checker_args: Vec<String>,
    /// Files for the solution's folder: the name there, and the path to read.
    pub files: BTreeMap<String, String>,
    /// What it earns, if it has a score of its own.
    pub worth: Option<Worth>,
    /// What to tell someone whose first failure it is.
    pub hint: Option<String>,
    /// The snippet or test that it runs.
    pub script: Option<Script>,
    /// The one language family that it is for. Cases of different families may share a name.
    pub language: Option<String>,
}

impl Case {
    /// What a message calls its input. A student's own case has no file.
    pub(crate) fn input_name(&self) -> &str {
        self.input.as_deref().filter(|_| self.visibility != Visibility::Own).unwrap_or("input")
    }

    /// The same for its answer.
    pub(crate) fn answer_name(&self) -> &str {
        self.answer.as_deref().filter(|_| self.visibility != Visibility::Own).unwrap_or("answer")
    }

    /// Every path that judging it may read.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        let of_script = self.script.iter().flat_map(|script| [&script.source].into_iter().chain(&script.excerpt));
        self.input.iter().chain(&self.answer).chain(self.files.values()).chain(of_script)
    }
}

/// Who may see a case's data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Shown with the statement.
    Sample,
    /// Published, though not shown with the statement.
    #[default]
    Public,
    /// For staff alone.
    Secret,
    /// A student's own, which is no part of the problem.
    Own,
}

/// A program that comes with a problem: a checker, an interactor or an example solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Bundle {
    /// Its language id.
    pub language: String,
    /// The name of its entry file.
    pub main: String,
    /// Its files: the name in its own folder, and the path to read.
    pub files: BTreeMap<String, String>,
    /// The files are those of an [`crate::Artifact`], and need no compiling.
    pub compiled: bool,
}

impl Bundle {
    /// Its files by name.
    pub async fn read(&self, files: &dyn Files) -> Result<BTreeMap<String, Bytes>, Fault> {
        let mut read = BTreeMap::new();
        for (name, path) in &self.files {
            read.insert(name.clone(), files.read(path).await?);
        }
        Ok(read)
    }
}

/// Files that are laid over a submission's before it is compiled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Include {
    /// The name in the submission's folder, and the path to read.
    pub files: BTreeMap<String, String>,
    /// The one that is run in place of the submission's entry file.
    pub driver: Option<String>,
    /// The name by which they know a submission that is a lone file, or else its file that is called `main`.
    pub submission: Option<String>,
}

/// A checker or an interactor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Checker {
    /// The program.
    pub program: Bundle,
    /// How it is called and how it answers.
    pub protocol: Protocol,
    /// Arguments that follow the protocol's own. If one holds `{test_input}`, `{solution_output}`
    /// or `{test_output}`, they replace the protocol's.
    pub args: Vec<String>,
    /// What the number means when it gives points in testlib's way.
    pub scale: Scale,
}

/// A convention for calling a checker or an interactor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// Input, expected, actual; exit 0 is AC, 1 WA, 2 PE.
    #[default]
    Simple,
    /// Input, actual, expected; exit 0 is AC and any other WA.
    Command,
    /// That of `testlib.h`.
    Testlib,
    /// That of the Kattis problem package format.
    Kattis,
    /// DMOJ's default: input, actual, expected; exit 0 is AC and 1 WA.
    Dmoj,
    /// That of `testlib.h` as DMOJ reads it: any points are a pass.
    DmojTestlib,
    /// That of `testlib.h` as Hydro reads it: points are rounded down, and the message may set them.
    HydroTestlib,
    /// That of Kattis as Hydro reads it: only a rejected output gets its points from `score.txt`.
    HydroKattis,
}

impl Problem {
    /// The key in [`Problem::includes`] for every language that has none of its own.
    pub const ANY_LANGUAGE: &str = "*";

    /// Whether it may be solved in this language.
    pub fn allows(&self, language: &Language) -> bool {
        let is_listed = self.languages.as_ref().is_none_or(|ids| ids.iter().any(|id| language.answers_to(id)));
        is_listed && (language.dialect.is_some() || !self.needs_driver())
    }

    /// Whether any of its cases is a call, a snippet or a test.
    pub fn needs_driver(&self) -> bool {
        self.function.is_some() || self.is_scripted || self.cases.iter().any(|case| case.script.is_some())
    }

    /// What is added to submissions in this language, with its key in [`Problem::includes`].
    pub fn include_for(&self, language: &Language) -> Option<(&String, &Include)> {
        [language.family(), Self::ANY_LANGUAGE].into_iter().find_map(|key| self.includes.get_key_value(key))
    }

    /// The limits for a language, on one case or in general.
    pub fn limits_for(&self, language: &Language, case: Option<&Case>) -> Limits {
        let limits = case.and_then(|case| case.limits).unwrap_or(self.limits);
        let own = self.seconds_by_language.get(&language.id).copied();
        Limits { seconds: own.unwrap_or(limits.seconds * language.time_factor.unwrap_or(1.0)), ..limits }
    }

    /// The programs that come with it.
    pub fn bundles(&self) -> impl Iterator<Item = &Bundle> {
        let referees = self.checkers.iter().chain(&self.interactor).map(|checker| &checker.program);
        referees.chain(&self.grader)
    }

    /// Every path that judging may read, once each.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        let of_cases = self.cases.iter().flat_map(Case::paths);
        let mut seen = BTreeSet::new();
        let code = self.bundles().map(|bundle| &bundle.files).chain(self.includes.values().map(|it| &it.files));
        of_cases
            .chain(code.chain([&self.libraries, &self.files]).flat_map(BTreeMap::values))
            .filter(move |path| seen.insert(*path))
    }

    /// The problem without its secret cases. A score depends on all cases, so if any is withheld
    /// there is none. It keeps the fingerprint of the whole.
    pub fn published(&self) -> Self {
        let mut published = self.clone();
        published.cases.retain(|case| case.visibility != Visibility::Secret);
        published.withheld_cases += (self.cases.len() - published.cases.len()) as u32;
        for case in self.cases.iter().filter(|case| case.visibility == Visibility::Secret) {
            if let Some(family) = &case.language {
                *published.withheld_by_language.entry(family.clone()).or_default() += 1;
                published.scoring_by_language.remove(family);
            }
        }
        if published.withheld_cases > 0 {
            (published.scoring, published.grader) = (None, None);
        }
        published
    }
}

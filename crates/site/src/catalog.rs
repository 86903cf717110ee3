//! What a site tells its page.
//!
//! Everything but the entry files is stored as pieces named by their hash, and reached from the
//! [`Catalog`]. One catalog is therefore one whole version of the site.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasmjudge_core::compare::Comparison;
use wasmjudge_core::exercise::Prompts;
use wasmjudge_core::problem::Limits;
use wasmjudge_core::report::Preview;
use wasmjudge_core::{Digest, Language, Problem};

use crate::course::Terms;

/// One file under `data/`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Piece {
    /// The hash of the file, which is also its name.
    pub sha256: Digest,
    /// The size of the file.
    pub size: u32,
    /// How it is compressed.
    pub codec: Codec,
}

impl Piece {
    /// The piece that has these contents.
    pub fn of(compressed: &[u8], codec: Codec) -> Self {
        Self { sha256: Digest::of(compressed), size: compressed.len() as u32, codec }
    }
}

/// A kind of compression. The page undoes it, so a host need not know of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Codec {
    /// For a problem's data, which changes often and must be quick to build.
    Gzip,
    /// For packs, which are compressed once and must be small.
    Xz,
}

/// Contents of any size: those of its pieces, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Pieces(pub Vec<Piece>);

impl Pieces {
    /// The bytes to download.
    pub fn size(&self) -> u64 {
        self.0.iter().map(|piece| u64::from(piece.size)).sum()
    }
}

/// The whole site.
#[derive(Debug, Serialize, TS)]
pub struct Catalog {
    /// Its heading, if the teacher gave one.
    pub title: Option<String>,
    /// The problems, in order.
    pub sections: Vec<Section>,
    /// When the next assignment opens, in seconds since 1970. Nothing else of it is on the site.
    pub next_opening: Option<i64>,
    /// The id that a problem has now, by an id that it once had.
    pub renamed: BTreeMap<String, String>,
    /// The ids of the languages that students may use, in order.
    pub allowed: Vec<String>,
    /// Those languages, and those of the checkers.
    pub languages: Vec<Language>,
    /// The packs, by name. While the site is being prepared, some are missing.
    pub packs: BTreeMap<String, Pieces>,
    /// The address of the server that confirms results, which may be relative to the site.
    pub server: Option<String>,
    /// The server announces rebuilds.
    pub live_reload: bool,
    /// A pack or a problem is not ready, and the site's own server gives later catalogs in its [`Preparation`].
    pub is_preparing: bool,
}

/// One state of a site.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Edition {
    /// Its [`Catalog`].
    pub catalog: Pieces,
    /// The name that its page and service worker know it by.
    pub version: String,
}

/// How far a server has come with the languages and problems that it prepares in the background.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Preparation {
    /// The site as it is now, if the server has one.
    pub site: Option<Edition>,
    /// The ids of the languages that are not ready.
    pub languages: Vec<String>,
    /// What is being done.
    pub step: Option<PreparationStep>,
    /// The language or problem that was asked about could not be prepared. The server's log says why.
    pub has_failed: bool,
}

/// A step in preparing a language or a problem.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct PreparationStep {
    /// The name of the language, or the title of the problem.
    pub subject: String,
    /// In English, such as `compiling`.
    pub action: String,
    /// How much of the step is done.
    pub done: u32,
    /// How much there is to do in it, or 0 if that is unknown.
    pub total: u32,
}

/// Problems under one heading.
#[derive(Debug, Serialize, TS)]
pub struct Section {
    /// The heading. The problems that no section lists have none.
    pub title: Option<String>,
    /// Its dates, points and limits, if it has any.
    pub assignment: Option<Terms>,
    /// Its problems.
    pub problems: Vec<Listing>,
}

/// A problem as the list shows it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Listing {
    /// The name of its folder.
    pub id: String,
    /// Its title.
    pub title: String,
    /// Its topics.
    pub tags: Vec<String>,
    /// How hard its author thinks it is.
    pub difficulty: Option<String>,
    /// Its fingerprint, once it is ready.
    pub version: Option<Digest>,
    /// Its [`Sheet`].
    pub sheet: Pieces,
    /// The bytes to download for all of it.
    pub size: u64,
    /// False while its sheet can only be read: it then has nothing to judge with.
    pub is_ready: bool,
}

/// A problem as its own page shows it.
#[derive(Debug, Serialize, TS)]
pub struct Sheet {
    /// Its statement in each language, the default first.
    pub statements: Vec<Statement>,
    /// The limits, by the id of each programming language that may be used.
    pub limits: BTreeMap<String, Limits>,
    /// The time limits are still to be derived, so those in `limits` mean nothing.
    pub is_untimed: bool,
    /// The rule for output, unless a program decides.
    pub comparison: Comparison,
    /// The program that decides, if one does.
    pub referee: Option<RefereeKind>,
    /// That program is not published, so only a server can judge.
    pub referee_withheld: bool,
    /// A fault of the checked build is RE.
    pub checked: bool,
    /// So is a leak.
    pub leaks: bool,
    /// The file to read instead of standard input.
    pub input_file: Option<String>,
    /// The file to write instead of standard output.
    pub output_file: Option<String>,
    /// The first few samples.
    pub samples: Vec<Sample>,
    /// How many cases the site has.
    pub cases: u32,
    /// How many more are secret.
    pub withheld_cases: u32,
    /// What its cases do with the student's code, unless they all just run it.
    pub form: Option<Form>,
    /// What becomes of prompts.
    pub prompts: Option<Prompts>,
    /// For an exercise, what differs by the id of the programming language.
    pub exercises: BTreeMap<String, Exercise>,
    /// Its [`Judging`].
    pub judging: Pieces,
    /// The files that judging reads, one after another: what the samples need, the other cases, and the libraries.
    pub archives: Vec<Pieces>,
    /// The names of the packs that its checkers need.
    pub packs: Vec<String>,
}

/// What a case does with the student's code.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// It calls a function.
    Calls,
    /// It runs a snippet.
    Snippets,
    /// It runs a test of a suite.
    Tests,
}

/// An exercise in one programming language. The last three fields stand in for those of the [`Sheet`].
#[derive(Debug, Serialize, TS)]
pub struct Exercise {
    /// The files that a student starts from, by name. Without any, it is the language's own starter.
    pub starter: BTreeMap<String, String>,
    /// The files that a student can only read.
    pub read_only: BTreeMap<String, String>,
    /// The first few samples.
    pub samples: Vec<Sample>,
    /// How many cases the site has.
    pub cases: u32,
    /// How many more are secret.
    pub withheld_cases: u32,
}

/// A program of the problem's that decides verdicts.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RefereeKind {
    /// It reads the output.
    Checker,
    /// It talks to the solution.
    Interactor,
}

/// A statement in one language.
#[derive(Debug, Serialize, TS)]
pub struct Statement {
    /// A tag such as `ja`, where it is known.
    pub language: Option<String>,
    /// The title that it gives itself.
    pub title: Option<String>,
    /// Sanitised HTML.
    pub html: String,
    /// Images and PDFs, by the name used in the HTML.
    pub assets: BTreeMap<String, Pieces>,
    /// The asset that is the statement itself.
    pub pdf: Option<String>,
}

/// A case that is shown with the statement.
#[derive(Debug, Serialize, TS)]
pub struct Sample {
    /// The start of its call, snippet or test.
    pub code: Option<Preview>,
    /// The start of its input.
    pub input: Preview,
    /// The start of its answer.
    pub answer: Option<Preview>,
}

/// What only the judge needs of a problem.
#[derive(Debug, Serialize, TS)]
pub struct Judging {
    /// The problem, less whatever is secret.
    pub problem: Problem,
    /// Where each path that it names is to be found.
    pub files: BTreeMap<String, Location>,
}

/// A place in one of [`Sheet::archives`].
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Location {
    /// The index of the archive.
    pub archive: u32,
    /// The offset of the first byte.
    pub start: u64,
    /// The offset after the last.
    pub end: u64,
}

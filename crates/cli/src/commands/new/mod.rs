//! `wasmjudge new`: a small, complete problem to turn into one's own.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::{Status, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  wasmjudge new problems/shortest-path
  wasmjudge new problems/hidden-word --kind interactive")]
pub struct Args {
    /// The folder to make; its name is the problem's id
    folder: PathBuf,
    /// How an output is judged
    #[arg(long, value_enum, default_value_t = Kind::Plain)]
    kind: Kind,
    /// The title [default: made from the folder's name]
    #[arg(long)]
    title: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// It is compared with the answer
    Plain,
    /// A program checks it, since there are many right answers
    Checker,
    /// A program talks with the solution
    Interactive,
}

/// The path and contents of each file of a template.
macro_rules! template {
    ($kind:literal: $($path:literal),*) => {
        vec![
            ("problem.toml", concat!(include_str!("templates/common.toml"), include_str!(concat!("templates/", $kind, "/problem.toml")))),
            $(($path, include_str!(concat!("templates/", $kind, "/", $path)))),*
        ]
    };
}

impl Kind {
    fn files(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Plain => template!("plain":
                "statement.md", "cases/sample-1.in", "cases/sample-1.out", "cases/large.in", "cases/large.out",
                "solutions/accepted/right.c", "solutions/wrong_answer/wrong.c"),
            Self::Checker => template!("checker":
                "statement.md", "checker.c", "cases/sample-1.in", "cases/sample-1.out", "cases/odd.in", "cases/odd.out",
                "solutions/accepted/right.c", "solutions/wrong_answer/wrong.c"),
            Self::Interactive => template!("interactive":
                "statement.md", "interactor.c", "cases/sample-1.in", "cases/negative.in",
                "solutions/accepted/right.c", "solutions/wrong_answer/wrong.c"),
        }
    }
}

pub fn run(Args { folder, kind, title }: Args) -> anyhow::Result<Status> {
    let shown = terminal::escape(&folder.to_string_lossy());
    let cannot_make = || format!("cannot make the folder {shown}");
    fs::create_dir_all(&folder).with_context(cannot_make)?;
    let is_empty = fs::read_dir(&folder).with_context(cannot_make)?.next().is_none();
    ensure!(is_empty, "{shown} already holds files; name a new folder or an empty one");

    let absolute = folder.canonicalize().with_context(cannot_make)?;
    let title = title.unwrap_or_else(|| title_from(&absolute.file_name().unwrap_or_default().to_string_lossy()));
    let title = toml::Value::String(title).to_string();
    let files = kind.files();
    for (name, contents) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| fs::write(&path, contents.replace("\"TITLE\"", &title)))
            .with_context(|| format!("cannot write {name} in {shown}"))?;
    }
    let list: String = files.iter().map(|(name, _)| format!("  {name}\n")).collect();
    let argument = shlex::try_quote(&shown)?;
    terminal::print(format_args!(
        "Made {shown}:\n{list}Edit these, then check them with: wasmjudge verify {argument}\n"
    ));
    Ok(Status::Passed)
}

/// `shortest-path` becomes `Shortest path`.
fn title_from(name: &str) -> String {
    let words = name.replace(['-', '_'], " ");
    let mut characters = words.trim().chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

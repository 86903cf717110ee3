//! `wasmjudge new`: a small, complete problem to turn into one's own.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use wasmjudge_core::text;

use crate::{Status, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  wasmjudge new problems/shortest-path
  wasmjudge new problems/leap-year --kind function
  wasmjudge new problems/hidden-word --kind interactive")]
pub struct Args {
    /// The folder to make; its name is the problem's id
    folder: PathBuf,
    /// What students write, and how it is judged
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
    /// The program may ask for its input with prompts
    Prompts,
    /// Students write a function, and each case calls it
    Function,
    /// Students write a class, and each case is a few lines that use it
    Snippets,
    /// Each case is a unit test
    Suite,
    /// The examples in the starter's docstrings are the tests
    Doctest,
    /// Students complete several files, of which some are read-only
    Project,
    /// The program opens a data file
    Data,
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

/// The same for one of the examples.
macro_rules! example {
    ($id:literal: $($path:literal),*) => {
        vec![$(($path, include_str!(concat!("../../../../../examples/", $id, "/", $path)))),*]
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
            Self::Prompts => example!("greeting":
                "problem.toml", "statement.md", "cases/nine.in", "cases/nine.out", "cases/sample-1.in",
                "cases/sample-1.out", "solutions/accepted/greeting.c", "solutions/accepted/greeting.py",
                "solutions/wrong_answer/text.py"),
            Self::Function => example!("count-above":
                "problem.toml", "statement.md", "cases/empty.in", "cases/empty.out", "cases/equal.in",
                "cases/equal.out", "cases/sample-1.in", "cases/sample-1.out", "cases/secret/negative.in",
                "cases/secret/negative.out", "solutions/accepted/count.c", "solutions/accepted/count.py",
                "solutions/wrong_answer/prints.py"),
            Self::Snippets => example!("tally":
                "problem.toml", "statement.md", "cases/none.out", "cases/none.py", "cases/sample-1.out",
                "cases/sample-1.py", "cases/two-tallies.out", "cases/two-tallies.py", "solutions/accepted/tally.py",
                "solutions/wrong_answer/shared.py", "starter/tally.py"),
            Self::Suite => example!("bank":
                "problem.toml", "statement.md", "bank.test.js", "bank_test.py", "solutions/accepted/bank.js",
                "solutions/accepted/bank.py", "solutions/wrong_answer/no_check.py", "starter/bank.js",
                "starter/bank.py"),
            Self::Doctest => example!("initials":
                "problem.toml", "statement.md", "solutions/accepted/initials.py", "starter/initials.py"),
            Self::Project => example!("stack":
                "problem.toml", "statement.md", "cases/empty.cpp", "cases/empty.out", "cases/sample-1.cpp",
                "cases/sample-1.out", "solutions/accepted/stack.cpp", "starter/main.cpp", "starter/stack.cpp",
                "starter/stack.h"),
            Self::Data => example!("rainfall":
                "problem.toml", "statement.md", "cases/dry.in", "cases/dry.out", "cases/sample-1.in",
                "cases/sample-1.out", "files/rainfall.csv", "solutions/accepted/rainfall.py",
                "solutions/wrong_answer/first_day.py"),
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
    let title = title.unwrap_or_else(|| text::title_from(&absolute.file_name().unwrap_or_default().to_string_lossy()));
    let title = toml::Value::String(title).to_string();
    let files = kind.files();
    for (name, contents) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| fs::write(&path, with_title(name, contents, &title)))
            .with_context(|| format!("cannot write {name} in {shown}"))?;
    }
    let list: String = files.iter().map(|(name, _)| format!("  {name}\n")).collect();
    let argument = shlex::try_quote(&shown)?;
    terminal::print(format_args!(
        "Made {shown}:\n{list}Edit these, then check them with: wasmjudge verify {argument}\n"
    ));
    Ok(Status::Passed)
}

fn with_title(name: &str, contents: &str, title: &str) -> String {
    let is_title = |line: &str| name == "problem.toml" && line.starts_with("title = ");
    contents
        .lines()
        .map(|line| if is_title(line) { format!("title = {title}\n") } else { format!("{line}\n") })
        .collect()
}

//! From what the user named to a program that can run: a source for the sandbox, or a local command.

mod classes;
mod gather;
mod neighbours;
mod profile;
mod sandboxed;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use profile::Profile;
pub use profile::config_files;
pub use sandboxed::{Built, Sandboxed};
use wasmjudge_core::explain::Explanation;
use wasmjudge_core::problem::NO_FILES;
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::{BuildError, Fault, Files, Language, Problem, Program, Source};
use wasmjudge_packs::with_local_compilers;

use crate::files::folder_of;
use crate::local::{LocalCommand, LocalHost, Module};
use crate::view;

/// The flags that name a solution.
#[derive(clap::Args)]
pub struct Solution {
    /// The program, run in the sandbox: a source file, a folder, or several files with the main one first
    #[arg(value_name = "FILE", required_unless_present = "command")]
    pub files: Vec<PathBuf>,
    /// A local command to judge instead, which is not sandboxed
    #[arg(last = true, value_name = "COMMAND", conflicts_with_all = ["files", "language"])]
    pub command: Vec<String>,
    #[command(flatten)]
    pub compiler: Compiler,
}

/// The flags that say how to compile a source.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Compiling")]
pub struct Compiler {
    /// The language's id, such as c, cpp, java, python, javascript, typescript, rust or wasm [default: by the extension]
    #[arg(short = 'L', long, value_name = "ID")]
    language: Option<String>,
    /// Compile with this set of options from wasmjudge.toml
    #[arg(short = 'P', long, value_name = "NAME", env = "WASMJUDGE_PROFILE", hide_env_values = true)]
    profile: Option<String>,
}

/// A program that has been found, but not built.
#[derive(Clone)]
pub enum Plan {
    Sandboxed(Sandboxed),
    Command(Vec<String>),
}

impl Solution {
    pub fn plan(&self) -> anyhow::Result<Plan> {
        if self.command.is_empty() { self.compiler.plan(&self.files) } else { Ok(Plan::Command(self.command.clone())) }
    }

    pub fn name(&self) -> String {
        self.files.first().map_or_else(|| self.command.join(" "), |first| first.display().to_string())
    }

    /// The folder that the source is in or is, or the working folder for a command.
    pub fn folder(&self) -> &Path {
        self.files.first().map_or(Path::new(""), |first| folder_of(first))
    }
}

impl Compiler {
    pub fn plan(&self, files: &[PathBuf]) -> anyhow::Result<Plan> {
        let language = self.language.as_ref().map(|id| Language::find(with_local_compilers(), id)).transpose()?;
        let folder = folder_of(files.first().context("name a source file")?);
        let profile = self.profile.as_ref().map(|name| Profile::find(name, folder)).transpose()?;
        gather::source(files, language, &profile.unwrap_or_default()).map(Plan::Sandboxed)
    }

    /// A checker, generator or reference, given as one argument: a source or a command, and its arguments.
    /// It gets the profile's include folders, but not its options, which are for debugging the solution.
    pub fn plan_tool(&self, text: &str) -> anyhow::Result<Plan> {
        let words = if Path::new(text).exists() { Some(vec![text.into()]) } else { shlex::split(text) };
        let words = words.with_context(|| format!("a quotation mark is not closed in: {text}"))?;
        let Some((first, args)) = words.split_first() else { bail!("the name of a program is empty") };
        let is_folder = Path::new(first).is_dir() && which::which(first).is_err();
        if Language::of_file(with_local_compilers(), first).is_none() && !is_folder {
            return Ok(Plan::Command(words));
        }
        let profile = self.profile.as_ref().and_then(|name| Profile::find(name, folder_of(first.as_ref())).ok());
        let sandboxed = gather::source(&[first.into()], None, &profile.unwrap_or_default().without_options())?;
        Ok(Plan::Sandboxed(Sandboxed { args: args.into(), ..sandboxed }))
    }
}

impl Plan {
    /// What to call it in messages.
    pub fn name(&self) -> String {
        match self {
            Self::Sandboxed(sandboxed) => sandboxed.path.display().to_string(),
            Self::Command(words) => words.join(" "),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Sandboxed(sandboxed) => Some(&sandboxed.source),
            Self::Command(_) => None,
        }
    }

    /// What the compiler said of it, for a terminal. A report keeps the words that every host gives.
    pub fn show_diagnostics(&self, said: &str) -> String {
        match self {
            Self::Sandboxed(sandboxed) => view::diagnostics(&sandboxed.in_users_names(said)),
            Self::Command(_) => view::diagnostics(said),
        }
    }

    /// A case for a terminal, with the user's own name for the file in its traceback.
    pub fn show_case(&self, case: &CaseReport) -> CaseReport {
        let mut shown = case.clone();
        if let (Self::Sandboxed(sandboxed), Some(stderr)) = (self, &mut shown.stderr) {
            stderr.text = sandboxed.in_users_names(&stderr.text);
        }
        shown
    }

    /// An explanation for a terminal, with the user's own name for the file.
    pub fn show_explanation(&self, explanation: &Explanation) -> String {
        view::explanation::render(explanation, |file| match self {
            Self::Sandboxed(sandboxed) => sandboxed.users_name(file),
            Self::Command(_) => file.into(),
        })
    }

    /// Its language id, which is empty for a command.
    pub fn language(&self) -> &str {
        self.source().map_or("", |source| &source.language)
    }

    /// The arguments that a run of it must be given. A command carries its own.
    pub fn args(&self) -> &[String] {
        match self {
            Self::Sandboxed(sandboxed) => &sandboxed.args,
            Self::Command(_) => &[],
        }
    }

    /// The files on which its behaviour is known to depend.
    pub fn inputs(&self) -> Vec<PathBuf> {
        match self {
            Self::Sandboxed(sandboxed) => sandboxed.inputs.clone(),
            Self::Command(words) => words.iter().map(PathBuf::from).filter(|path| path.is_file()).collect(),
        }
    }

    /// Builds it as a solution to a problem.
    pub async fn build(&self, host: &LocalHost, problem: &Problem, files: &dyn Files) -> Result<Built, BuildError> {
        match self {
            Self::Sandboxed(sandboxed) => sandboxed.build(host, problem, files).await,
            Self::Command(_) if problem.needs_driver() => {
                Err(Fault::new("this problem calls or tests the student's code, so name a source file, not a command")
                    .into())
            }
            Self::Command(words) => {
                let command = LocalCommand::new(words).map_err(Fault::new)?;
                let command = if uses_files(problem) { command.among_files() } else { command };
                Ok(Built { program: command.program(), warnings: String::new(), source: None })
            }
        }
    }

    /// Builds a program that is not the one being judged, so that any failure is a fault.
    pub async fn build_tool(&self, host: &LocalHost, role: &str) -> Result<Program<Module>, Fault> {
        let built = self
            .build(host, &Problem::default(), &NO_FILES)
            .await
            .map_err(|error| error.into_fault(format_args!("the {role} {}", self.name())));
        Ok(built?.program)
    }
}

fn uses_files(problem: &Problem) -> bool {
    let has_files = !problem.files.is_empty() || problem.cases.iter().any(|case| !case.files.is_empty());
    has_files || problem.input_file.is_some() || problem.output_file.is_some()
}

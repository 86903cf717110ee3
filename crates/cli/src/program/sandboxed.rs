//! A source that was read from the disk, and how it is built for the sandbox.

use std::path::PathBuf;

use wasmjudge_core::{BuildError, Fault, Files, Judge, Language, Problem, Program, Source};
use wasmjudge_formats::Libraries;
use wasmjudge_packs::with_local_compilers;

use crate::local::{LocalHost, Module};
use crate::{host, rust};

const OUT_OF_REACH: &str = "was kept from the compiler, which sees only the headers in and below the source's folder. \
                            Name its folder under `include` in a profile (-P).";

#[derive(Clone)]
pub struct Sandboxed {
    pub source: Source,
    /// The entry file, as the user knows it.
    pub path: PathBuf,
    /// Every file that went into it.
    pub inputs: Vec<PathBuf>,
    /// What it includes that is on the disk, but out of its reach.
    pub(super) withheld: Vec<String>,
    /// Arguments that the user gave after its name.
    pub args: Vec<String>,
}

/// A program that is ready to run.
pub struct Built {
    pub program: Program<Module>,
    pub warnings: String,
    /// What it was built from, with any libraries. A command has nothing.
    pub source: Option<Source>,
}

impl Sandboxed {
    pub(super) async fn build(
        &self,
        host: &LocalHost,
        problem: &Problem,
        files: &dyn Files,
    ) -> Result<Built, BuildError> {
        let _spinner = host::spinner(&format!("Compiling {}", self.path.display()));
        let mut source = self.source.clone();
        let mut warnings = String::new();
        if source.language == rust::ID {
            let module;
            (module, warnings) = rust::compile(&self.path, &source.options)?;
            source.files.insert(rust::MODULE.into(), module);
        }
        if problem.libraries.is_empty() {
            let Libraries { names, files } = Libraries::around(&self.path).map_err(Fault::from)?;
            let language = Language::find(with_local_compilers(), &source.language)?;
            source = source.with_libraries(language, &names, &files).await?;
        }
        match (Judge { host, languages: with_local_compilers() }).build_for(problem, files, &source).await {
            Ok(program) => Ok(Built { warnings: warnings + program.diagnostics(), program, source: Some(source) }),
            Err(BuildError::Rejected(said)) => {
                let missed = self.withheld.iter().filter(|name| said.contains(*name));
                let notes: String = missed.map(|name| format!("\nnote: {name} {OUT_OF_REACH}")).collect();
                Err(BuildError::Rejected(said + &notes))
            }
            Err(fault) => Err(fault),
        }
    }

    /// What the user calls a file of the source.
    pub(super) fn users_name(&self, file: &str) -> String {
        if file == self.source.main || self.source.files.len() == 1 {
            self.path.display().to_string()
        } else {
            file.into()
        }
    }

    /// Compilers and interpreters know the entry file by another name, which an editor could not follow.
    pub(super) fn in_users_names(&self, said: &str) -> String {
        const BEFORE_A_PLACE: [&str; 4] = ["In file included from ", "File \"", "at ", "("];
        let rename = |line: &str| {
            let (before, after) = line.split_once(&self.source.main)?;
            let before = before.strip_suffix('/').unwrap_or(before);
            let is_place = before.is_empty() || BEFORE_A_PLACE.iter().any(|words| before.ends_with(words));
            (is_place && after.starts_with([':', '"'])).then(|| format!("{before}{}{after}", self.path.display()))
        };
        said.split_inclusive('\n').map(|line| rename(line).unwrap_or_else(|| line.into())).collect()
    }
}

//! Carries out a guest's request with a local command, whose files must be real ones.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, path};

use anyhow::{Context, anyhow};
use bytes::Bytes;
use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;
use wasmjudge_core::wasi::{Ending, Outcome, Request};
use wasmjudge_core::{FUEL_PER_SECOND, Fault, Program};

use super::Module;
use super::process::{self, Peer};
use super::supervisor::Job;
use crate::files::{MOST_PROGRAM_FILES, files_under, name_within};
use crate::interrupt::Scratch;

/// What stands for a checker's files among its arguments.
pub const PLACEHOLDERS: [&str; 3] = ["{test_input}", "{solution_output}", "{test_output}"];

/// A command from the user's command line.
pub struct LocalCommand {
    words: Vec<String>,
    /// It runs in the folder of the case's files, not in the user's.
    is_among_files: bool,
}

impl LocalCommand {
    pub fn new(words: &[String]) -> anyhow::Result<Self> {
        let (name, args) = words.split_first().context("the command is empty")?;
        let found = which::which(name).map_err(|_| match Path::new(name).is_file() {
            true => anyhow!("cannot run {name}: write ./{name}, or put the program that runs it first"),
            false => anyhow!("there is no file or command {name}"),
        })?;
        let words = [&[found.to_string_lossy().into_owned()], args].concat();
        Ok(Self { words, is_among_files: false })
    }

    /// For a problem whose solutions read or write files in their working folder.
    pub fn among_files(self) -> Self {
        let anchor = |word: String| match path::absolute(&word) {
            Ok(absolute) if absolute.exists() => absolute.to_string_lossy().into_owned(),
            _ => word,
        };
        Self { words: self.words.into_iter().map(anchor).collect(), is_among_files: true }
    }

    /// If so, the arguments of its requests are the files for [`PLACEHOLDERS`], in order.
    fn has_placeholders(&self) -> bool {
        self.words.iter().any(|word| PLACEHOLDERS.iter().any(|mark| word.contains(mark)))
    }

    pub fn program(self) -> Program<Module> {
        Program::bare(Module::Process(Arc::new(self)), Vec::new())
    }

    /// Runs it on the request's own input.
    pub(super) fn run_alone(&self, request: &Request) -> Result<Outcome, Fault> {
        process::wait_for(async || {
            let batch = Batch { input: &request.stdin, output: RefCell::default() };
            let outcome = self.run(request, Some(time_limit(request)), &batch).await?;
            Ok(Outcome { stdout: batch.output.take().into(), ..outcome })
        })
    }

    pub(super) async fn run(
        &self,
        request: &Request,
        limit: Option<Duration>,
        peer: &impl Peer,
    ) -> Result<Outcome, Fault> {
        let unusable = |error| Fault::new(format!("cannot use a temporary folder: {error}"));
        let given: BTreeMap<_, _> = request.files.files().into_iter().collect();
        let scratch = (self.is_among_files || !given.is_empty()).then(Scratch::new).transpose().map_err(unusable)?;
        let folder = scratch.as_ref().map(Scratch::path);
        folder.map(|folder| lay_out(folder, &given)).transpose().map_err(unusable)?;
        let job = Job {
            words: self.words_for(&request.args, folder).map_err(unusable)?,
            folder: folder.filter(|_| self.is_among_files).map(Path::to_owned),
            wall: limit,
            memory: request.limits.memory,
        };
        let mut outcome = process::run(&job, request.limits.output, peer).await?;
        if let Some(folder) = folder {
            collect(folder, &given, request.limits.output, &mut outcome).map_err(unusable)?;
        }
        Ok(outcome)
    }

    /// The command line. A command that stays in the user's folder and is given files is a checker
    /// or an interactor, whose request has no arguments but the names of files and folders.
    fn words_for(&self, args: &[String], folder: Option<&Path>) -> io::Result<Vec<String>> {
        let Some(folder) = folder.filter(|_| !self.is_among_files) else { return Ok([&self.words, args].concat()) };
        for name in args.iter().filter(|name| name.ends_with('/')) {
            fs::create_dir_all(folder.join(name))?;
        }
        let paths: Vec<_> = args.iter().map(|name| folder.join(name).to_string_lossy().into_owned()).collect();
        if !self.has_placeholders() {
            return Ok([self.words.clone(), paths].concat());
        }
        let fill = |word: &String| {
            PLACEHOLDERS.iter().zip(&paths).fold(word.clone(), |word, (mark, path)| word.replace(mark, path))
        };
        Ok(self.words.iter().map(fill).collect())
    }
}

/// The wall time that a request's fuel stands for.
pub(super) fn time_limit(request: &Request) -> Duration {
    Duration::from_secs_f64(request.limits.fuel as f64 / FUEL_PER_SECOND as f64)
}

struct Batch<'a> {
    input: &'a [u8],
    output: RefCell<Vec<u8>>,
}

impl Peer for Batch<'_> {
    async fn feed(&self, mut input: ChildStdin) {
        _ = input.write_all(self.input).await;
        _ = input.flush().await;
    }

    async fn drain(&self, output: &[u8]) {
        self.output.borrow_mut().extend_from_slice(output);
    }
}

/// Writes files into a folder.
pub fn lay_out(folder: &Path, files: &BTreeMap<String, Bytes>) -> io::Result<()> {
    for (name, contents) in files {
        let path = PathBuf::from(name);
        // The names come from the problem, and Windows reads more into a name than the sandbox does.
        if !path.components().all(|part| matches!(part, path::Component::Normal(_))) {
            return Err(io::Error::other(format!("{name} is not a plain file name")));
        }
        fs::create_dir_all(folder.join(&path).parent().unwrap_or(folder))?;
        fs::write(folder.join(path), contents)?;
    }
    Ok(())
}

/// Takes the files that the command made or changed. They share a quota as large as the output limit.
fn collect(folder: &Path, given: &BTreeMap<String, Bytes>, mut quota: u64, outcome: &mut Outcome) -> io::Result<()> {
    for path in files_under(folder, MOST_PROGRAM_FILES, |_| true)? {
        let name = name_within(folder, &path);
        let size = path.metadata()?.len();
        let is_same_size = |contents: &&Bytes| contents.len() as u64 == size;
        if given.get(&name).filter(is_same_size).is_some_and(|given| fs::read(&path).is_ok_and(|now| now == *given)) {
            continue;
        }
        let Some(left) = quota.checked_sub(size) else {
            outcome.ending = Ending::TooMuchOutput;
            break;
        };
        quota = left;
        outcome.files.insert(name, fs::read(path)?.into());
    }
    Ok(())
}

//! Builds a submission in Java with many snippets or tests at once.
//!
//! The public ones are one program and the secret ones another. A public case thus runs the same module on a site as
//! on the server, and holds nothing secret. A script that is in neither is compiled by itself when its case comes up.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Judge, Program, Source};
use crate::exercise::java::{self, Batch, Piece};
use crate::exercise::{DRIVER_FOLDER, Script};
use crate::problem::{Case, Files, Problem, Visibility};
use crate::{BuildError, Fault, Host, Language, text};

/// A method has at most 64 KiB of code, and the driver's has a branch for each script.
const MOST_SCRIPTS: usize = 1000;

/// By a script's source and selector, the program that has it and the number of its job there.
pub(super) type Batched<M> = BTreeMap<(String, Option<String>), (Arc<Program<M>>, usize)>;

pub(super) fn key(script: &Script) -> (String, Option<String>) {
    (script.source.clone(), script.test.clone())
}

impl<H: Host> Judge<'_, H> {
    pub(super) async fn build_batches(
        &self,
        problem: &Problem,
        files: &dyn Files,
        language: &Language,
        source: &Source,
    ) -> Result<Batched<H::Module>, Fault> {
        let mut batched = Batched::new();
        let is_own = |case: &&Case| case.language.as_ref().is_none_or(|family| family == language.family());
        for visibilities in [&[Visibility::Secret][..], &[Visibility::Sample, Visibility::Public]] {
            let (mut batch, mut jobs) = (Batch::new(source, problem.appends_snippets), Vec::new());
            let cases = problem.cases.iter().filter(is_own).filter(|case| visibilities.contains(&case.visibility));
            for (case, script) in cases.filter_map(|case| Some((case, case.script.as_ref()?))).take(MOST_SCRIPTS) {
                jobs.extend(batch.add(piece(files, case, script).await?).map(|number| (key(script), number)));
            }
            if jobs.is_empty() {
                continue;
            }
            match self.build_batch(batch).await.map(Arc::new) {
                Ok(program) => batched.extend(jobs.into_iter().map(|(key, number)| (key, (program.clone(), number)))),
                // The scripts that do compile with this code must still run.
                Err(BuildError::Rejected(_)) => {}
                Err(BuildError::Fault(fault)) => return Err(fault),
            }
        }
        Ok(batched)
    }

    /// The submission with no script, for its errors and warnings. If a batch compiled in silence, it has none.
    pub(super) async fn build_beside_batches(
        &self,
        problem: &Problem,
        source: &Source,
        batched: &Batched<H::Module>,
    ) -> Result<Program<H::Module>, BuildError> {
        let mut public = problem.cases.iter().filter(|case| case.visibility != Visibility::Secret);
        let first = public.find_map(|case| batched.get(&key(case.script.as_ref()?)));
        match first.filter(|(program, _)| program.diagnostics.is_empty()) {
            Some((program, _)) => Ok(Program::clone(program)),
            None => self.build_batch(Batch::new(source, problem.appends_snippets)).await,
        }
    }

    /// Its arguments still lack the token and the job.
    pub(super) async fn build_batch(&self, batch: Batch) -> Result<Program<H::Module>, BuildError> {
        let names = batch.file_names();
        let mut program = self.build(&batch.into_source()).await.map_err(|error| match error {
            BuildError::Rejected(said) => BuildError::Rejected(java::without_additions(&said)),
            fault => fault,
        })?;
        program.diagnostics = java::without_additions(&program.diagnostics);
        program.args.extend(names);
        Ok(program)
    }
}

pub(super) async fn piece<'a>(files: &dyn Files, case: &Case, script: &'a Script) -> Result<Piece<'a>, Fault> {
    let mut helpers = BTreeMap::new();
    for (name, path) in case.files.iter().filter(|(name, _)| name.starts_with(DRIVER_FOLDER)) {
        helpers.insert(name.clone(), text::as_saved_on_linux(&files.read(path).await?));
    }
    Ok(Piece { script, text: text::as_saved_on_linux(&files.read(&script.source).await?), helpers })
}

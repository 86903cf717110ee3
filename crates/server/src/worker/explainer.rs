//! Runs one case again for the teacher, to see where and why it failed.
//!
//! This passes by the queue, so that nothing of a secret case's explanation is ever stored.

use std::sync::Arc;

use anyhow::Result;
use tokio::sync::Semaphore;
use wasmjudge_core::explain::Explanation;
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::{Digest, Judge, Source};
use wasmjudge_native::{CancelToken, Usage, threads};
use wasmjudge_packs::languages;

use super::runner::JobRunner;

pub struct Explainer {
    runner: Arc<JobRunner>,
    /// One runs at a time, beside the worker's jobs.
    turn: Arc<Semaphore>,
}

/// Stops the run when nobody waits for it any longer.
struct Awaited(CancelToken);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Explainer {
    pub(super) fn new(runner: Arc<JobRunner>) -> Self {
        Self { runner, turn: Semaphore::new(1).into() }
    }

    /// Explains a case of the problem whose manifest has this hash.
    pub async fn explain(&self, manifest: Digest, source: Source, case: CaseReport) -> Result<Option<Explanation>> {
        let turn = self.turn.clone().acquire_owned().await?;
        let (runner, awaited) = (self.runner.clone(), Awaited(CancelToken::default()));
        let sandbox = runner.sandbox.branch(awaited.0.clone(), Usage::default());
        let explained = threads::spawn(async move || {
            // The turn lasts until this thread is free.
            let _turn = turn;
            let loaded = runner.problems.fetch(manifest).await?;
            let judge = Judge { host: &sandbox, languages: languages() };
            Ok(judge.explainer(&loaded.manifest.problem, &loaded, &source)?.case(&case).await?)
        });
        explained.await?
    }
}

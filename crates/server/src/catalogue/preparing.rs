//! Carries out the plan, one task at a time.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures::future::{BoxFuture, FutureExt, pending};
use wasmjudge_core::{Code, Host};
use wasmjudge_native::{CancelToken, threads};
use wasmjudge_packs::{Progress, Store};
use wasmjudge_site::Preparation;

use super::Catalogue;
use super::plan::{Subject, Task};

/// An open page asks again well within this time.
const PAGE_INTEREST: Duration = Duration::from_secs(5);
/// A submission waits until it is judged, or for longer than any preparation takes.
const SUBMISSION_INTEREST: Duration = Duration::from_secs(3600);

impl Catalogue {
    /// Prepares languages and problems, for ever.
    pub async fn prepare(self: Arc<Self>) {
        let mut running: BoxFuture<Result<()>> = pending().boxed();
        loop {
            // A task that is replaced is left to stop by itself, since compiling to machine code cannot be broken off.
            if let Some((task, cancel)) = self.plan().start_next() {
                running = self.clone().run(task, cancel).boxed();
            }
            tokio::select! {
                result = &mut running => {
                    running = pending().boxed();
                    self.conclude(result);
                }
                () = self.plan_changed.notified() => {}
            }
        }
    }

    pub fn is_prepared(&self) -> bool {
        self.plan().is_empty()
    }

    /// The state of things for a page that is open on these, which then go first.
    pub fn preparation_for(&self, subjects: &[Subject]) -> Preparation {
        self.want(subjects, PAGE_INTEREST);
        let status = self.plan().status(subjects);
        Preparation { site: self.shown().edition, ..status }
    }

    /// Has what a submission needs go first.
    pub fn expect_submission(&self, language: &str, problem: Option<&str>) {
        let problem = problem.map(|id| Subject::Problem(id.into()));
        let subjects: Vec<_> = [Subject::Language(language.into())].into_iter().chain(problem).collect();
        self.want(&subjects, SUBMISSION_INTEREST);
    }

    /// The ids of the languages whose submissions would only wait if they were claimed now.
    pub fn coming_languages(&self) -> Vec<String> {
        self.plan().coming_languages()
    }

    fn want(&self, subjects: &[Subject], time: Duration) {
        let mut plan = self.plan();
        if !plan.is_empty() {
            plan.want(subjects, time);
            self.plan_changed.notify_one();
        }
    }

    async fn run(self: Arc<Self>, task: Task, cancel: CancelToken) -> Result<()> {
        let (observer, observed) = (self.clone(), task.clone());
        let store = self.origin.store.clone().cancelled_by(cancel).observed_by(move |progress| {
            if let Progress { step, done, total, finished: false, .. } = progress {
                observer.plan().note_progress(&observed, step, done as u32, total as u32);
            }
        });
        let worker = self.clone();
        let result = threads::spawn(async move || worker.perform(&task, &store).await).await?;
        // After a failure too, since the teacher is to see why a problem was refused.
        self.offer(&*self.publication.lock().await).await?;
        result
    }

    async fn perform(&self, task: &Task, store: &Store) -> Result<()> {
        match task {
            Task::Build(pin) => _ = store.bytes(pin)?,
            Task::Translate(pin) => _ = store.host().load(&Code::Pack((*pin).clone())).await?,
            Task::Publish(pin) => {
                wasmjudge_site::compress_ahead(pin, store)?;
                self.publication.lock().await.add_pack(pin)?;
            }
            Task::Finish(id) => self.publication.lock().await.finish(id, &store.host()).await?,
        }
        Ok(())
    }

    fn conclude(&self, result: Result<()>) {
        let mut plan = self.plan();
        match result {
            Ok(()) => {
                plan.succeed().iter().for_each(|name| tracing::info!("{name:?} is ready"));
                if plan.is_empty() {
                    tracing::info!("all languages and problems are ready");
                }
            }
            Err(error) => {
                let names = plan.fail();
                tracing::error!("cannot prepare {names:?}, and will try again when someone needs it: {error:#}");
            }
        }
        self.database.signals.work.notify_one();
    }
}

//! Claims submissions, has them judged, and settles them.

mod explainer;
pub mod packs;
mod problems;
mod runner;
mod slots;

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use explainer::Explainer;
use problems::ProblemCache;
use runner::{Done, JobRunner, Progress, Work};
use slots::Slots;
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use wasmjudge_core::JUDGING_VERSION;
use wasmjudge_native::{CancelToken, NativeHost, Usage, threads};
use wasmjudge_packs::Store;

use crate::Stop;
use crate::blobs::Blobs;
use crate::db::queue::{Job, LEASE};
use crate::db::{Database, Detached};
use crate::sandbox::Sandbox;

/// Equal for two programs that judge alike, in the same languages, and store their results alike.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let ids: Vec<_> = wasmjudge_packs::languages().iter().map(|language| language.id.as_str()).collect();
    format!("{} (judging version {JUDGING_VERSION}; {})", env!("CARGO_PKG_VERSION"), ids.join(" "))
});

/// How often a claim is renewed, and others' claims are looked at.
const ROUND: Duration = Duration::from_secs(2);
/// How often progress is written down, if there is any.
const PROGRESS_ROUND: Duration = Duration::from_millis(400);
/// How often a busy worker looks whether a submission has turned out long, and so makes room for another.
const SLOT_ROUND: Duration = Duration::from_millis(100);
/// How long running submissions get to finish at shutdown, before they are handed back.
const GRACE: Duration = Duration::from_secs(5);

/// How much one process judges at once.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// The most submissions at once; by default four for each core, and eight more.
    pub jobs: Option<usize>,
    /// MiB for all runs together; by default half of the machine's memory.
    pub memory: Option<u32>,
    /// MiB for compiling one module to machine code.
    pub compile_memory: u32,
}

/// Judges for the server that uses this Postgres database until told to stop, keeping copies of
/// problems under `data`.
pub async fn work(url: &str, data: &Path, store: Store, capacity: Capacity, stop: Stop) -> Result<()> {
    let database = Database::postgres(url).await?;
    let host = packs::host(store, database.clone());
    let worker = Worker::new(database.clone(), Blobs::open(data.join("fetched"))?, host, capacity)?;
    worker.require_same_build().await?;
    tracing::info!(jobs = worker.jobs, build = *BUILD, "ready to judge");
    let result = worker.run(stop, Vec::new).await;
    database.close().await;
    result
}

pub struct Worker {
    database: Database,
    runner: Arc<JobRunner>,
    pub(crate) jobs: usize,
}

impl Worker {
    pub fn new(database: Database, blobs: Blobs, host: NativeHost, capacity: Capacity) -> Result<Self> {
        let sandbox = Sandbox::new(host, capacity.memory, capacity.compile_memory)?;
        let runner = JobRunner::new(ProblemCache::new(Detached::new(database.clone()), blobs), sandbox).into();
        Ok(Self { database, runner, jobs: capacity.jobs.unwrap_or(4 * NativeHost::cores() + 8) })
    }

    /// Where it runs students' programs.
    pub fn sandbox(&self) -> Sandbox {
        self.runner.sandbox.clone()
    }

    /// Absent if it leaves all programs to other workers.
    pub fn explainer(&self) -> Option<Explainer> {
        (self.jobs > 0).then(|| Explainer::new(self.runner.clone()))
    }

    /// Judges until told to stop. It leaves submissions in `coming_languages` in the queue.
    pub async fn run(self, stop: Stop, coming_languages: impl Fn() -> Vec<String>) -> Result<()> {
        let (mut slots, give_up) = (Slots::new(self.jobs), Stop::default());
        let result = self.dispatch(&mut slots, &stop, &give_up, coming_languages).await;
        if tokio::time::timeout(GRACE, slots.all_ended()).await.is_err() {
            give_up.request();
            slots.all_ended().await;
        }
        result
    }

    async fn dispatch(
        &self,
        slots: &mut Slots,
        stop: &Stop,
        give_up: &Stop,
        coming_languages: impl Fn() -> Vec<String>,
    ) -> Result<()> {
        let mut rounds = interval_at(Instant::now() + ROUND, ROUND);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !stop.is_requested() {
            let free = slots.free();
            // The last slot is kept for someone who has nothing running.
            let is_open_to_all = free > 1 || self.jobs == 1;
            if free > 0 {
                match self.database.claim(is_open_to_all, &coming_languages(), &BUILD).await {
                    Ok(Some(job)) => {
                        let (database, runner) = (self.database.clone(), self.runner.clone());
                        slots.start(|usage| attend(database, runner, job.into(), usage, give_up.clone()));
                        continue;
                    }
                    Ok(None) => {}
                    Err(error) => tracing::error!("cannot claim a submission: {error:#}"),
                }
            }
            tokio::select! {
                Some(()) = slots.one_ended() => {}
                () = tokio::time::sleep(SLOT_ROUND), if !is_open_to_all && self.jobs > 0 => {}
                () = self.database.signals.work.notified(), if free > 0 => {}
                () = stop.requested() => {}
                _ = rounds.tick() => match self.database.reclaim(LEASE).await {
                    Ok(()) => self.require_same_build().await?,
                    Err(error) => tracing::error!("cannot look for abandoned submissions: {error:#}"),
                }
            }
        }
        Ok(())
    }

    async fn require_same_build(&self) -> Result<()> {
        let theirs = self.database.build().await.ok().flatten().unwrap_or_else(|| BUILD.clone());
        ensure!(theirs == *BUILD, "the server is wasmjudge {theirs} and this is {}; run the same on both", *BUILD);
        Ok(())
    }
}

/// Sees one submission through. After any failure its claim lapses, and it is tried again.
async fn attend(database: Database, runner: Arc<JobRunner>, job: Arc<Job>, usage: Usage, give_up: Stop) {
    let (cancel, progress) = (CancelToken::default(), Arc::new(Progress::default()));
    let mut judging = std::pin::pin!(async {
        let work = read_work(&database, &job).await?;
        let (job, sandbox, progress) = (job.clone(), runner.sandbox.branch(cancel.clone(), usage), progress.clone());
        threads::spawn(async move || runner.run(&job, work, &sandbox, &progress).await).await?
    });
    let attended = async {
        let done = tokio::select! {
            done = &mut judging => done?,
            () = keep_claim(&database, &job, &progress) => {
                cancel.cancel();
                // The slot stays taken until its thread is free.
                tokio::select! { _ = judging => {}, () = give_up.requested() => {} }
                return Ok(());
            }
            () = give_up.requested() => {
                cancel.cancel();
                return database.release(&job).await;
            }
        };
        settle(&database, &job, done).await
    };
    if let Err(error) = attended.await {
        tracing::error!(submission = job.id, attempt = job.attempts, "{error:#}");
    }
}

async fn read_work(database: &Database, job: &Job) -> Result<Work> {
    if job.problem.is_none() {
        return Ok(Work::Run(database.run(&job.id).await?.context("the run is missing")?.request));
    }
    let (summary, sent) = tokio::try_join!(database.summary(&job.id), database.submission(&job.id))?;
    Ok(Work::Submission(summary.context("the submission is missing")?.into(), sent.into()))
}

async fn settle(database: &Database, job: &Job, done: Done) -> Result<()> {
    let (outcome, is_recorded) = match done {
        Done::Submission(summary, judgement) => {
            (judgement.brief.grade.verdict.to_string(), database.add_judgement(job, &summary, judgement).await?)
        }
        Done::Run(result) => {
            let status = result.status_name();
            (status.into(), database.finish_run(job, status, serde_json::to_string(&result)?).await?)
        }
    };
    if is_recorded {
        tracing::info!(submission = job.id, problem = job.problem, outcome, "settled");
    }
    Ok(())
}

/// Returns only when the claim has been lost.
async fn keep_claim(database: &Database, job: &Job, progress: &Progress) {
    let (mut written, mut renewed) = ((0, 0), Instant::now());
    loop {
        tokio::time::sleep(PROGRESS_ROUND).await;
        let current = progress.get();
        if current != written || renewed.elapsed() >= ROUND {
            match database.renew(job, current).await {
                Ok(true) => (written, renewed) = (current, Instant::now()),
                Ok(false) => return,
                Err(error) => tracing::warn!(submission = job.id, "cannot renew the claim: {error:#}"),
            }
        }
    }
}

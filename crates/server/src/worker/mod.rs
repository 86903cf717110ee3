//! Claims submissions, has them judged, and settles them.

mod bench;
pub mod packs;

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use bench::{Bench, Progress};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval_at};
use wasmjudge_core::Digest;
use wasmjudge_native::{NativeHost, threads};
use wasmjudge_packs::Store;

use crate::Stop;
use crate::blobs::Blobs;
use crate::db::queue::{Job, LEASE};
use crate::db::{Database, Detached};
use crate::sandbox::Sandbox;

/// Equal for two programs that judge alike.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let version = env!("CARGO_PKG_VERSION");
    format!("{version}+{:.12}", Digest::of_value(&(wasmjudge_meter::FINGERPRINT, wasmjudge_packs::languages())))
});

/// How often a claim is renewed, and others' claims are looked at.
const ROUND: Duration = Duration::from_secs(2);
/// How often progress is written down, if there is any.
const PROGRESS_ROUND: Duration = Duration::from_millis(400);
/// How long running submissions get to finish at shutdown, before they are handed back.
const GRACE: Duration = Duration::from_secs(5);

/// How much one process judges at once.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// Submissions at once; by default two more than there are cores.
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
    tracing::info!(jobs = worker.lanes, build = *BUILD, "ready to judge");
    let result = worker.run(stop).await;
    database.close().await;
    result
}

pub struct Worker {
    database: Database,
    bench: Arc<Bench>,
    lanes: usize,
}

impl Worker {
    pub fn new(database: Database, blobs: Blobs, host: NativeHost, capacity: Capacity) -> Result<Self> {
        let sandbox = Sandbox::new(host, capacity.memory, capacity.compile_memory)?;
        let bench = Bench::new(Detached::new(database.clone()), blobs, sandbox).into();
        Ok(Self { database, bench, lanes: capacity.jobs.unwrap_or(NativeHost::cores() + 2) })
    }

    pub async fn run(self, stop: Stop) -> Result<()> {
        let (mut running, give_up) = (JoinSet::new(), Stop::default());
        let result = self.dispatch(&mut running, &stop, &give_up).await;
        if tokio::time::timeout(GRACE, async { while running.join_next().await.is_some() {} }).await.is_err() {
            give_up.request();
            running.join_all().await;
        }
        result
    }

    async fn dispatch(&self, running: &mut JoinSet<()>, stop: &Stop, give_up: &Stop) -> Result<()> {
        let mut rounds = interval_at(Instant::now() + ROUND, ROUND);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !stop.is_requested() {
            while running.try_join_next().is_some() {}
            let free = self.lanes - running.len();
            if free > 0 {
                // The last lane is kept for someone who has nothing running.
                match self.database.claim(free > 1 || self.lanes == 1, &BUILD).await {
                    Ok(Some(job)) => {
                        running.spawn(attend(self.database.clone(), self.bench.clone(), job.into(), give_up.clone()));
                        continue;
                    }
                    Ok(None) => {}
                    Err(error) => tracing::error!("cannot claim a submission: {error:#}"),
                }
            }
            tokio::select! {
                Some(_) = running.join_next() => {}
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
async fn attend(database: Database, bench: Arc<Bench>, job: Arc<Job>, give_up: Stop) {
    let (sandbox, progress) = (bench.sandbox.branch(), Arc::new(Progress::default()));
    let mut judging = threads::spawn({
        let (job, sandbox, progress) = (job.clone(), sandbox.clone(), progress.clone());
        async move || bench.judge(&job, &sandbox, &progress).await
    });
    let attended = async {
        let finding = tokio::select! {
            finding = &mut judging => finding??,
            () = keep_claim(&database, &job, &progress) => {
                sandbox.cancel();
                // The lane stays taken until its thread is free.
                tokio::select! { _ = judging => {}, () = give_up.requested() => {} }
                return Ok(());
            }
            () = give_up.requested() => {
                sandbox.cancel();
                return database.release(&job).await;
            }
        };
        let outcome = finding.outcome.clone();
        if database.settle(&job, finding).await? {
            tracing::info!(submission = job.id, problem = job.problem, outcome, "settled");
        }
        anyhow::Ok(())
    };
    if let Err(error) = attended.await {
        tracing::error!(submission = job.id, attempt = job.attempts, "{error:#}");
    }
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

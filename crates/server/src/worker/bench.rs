//! Judges one claimed submission, on a thread that may block.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture, ready};
use wasmjudge_core::report::Provenance;
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{BuildError, Digest, Event, Fault, Files, Judge, Options, Prepared, Referees, Report, Verdict};
use wasmjudge_native::{Module, NativeHost};
use wasmjudge_packs::languages;

use crate::blobs::{Blobs, Manifest};
use crate::db::Detached;
use crate::db::queue::{Finding, Job};
use crate::db::submissions::Standing;
use crate::sandbox::Sandbox;
use crate::{judge0, submission};

/// A submission that has been claimed more often than this may be what stops its workers.
const MOST_ATTEMPTS: i64 = 8;
/// How much of each problem's data stays in memory.
const RESIDENT_BYTES: usize = 1 << 20;

/// How many cases are done, and how many there are.
#[derive(Default)]
pub struct Progress(AtomicU32, AtomicU32);

impl Progress {
    pub fn get(&self) -> (u32, u32) {
        (self.0.load(Relaxed), self.1.load(Relaxed))
    }

    fn note(&self, event: Event) {
        match event {
            Event::Running(total) => self.1.store(total as u32, Relaxed),
            Event::Case(_) => _ = self.0.fetch_add(1, Relaxed),
        }
    }
}

/// One version of a problem, with its files at hand.
struct Loaded {
    name: Digest,
    manifest: Manifest,
    blobs: Blobs,
    resident: BTreeMap<Digest, Bytes>,
    /// Built when first needed.
    referees: tokio::sync::OnceCell<Referees<Module>>,
}

impl Files for Loaded {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        let read = |digest: &Digest| self.resident.get(digest).cloned().or_else(|| self.blobs.read(*digest).ok());
        let contents = self.manifest.files.get(path).and_then(read);
        ready(contents.ok_or_else(|| Fault::new(format!("the copy of {path} cannot be read")))).boxed_local()
    }
}

type Slot = Arc<tokio::sync::Mutex<Option<Arc<Loaded>>>>;

pub struct Bench {
    pub sandbox: Sandbox,
    database: Detached,
    blobs: Blobs,
    /// The latest version of each problem, by id.
    problems: Mutex<HashMap<String, Slot>>,
    /// How many submissions are being judged.
    busy: AtomicUsize,
}

struct Busy<'a>(&'a AtomicUsize);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Bench {
    pub fn new(database: Detached, blobs: Blobs, sandbox: Sandbox) -> Self {
        Self { sandbox, database, blobs, problems: Mutex::default(), busy: AtomicUsize::default() }
    }

    /// An error means that trying again may help. Any other failure is a finding of SE.
    pub async fn judge(&self, job: &Job, sandbox: &Sandbox, progress: &Progress) -> Result<Finding> {
        self.busy.fetch_add(1, Relaxed);
        let _busy = Busy(&self.busy);
        let judge = Judge { host: sandbox, languages: languages() };
        let hopeless = (job.attempts > MOST_ATTEMPTS).then(|| format!("judging broke off {MOST_ATTEMPTS} times"));
        let Some(problem) = &job.problem else {
            return match hopeless {
                Some(cause) => judge0::Ran::failed(cause).into_finding(),
                None => judge0::run(&judge, &serde_json::from_str(&job.body)?).await?.into_finding(),
            };
        };
        let unjudged = |cause| Report { format: Report::FORMAT, error: Some(cause), ..Report::default() };
        let (report, agreement) = match (hopeless, &job.manifest) {
            (Some(cause), _) => (unjudged(cause), None),
            (_, None) => (unjudged(format!("the problem {problem} has been removed")), None),
            (_, Some(manifest)) => {
                let loaded = self.load(problem, serde_json::from_value(manifest.as_str().into())?).await?;
                let submission = serde_json::from_str(&job.body)?;
                let report = self.confirm(&judge, &loaded, &submission, progress).await?;
                let agreement = submission::agreement(&submission, &report);
                (report, agreement)
            }
        };
        finding(job, report, agreement)
    }

    async fn load(&self, id: &str, name: Digest) -> Result<Arc<Loaded>> {
        let slot = self.problems.lock().unwrap_or_else(PoisonError::into_inner).entry(id.into()).or_default().clone();
        let mut slot = slot.lock().await;
        if let Some(loaded) = slot.as_ref().filter(|loaded| loaded.name == name) {
            return Ok(loaded.clone());
        }
        let manifest: Manifest = serde_json::from_slice(&self.blobs.fetch(name, &self.database).await?)?;
        let (mut resident, mut room) = (BTreeMap::new(), RESIDENT_BYTES);
        for digest in manifest.files.values() {
            let contents = self.blobs.fetch(*digest, &self.database).await?;
            if let Some(left) = room.checked_sub(contents.len()) {
                room = left;
                resident.insert(*digest, contents);
            }
        }
        let loaded = Loaded { name, manifest, blobs: self.blobs.clone(), resident, referees: Default::default() };
        Ok(slot.insert(loaded.into()).clone())
    }

    async fn confirm(
        &self,
        judge: &Judge<'_, Sandbox>,
        loaded: &Loaded,
        submission: &Submission,
        progress: &Progress,
    ) -> Result<Report> {
        let (problem, source) = (&loaded.manifest.problem, submission.to_source(judge.languages)?);
        let built = async {
            let program = judge.build_for(problem, loaded, &source).await?;
            let referees =
                loaded.referees.get_or_try_init(async || judge.build_referees(problem, loaded).await).await?;
            Ok::<_, BuildError>((Prepared::new(judge.host, problem, loaded, referees.clone()), program))
        };
        Ok(match built.await {
            Ok((prepared, program)) => {
                // Cases run side by side only on cores that no other submission is using.
                let jobs = Some((NativeHost::cores() + 1).saturating_sub(self.busy.load(Relaxed)).max(1));
                let observer = |event: Event| progress.note(event);
                prepared.judge(&program, Options { jobs, observer: Some(&observer), ..Options::default() }).await?
            }
            Err(error) => judge.report_unbuilt(problem, &source, error)?,
        })
    }
}

fn finding(job: &Job, mut report: Report, agreement: Option<Agreement>) -> Result<Finding> {
    report.attribute_to(Provenance::Confirmed);
    let passed_in_secret = report.cases.iter_mut().filter(|case| case.secret && case.verdict == Verdict::AC);
    passed_in_secret.for_each(submission::drop_previews);
    if let Some(error) = &report.error {
        tracing::error!(submission = job.id, problem = job.problem, error, "could not judge");
    }
    // A claim that was false when it was made does not become merely old when the problem changes.
    let earlier = job.standing.as_deref().map(serde_json::from_str::<Standing>).transpose()?;
    let agreement = match (agreement, earlier.filter(Standing::is_disputed)) {
        (Some(Agreement::OutOfDate(_)) | None, Some(earlier)) => earlier.agreement,
        (agreement, _) => agreement,
    };
    let Report { verdict, score, max_score, .. } = report;
    let (problem_sha256, meter) = (report.basis.problem_sha256, wasmjudge_meter::FINGERPRINT.into());
    let standing = Standing { verdict, score, max_score, problem_sha256, meter, agreement };
    Ok(Finding { outcome: verdict.to_string(), standing: Some(standing), result: serde_json::to_string(&report)? })
}

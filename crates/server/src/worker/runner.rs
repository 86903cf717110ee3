//! Carries out one claimed job, on a thread that may block.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use wasmjudge_core::problem::Visibility;
use wasmjudge_core::report::{CaseReport, Provenance};
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{BuildError, Event, Judge, Options, Prepared, Report, Verdict};
use wasmjudge_native::NativeHost;
use wasmjudge_packs::languages;

use super::problems::{Loaded, ProblemCache};
use crate::db::judgements::NewJudgement;
use crate::db::queue::Job;
use crate::db::records::Summary;
use crate::sandbox::Sandbox;
use crate::{judge0, submission};

/// A job that has been claimed more often than this may be what stops its workers.
const MOST_ATTEMPTS: i64 = 8;
/// How much is kept of what a program wrote on cases that it passed, where that is not just the answer.
const PASSED_OUTPUT_BYTES: usize = 1500;

/// What a job is about.
pub enum Work {
    Submission(Box<Summary>, Box<Submission>),
    /// A request to Judge0's API, as JSON.
    Run(String),
}

/// What came of it.
pub enum Done {
    Submission(Box<Summary>, NewJudgement),
    Run(judge0::RunResult),
}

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

pub struct JobRunner {
    pub sandbox: Sandbox,
    pub problems: ProblemCache,
    /// How many jobs are under way.
    busy: AtomicUsize,
}

struct Busy<'a>(&'a AtomicUsize);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl JobRunner {
    pub fn new(problems: ProblemCache, sandbox: Sandbox) -> Self {
        Self { sandbox, problems, busy: AtomicUsize::default() }
    }

    /// An error means that trying again may help. Any other failure is a result of SE.
    pub async fn run(&self, job: &Job, work: Work, sandbox: &Sandbox, progress: &Progress) -> Result<Done> {
        self.busy.fetch_add(1, Relaxed);
        let _busy = Busy(&self.busy);
        let judge = Judge { host: sandbox, languages: languages() };
        let hopeless = (job.attempts > MOST_ATTEMPTS).then(|| format!("judging broke off {MOST_ATTEMPTS} times"));
        let (summary, sent) = match work {
            Work::Submission(summary, sent) => (summary, sent),
            Work::Run(_) if let Some(cause) = hopeless => return Ok(Done::Run(judge0::RunResult::failed(cause))),
            Work::Run(request) => return Ok(Done::Run(judge0::run(&judge, &serde_json::from_str(&request)?).await?)),
        };
        let unjudged = |cause| Report { format: Report::FORMAT, error: Some(cause), ..Report::default() };
        let report = match (hopeless, &job.manifest) {
            (Some(cause), _) => unjudged(cause),
            (None, None) => unjudged(format!("the problem {} has been removed", sent.problem)),
            (None, Some(manifest)) => {
                let loaded = self.problems.load(&sent.problem, manifest.parse()?).await?;
                self.confirm(&judge, &loaded, &sent, progress).await?
            }
        };
        let judgement = conclude(&summary, &sent, report)?;
        Ok(Done::Submission(summary, judgement))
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
                // Progress would show how long each secret case takes, and at which one a program stops.
                let has_secrets = problem.cases.iter().any(|case| case.visibility == Visibility::Secret);
                let observer = |event: Event| {
                    if !has_secrets {
                        progress.note(event);
                    }
                };
                prepared.judge(&program, Options { jobs, observer: Some(&observer), ..Options::default() }).await?
            }
            Err(error) => judge.report_unbuilt(problem, &source, error)?,
        })
    }
}

fn conclude(summary: &Summary, sent: &Submission, mut report: Report) -> Result<NewJudgement> {
    report.attribute_to(Provenance::Confirmed);
    if let Some(error) = &report.error {
        tracing::error!(submission = summary.id, problem = summary.problem, error, "could not judge");
    }
    // A claim that was false when it was made does not become merely old when the problem changes.
    let agreement = match (submission::agreement(sent, &report), summary.brief().filter(|brief| brief.is_disputed())) {
        (Some(Agreement::OutOfDate(_)) | None, Some(earlier)) => earlier.agreement.clone(),
        (agreement, _) => agreement,
    };
    trim_passed_cases(&mut report);
    NewJudgement::new(report, agreement)
}

/// Few look into more than the first cases that were passed. Inputs and answers are stored once for all, and stay.
fn trim_passed_cases(report: &mut Report) {
    // With one room for both, what a student sees of public cases would tell how much was written on secret ones.
    let (mut public_room, mut secret_room) = (PASSED_OUTPUT_BYTES, PASSED_OUTPUT_BYTES);
    for case in report.cases.iter_mut().filter(|case| case.verdict == Verdict::AC) {
        let room = if case.secret { &mut secret_room } else { &mut public_room };
        if let Some(left) = room.checked_sub(own_output_size(case)) {
            *room = left;
        } else {
            case.stdout.take_if(|stdout| Some(&*stdout) != case.expected.as_ref());
            (case.stderr, case.transcript, case.code, case.returned) = (None, None, None, None);
        }
    }
}

fn own_output_size(case: &CaseReport) -> usize {
    let stdout = case.stdout.iter().filter(|stdout| Some(*stdout) != case.expected.as_ref());
    let lines = case.transcript.iter().flat_map(|transcript| transcript.head.iter().chain(&transcript.tail));
    let texts = stdout
        .chain([&case.stderr, &case.code, &case.returned].into_iter().flatten())
        .map(|preview| &preview.text)
        .chain(lines.map(|line| &line.text));
    texts.map(|text| text.len() + 1).sum()
}

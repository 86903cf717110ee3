//! What a student is told of a submission. No report leaves the students' API in any other way.

use anyhow::Result;
use serde::Serialize;
use utoipa::ToSchema;
use wasmjudge_core::report::StudentReport;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Report, Verdict};

use super::App;
use crate::db::records::{JobState, Judgement, Summary};
use crate::marks::deadlines::Deadlines;
use crate::receipt::{Facts, Receipt};
use crate::system::timestamp;

/// How far a submission has come, and its latest result, which stands while it is rejudged.
#[derive(Serialize, ToSchema)]
pub struct Answer {
    id: String,
    problem: String,
    language: String,
    /// In seconds since 1970.
    submitted_at: i64,
    /// Whether it arrived after its student's deadline, as that now stands.
    late: bool,
    state: JobState,
    /// It rises with each rejudge.
    times_judged: i64,
    progress: Option<Progress>,
    #[serde(flatten)]
    result: JudgementView,
}

/// Cases judged so far. A problem with secret cases has none, since it would show how long each takes.
#[derive(Serialize, ToSchema)]
struct Progress {
    done: i64,
    total: i64,
}

/// One result. All of it is null until there is one.
#[derive(Default, Serialize, ToSchema)]
pub struct JudgementView {
    /// In seconds since 1970.
    judged_at: Option<i64>,
    /// Its `secret` stands for all the secret cases.
    #[schema(value_type = Option<Object>)]
    report: Option<StudentReport>,
    /// Whether the claim holds; null without one, and for SE.
    agrees: Option<bool>,
    /// Its `kind` is `agrees`, `out_of_date` or `differs`; the last two have a `difference`.
    #[schema(value_type = Option<Object>)]
    agreement: Option<Agreement>,
    /// Signed with Ed25519; null for SE.
    #[schema(value_type = Option<Object>)]
    pub receipt: Option<Receipt>,
}

impl Answer {
    pub async fn of(summary: Summary, app: &App) -> Result<Self> {
        let result = match &summary.latest {
            Some(judgement) => JudgementView::of(&summary, judgement, app).await?,
            None => JudgementView::default(),
        };
        let late = Deadlines::for_sender(&app.database, app.catalogue.shown(), &summary).await?.is_late(&summary);
        let (submitted_at, times_judged) = (summary.submitted_at / 1000, summary.times_judged());
        let Summary { id, problem, language, state, cases_done: done, cases_total: total, .. } = summary;
        let progress = (state == JobState::Running && total > 0).then_some(Progress { done, total });
        Ok(Self { id, problem, language, submitted_at, late, state, times_judged, progress, result })
    }

    pub fn has_result(&self) -> bool {
        self.result.report.is_some()
    }
}

impl JudgementView {
    pub async fn of(summary: &Summary, judgement: &Judgement, app: &App) -> Result<Self> {
        let report = app.database.report(&summary.id, judgement.number).await?;
        let agreement = judgement.brief.agreement.clone();
        // Ed25519 signs the same facts alike every time, so the receipt itself need not be stored.
        let sign = || Receipt::sign(facts(summary, judgement, &report), &app.key);
        Ok(Self {
            judged_at: Some(judgement.judged_at / 1000),
            receipt: (report.verdict != Verdict::SE).then(sign),
            report: Some(report.for_student()),
            agrees: agreement.as_ref().map(|agreement| *agreement == Agreement::Agrees),
            agreement,
        })
    }
}

fn facts(summary: &Summary, judgement: &Judgement, report: &Report) -> Facts {
    Facts {
        format: Receipt::FORMAT,
        submission: summary.id.clone(),
        student: summary.student.clone(),
        problem: summary.sent_under.clone(),
        language: summary.language.clone(),
        verdict: report.verdict,
        score: report.score,
        max_score: report.max_score,
        source_sha256: report.basis.source_sha256,
        problem_sha256: report.basis.problem_sha256,
        packs: report.basis.packs.clone(),
        judging_version: report.basis.judging_version,
        submitted_at: timestamp(summary.submitted_at),
        judged_at: timestamp(judgement.judged_at),
    }
}

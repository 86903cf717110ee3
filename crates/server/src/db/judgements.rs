//! Every result that a submission has had. A new one replaces none.

use anyhow::Result;
use sqlx::AnyConnection;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Digest, Report, Verdict};

use super::queue::{self, Job};
use super::records::{Brief, Judgement, Summary, from_json};
use super::reports::EncodedReport;
use super::{Database, failures, grades, rejudge};
use crate::failure::Failure;
use crate::signals::{Settled, Signal};
use crate::system::now;

/// A result that is ready to be stored.
pub struct NewJudgement {
    pub brief: Brief,
    /// The fingerprint of the problem, unless it could not be judged.
    pub(super) version: Option<Digest>,
    pub(super) judged_at: i64,
    pub(super) report: EncodedReport,
    /// Why it could not be judged, for SE.
    failure: Option<String>,
    /// How the program failed, if it did.
    programs_failure: Option<Failure>,
}

impl NewJudgement {
    pub fn new(report: Report, agreement: Option<Agreement>) -> Result<Self> {
        Ok(Self {
            brief: Brief { grade: report.grade(), agreement },
            version: report.basis.problem_sha256.filter(|_| report.verdict != Verdict::SE),
            // To the second, because a receipt would otherwise time the secret cases.
            judged_at: (now() / 1000 + 1) * 1000,
            failure: (report.verdict == Verdict::SE).then(|| report.error.clone().unwrap_or_default()),
            programs_failure: Failure::of(&report),
            report: EncodedReport::new(report)?,
        })
    }
}

impl Database {
    /// Ends a submission's job with this result. False if the claim has been lost, and nothing was recorded.
    ///
    /// SE says nothing of the program, so it never replaces a result. Its cause is then noted for the teacher.
    pub async fn add_judgement(&self, job: &Job, submission: &Summary, judgement: NewJudgement) -> Result<bool> {
        self.add_previews(&judgement.report).await?;
        let mut transaction = self.writer.begin().await?;
        if !queue::end(&mut transaction, job).await? {
            return Ok(false);
        }
        let has_result = submission.brief().is_some_and(|brief| brief.grade.verdict != Verdict::SE);
        match &judgement.failure {
            Some(cause) if has_result => rejudge::note_failure(&mut transaction, submission, cause).await?,
            _ => insert(&mut transaction, submission, submission.times_judged() + 1, &judgement).await?,
        }
        transaction.commit().await?;
        let seconds = submission.latest.is_none().then(|| (now() - submission.submitted_at) as f64 / 1e3);
        let outcome = judgement.brief.grade.verdict.to_string();
        self.announce(Signal::Settled(Settled { id: job.id.clone(), outcome, seconds })).await;
        Ok(true)
    }

    /// Newest first.
    pub async fn judgements(&self, submission: &Summary) -> Result<Vec<Judgement>> {
        let sql = "SELECT number, judged_at, brief FROM judgements WHERE submission = $1 ORDER BY number DESC";
        Ok(sqlx::query_as(sql).bind(&submission.id).fetch_all(&self.reader).await?)
    }
}

/// Makes a judgement its submission's latest.
pub(super) async fn insert(
    transaction: &mut AnyConnection,
    submission: &Summary,
    number: i64,
    NewJudgement { brief, version, judged_at, report, programs_failure, .. }: &NewJudgement,
) -> Result<()> {
    let retire = "UPDATE judgements SET is_latest = 0 WHERE submission = $1 AND number = $2 RETURNING brief";
    let mut earlier: Option<Brief> = None;
    if submission.latest.is_some() {
        let retire = sqlx::query_scalar(retire).bind(&submission.id).bind(number - 1);
        let retired: String = retire.fetch_one(&mut *transaction).await?;
        earlier = Some(from_json(&retired)?);
        rejudge::forget_failure(transaction, submission).await?;
    }
    let (student, problem) = (submission.student.as_deref().unwrap_or_default(), submission.sent_under.as_str());
    let (solved, disputed) = (i64::from(brief.grade.is_solved()), i64::from(brief.is_disputed()));
    let (version, rank) = (version.map(|digest| digest.to_string()).unwrap_or_default(), brief.grade.rank());

    let insert =
        sqlx::query("INSERT INTO judgements VALUES ($1, $2, 1, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)");
    let insert = insert.bind(&submission.id).bind(number).bind(*judged_at);
    let insert = insert.bind(problem).bind(student).bind(submission.submitted_at).bind(version);
    let insert = insert.bind(rank.points).bind(i64::from(rank.tier)).bind(i64::from(rank.passed));
    let insert = insert.bind(solved).bind(disputed);
    insert.bind(serde_json::to_string(brief)?).bind(&report.contents).execute(&mut *transaction).await?;
    failures::note(transaction, submission, programs_failure.as_ref()).await?;
    grades::recount(transaction, (student, problem), submission.submitted_at, (earlier.as_ref(), brief)).await
}

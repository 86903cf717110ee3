//! Finding submissions whose result is out of date, and queueing them again.

use anyhow::Result;
use sqlx::{AnyConnection, AssertSqlSafe};
use wasmjudge_core::Digest;

use super::records::{Brief, Summary, from_json};
use super::{BATCH, Database, placeholders};
use crate::signals::Signal;
use crate::system::now;

/// The judgements on problem `$1` whose version is before `$2` or after `$3`, and that have no job yet.
/// As two ranges, it reads none of those that are up to date.
const STALE: &str = "
    FROM (SELECT submission FROM judgements WHERE is_latest = 1 AND problem = $1 AND version < $2
          UNION ALL
          SELECT submission FROM judgements WHERE is_latest = 1 AND problem = $1 AND version > $3) AS stale
    WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE jobs.id = stale.submission)";

/// The first and last versions that are up to date. While a problem is being prepared, only SE is stale.
fn current_versions(version: Option<Digest>) -> [String; 2] {
    version.map_or_else(|| ["0".repeat(64), "f".repeat(64)], |digest| [digest.to_string(), digest.to_string()])
}

/// The submissions to one problem that kept their results, because rejudging them gave SE.
pub struct FailedRejudges {
    /// The id that they were sent under.
    pub problem: String,
    pub count: i64,
    /// The id of one of them.
    pub example: String,
}

pub struct ChangedResult {
    pub submission: String,
    /// Empty for work that came without a code.
    pub student: String,
    pub problem: String,
    pub before: Brief,
    pub after: Brief,
}

pub(super) async fn note_failure(transaction: &mut AnyConnection, submission: &Summary, cause: &str) -> Result<()> {
    let upsert = "INSERT INTO failed_rejudges VALUES ($1, $2, $3) ON CONFLICT (submission) DO UPDATE SET cause = $3";
    // Postgres refuses text with this character, which a checker may print.
    let cause = cause.replace('\0', "\\0");
    let upsert = sqlx::query(upsert).bind(&submission.id).bind(&submission.sent_under).bind(cause);
    Ok(upsert.execute(transaction).await.map(drop)?)
}

pub(super) async fn forget_failure(transaction: &mut AnyConnection, submission: &Summary) -> Result<()> {
    let delete = sqlx::query("DELETE FROM failed_rejudges WHERE submission = $1").bind(&submission.id);
    Ok(delete.execute(transaction).await.map(drop)?)
}

impl Database {
    /// Why a submission's latest rejudge failed, if it did.
    pub async fn rejudge_failure(&self, id: &str) -> Result<Option<String>> {
        let select = sqlx::query_scalar("SELECT cause FROM failed_rejudges WHERE submission = $1");
        Ok(select.bind(id).fetch_optional(&self.reader).await?)
    }

    pub async fn failed_rejudges(&self) -> Result<Vec<FailedRejudges>> {
        let sql = "SELECT problem, count(*), min(submission) FROM failed_rejudges GROUP BY problem ORDER BY problem";
        let rows: Vec<(String, i64, String)> = sqlx::query_as(sql).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(problem, count, example)| FailedRejudges { problem, count, example }).collect())
    }

    /// The ids of the submissions to a problem whose latest rejudge failed.
    pub async fn to_try_again(&self, problem: &str) -> Result<Vec<String>> {
        let select = sqlx::query_scalar("SELECT submission FROM failed_rejudges WHERE problem = $1");
        Ok(select.bind(problem).fetch_all(&self.reader).await?)
    }

    /// The results that rejudging has made better or worse since a moment, by student.
    pub async fn changed_results(&self, since: i64, most: i64) -> Result<Vec<ChangedResult>> {
        let select = sqlx::query_as(
            "SELECT later.submission, later.student, later.problem, earlier.brief, later.brief
             FROM judgements AS later
             JOIN judgements AS earlier ON earlier.submission = later.submission AND earlier.number = later.number - 1
             WHERE later.is_latest = 1 AND later.number > 1 AND later.judged_at > $1
               AND (later.points <> earlier.points OR later.tier <> earlier.tier)
             ORDER BY later.student, later.problem, later.submitted_at LIMIT $2",
        );
        let rows: Vec<(_, _, _, String, String)> = select.bind(since).bind(most).fetch_all(&self.reader).await?;
        let changed = |(submission, student, problem, before, after): (_, _, _, String, String)| {
            Ok(ChangedResult { submission, student, problem, before: from_json(&before)?, after: from_json(&after)? })
        };
        rows.into_iter().map(changed).collect()
    }

    /// How many submissions to a problem were judged on another version of it, or could not be judged.
    pub async fn count_stale(&self, problem: &str, version: Option<Digest>) -> Result<i64> {
        let [first, last] = current_versions(version);
        let count = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) {STALE}")));
        Ok(count.bind(problem).bind(first).bind(last).fetch_one(&self.reader).await?)
    }

    /// The ids of those submissions.
    pub async fn stale(&self, problem: &str, version: Option<Digest>) -> Result<Vec<String>> {
        let [first, last] = current_versions(version);
        let select = sqlx::query_scalar(AssertSqlSafe(format!("SELECT submission {STALE}")));
        Ok(select.bind(problem).bind(first).bind(last).fetch_all(&self.reader).await?)
    }

    /// Queues these submissions again, a batch at a time, so that other writers come in between.
    /// Any that is running is taken from its worker, which may have the old problem.
    pub async fn rejudge(&self, ids: &[String]) -> Result<()> {
        for batch in ids.chunks(BATCH) {
            let requeue = sqlx::query(AssertSqlSafe(format!(
                "INSERT INTO jobs (id, problem, language, owner, shared, turn)
                 SELECT id, problem, language, 'rejudge', 1, $1 FROM submissions WHERE id IN ({})
                 ON CONFLICT (id) DO UPDATE SET ticket = NULL, attempts = 0",
                placeholders(1, batch.len())
            )));
            batch.iter().fold(requeue.bind(now()), |requeue, id| requeue.bind(id)).execute(&self.writer).await?;
            self.announce(Signal::Work).await;
        }
        self.make_durable().await
    }
}

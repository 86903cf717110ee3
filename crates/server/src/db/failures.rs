//! How each submission failed. It is stored with the judgement, so that no page has to read reports.

use std::time::Duration;

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row};

use super::records::{Brief, Summary, from_json};
use super::{Database, reports};
use crate::failure::Failure;

/// A report may hold megabytes.
const REPORTS_AT_ONCE: i64 = 100;
const RETRY: Duration = Duration::from_secs(30);

pub struct FailedTry {
    pub submission: String,
    /// Empty for work that came without a code.
    pub student: String,
    pub submitted_at: i64,
    /// Absent for a result from before an upgrade, until its report has been read.
    pub failure: Option<Failure>,
}

impl FromRow<'_, AnyRow> for FailedTry {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            submission: row.try_get("submission")?,
            student: row.try_get("student")?,
            submitted_at: row.try_get("submitted_at")?,
            failure: row.try_get::<Option<String>, _>("failure")?.as_deref().map(from_json).transpose()?,
        })
    }
}

/// Follows a submission's new judgement.
pub(super) async fn note(
    transaction: &mut AnyConnection,
    submission: &Summary,
    failure: Option<&Failure>,
) -> Result<()> {
    if submission.latest.is_some() {
        let delete = sqlx::query("DELETE FROM failures WHERE submission = $1");
        delete.bind(&submission.id).execute(&mut *transaction).await?;
    }
    if let Some(failure) = failure {
        let insert = sqlx::query("INSERT INTO failures VALUES ($1, $2, $3, $4, $5)").bind(&submission.id);
        let insert = insert.bind(&submission.sent_under).bind(submission.student.as_deref().unwrap_or_default());
        insert.bind(submission.submitted_at).bind(serde_json::to_string(failure)?).execute(transaction).await?;
    }
    Ok(())
}

impl Database {
    /// Those that were sent under this id.
    pub async fn failed_tries(&self, problem: &str) -> Result<Vec<FailedTry>> {
        let select = "SELECT submission, student, submitted_at, failure FROM failures WHERE problem = $1";
        Ok(sqlx::query_as(select).bind(problem).fetch_all(&self.reader).await?)
    }

    /// Finishes the sixth migration, while the server is already at work. One that is stopped goes on where it was.
    pub async fn fill_in_failures(self) {
        loop {
            match self.fill_in_some_failures().await {
                Ok(0) => return,
                Ok(count) => tracing::debug!(count, "read how earlier submissions failed"),
                Err(error) => {
                    tracing::warn!("cannot read how earlier submissions failed, and will try again: {error:#}");
                    tokio::time::sleep(RETRY).await;
                }
            }
        }
    }

    async fn fill_in_some_failures(&self) -> Result<usize> {
        let select = sqlx::query_as(
            "SELECT submission, brief, report FROM judgements
             WHERE is_latest = 1 AND submission IN (SELECT submission FROM failures WHERE failure IS NULL LIMIT $1)",
        );
        let unread: Vec<(String, String, Vec<u8>)> = select.bind(REPORTS_AT_ONCE).fetch_all(&self.reader).await?;
        let read_all = move || unread.into_iter().map(|(id, brief, report)| Ok((id, read(&brief, &report)?))).collect();
        let failures: Result<Vec<_>> = tokio::task::spawn_blocking(read_all).await?;
        let failures = failures?;
        let mut transaction = self.writer.begin().await?;
        for (submission, failure) in &failures {
            // A rejudge may have replaced the row meanwhile.
            let update = sqlx::query("UPDATE failures SET failure = $2 WHERE submission = $1 AND failure IS NULL");
            update.bind(submission).bind(serde_json::to_string(failure)?).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(failures.len())
    }
}

/// A damaged report must not hold up the others, so it counts by its verdict.
fn read(brief: &str, report: &[u8]) -> Result<Failure> {
    let verdict = from_json::<Brief>(brief)?.grade.verdict;
    let failure = reports::without_previews(report).ok().and_then(|report| Failure::of(&report));
    Ok(failure.unwrap_or_else(|| Failure::with_only(verdict)))
}

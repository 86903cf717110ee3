//! The queue of scores for platforms.
//!
//! A transaction that may change a student's marks only notes the student, since a worker does not know the points.
//! The server works out their scores from that note, and is the only one to send them.

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row};

use crate::db::Database;
use crate::db::records::from_json;
use crate::system::now;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Absent if the student has no mark.
    pub given: Option<f64>,
    pub maximum: f64,
}

/// A note that a student's marks may have changed.
pub struct Change {
    pub student: String,
    times: i64,
}

/// A score that has not arrived.
pub struct Unsent {
    pub student: String,
    pub line_item: String,
    pub score: Score,
    pub attempts: i64,
    pub due_at: i64,
    pub is_abandoned: bool,
    pub error: Option<String>,
    /// The platform's id for the student.
    pub subject: String,
    /// The address of the line item.
    pub address: String,
}

impl FromRow<'_, AnyRow> for Unsent {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            student: row.try_get("student")?,
            line_item: row.try_get("line_item")?,
            score: from_json(&row.try_get::<String, _>("score")?)?,
            attempts: row.try_get("attempts")?,
            due_at: row.try_get("due_at")?,
            is_abandoned: row.try_get::<String, _>("state")? == "abandoned",
            error: row.try_get("error")?,
            subject: row.try_get("subject")?,
            address: row.try_get("address")?,
        })
    }
}

/// How many of a column's scores are in each state.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub sent: i64,
    pub waiting: i64,
    pub failing: i64,
}

const SELECT_UNSENT: &str = "SELECT scores.*, subject, address FROM lti_scores scores
                             JOIN lti_accounts ON lti_accounts.student = scores.student
                             JOIN lti_line_items item ON item.id = line_item";

impl Database {
    pub async fn changes_of_marks(&self, most: i64) -> Result<Vec<Change>> {
        let select = sqlx::query_as("SELECT student, times FROM lti_changes LIMIT $1").bind(most);
        let rows: Vec<(String, i64)> = select.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(student, times)| Change { student, times }).collect())
    }

    pub async fn note_that_all_marks_may_differ(&self) -> Result<()> {
        note_change_for_all(&mut *self.writer.acquire().await?).await
    }

    /// Queues the scores that differ, which are given by line item. The note stays if there was another change meanwhile.
    pub async fn queue_scores(&self, change: &Change, scores: &[(&str, Score)]) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        for (line_item, score) in scores {
            // A score that is waiting for a retry is due at once. One that was sent keeps its distance from the next.
            let update = sqlx::query(
                "UPDATE lti_scores SET score = $3, state = 'waiting', attempts = 0, error = NULL,
                                       due_at = CASE WHEN attempts > 0 THEN $4 ELSE due_at END
                 WHERE student = $1 AND line_item = $2 AND score <> $3",
            );
            let insert = sqlx::query(
                "INSERT INTO lti_scores VALUES ($1, $2, $3, 'waiting', 0, $4, NULL) ON CONFLICT DO NOTHING",
            );
            // Having no mark is news only where there was one.
            for statement in [update].into_iter().chain(score.given.map(|_| insert)) {
                let statement = statement.bind(&change.student).bind(*line_item).bind(serde_json::to_string(score)?);
                statement.bind(now()).execute(&mut *transaction).await?;
            }
        }
        let delete = sqlx::query("DELETE FROM lti_changes WHERE student = $1 AND times = $2");
        delete.bind(&change.student).bind(change.times).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// First attempts go before retries.
    pub async fn due_scores(&self, platform: &str, most: i64) -> Result<Vec<Unsent>> {
        let select = format!(
            "{SELECT_UNSENT} JOIN lti_courses ON lti_courses.id = item.course
             WHERE state = 'waiting' AND due_at <= $1 AND platform = $2 ORDER BY attempts, due_at LIMIT $3"
        );
        let select = sqlx::query_as(self.dialect(&select)).bind(now()).bind(platform).bind(most);
        Ok(select.fetch_all(&self.reader).await?)
    }

    /// The student's next score in that column waits until `next_at`.
    pub async fn note_score_sent(&self, score: &Unsent, next_at: i64) -> Result<()> {
        let update = sqlx::query(
            "UPDATE lti_scores SET state = 'sent', attempts = 0, error = NULL, due_at = $3
             WHERE student = $1 AND line_item = $2",
        );
        Ok(update.bind(&score.student).bind(&score.line_item).bind(next_at).execute(&self.writer).await.map(drop)?)
    }

    /// Without a time for the retry, it is abandoned.
    pub async fn note_score_failed(&self, score: &Unsent, error: &str, retry_at: Option<i64>) -> Result<()> {
        let update = sqlx::query(
            "UPDATE lti_scores SET state = $3, attempts = attempts + 1, error = $4, due_at = $5
             WHERE student = $1 AND line_item = $2",
        );
        let state = if retry_at.is_some() { "waiting" } else { "abandoned" };
        let update = update.bind(&score.student).bind(&score.line_item).bind(state).bind(error);
        Ok(update.bind(retry_at.unwrap_or_else(now)).execute(&self.writer).await.map(drop)?)
    }

    /// Makes every score that has failed due at once, or else every score of one line item, sent or not.
    pub async fn send_scores_again(&self, line_item: Option<&str>) -> Result<()> {
        let update = sqlx::query(
            "UPDATE lti_scores SET state = 'waiting', attempts = 0, error = NULL,
                                   due_at = CASE WHEN attempts > 0 THEN $2 ELSE due_at END
             WHERE line_item = $1 OR ($1 = '' AND attempts > 0)",
        );
        update.bind(line_item.unwrap_or_default()).bind(now()).execute(&self.writer).await?;
        self.make_durable().await
    }

    pub async fn failing_scores(&self, most: i64) -> Result<Vec<Unsent>> {
        let select = format!("{SELECT_UNSENT} WHERE attempts > 0 ORDER BY scores.student, title LIMIT $1");
        Ok(sqlx::query_as(self.dialect(&select)).bind(most).fetch_all(&self.reader).await?)
    }

    /// By line item.
    pub async fn score_counts(&self) -> Result<HashMap<String, Counts>> {
        let select = sqlx::query_as(
            "SELECT line_item, count(*), count(CASE WHEN state = 'sent' THEN 1 END), count(error)
             FROM lti_scores GROUP BY line_item",
        );
        let rows: Vec<(String, i64, i64, i64)> = select.fetch_all(&self.reader).await?;
        let counts = |(item, all, sent, failing)| (item, Counts { sent, waiting: all - sent - failing, failing });
        Ok(rows.into_iter().map(counts).collect())
    }

    pub async fn count_failing_scores(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT count(*) FROM lti_scores WHERE error IS NOT NULL")
            .fetch_one(&self.reader)
            .await?)
    }
}

/// It notes a student without an account too, since their first launch may be in a transaction beside this one.
pub(in crate::db) async fn note_change(transaction: &mut AnyConnection, student: &str) -> Result<()> {
    let upsert =
        "INSERT INTO lti_changes VALUES ($1, 1) ON CONFLICT (student) DO UPDATE SET times = lti_changes.times + 1";
    Ok(sqlx::query(upsert).bind(student).execute(transaction).await.map(drop)?)
}

pub(super) async fn note_change_for_all(transaction: &mut AnyConnection) -> Result<()> {
    // In one order, so that two of these cannot deadlock. SQLite needs the WHERE to parse the rest.
    let upsert = sqlx::query(
        "INSERT INTO lti_changes SELECT student, 1 FROM lti_accounts WHERE true ORDER BY student
         ON CONFLICT (student) DO UPDATE SET times = lti_changes.times + 1",
    );
    Ok(upsert.execute(transaction).await.map(drop)?)
}

//! Runs that came through Judge0's API. Their requests and results are JSON that only that API reads.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::Database;
use super::queue::{self, Job, Owner};
use super::records::JobState;
use crate::signals::{Settled, Signal};
use crate::system::now;

pub struct StoredRun {
    pub id: String,
    pub state: JobState,
    pub submitted_at: i64,
    pub finished_at: Option<i64>,
    pub request: String,
    pub result: Option<String>,
}

impl FromRow<'_, AnyRow> for StoredRun {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            state: JobState::from_row(row)?,
            submitted_at: row.try_get("submitted_at")?,
            finished_at: row.try_get("finished_at")?,
            request: row.try_get("request")?,
            result: row.try_get("result")?,
        })
    }
}

impl Database {
    /// Stores a run for good, queues it and gives its id, unless the queue is full.
    pub async fn add_run(&self, request: String, language: &str, owner: &Owner) -> Result<Option<String>> {
        let id = Uuid::new_v4().to_string();
        let mut transaction = self.writer.begin().await?;
        if !queue::add(&mut transaction, &id, None, language, owner).await? {
            return Ok(None);
        }
        let insert = sqlx::query("INSERT INTO runs (id, submitted_at, request) VALUES ($1, $2, $3)");
        insert.bind(&id).bind(now()).bind(request).execute(&mut *transaction).await?;
        self.commit_new_work(transaction).await?;
        Ok(Some(id))
    }

    pub async fn run(&self, id: &str) -> Result<Option<StoredRun>> {
        if Uuid::try_parse(id).is_err() {
            return Ok(None);
        }
        let sql = "SELECT runs.*, turn, ticket FROM runs LEFT JOIN jobs ON jobs.id = runs.id WHERE runs.id = $1";
        Ok(sqlx::query_as(sql).bind(id).fetch_optional(&self.reader).await?)
    }

    /// Some of the runs, the newest first.
    pub async fn runs(&self, skipped: i64, most: i64) -> Result<Vec<StoredRun>> {
        let sql = "SELECT runs.*, turn, ticket FROM runs LEFT JOIN jobs ON jobs.id = runs.id
                   ORDER BY submitted_at DESC, runs.id LIMIT $1 OFFSET $2";
        Ok(sqlx::query_as(sql).bind(most).bind(skipped).fetch_all(&self.reader).await?)
    }

    pub async fn count_runs(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT count(*) FROM runs").fetch_one(&self.reader).await?)
    }

    /// Ends a run's job with this result. False if the claim has been lost, and nothing was recorded.
    pub async fn finish_run(&self, job: &Job, outcome: &str, result: String) -> Result<bool> {
        let mut transaction = self.writer.begin().await?;
        if !queue::end(&mut transaction, job).await? {
            return Ok(false);
        }
        let finish =
            sqlx::query_scalar("UPDATE runs SET finished_at = $2, result = $3 WHERE id = $1 RETURNING submitted_at");
        let submitted_at: i64 = finish.bind(&job.id).bind(now()).bind(result).fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        let seconds = Some((now() - submitted_at) as f64 / 1e3);
        self.announce(Signal::Settled(Settled { id: job.id.clone(), outcome: outcome.into(), seconds })).await;
        Ok(true)
    }
}

//! The queue: who goes next, and how each job ends exactly once.
//!
//! A claim writes a random ticket into the job, and only the ticket's holder can end it. A worker that falls silent
//! loses its ticket, so its job is done again, and a result that it brings late is dropped.

use std::time::Duration;

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{Any, AnyConnection, FromRow, Row, Transaction};
use uuid::Uuid;

use super::Database;
use crate::signals::Signal;
use crate::system::now;

/// How long a worker may be silent before its jobs go to others.
pub const LEASE: Duration = Duration::from_secs(10);
/// Each waiting job takes its turn this much later than its owner's one before, so others
/// overtake a pile of them, but none waits for ever.
const TURN_SPACING_MS: i64 = 2000;

/// Whose share of the workers a job uses.
pub struct Owner {
    pub name: String,
    /// It stands for many people, and so may have several jobs running at once.
    pub shared: bool,
    /// How many jobs it may have.
    pub most_pending: u32,
    /// How many all owners together may have, rejudging aside.
    pub most_in_all: u32,
}

/// A submission or a run that a worker holds.
pub struct Job {
    pub id: String,
    pub ticket: String,
    /// Absent for a run through Judge0's API.
    pub problem: Option<String>,
    /// The hash of the problem's manifest as it is now, unless the problem is gone.
    pub manifest: Option<String>,
    pub attempts: i64,
}

impl FromRow<'_, AnyRow> for Job {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            ticket: row.try_get("ticket")?,
            problem: row.try_get("problem")?,
            manifest: row.try_get("manifest")?,
            attempts: row.try_get("attempts")?,
        })
    }
}

/// How many jobs there are.
pub struct Backlog {
    pub queued: i64,
    pub running: i64,
    /// Those of either kind that count against the queue's limit.
    pub new: i64,
}

/// Queues a job, unless the queue or the owner's part of it is full.
pub(super) async fn add(
    transaction: &mut AnyConnection,
    id: &str,
    problem: Option<&str>,
    language: &str,
    owner: &Owner,
) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO jobs (id, problem, language, owner, shared, turn)
         SELECT $1, $2, $3, $4, $5, CASE WHEN own.last + $7 > $6 THEN own.last + $7 ELSE $6 END
         FROM (SELECT count(*) AS pending, max(turn) AS last FROM jobs WHERE owner <> 'rejudge' AND owner = $4) AS own
         WHERE own.pending < $8 AND (SELECT count(*) FROM jobs WHERE owner <> 'rejudge') < $9",
    );
    let insert = insert.bind(id).bind(problem).bind(language).bind(&owner.name).bind(i64::from(owner.shared));
    let insert = insert.bind(now()).bind(TURN_SPACING_MS);
    let insert = insert.bind(i64::from(owner.most_pending)).bind(i64::from(owner.most_in_all));
    Ok(insert.execute(transaction).await?.rows_affected() == 1)
}

/// Deletes a job, unless its claim has been lost.
pub(super) async fn end(transaction: &mut AnyConnection, job: &Job) -> Result<bool> {
    let delete = sqlx::query("DELETE FROM jobs WHERE id = $1 AND ticket = $2").bind(&job.id).bind(&job.ticket);
    Ok(delete.execute(transaction).await?.rows_affected() == 1)
}

impl Database {
    /// Commits for good what has added a job, and wakes a worker.
    pub(super) async fn commit_new_work(&self, transaction: Transaction<'_, Any>) -> Result<()> {
        transaction.commit().await?;
        self.announce(Signal::Work).await;
        self.make_durable().await
    }

    /// Takes the next job whose owner has none running or, with `any_shared`, is shared. Rejudging comes last.
    /// Jobs in `coming_languages`, or on a problem that is being prepared, stay queued.
    /// A worker of another build than the server's gets nothing.
    pub async fn claim(&self, any_shared: bool, coming_languages: &[String], build: &str) -> Result<Option<Job>> {
        const NEXT_THAT_IS_READY: &str = "
            AND ticket IS NULL
            AND $4 NOT LIKE '% ' || language || ' %'
            AND coalesce(problem, '') NOT IN (SELECT id FROM problems WHERE manifest = '')
            ORDER BY turn LIMIT 1 {skip locked}";
        const BUSY_OWNERS: &str = "SELECT owner FROM jobs WHERE ticket IS NOT NULL";
        let claim = sqlx::query_as(self.dialect(&format!(
            "UPDATE jobs
             SET ticket = $1, seen_at = {{now}}, attempts = attempts + 1, cases_done = 0, cases_total = 0
             WHERE id = coalesce(
                     (SELECT id FROM jobs WHERE owner <> 'rejudge'
                      AND (shared * $2 = 1 OR owner NOT IN ({BUSY_OWNERS})) {NEXT_THAT_IS_READY}),
                     (SELECT id FROM jobs WHERE owner = 'rejudge'
                      AND ($2 = 1 OR 'rejudge' NOT IN ({BUSY_OWNERS})) {NEXT_THAT_IS_READY}))
               AND EXISTS (SELECT 1 FROM settings WHERE name = 'build' AND value = $3)
             RETURNING id, ticket, problem, attempts,
                       (SELECT manifest FROM problems WHERE problems.id = jobs.problem) AS manifest",
        )));
        let claim = claim.bind(Uuid::new_v4().to_string()).bind(i64::from(any_shared)).bind(build);
        let claim = claim.bind(format!(" {} ", coming_languages.join(" ")));
        Ok(claim.fetch_all(&self.writer).await?.pop())
    }

    /// Records progress and keeps the claim alive. False if it has been lost.
    pub async fn renew(&self, job: &Job, (done, total): (u32, u32)) -> Result<bool> {
        let renew = sqlx::query(self.dialect(
            "UPDATE jobs SET seen_at = {now}, cases_done = $3, cases_total = $4 WHERE id = $1 AND ticket = $2",
        ));
        let renew = renew.bind(&job.id).bind(&job.ticket).bind(i64::from(done)).bind(i64::from(total));
        Ok(renew.execute(&self.writer).await?.rows_affected() == 1)
    }

    /// Hands back a job that was stopped through no fault of its own.
    pub async fn release(&self, job: &Job) -> Result<()> {
        let release =
            sqlx::query("UPDATE jobs SET ticket = NULL, attempts = attempts - 1 WHERE id = $1 AND ticket = $2");
        release.bind(&job.id).bind(&job.ticket).execute(&self.writer).await?;
        self.announce(Signal::Work).await;
        Ok(())
    }

    /// Takes back the jobs of workers that have been silent for this long.
    pub async fn reclaim(&self, silence: Duration) -> Result<()> {
        let reclaim = self.dialect("UPDATE jobs SET ticket = NULL WHERE ticket IS NOT NULL AND seen_at <= {now} - $1");
        let count = sqlx::query(reclaim).bind(silence.as_millis() as i64).execute(&self.writer).await?.rows_affected();
        if count > 0 {
            tracing::warn!(count, "took back submissions from a worker that stopped");
            self.announce(Signal::Work).await;
        }
        Ok(())
    }

    pub async fn has_job(&self, id: &str) -> Result<bool> {
        Ok(sqlx::query("SELECT 1 FROM jobs WHERE id = $1").bind(id).fetch_optional(&self.reader).await?.is_some())
    }

    /// How many submissions to problems have a job.
    pub async fn count_being_judged(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT count(problem) FROM jobs").fetch_one(&self.reader).await?)
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        let counts = sqlx::query_as(
            "SELECT (SELECT count(*) FROM jobs) AS total,
                    (SELECT count(*) FROM jobs WHERE ticket IS NOT NULL) AS running,
                    (SELECT count(*) FROM jobs WHERE owner <> 'rejudge') AS new",
        );
        let (total, running, new): (i64, _, _) = counts.fetch_one(&self.reader).await?;
        Ok(Backlog { queued: total - running, running, new })
    }
}

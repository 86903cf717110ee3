//! The queue: who goes next, and how each submission is settled exactly once.
//!
//! A claim writes a random ticket into the row, and only the ticket's holder can settle it. A
//! worker that falls silent loses its ticket, so its submission is judged again, and a result that
//! it brings late is dropped.

use std::time::Duration;

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::Database;
use super::submissions::{Filter, Standing};
use crate::signals::{Settled, Signal};
use crate::system::now;

/// How long a worker may be silent before its submissions go to others.
pub const LEASE: Duration = Duration::from_secs(10);
/// Each waiting submission takes its turn this much later than its owner's one before, so others
/// overtake a pile of them, but none waits for ever.
const TURN_SPACING_MS: i64 = 2000;
/// Rejudging gives way to new submissions for this long.
const REJUDGE_DELAY_MS: i64 = 3_600_000;

/// Whose share of the workers a submission uses.
pub struct Owner {
    pub name: String,
    /// It stands for many people, and so may have several submissions running at once.
    pub shared: bool,
    /// How many unfinished submissions it may have.
    pub most_pending: u32,
}

pub struct Entry<'a> {
    pub owner: &'a Owner,
    pub problem: Option<&'a str>,
    pub student: Option<&'a str>,
    pub language: &'a str,
    pub idempotency: Option<&'a str>,
    pub body: String,
}

/// A submission that a worker holds.
pub struct Job {
    pub id: String,
    pub ticket: String,
    pub problem: Option<String>,
    /// The hash of the problem's manifest as it is now, unless the problem is gone.
    pub manifest: Option<String>,
    pub submitted_at: i64,
    pub attempts: i64,
    /// From before a rejudge.
    pub standing: Option<String>,
    pub body: String,
}

impl FromRow<'_, AnyRow> for Job {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            ticket: row.try_get("ticket")?,
            problem: row.try_get("problem")?,
            manifest: row.try_get("manifest")?,
            submitted_at: row.try_get("submitted_at")?,
            attempts: row.try_get("attempts")?,
            standing: row.try_get("standing")?,
            body: row.try_get("body")?,
        })
    }
}

/// What a worker found.
pub struct Finding {
    /// The verdict, or Judge0's status.
    pub outcome: String,
    pub standing: Option<Standing>,
    pub result: String,
}

/// The unfinished submissions.
pub struct Backlog {
    pub queued: i64,
    pub running: i64,
    /// Those of either kind that count against the queue's limit.
    pub new: i64,
}

impl Database {
    /// Stores a submission for good and gives its id, unless the queue or the owner's part of it
    /// is full or its idempotency key is taken.
    pub async fn enqueue(&self, entry: Entry<'_>, most_queued: u32) -> Result<Option<String>> {
        let id = Uuid::new_v4().to_string();
        let insert = sqlx::query(
            "INSERT INTO submissions
                 (id, problem, student, language, idempotency, body, submitted_at, owner, shared, turn)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, CASE WHEN own.last + $10 > $7 THEN own.last + $10 ELSE $7 END
             FROM (SELECT count(*) AS pending, max(turn) AS last
                   FROM submissions WHERE state <> 'done' AND owner = $8) AS own
             WHERE own.pending < $11
               AND (SELECT count(*) FROM submissions WHERE state <> 'done' AND owner <> 'rejudge') < $12
             ON CONFLICT (idempotency) DO NOTHING",
        );
        let insert = insert.bind(&id).bind(entry.problem).bind(entry.student).bind(entry.language);
        let insert = insert.bind(entry.idempotency).bind(entry.body).bind(now());
        let insert = insert.bind(&entry.owner.name).bind(i64::from(entry.owner.shared)).bind(TURN_SPACING_MS);
        let insert = insert.bind(i64::from(entry.owner.most_pending)).bind(i64::from(most_queued));
        if insert.execute(&self.writer).await?.rows_affected() == 0 {
            return Ok(None);
        }
        self.announce(Signal::Work).await;
        self.make_durable().await?;
        Ok(Some(id))
    }

    /// Takes the next submission whose owner has none running or, with `any_shared`, is shared.
    /// Those in `coming_languages`, or to a problem that is being prepared, stay queued.
    /// A worker of another build than the server's gets nothing.
    pub async fn claim(&self, any_shared: bool, coming_languages: &[String], build: &str) -> Result<Option<Job>> {
        let claim = sqlx::query_as(self.dialect(
            "UPDATE submissions
             SET state = 'running', ticket = $1, seen_at = {now}, attempts = attempts + 1,
                 cases_done = 0, cases_total = 0
             WHERE id = (SELECT id FROM submissions
                         WHERE state = 'queued'
                           AND (shared * $2 = 1 OR owner NOT IN (SELECT owner FROM submissions WHERE state = 'running'))
                           AND $4 NOT LIKE '% ' || language || ' %'
                           AND coalesce(problem, '') NOT IN (SELECT id FROM problems WHERE manifest = '')
                         ORDER BY turn LIMIT 1 {skip locked})
               AND EXISTS (SELECT 1 FROM settings WHERE name = 'build' AND value = $3)
             RETURNING id, ticket, problem, submitted_at, attempts, standing, body,
                       (SELECT manifest FROM problems WHERE problems.id = submissions.problem) AS manifest",
        ));
        let claim = claim.bind(Uuid::new_v4().to_string()).bind(i64::from(any_shared)).bind(build);
        let claim = claim.bind(format!(" {} ", coming_languages.join(" ")));
        Ok(claim.fetch_all(&self.writer).await?.pop())
    }

    /// Records progress and keeps the claim alive. False if it has been lost.
    pub async fn renew(&self, job: &Job, (done, total): (u32, u32)) -> Result<bool> {
        let renew = sqlx::query(self.dialect(
            "UPDATE submissions SET seen_at = {now}, cases_done = $3, cases_total = $4 WHERE id = $1 AND ticket = $2",
        ));
        let renew = renew.bind(&job.id).bind(&job.ticket).bind(i64::from(done)).bind(i64::from(total));
        Ok(renew.execute(&self.writer).await?.rows_affected() == 1)
    }

    /// Records the result. False if the claim has been lost, and nothing was recorded.
    pub async fn settle(&self, job: &Job, finding: Finding) -> Result<bool> {
        let settle = sqlx::query(
            "UPDATE submissions
             SET state = 'done', ticket = NULL, times_judged = times_judged + 1,
                 judged_at = $3, disputed = $4, standing = $5, result = $6
             WHERE id = $1 AND ticket = $2",
        );
        let disputed = finding.standing.as_ref().is_some_and(Standing::is_disputed);
        let standing = finding.standing.as_ref().map(serde_json::to_string).transpose()?;
        let settle = settle.bind(&job.id).bind(&job.ticket).bind(now()).bind(i64::from(disputed));
        if settle.bind(standing).bind(finding.result).execute(&self.writer).await?.rows_affected() == 0 {
            return Ok(false);
        }
        let seconds = job.standing.is_none().then(|| (now() - job.submitted_at) as f64 / 1e3);
        self.announce(Signal::Settled(Settled { id: job.id.clone(), outcome: finding.outcome, seconds })).await;
        Ok(true)
    }

    /// Hands back a submission that was stopped through no fault of its own.
    pub async fn release(&self, job: &Job) -> Result<()> {
        let release = sqlx::query(
            "UPDATE submissions SET state = 'queued', ticket = NULL, attempts = attempts - 1
             WHERE id = $1 AND ticket = $2",
        );
        release.bind(&job.id).bind(&job.ticket).execute(&self.writer).await?;
        self.announce(Signal::Work).await;
        Ok(())
    }

    /// Takes back the submissions of workers that have been silent for this long.
    pub async fn reclaim(&self, silence: Duration) -> Result<()> {
        let reclaim = sqlx::query(self.dialect(
            "UPDATE submissions SET state = 'queued', ticket = NULL WHERE state = 'running' AND seen_at <= {now} - $1",
        ));
        let count = reclaim.bind(silence.as_millis() as i64).execute(&self.writer).await?.rows_affected();
        if count > 0 {
            tracing::warn!(count, "took back submissions from a worker that stopped");
            self.announce(Signal::Work).await;
        }
        Ok(())
    }

    /// Queues again the submissions that pass the filter and that `wanted` picks, and counts them.
    /// Any that is running is taken from its worker, which may have the old problem.
    pub async fn rejudge(
        &self,
        filter: &Filter,
        wanted: impl Fn(&super::submissions::Summary) -> bool,
    ) -> Result<usize> {
        let mut chosen = self.summaries(filter, None).await?;
        chosen.retain(|summary| summary.state != "queued" && wanted(summary));
        let mut transaction = self.writer.begin().await?;
        for summary in &chosen {
            let requeue = sqlx::query(
                "UPDATE submissions
                 SET state = 'queued', ticket = NULL, attempts = 0,
                     owner = CASE WHEN state = 'done' THEN 'rejudge' ELSE owner END,
                     shared = CASE WHEN state = 'done' THEN 1 ELSE shared END,
                     turn = CASE WHEN state = 'done' THEN $2 ELSE turn END
                 WHERE id = $1",
            );
            requeue.bind(&summary.id).bind(now() + REJUDGE_DELAY_MS).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        self.announce(Signal::Work).await;
        self.make_durable().await?;
        Ok(chosen.len())
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        let counts = sqlx::query_as(
            "SELECT (SELECT count(*) FROM submissions WHERE state = 'queued') AS queued,
                    (SELECT count(*) FROM submissions WHERE state = 'running') AS running,
                    (SELECT count(*) FROM submissions WHERE state <> 'done' AND owner <> 'rejudge') AS new",
        );
        let (queued, running, new) = counts.fetch_one(&self.reader).await?;
        Ok(Backlog { queued, running, new })
    }
}

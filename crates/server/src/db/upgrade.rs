//! The part of the second migration that SQL cannot do: moving the first release's submissions to their new tables.
//!
//! Each batch is moved in one transaction, so a server that is stopped goes on where it was.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};
use wasmjudge_core::submission::Submission;
use wasmjudge_core::{Digest, Report};

use super::judgements::{self, NewJudgement};
use super::records::{Brief, Summary};
use super::{Database, deflated, submissions};

/// A row may hold megabytes.
const ROWS_AT_ONCE: usize = 100;
const ROWS_BETWEEN_MESSAGES: usize = 5000;

struct OldRow {
    summary: Summary,
    idempotency: Option<String>,
    body: Vec<u8>,
    /// With its number.
    judgement: Option<(i64, NewJudgement)>,
}

impl OldRow {
    fn read(row: &AnyRow, new_fingerprints: &BTreeMap<Digest, Digest>) -> Result<Self> {
        let mut judgement = None;
        if let Some(result) = row.try_get::<Option<String>, _>("result")? {
            let mut report: Report = serde_json::from_str(&result)?;
            report.attribute_to(report.provenance);
            let brief: Brief = serde_json::from_str(&row.try_get::<String, _>("standing")?)?;
            let mut new = NewJudgement::new(report, brief.agreement)?;
            new.judged_at = row.try_get("judged_at")?;
            new.version = new.version.map(|old| *new_fingerprints.get(&old).unwrap_or(&old));
            judgement = Some((row.try_get("times_judged")?, new));
        }
        let sent: Submission = serde_json::from_str(&row.try_get::<String, _>("body")?)?;
        let summary = Summary::new(row.try_get("id")?, &sent, row.try_get("student")?, row.try_get("submitted_at")?);
        Ok(Self { summary, idempotency: row.try_get("idempotency")?, body: deflated::encode(&sent)?, judgement })
    }
}

impl Database {
    pub async fn has_unmoved_submissions(&self) -> Result<bool> {
        let select = sqlx::query("SELECT 1 FROM settings WHERE name = 'has unmoved submissions'");
        Ok(select.fetch_optional(&self.reader).await?.is_some())
    }

    /// Moves them all. `new_fingerprints` says what the problems' old fingerprints have become.
    pub async fn move_submissions(&self, new_fingerprints: &BTreeMap<Digest, Digest>) -> Result<()> {
        let mut moved = 0;
        while let count @ 1.. = self.move_batch(new_fingerprints).await? {
            if moved % ROWS_BETWEEN_MESSAGES == 0 {
                tracing::info!(moved, "bringing the stored submissions up to date");
            }
            moved += count;
        }
        let mut transaction = self.writer.begin().await?;
        sqlx::query("DROP TABLE unmoved_submissions").execute(&mut *transaction).await?;
        sqlx::query("DELETE FROM settings WHERE name = 'has unmoved submissions'").execute(&mut *transaction).await?;
        transaction.commit().await?;
        if moved > 0 && !self.is_shared() {
            sqlx::query("VACUUM").execute(&self.writer).await?;
        }
        if moved > 0 {
            tracing::info!(moved, "the stored submissions are up to date");
        }
        Ok(())
    }

    async fn move_batch(&self, new_fingerprints: &BTreeMap<Digest, Digest>) -> Result<usize> {
        let select = AssertSqlSafe(format!("SELECT * FROM unmoved_submissions ORDER BY id LIMIT {ROWS_AT_ONCE}"));
        let mut batch = Vec::new();
        for row in sqlx::query(select).fetch_all(&self.reader).await? {
            let id: String = row.try_get("id")?;
            let old =
                OldRow::read(&row, new_fingerprints).with_context(|| format!("the submission {id} is damaged"))?;
            if let Some((_, judgement)) = &old.judgement {
                self.add_previews(&judgement.report).await?;
            }
            batch.push(old);
        }
        let mut transaction = self.writer.begin().await?;
        for OldRow { summary, idempotency, body, judgement } in &batch {
            submissions::insert(&mut transaction, summary, idempotency.as_deref(), body).await?;
            if let Some((number, judgement)) = judgement {
                judgements::insert(&mut transaction, summary, *number, judgement).await?;
            }
            let delete = sqlx::query("DELETE FROM unmoved_submissions WHERE id = $1");
            delete.bind(&summary.id).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(batch.len())
    }
}

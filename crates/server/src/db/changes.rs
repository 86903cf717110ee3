//! What staff have done, with who did it. Nothing here is ever altered: taking a change back is another change.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row};
use wasmjudge_site::course::SectionName;

use super::records::from_json;
use super::{Database, grades};
use crate::system::now;

/// A double click or a reload sends a form again within this time.
const REPEAT_MILLISECONDS: i64 = 10_000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    /// Without a mark, the student's submissions count again.
    Override {
        problem: String,
        mark: Option<f64>,
        reason: String,
    },
    /// It replaces the student's earlier extension of the same assignment.
    Extension {
        assignment: SectionName,
        seconds: i64,
        submissions: u32,
        reason: String,
    },
    Comment {
        submission: String,
        problem: String,
        file: Option<String>,
        line: Option<u32>,
        text: String,
    },
    /// `comment` is the number of its own change, and `excerpt` its start.
    CommentRemoved {
        comment: i64,
        submission: String,
        excerpt: String,
    },
    /// Something that is only to be remembered.
    Note {
        description: String,
    },
}

pub struct Entry {
    pub number: i64,
    pub made_at: i64,
    pub made_by: String,
    /// Empty if it is about no one student.
    pub student: String,
    pub change: Change,
}

impl Change {
    fn adjusts_marks(&self) -> bool {
        matches!(self, Self::Override { .. } | Self::Extension { .. })
    }
}

impl FromRow<'_, AnyRow> for Entry {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            number: row.try_get("number")?,
            made_at: row.try_get("made_at")?,
            made_by: row.try_get("made_by")?,
            student: row.try_get("student")?,
            change: from_json(&row.try_get::<String, _>("change")?)?,
        })
    }
}

impl Database {
    /// Records something that concerns no one student's marks.
    pub async fn add_note(&self, made_by: &str, description: String) -> Result<()> {
        self.add_change(made_by, "", Change::Note { description }).await
    }

    /// Records a change for good, unless it merely repeats the one just before.
    pub async fn add_change(&self, made_by: &str, student: &str, change: Change) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        add(&mut transaction, made_by, student, change).await?;
        transaction.commit().await?;
        self.make_durable().await
    }

    /// Oldest first.
    pub async fn changes_of(&self, student: &str) -> Result<Vec<Entry>> {
        let select = sqlx::query_as("SELECT * FROM changes WHERE student = $1 ORDER BY number").bind(student);
        Ok(select.fetch_all(&self.reader).await?)
    }

    /// Everyone's overrides and extensions, oldest first.
    pub async fn adjustments(&self) -> Result<Vec<Entry>> {
        Ok(sqlx::query_as("SELECT * FROM changes WHERE adjusts = 1 ORDER BY number").fetch_all(&self.reader).await?)
    }

    /// Those with a number below `before`, newest first.
    pub async fn changes_before(&self, before: i64, most: i64) -> Result<Vec<Entry>> {
        let select = sqlx::query_as("SELECT * FROM changes WHERE number < $1 ORDER BY number DESC LIMIT $2");
        Ok(select.bind(before).bind(most).fetch_all(&self.reader).await?)
    }
}

/// Records a change as part of a transaction, unless it merely repeats the one just before.
pub(super) async fn add(transaction: &mut AnyConnection, made_by: &str, student: &str, change: Change) -> Result<()> {
    // Writing this row makes other changes wait, on Postgres too.
    let lock = "INSERT INTO settings VALUES ('changes lock', '') ON CONFLICT (name) DO UPDATE SET value = ''";
    sqlx::query(lock).execute(&mut *transaction).await?;
    let latest = sqlx::query_as("SELECT * FROM changes WHERE student = $1 ORDER BY number DESC LIMIT 1");
    let latest: Option<Entry> = latest.bind(student).fetch_optional(&mut *transaction).await?;
    let is_repeated =
        |it: Entry| it.made_by == made_by && it.change == change && now() - it.made_at < REPEAT_MILLISECONDS;
    if latest.is_some_and(is_repeated) {
        return Ok(());
    }
    let insert =
        sqlx::query("INSERT INTO changes SELECT coalesce(max(number), 0) + 1, $1, $2, $3, $4, $5 FROM changes");
    let insert = insert.bind(now()).bind(made_by).bind(student).bind(i64::from(change.adjusts_marks()));
    insert.bind(serde_json::to_string(&change)?).execute(&mut *transaction).await?;
    if change.adjusts_marks() {
        grades::note_change(transaction, student).await?;
    }
    Ok(())
}

//! Every change to the roster is made here, and is kept so that it can be undone.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row};

use super::students::Student;
use super::{Database, deflated};
use crate::system::now;

const UNDID: &str = "Undid this: ";

/// One student before and after a change. Where they are absent, the roster does not have them at all.
#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub before: Option<Student>,
    pub after: Option<Student>,
}

/// A change without its edits.
pub struct RosterChange {
    pub number: i64,
    pub made_at: i64,
    pub made_by: String,
    pub description: String,
}

impl FromRow<'_, AnyRow> for RosterChange {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let (made_by, description) = (row.try_get("made_by")?, row.try_get("description")?);
        Ok(Self { number: row.try_get("number")?, made_at: row.try_get("made_at")?, made_by, description })
    }
}

/// What came of asking for a change.
pub enum Changed {
    /// It was made, and has this number.
    As(i64),
    /// The roster was so already.
    Nothing,
    /// Nothing was done, since the student with this name is no longer as the change expects.
    Overtaken(String),
}

impl Edit {
    fn student(&self) -> Result<&Student> {
        self.before.as_ref().or(self.after.as_ref()).context("an edit names no student")
    }
}

impl Database {
    /// Makes all of the edits or none.
    pub async fn change_roster(&self, description: &str, edits: Vec<Edit>, made_by: &str) -> Result<Changed> {
        let mut transaction = self.writer.begin().await?;
        // Writing this row makes other changes wait, on Postgres too.
        let lock = "INSERT INTO settings VALUES ('roster lock', '') ON CONFLICT (name) DO UPDATE SET value = ''";
        sqlx::query(lock).execute(&mut *transaction).await?;
        let roster: Vec<Student> = sqlx::query_as("SELECT * FROM students").fetch_all(&mut *transaction).await?;
        let roster: HashMap<_, _> = roster.iter().map(|student| (&student.id, student)).collect();
        let mut made = Vec::new();
        for mut edit in edits {
            let Student { id, name, .. } = edit.student()?.clone();
            let current = roster.get(&id).copied();
            // Work needs its student, who is therefore only removed.
            if edit.after.is_none() && has_work(&mut transaction, &id).await? {
                edit.after = edit.before.clone().map(|student| Student { code: None, ..student });
            }
            if current == edit.after.as_ref() {
                continue;
            }
            if current != edit.before.as_ref() {
                return Ok(Changed::Overtaken(name));
            }
            write(&mut transaction, &id, edit.after.as_ref()).await?;
            made.push(edit);
        }
        if made.is_empty() {
            return Ok(Changed::Nothing);
        }
        let insert = sqlx::query_scalar(
            "INSERT INTO roster_changes SELECT coalesce(max(number), 0) + 1, $1, $2, $3, $4 FROM roster_changes
             RETURNING number",
        );
        let insert = insert.bind(now()).bind(description).bind(deflated::encode(&made)?).bind(made_by);
        let number = insert.fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        self.make_durable().await?;
        Ok(Changed::As(number))
    }

    /// Makes the opposite change, which can be undone in its turn. There may be none with this number.
    pub async fn undo_roster_change(&self, number: i64, made_by: &str) -> Result<Option<Changed>> {
        let select = sqlx::query_as("SELECT description, edits FROM roster_changes WHERE number = $1").bind(number);
        let found: Option<(String, Vec<u8>)> = select.fetch_optional(&self.reader).await?;
        let Some((description, edits)) = found else { return Ok(None) };
        let edits: Vec<Edit> = deflated::decode(&edits).context("a stored change is damaged")?;
        let opposite = edits.into_iter().map(|Edit { before, after }| Edit { before: after, after: before });
        let description = description.strip_prefix(UNDID).map_or_else(|| format!("{UNDID}{description}"), Into::into);
        self.change_roster(&description, opposite.collect(), made_by).await.map(Some)
    }

    /// Newest first.
    pub async fn roster_changes(&self) -> Result<Vec<RosterChange>> {
        let select = "SELECT number, made_at, made_by, description FROM roster_changes ORDER BY number DESC";
        Ok(sqlx::query_as(select).fetch_all(&self.reader).await?)
    }
}

async fn has_work(transaction: &mut AnyConnection, student: &str) -> Result<bool> {
    let select = sqlx::query("SELECT 1 FROM submissions WHERE student = $1 LIMIT 1").bind(student);
    Ok(select.fetch_optional(transaction).await?.is_some())
}

async fn write(transaction: &mut AnyConnection, id: &str, student: Option<&Student>) -> Result<()> {
    let statement = match student {
        None => sqlx::query("DELETE FROM students WHERE id = $1").bind(id),
        Some(Student { name, code, email, section, .. }) => {
            let upsert = sqlx::query(
                "INSERT INTO students (id, name, code, email, section) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (id) DO UPDATE SET name = $2, code = $3, email = $4, section = $5",
            );
            upsert.bind(id).bind(name).bind(code).bind(email).bind(section)
        }
    };
    Ok(statement.execute(transaction).await.map(drop)?)
}

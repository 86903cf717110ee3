//! Reading submissions back.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row};
use uuid::Uuid;
use wasmjudge_core::report::Grade;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Digest, Verdict};

use super::Database;

const SUMMARY: &str = "id, problem, student, language, submitted_at, state, cases_done, cases_total, times_judged, \
                       judged_at, standing";

/// A result in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub problem_sha256: Option<Digest>,
    /// The hash of the meter that priced the runs.
    pub meter: String,
    /// Absent without a claim, and for SE.
    pub agreement: Option<Agreement>,
}

impl Standing {
    pub fn grade(&self) -> Grade {
        Grade { verdict: self.verdict, score: self.score, max_score: self.max_score }
    }

    /// Whether the claim was wrong, and not merely out of date.
    pub fn is_disputed(&self) -> bool {
        matches!(self.agreement, Some(Agreement::Differs(_)))
    }
}

/// A submission without its source or report.
pub struct Summary {
    pub id: String,
    /// Absent for a run through Judge0's API.
    pub problem: Option<String>,
    pub student: Option<String>,
    pub language: String,
    pub submitted_at: i64,
    pub state: String,
    pub cases_done: i64,
    pub cases_total: i64,
    pub times_judged: i64,
    pub judged_at: Option<i64>,
    /// The latest, which stands while the submission is rejudged.
    pub standing: Option<Standing>,
}

impl Summary {
    pub fn is_done(&self) -> bool {
        self.state == "done"
    }
}

impl FromRow<'_, AnyRow> for Summary {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let standing = row.try_get::<Option<String>, _>("standing")?.map(|json| serde_json::from_str(&json));
        Ok(Self {
            id: row.try_get("id")?,
            problem: row.try_get("problem")?,
            student: row.try_get("student")?,
            language: row.try_get("language")?,
            submitted_at: row.try_get("submitted_at")?,
            state: row.try_get("state")?,
            cases_done: row.try_get("cases_done")?,
            cases_total: row.try_get("cases_total")?,
            times_judged: row.try_get("times_judged")?,
            judged_at: row.try_get("judged_at")?,
            standing: standing.transpose().map_err(|error| sqlx::Error::Decode(error.into()))?,
        })
    }
}

pub struct Record {
    pub summary: Summary,
    pub result: Option<String>,
}

impl FromRow<'_, AnyRow> for Record {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self { summary: Summary::from_row(row)?, result: row.try_get("result")? })
    }
}

/// Which submissions to problems are meant. What is absent does not narrow them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub id: Option<String>,
    /// Empty for those that were sent without a code.
    pub student: Option<String>,
    pub problem: Option<String>,
    pub disputed: Option<bool>,
}

impl Database {
    pub async fn record(&self, id: &str) -> Result<Option<Record>> {
        if Uuid::try_parse(id).is_err() {
            return Ok(None);
        }
        let sql = AssertSqlSafe(format!("SELECT {SUMMARY}, result FROM submissions WHERE id = $1"));
        Ok(sqlx::query_as(sql).bind(id).fetch_optional(&self.reader).await?)
    }

    /// What was sent.
    pub async fn body(&self, summary: &Summary) -> Result<String> {
        let select = sqlx::query_scalar("SELECT body FROM submissions WHERE id = $1");
        Ok(select.bind(&summary.id).fetch_one(&self.reader).await?)
    }

    /// The id and body of the submission that was sent with this key, once it is stored for good.
    pub async fn sent_with(&self, idempotency: &str) -> Result<Option<(String, String)>> {
        let select = sqlx::query_as("SELECT id, body FROM submissions WHERE idempotency = $1");
        let found = select.bind(idempotency).fetch_optional(&self.reader).await?;
        if found.is_some() {
            self.make_durable().await?;
        }
        Ok(found)
    }

    /// Newest first; `part` is how many to skip and the most to give.
    pub async fn summaries(&self, filter: &Filter, part: Option<(u32, u32)>) -> Result<Vec<Summary>> {
        let mut sql = format!("SELECT {SUMMARY} FROM submissions WHERE problem IS NOT NULL");
        let mut values = Vec::new();
        for (column, value) in [("id", &filter.id), ("student", &filter.student), ("problem", &filter.problem)] {
            match value.as_deref() {
                None => {}
                // Postgres refuses such text, and none is stored.
                Some(value) if value.contains('\0') => return Ok(Vec::new()),
                Some("") => sql += &format!(" AND {column} IS NULL"),
                Some(value) => {
                    values.push(value);
                    sql += &format!(" AND {column} = ${}", values.len());
                }
            }
        }
        if let Some(disputed) = filter.disputed {
            sql += &format!(" AND disputed = {}", u8::from(disputed));
        }
        sql += " ORDER BY submitted_at DESC, id";
        if let Some((skipped, most)) = part {
            sql += &format!(" LIMIT {most} OFFSET {skipped}");
        }
        let select = values.into_iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |select, value| select.bind(value));
        Ok(select.fetch_all(&self.reader).await?)
    }
}

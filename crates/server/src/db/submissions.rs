//! What students have sent.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe};
use uuid::Uuid;
use wasmjudge_core::Digest;
use wasmjudge_core::submission::Submission;

use super::queue::{self, Owner};
use super::records::Summary;
use super::{Database, deflated, grades};

const SUMMARIES: &str = "
    SELECT submissions.id, submissions.problem, submissions.student, submissions.language, submissions.submitted_at,
           number, judged_at, brief, turn, ticket, cases_done, cases_total,
           coalesce(renamed_to, submissions.problem) AS current_problem
    FROM submissions
    LEFT JOIN problems ON problems.id = submissions.problem
    LEFT JOIN judgements ON judgements.submission = submissions.id AND is_latest = 1
    LEFT JOIN jobs ON jobs.id = submissions.id";
const NEWEST_FIRST: &str = "ORDER BY submissions.submitted_at DESC, submissions.id";

/// Which submissions are meant. What is absent does not narrow them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub id: Option<String>,
    /// Empty for those that were sent without a code.
    pub student: Option<String>,
    /// Any id of the problem finds the work that was sent under all of them.
    pub problem: Option<String>,
    pub disputed: Option<bool>,
}

/// A submission that is to be stored.
pub struct Arrival<'a> {
    pub sent: &'a Submission,
    pub at: i64,
    pub student: Option<&'a str>,
    pub idempotency: Option<&'a str>,
    pub limit: Option<Limit>,
}

/// How often one student may submit to a problem.
pub struct Limit {
    pub most: u32,
    /// All that the problem has had.
    pub ids: Vec<String>,
}

/// What came of storing a submission.
#[derive(Debug, PartialEq)]
pub enum Stored {
    /// It is stored for good and queued, with this id.
    As(String),
    /// The queue or the owner's part of it is full, or the idempotency key is taken.
    NoRoom,
    OverLimit,
}

impl Database {
    pub async fn add_submission(&self, arrival: Arrival<'_>, owner: &Owner) -> Result<Stored> {
        let Arrival { sent, at, student, idempotency, limit } = arrival;
        let summary = Summary::new(Uuid::new_v4().to_string(), sent, student.map(Into::into), at);
        let body = deflated::encode(sent)?;
        let mut transaction = self.writer.begin().await?;
        let is_added = queue::add(&mut transaction, &summary.id, Some(&sent.problem), &sent.language, owner).await?
            && insert(&mut transaction, &summary, idempotency, &body).await?;
        if !is_added {
            return Ok(Stored::NoRoom);
        }
        if let Some((student, Limit { most, ids })) = student.zip(limit)
            && grades::tries_used(&mut transaction, student, &ids).await? > i64::from(most)
        {
            return Ok(Stored::OverLimit);
        }
        self.commit_new_work(transaction).await?;
        Ok(Stored::As(summary.id))
    }

    pub async fn summary(&self, id: &str) -> Result<Option<Summary>> {
        if Uuid::try_parse(id).is_err() {
            return Ok(None);
        }
        let sql = AssertSqlSafe(format!("{SUMMARIES} WHERE submissions.id = $1"));
        Ok(sqlx::query_as(sql).bind(id).fetch_optional(&self.reader).await?)
    }

    /// What was sent.
    pub async fn submission(&self, id: &str) -> Result<Submission> {
        let select = sqlx::query_scalar("SELECT body FROM submissions WHERE id = $1").bind(id);
        let body: Vec<u8> = select.fetch_one(&self.reader).await?;
        deflated::decode(&body).context("a stored submission is damaged")
    }

    /// The latest submission that solves a problem, on this version of it if there is one.
    pub async fn solving(&self, problem: &str, version: Digest) -> Result<Option<Submission>> {
        let select = sqlx::query_scalar(
            "SELECT submission FROM judgements WHERE is_latest = 1 AND problem = $1 AND solved = 1
             ORDER BY CASE WHEN version = $2 THEN 0 ELSE 1 END, submitted_at DESC LIMIT 1",
        );
        let id: Option<String> = select.bind(problem).bind(version.to_string()).fetch_optional(&self.reader).await?;
        let Some(id) = id else { return Ok(None) };
        self.submission(&id).await.map(Some)
    }

    /// The id of the submission that was sent with this key, once it is stored for good.
    pub async fn sent_with(&self, idempotency: &str) -> Result<Option<String>> {
        let select = sqlx::query_scalar("SELECT id FROM submissions WHERE idempotency = $1");
        let found = select.bind(idempotency).fetch_optional(&self.reader).await?;
        if found.is_some() {
            self.make_durable().await?;
        }
        Ok(found)
    }

    /// Newest first; `part` is how many to skip and the most to give.
    pub async fn summaries(&self, filter: &Filter, part: Option<(u32, u32)>) -> Result<Vec<Summary>> {
        // Postgres refuses such text, and none is stored.
        if [&filter.id, &filter.student, &filter.problem].into_iter().flatten().any(|value| value.contains('\0')) {
            return Ok(Vec::new());
        }
        let (conditions, values) = filter.conditions();
        let sql = match part {
            None => format!("{SUMMARIES} WHERE {conditions} {NEWEST_FIRST}"),
            // Choosing the ids first spares the joins for all that is skipped.
            Some((skipped, most)) => format!(
                "{SUMMARIES} WHERE submissions.id IN (
                     SELECT id FROM submissions WHERE {conditions} {NEWEST_FIRST} LIMIT {most} OFFSET {skipped}
                 ) {NEWEST_FIRST}"
            ),
        };
        let select = values.into_iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |select, value| select.bind(value));
        Ok(select.fetch_all(&self.reader).await?)
    }
}

impl Filter {
    /// A condition on the table `submissions`, and the values of its parameters.
    fn conditions(&self) -> (String, Vec<&str>) {
        let (mut sql, mut values) = (String::from("1 = 1"), Vec::new());
        for (column, value) in [("id", &self.id), ("student", &self.student), ("problem", &self.problem)] {
            let Some(value) = value.as_deref() else { continue };
            values.extend((!value.is_empty()).then_some(value));
            let given = format!("${}", values.len());
            let test = match column {
                _ if value.is_empty() => "IS NULL".into(),
                "problem" => {
                    let current = format!("coalesce((SELECT renamed_to FROM problems WHERE id = {given}), {given})");
                    format!("IN (SELECT {current} UNION SELECT id FROM problems WHERE renamed_to = {current})")
                }
                _ => format!("= {given}"),
            };
            sql += &format!(" AND submissions.{column} {test}");
        }
        if let Some(disputed) = self.disputed {
            let among = if disputed { "IN" } else { "NOT IN" };
            sql += &format!(
                " AND submissions.id {among} (SELECT submission FROM judgements WHERE is_latest = 1 AND disputed = 1)"
            );
        }
        (sql, values)
    }
}

/// False if the idempotency key is taken.
pub(super) async fn insert(
    transaction: &mut AnyConnection,
    Summary { id, sent_under: problem, student, language, submitted_at, .. }: &Summary,
    idempotency: Option<&str>,
    body: &[u8],
) -> Result<bool> {
    let insert = "INSERT INTO submissions VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (idempotency) DO NOTHING";
    let insert = sqlx::query(insert).bind(id).bind(problem).bind(student).bind(language).bind(idempotency);
    if insert.bind(*submitted_at).bind(body).execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(false);
    }
    grades::count_try(transaction, (student.as_deref().unwrap_or_default(), problem)).await?;
    Ok(true)
}

//! What each student's submissions to a problem add up to. It is kept up to date, so that no page adds them up.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, FromRow, Row};

use super::Database;
use super::records::{Brief, from_json};

/// One student's work on one problem.
#[derive(Default)]
pub struct Tally {
    /// Empty for work that came without a code.
    pub student: String,
    /// The id that the work was sent under.
    pub problem: String,
    pub tries: i64,
    pub is_solved: bool,
    /// How many of the tries have a claim that was wrong.
    pub disputed: i64,
    /// The one of the highest rank; among equals, the latest.
    pub best: Option<Brief>,
}

impl Tally {
    /// Adds the same student's work under another id of the same problem.
    pub fn absorb(&mut self, other: Self) {
        self.tries += other.tries;
        self.disputed += other.disputed;
        self.is_solved |= other.is_solved;
        let rank = |best: &Option<Brief>| best.as_ref().map(|best| best.grade.rank());
        if rank(&other.best) > rank(&self.best) {
            self.best = other.best;
        }
    }
}

impl FromRow<'_, AnyRow> for Tally {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            student: row.try_get("student")?,
            problem: row.try_get("problem")?,
            tries: row.try_get("tries")?,
            is_solved: row.try_get::<i64, _>("solved")? > 0,
            disputed: row.try_get("disputed")?,
            best: row.try_get::<Option<String>, _>("best")?.as_deref().map(from_json).transpose()?,
        })
    }
}

impl Database {
    pub async fn tallies(&self) -> Result<Vec<Tally>> {
        Ok(sqlx::query_as("SELECT * FROM grades").fetch_all(&self.reader).await?)
    }
}

pub(super) async fn count_try(transaction: &mut AnyConnection, student: &str, problem: &str) -> Result<()> {
    let upsert = sqlx::query(
        "INSERT INTO grades (student, problem, tries) VALUES ($1, $2, 1)
         ON CONFLICT (student, problem) DO UPDATE SET tries = grades.tries + 1",
    );
    Ok(upsert.bind(student).bind(problem).execute(transaction).await.map(drop)?)
}

/// Follows a new judgement, which changed the numbers of solving and disputed submissions by these amounts.
pub(super) async fn recount(
    transaction: &mut AnyConnection,
    (student, problem): (&str, &str),
    solved: i64,
    disputed: i64,
) -> Result<()> {
    // This locks the row, so that on Postgres the next statement sees every judgement that came before.
    let count = "UPDATE grades SET solved = solved + $3, disputed = disputed + $4 WHERE student = $1 AND problem = $2";
    sqlx::query(count).bind(student).bind(problem).bind(solved).bind(disputed).execute(&mut *transaction).await?;
    let choose_best = sqlx::query(
        "UPDATE grades
         SET best = (SELECT brief FROM judgements WHERE is_latest = 1 AND student = $1 AND problem = $2
                     ORDER BY points DESC, tier DESC, passed DESC, submitted_at DESC LIMIT 1)
         WHERE student = $1 AND problem = $2",
    );
    Ok(choose_best.bind(student).bind(problem).execute(transaction).await.map(drop)?)
}

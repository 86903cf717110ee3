//! Totals over the runs that came through Judge0's API.

use anyhow::Result;
use sqlx::AssertSqlSafe;

use super::Database;

pub const DAY_MILLISECONDS: i64 = 86_400_000;

/// How many runs have these things in common.
#[derive(Clone, Copy)]
pub struct RunCount {
    /// Since 1970, in UTC.
    pub day: i64,
    pub language_id: i64,
    /// `None` until they have a result.
    pub status: Option<i64>,
    pub has_started: bool,
    pub count: i64,
}

impl Database {
    pub async fn run_counts(&self) -> Result<Vec<RunCount>> {
        let json = if self.is_shared() { "::json" } else { "" };
        let sql = format!(
            "SELECT submitted_at / {DAY_MILLISECONDS}, CAST(request{json} ->> 'language_id' AS BIGINT),
                    CAST(result{json} ->> 'status' AS BIGINT),
                    CAST(CASE WHEN ticket IS NULL THEN 0 ELSE 1 END AS BIGINT), count(*)
             FROM runs LEFT JOIN jobs ON jobs.id = runs.id GROUP BY 1, 2, 3, 4"
        );
        let rows: Vec<(i64, i64, Option<i64>, i64, i64)> =
            sqlx::query_as(AssertSqlSafe(sql)).fetch_all(&self.reader).await?;
        let count = |(day, language_id, status, started, count)| RunCount {
            day,
            language_id,
            status,
            has_started: started == 1,
            count,
        };
        Ok(rows.into_iter().map(count).collect())
    }

    /// The bytes that the whole database takes.
    pub async fn size(&self) -> Result<i64> {
        let sql = match self.is_shared() {
            true => "SELECT pg_database_size(current_database())",
            false => "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
        };
        Ok(sqlx::query_scalar(sql).fetch_one(&self.reader).await?)
    }
}

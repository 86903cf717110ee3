//! How far the students on the roster have come with each problem.

use std::collections::HashMap;

use anyhow::Result;

use super::Database;
use super::grades::Tally;

/// Numbers of students.
#[derive(Clone, Copy, Default)]
pub struct Headcount {
    /// Those who solved it are among them. SE is no try.
    pub tried: usize,
    pub solved: usize,
}

impl Database {
    /// By each problem's present id, for one section of the roster or, with empty text, for all.
    pub async fn headcounts(&self, section: &str) -> Result<HashMap<String, Headcount>> {
        let select = sqlx::query_as(
            "SELECT coalesce(renamed_to, grades.problem), count(DISTINCT student),
                    count(DISTINCT CASE WHEN solved > 0 THEN student END)
             FROM students
             JOIN grades ON grades.student = students.id
             LEFT JOIN problems ON problems.id = grades.problem
             WHERE code IS NOT NULL AND ($1 = '' OR section = $1) AND tries > unjudged
             GROUP BY 1",
        );
        let rows: Vec<(String, i64, i64)> = select.bind(section).fetch_all(&self.reader).await?;
        let headcount =
            |(problem, tried, solved)| (problem, Headcount { tried: tried as usize, solved: solved as usize });
        Ok(rows.into_iter().map(headcount).collect())
    }

    /// Everyone's work that was sent under this id.
    pub async fn tallies_on(&self, problem: &str) -> Result<Vec<Tally>> {
        Ok(sqlx::query_as("SELECT * FROM grades WHERE problem = $1").bind(problem).fetch_all(&self.reader).await?)
    }
}

//! Every submission in brief, for an export.
//!
//! A join would look each one up by its random id. So each table is read once in its own order, and they are joined here.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use sqlx::{FromRow, Row};

use super::Database;
use super::packed::{self, Briefs};
use super::records::{Brief, JobState, Summary};

pub struct AllSubmissions {
    submissions: String,
    judgements: String,
    jobs: HashMap<String, JobState>,
    renamed: HashMap<String, String>,
}

/// What an export says of one submission.
pub struct Line<'a> {
    pub id: &'a str,
    pub submitted_at: i64,
    pub student: Option<String>,
    /// The id that its problem has now.
    pub problem: &'a str,
    pub language: &'a str,
    pub state: JobState,
    pub brief: Option<Brief>,
}

impl Database {
    pub async fn all_submissions(&self) -> Result<AllSubmissions> {
        let fields = ["id", "submitted_at", "language", "problem", packed::STUDENT];
        // In this order, a submission that has no job has its judgement.
        let submissions = self.packed(&fields, "NULL", "submissions").await?;
        let mut jobs = HashMap::new();
        for row in sqlx::query("SELECT id, turn, ticket FROM jobs").fetch_all(&self.reader).await? {
            jobs.insert(row.try_get("id")?, JobState::from_row(&row)?);
        }
        // The sum keeps SQLite from going through an index, which is in another order.
        let judgements = self.packed(&["submission"], "brief", "judgements WHERE is_latest + 0 = 1").await?;
        let renamed = sqlx::query_as("SELECT id, renamed_to FROM problems WHERE renamed_to IS NOT NULL");
        let renamed = renamed.fetch_all(&self.reader).await?.into_iter().collect();
        Ok(AllSubmissions { submissions, judgements, jobs, renamed })
    }
}

impl AllSubmissions {
    /// Newest first.
    pub fn lines(&self) -> Result<Vec<Line<'_>>> {
        let (mut rest, mut latest) = (self.judgements.as_str(), HashMap::new());
        while !rest.is_empty() {
            let ([id], brief) = packed::next_row(&mut rest)?;
            latest.insert(id, brief);
        }
        let (mut rest, mut briefs) = (self.submissions.as_str(), Briefs::default());
        let mut lines = Vec::with_capacity(latest.len());
        while !rest.is_empty() {
            let ([id, time, language, problem, student], _) = packed::next_row(&mut rest)?;
            lines.push(Line {
                id,
                submitted_at: time.parse()?,
                student: (!student.is_empty()).then(|| packed::student(student).into()),
                problem: self.renamed.get(problem).map_or(problem, String::as_str),
                language,
                state: self.jobs.get(id).copied().unwrap_or(JobState::Done),
                brief: briefs.parse(latest.get(id).copied().unwrap_or_default())?,
            });
        }
        lines.sort_by_key(|line| (Reverse(line.submitted_at), line.id));
        Ok(lines)
    }
}

impl<'a> From<&'a Summary> for Line<'a> {
    fn from(summary: &'a Summary) -> Self {
        let Summary { id, problem, language, .. } = summary;
        let (student, brief) = (summary.student.clone(), summary.brief().cloned());
        Self { id, submitted_at: summary.submitted_at, student, problem, language, state: summary.state, brief }
    }
}

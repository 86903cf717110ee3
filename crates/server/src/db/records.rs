//! Submissions and judgements in brief, as lists show them.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};
use utoipa::ToSchema;
use wasmjudge_core::report::Grade;
use wasmjudge_core::submission::{Agreement, Submission};

/// A result in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    #[serde(flatten)]
    pub grade: Grade,
    /// Absent without a claim, and for SE.
    pub agreement: Option<Agreement>,
}

impl Brief {
    /// Whether the claim was wrong, and not merely out of date.
    pub fn is_disputed(&self) -> bool {
        matches!(self.agreement, Some(Agreement::Differs(_)))
    }
}

/// One time that a submission was judged, without its report.
#[derive(Clone)]
pub struct Judgement {
    /// From 1.
    pub number: i64,
    pub judged_at: i64,
    pub brief: Brief,
}

impl FromRow<'_, AnyRow> for Judgement {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let brief = from_json(&row.try_get::<String, _>("brief")?)?;
        Ok(Self { number: row.try_get("number")?, judged_at: row.try_get("judged_at")?, brief })
    }
}

/// Whether a submission or a run has a job, and whether a worker holds it.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    Queued,
    Running,
    Done,
}

impl FromRow<'_, AnyRow> for JobState {
    /// The row is joined with its job, if there is one.
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(match (row.try_get::<Option<i64>, _>("turn")?, row.try_get::<Option<String>, _>("ticket")?) {
            (None, _) => Self::Done,
            (Some(_), None) => Self::Queued,
            (Some(_), Some(_)) => Self::Running,
        })
    }
}

impl fmt::Display for JobState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A submission without its source or report.
pub struct Summary {
    pub id: String,
    /// The id that its problem has now.
    pub problem: String,
    /// The id that it was sent under, which is stored and which its receipts name.
    pub sent_under: String,
    pub student: Option<String>,
    pub language: String,
    pub submitted_at: i64,
    pub state: JobState,
    pub cases_done: i64,
    pub cases_total: i64,
    /// It stands while the submission is rejudged.
    pub latest: Option<Judgement>,
}

impl Summary {
    /// For a submission that is about to be stored.
    pub(super) fn new(id: String, sent: &Submission, student: Option<String>, submitted_at: i64) -> Self {
        let (problem, language, state) = (sent.problem.clone(), sent.language.clone(), JobState::Queued);
        let sent_under = problem.clone();
        Self {
            id,
            problem,
            sent_under,
            student,
            language,
            submitted_at,
            state,
            cases_done: 0,
            cases_total: 0,
            latest: None,
        }
    }

    pub fn brief(&self) -> Option<&Brief> {
        self.latest.as_ref().map(|judgement| &judgement.brief)
    }

    pub fn times_judged(&self) -> i64 {
        self.latest.as_ref().map_or(0, |judgement| judgement.number)
    }
}

impl FromRow<'_, AnyRow> for Summary {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let figure = |name| row.try_get::<Option<i64>, _>(name);
        Ok(Self {
            id: row.try_get("id")?,
            problem: row.try_get("current_problem")?,
            sent_under: row.try_get("problem")?,
            student: row.try_get("student")?,
            language: row.try_get("language")?,
            submitted_at: row.try_get("submitted_at")?,
            state: JobState::from_row(row)?,
            cases_done: figure("cases_done")?.unwrap_or_default(),
            cases_total: figure("cases_total")?.unwrap_or_default(),
            latest: figure("number")?.map(|_| Judgement::from_row(row)).transpose()?,
        })
    }
}

pub(super) fn from_json<T: DeserializeOwned>(json: &str) -> sqlx::Result<T> {
    serde_json::from_str(json).map_err(|error| sqlx::Error::Decode(error.into()))
}

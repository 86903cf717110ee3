//! The roster and its personal codes.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};
use utoipa::ToSchema;

use super::Database;
use crate::roster;

/// A student on the roster.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// Absent for one who was taken off the roster.
    pub code: Option<String>,
    /// Absent where the roster does not say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub email: String,
    /// Absent where the roster does not say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub section: String,
}

impl FromRow<'_, AnyRow> for Student {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            code: row.try_get("code")?,
            email: row.try_get("email")?,
            section: row.try_get("section")?,
        })
    }
}

impl Database {
    /// Whether a roster was ever imported. Emptying it does not open the server to everyone again.
    pub async fn has_roster(&self) -> Result<bool> {
        Ok(sqlx::query("SELECT 1 FROM students LIMIT 1").fetch_optional(&self.reader).await?.is_some())
    }

    /// By name.
    pub async fn students(&self) -> Result<Vec<Student>> {
        let mut students: Vec<Student> = sqlx::query_as("SELECT * FROM students").fetch_all(&self.reader).await?;
        students.sort_by_cached_key(|student| (roster::names::plain(&student.name), student.id.clone()));
        Ok(students)
    }

    pub async fn student_with(&self, typed_code: &str) -> Result<Option<Student>> {
        let select = sqlx::query_as("SELECT * FROM students WHERE code = $1");
        Ok(select.bind(roster::tidy_code(typed_code)).fetch_optional(&self.reader).await?)
    }
}

//! The roster and its personal codes.

use anyhow::Result;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};
use utoipa::ToSchema;

use super::Database;
use crate::roster::{self, Listed};

/// A student on the roster.
#[derive(Clone, Serialize, ToSchema)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// Absent for one who was taken off the roster.
    pub code: Option<String>,
}

impl FromRow<'_, AnyRow> for Student {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self { id: row.try_get("id")?, name: row.try_get("name")?, code: row.try_get("code")? })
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
        students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
        Ok(students)
    }

    pub async fn student_with(&self, typed_code: &str) -> Result<Option<Student>> {
        let select = sqlx::query_as("SELECT * FROM students WHERE code = $1");
        Ok(select.bind(roster::tidy_code(typed_code)).fetch_optional(&self.reader).await?)
    }

    /// Adds students and updates names. Whoever has a code keeps it.
    pub async fn enrol(&self, listed: &[Listed]) -> Result<()> {
        let known = self.students().await?.into_iter().map(|student| (student.id.to_lowercase(), student.id));
        let known: std::collections::HashMap<_, _> = known.collect();
        let mut transaction = self.writer.begin().await?;
        for Listed { id, name } in listed {
            let upsert = sqlx::query(
                "INSERT INTO students (id, name, code) VALUES ($1, $2, $3)
                 ON CONFLICT (id) DO UPDATE SET name = excluded.name, code = coalesce(students.code, excluded.code)",
            );
            let id = known.get(&id.to_lowercase()).unwrap_or(id);
            upsert.bind(id).bind(name).bind(roster::new_code()).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        self.make_durable().await
    }

    /// Replaces a student's code or, with `None`, takes them off the roster. Their work stays.
    pub async fn set_code(&self, id: &str, code: Option<String>) -> Result<()> {
        sqlx::query("UPDATE students SET code = $2 WHERE id = $1").bind(id).bind(code).execute(&self.writer).await?;
        self.make_durable().await
    }
}

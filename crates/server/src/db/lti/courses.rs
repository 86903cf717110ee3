//! A platform's courses. Nobody gets in from one until a teacher has connected it.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::{is_id, new_id};
use crate::db::Database;
use crate::system::now;

/// Of one platform's courses that wait to be connected, only this many of the latest are kept.
const MOST_WAITING: i64 = 50;

pub struct PlatformCourse {
    pub id: String,
    pub platform: String,
    /// The platform's id for it.
    pub context: String,
    pub title: String,
    /// Who last launched from it before it was connected.
    pub asked_by: String,
    pub asked_at: i64,
    pub connected_by: Option<String>,
}

impl FromRow<'_, AnyRow> for PlatformCourse {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            platform: row.try_get("platform")?,
            context: row.try_get("context")?,
            title: row.try_get("title")?,
            asked_by: row.try_get("asked_by")?,
            asked_at: row.try_get("asked_at")?,
            connected_by: row.try_get("connected_by")?,
        })
    }
}

/// What tells a course from every other.
pub struct CourseKey<'a> {
    pub platform: &'a str,
    pub deployment: &'a str,
    pub context: &'a str,
}

impl Database {
    /// Newest first.
    pub async fn platform_courses(&self) -> Result<Vec<PlatformCourse>> {
        Ok(sqlx::query_as("SELECT * FROM lti_courses ORDER BY asked_at DESC").fetch_all(&self.reader).await?)
    }

    pub async fn platform_course(&self, id: &str) -> Result<Option<PlatformCourse>> {
        if !is_id(id) {
            return Ok(None);
        }
        Ok(sqlx::query_as("SELECT * FROM lti_courses WHERE id = $1").bind(id).fetch_optional(&self.reader).await?)
    }

    pub async fn connected_course(&self, key: &CourseKey<'_>) -> Result<Option<PlatformCourse>> {
        let select = sqlx::query_as(
            "SELECT * FROM lti_courses
             WHERE platform = $1 AND deployment = $2 AND context = $3 AND connected_by IS NOT NULL",
        );
        Ok(select.bind(key.platform).bind(key.deployment).bind(key.context).fetch_optional(&self.reader).await?)
    }

    /// Lists a course for a teacher to connect, and gives its id.
    pub async fn ask_to_connect(&self, key: &CourseKey<'_>, title: &str, asked_by: &str) -> Result<String> {
        let upsert = sqlx::query_scalar(
            "INSERT INTO lti_courses VALUES ($1, $2, $3, $4, $5, $6, $7, NULL)
             ON CONFLICT (platform, deployment, context) DO UPDATE SET title = $5, asked_by = $6, asked_at = $7
             RETURNING id",
        );
        let upsert = upsert.bind(new_id()).bind(key.platform).bind(key.deployment).bind(key.context);
        let id = upsert.bind(title).bind(asked_by).bind(now()).fetch_one(&self.writer).await?;
        let prune = sqlx::query(
            "DELETE FROM lti_courses WHERE platform = $1 AND connected_by IS NULL AND id NOT IN
             (SELECT id FROM lti_courses WHERE platform = $1 AND connected_by IS NULL ORDER BY asked_at DESC LIMIT $2)",
        );
        prune.bind(key.platform).bind(MOST_WAITING).execute(&self.writer).await?;
        Ok(id)
    }

    pub async fn connect_course(&self, course: &PlatformCourse, made_by: &str) -> Result<()> {
        let update = sqlx::query("UPDATE lti_courses SET connected_by = $2 WHERE id = $1 AND connected_by IS NULL");
        update.bind(&course.id).bind(made_by).execute(&self.writer).await?;
        self.make_durable().await
    }

    /// Its students' tokens and its scores go with it.
    pub async fn remove_course(&self, course: &PlatformCourse) -> Result<()> {
        sqlx::query("DELETE FROM lti_courses WHERE id = $1").bind(&course.id).execute(&self.writer).await?;
        self.make_durable().await
    }
}

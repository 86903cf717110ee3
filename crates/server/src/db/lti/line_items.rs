//! What a platform's links lead to, and the columns of its gradebook that go with them.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::{is_id, new_id, scores};
use crate::db::Database;
use crate::db::records::from_json;
use crate::lti::target::Target;

/// A column of a course's gradebook.
pub struct LineItem {
    pub id: String,
    pub course: String,
    pub title: String,
    pub target: Target,
}

impl FromRow<'_, AnyRow> for LineItem {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let target = from_json(&row.try_get::<String, _>("target")?)?;
        Ok(Self { id: row.try_get("id")?, course: row.try_get("course")?, title: row.try_get("title")?, target })
    }
}

impl Database {
    /// The id under which a link names this target.
    pub async fn id_of_target(&self, target: &Target) -> Result<String> {
        let upsert =
            "INSERT INTO lti_targets VALUES ($1, $2) ON CONFLICT (target) DO UPDATE SET target = $2 RETURNING id";
        let upsert = sqlx::query_scalar(upsert).bind(new_id()).bind(serde_json::to_string(target)?);
        let id = upsert.fetch_one(&self.writer).await?;
        self.make_durable().await.map(|()| id)
    }

    pub async fn target(&self, id: &str) -> Result<Option<Target>> {
        if !is_id(id) {
            return Ok(None);
        }
        let select = sqlx::query_scalar("SELECT target FROM lti_targets WHERE id = $1").bind(id);
        let target: Option<String> = select.fetch_optional(&self.reader).await?;
        Ok(target.as_deref().map(from_json).transpose()?)
    }

    /// A column that is new, or now has another target, gets the scores of everyone who has launched from its course.
    pub async fn note_line_item(&self, course: &str, address: &str, title: &str, target: &Target) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let upsert = sqlx::query(
            "INSERT INTO lti_line_items VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (course, address) DO UPDATE SET title = $4, target = $5
             WHERE lti_line_items.title <> $4 OR lti_line_items.target <> $5",
        );
        let upsert = upsert.bind(new_id()).bind(course).bind(address).bind(title).bind(serde_json::to_string(target)?);
        if upsert.execute(&mut *transaction).await?.rows_affected() > 0 {
            scores::note_change_for_all(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn line_items(&self) -> Result<Vec<LineItem>> {
        Ok(sqlx::query_as("SELECT * FROM lti_line_items ORDER BY title, id").fetch_all(&self.reader).await?)
    }

    /// Those of each course from which the student has launched.
    pub async fn line_items_of(&self, student: &str) -> Result<Vec<LineItem>> {
        let select = sqlx::query_as(
            "SELECT item.* FROM lti_members JOIN lti_line_items item ON item.course = lti_members.course
             WHERE student = $1",
        );
        Ok(select.bind(student).fetch_all(&self.reader).await?)
    }

    /// The next launch that names it brings it back.
    pub async fn forget_line_item(&self, item: &LineItem) -> Result<()> {
        sqlx::query("DELETE FROM lti_line_items WHERE id = $1").bind(&item.id).execute(&self.writer).await?;
        self.make_durable().await
    }
}

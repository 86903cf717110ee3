//! Which student each of a platform's learners is. A student has at most one such account.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use crate::db::Database;
use crate::db::students::Student;

pub struct Account {
    pub student: String,
    pub issuer: String,
    /// The platform's id for the user.
    pub subject: String,
    /// What the platform called them at their first launch.
    pub label: String,
    /// Such as "e-mail address". It is empty if the launch added the student.
    pub matched_by: String,
}

impl FromRow<'_, AnyRow> for Account {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            student: row.try_get("student")?,
            issuer: row.try_get("issuer")?,
            subject: row.try_get("subject")?,
            label: row.try_get("label")?,
            matched_by: row.try_get("matched_by")?,
        })
    }
}

impl Database {
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        Ok(sqlx::query_as("SELECT * FROM lti_accounts ORDER BY student").fetch_all(&self.reader).await?)
    }

    pub async fn student_of_account(&self, issuer: &str, subject: &str) -> Result<Option<Student>> {
        let select = sqlx::query_as(
            "SELECT students.* FROM lti_accounts JOIN students ON students.id = student
             WHERE issuer = $1 AND subject = $2",
        );
        Ok(select.bind(issuer).bind(subject).fetch_optional(&self.reader).await?)
    }

    /// It replaces the same user's link to a student who no longer exists, and fails if the student has an account.
    pub async fn link_account(&self, account: &Account) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let delete = sqlx::query("DELETE FROM lti_accounts WHERE issuer = $1 AND subject = $2");
        delete.bind(&account.issuer).bind(&account.subject).execute(&mut *transaction).await?;
        let insert = sqlx::query("INSERT INTO lti_accounts VALUES ($1, $2, $3, $4, $5)").bind(&account.student);
        let insert = insert.bind(&account.issuer).bind(&account.subject);
        insert.bind(&account.label).bind(&account.matched_by).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.make_durable().await
    }

    /// Its tokens stop working, and its next launch is matched afresh.
    pub async fn unlink_account(&self, account: &Account) -> Result<()> {
        let delete = sqlx::query("DELETE FROM lti_accounts WHERE issuer = $1 AND subject = $2");
        delete.bind(&account.issuer).bind(&account.subject).execute(&self.writer).await?;
        self.make_durable().await
    }

    /// From then on the course gets the student's scores, for earlier work too.
    pub async fn join_course(&self, student: &str, course: &str) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let insert = sqlx::query("INSERT INTO lti_members VALUES ($1, $2) ON CONFLICT DO NOTHING");
        if insert.bind(student).bind(course).execute(&mut *transaction).await?.rows_affected() > 0 {
            super::scores::note_change(&mut transaction, student).await?;
        }
        Ok(transaction.commit().await?)
    }
}

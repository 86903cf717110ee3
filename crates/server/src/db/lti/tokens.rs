//! The tokens that launches give students in place of their codes. Only hashes are stored.

use anyhow::Result;
use wasmjudge_core::Digest;

use crate::db::Database;
use crate::db::students::Student;
use crate::system::now;

/// A further launch ends the oldest.
const MOST_FOR_A_STUDENT: i64 = 50;

impl Database {
    pub async fn add_launch_token(&self, token: &str, student: &Student, course: &str, expires_at: i64) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        let insert = sqlx::query("INSERT INTO lti_tokens VALUES ($1, $2, $3, $4, $5)").bind(hash_of(token));
        let insert = insert.bind(&student.id).bind(course).bind(student.code.as_deref().unwrap_or_default());
        insert.bind(expires_at).execute(&mut *transaction).await?;
        let prune = sqlx::query(
            "DELETE FROM lti_tokens WHERE student = $1 AND hash NOT IN
             (SELECT hash FROM lti_tokens WHERE student = $1 AND expires_at > $2 ORDER BY expires_at DESC LIMIT $3)",
        );
        prune.bind(&student.id).bind(now()).bind(MOST_FOR_A_STUDENT).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Removing a student or replacing their code thus ends their tokens too.
    pub async fn student_with_launch_token(&self, token: &str) -> Result<Option<Student>> {
        let select = sqlx::query_as(
            "SELECT students.* FROM lti_tokens JOIN students ON students.id = student
             WHERE hash = $1 AND expires_at > $2 AND students.code = lti_tokens.code",
        );
        Ok(select.bind(hash_of(token)).bind(now()).fetch_optional(&self.reader).await?)
    }
}

fn hash_of(token: &str) -> String {
    Digest::of(token.as_bytes()).to_string()
}

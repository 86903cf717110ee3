//! Teachers and assistants. Of their codes only hashes are stored.

use std::collections::HashSet;
use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{Any, AnyConnection, FromRow, Row, Transaction};
use uuid::Uuid;
use wasmjudge_core::Digest;

use super::Database;
use super::changes::{self, Change};
use crate::roster::tidy_code;
use crate::system::now;

/// The name of whoever holds the operator's token.
pub const OPERATOR: &str = "Operator";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Teacher,
    Assistant,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Clone)]
pub struct Member {
    pub id: String,
    pub name: String,
    /// The name, with a number if another had it first.
    pub signature: String,
    pub role: Role,
    /// Absent for one who signs in from a course platform.
    pub code_hash: Option<String>,
    pub added_at: i64,
    pub is_revoked: bool,
}

impl Member {
    pub fn has_code(&self, code: &str) -> bool {
        self.code_hash == Some(hash_of(code))
    }
}

impl FromRow<'_, AnyRow> for Member {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let is_teacher = row.try_get::<String, _>("role")? == Role::Teacher.to_string();
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            signature: row.try_get("signature")?,
            role: if is_teacher { Role::Teacher } else { Role::Assistant },
            code_hash: row.try_get("code_hash")?,
            added_at: row.try_get("added_at")?,
            is_revoked: row.try_get::<Option<i64>, _>("revoked_at")?.is_some(),
        })
    }
}

pub enum StaffChange {
    Role(Role),
    /// It is made only while the member still has the code with this hash.
    Code {
        old_hash: String,
        new_code: String,
    },
    Revoke,
    Restore,
}

impl Database {
    /// By name, with the revoked ones last.
    pub async fn staff(&self) -> Result<Vec<Member>> {
        let mut staff: Vec<Member> = sqlx::query_as("SELECT * FROM staff").fetch_all(&self.reader).await?;
        staff.sort_by_cached_key(|member| (member.is_revoked, member.name.to_lowercase(), member.added_at));
        Ok(staff)
    }

    pub async fn member(&self, id: &str) -> Result<Option<Member>> {
        if Uuid::try_parse(id).is_err() {
            return Ok(None);
        }
        Ok(sqlx::query_as("SELECT * FROM staff WHERE id = $1").bind(id).fetch_optional(&self.reader).await?)
    }

    pub async fn member_with(&self, typed_code: &str) -> Result<Option<Member>> {
        let select = sqlx::query_as("SELECT * FROM staff WHERE code_hash = $1").bind(hash_of(typed_code));
        Ok(select.fetch_optional(&self.reader).await?)
    }

    /// Adds one who signs in with a code, unless there is one with this id. Gives them as they are now.
    pub async fn add_member(&self, id: Uuid, name: &str, role: Role, code: &str, made_by: &str) -> Result<Member> {
        let (mut transaction, id) = (self.lock_staff().await?, id.to_string());
        if let Some(known) = find(&mut transaction, &id).await? {
            return Ok(known);
        }
        let member = insert(&mut transaction, &id, name, role, Key::Code(code)).await?;
        self.commit_staff(transaction, &format!("Added {} as {role}", member.signature), made_by).await?;
        Ok(member)
    }

    /// Finds or adds the one whom a course platform knows by this key. Their name and role follow the platform,
    /// unless they have been revoked.
    pub async fn outside_member(&self, key: &str, name: &str, role: Role, made_by: &str) -> Result<Member> {
        let mut transaction = self.lock_staff().await?;
        let select = sqlx::query_as("SELECT * FROM staff WHERE outside_key = $1").bind(key);
        let Some::<Member>(known) = select.fetch_optional(&mut *transaction).await? else {
            let member = insert(&mut transaction, &Uuid::new_v4().to_string(), name, role, Key::Outside(key)).await?;
            self.commit_staff(transaction, &format!("Added {} as {role}", member.signature), made_by).await?;
            return Ok(member);
        };
        if known.is_revoked || (known.name == name && known.role == role) {
            return Ok(known);
        }
        let signature = free_signature(&mut transaction, &known.id, name).await?;
        let update = sqlx::query_as("UPDATE staff SET name = $2, signature = $3, role = $4 WHERE id = $1 RETURNING *");
        let update = update.bind(&known.id).bind(name).bind(&signature).bind(role.to_string());
        let member = update.fetch_one(&mut *transaction).await?;
        let description = format!("Changed {}, {}, to {signature}, {role}", known.signature, known.role);
        self.commit_staff(transaction, &description, made_by).await?;
        Ok(member)
    }

    /// False if there was nothing to change.
    pub async fn change_member(&self, id: &str, change: StaffChange, made_by: &str) -> Result<bool> {
        let mut transaction = self.lock_staff().await?;
        let who = find(&mut transaction, id).await?.context("there is no such member of staff")?.signature;
        let update = |sql: &'static str| sqlx::query(sql).bind(id);
        let (update, description) = match change {
            StaffChange::Role(role) => (
                update("UPDATE staff SET role = $2 WHERE id = $1 AND role <> $2").bind(role.to_string()),
                format!("Gave {who} the role of {role}"),
            ),
            StaffChange::Code { old_hash, new_code } => (
                update("UPDATE staff SET code_hash = $3 WHERE id = $1 AND code_hash = $2 AND code_hash <> $3")
                    .bind(old_hash)
                    .bind(hash_of(&new_code)),
                format!("Gave {who} a new sign-in code"),
            ),
            StaffChange::Revoke => (
                update("UPDATE staff SET revoked_at = $2 WHERE id = $1 AND revoked_at IS NULL").bind(now()),
                format!("Revoked the sign-in of {who}"),
            ),
            StaffChange::Restore => (
                update("UPDATE staff SET revoked_at = NULL WHERE id = $1 AND revoked_at IS NOT NULL"),
                format!("Restored the sign-in of {who}"),
            ),
        };
        let is_changed = update.execute(&mut *transaction).await?.rows_affected() > 0;
        if is_changed {
            self.commit_staff(transaction, &description, made_by).await?;
        }
        Ok(is_changed)
    }

    /// Writing this row makes other changes wait, on Postgres too.
    async fn lock_staff(&self) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.writer.begin().await?;
        let lock = "INSERT INTO settings VALUES ('staff lock', '') ON CONFLICT (name) DO UPDATE SET value = ''";
        sqlx::query(lock).execute(&mut *transaction).await?;
        Ok(transaction)
    }

    async fn commit_staff(
        &self,
        mut transaction: Transaction<'_, Any>,
        description: &str,
        made_by: &str,
    ) -> Result<()> {
        changes::add(&mut transaction, made_by, "", Change::Note { description: description.into() }).await?;
        transaction.commit().await?;
        self.make_durable().await
    }
}

/// A code is random and long, so a plain hash cannot be searched.
fn hash_of(typed_code: &str) -> String {
    Digest::of(tidy_code(typed_code).as_bytes()).to_string()
}

/// What a member signs in with.
enum Key<'a> {
    Code(&'a str),
    Outside(&'a str),
}

async fn find(transaction: &mut AnyConnection, id: &str) -> Result<Option<Member>> {
    Ok(sqlx::query_as("SELECT * FROM staff WHERE id = $1").bind(id).fetch_optional(transaction).await?)
}

async fn insert(transaction: &mut AnyConnection, id: &str, name: &str, role: Role, key: Key<'_>) -> Result<Member> {
    let signature = free_signature(transaction, id, name).await?;
    let (code_hash, outside_key) = match key {
        Key::Code(code) => (Some(hash_of(code)), None),
        Key::Outside(key) => (None, Some(key)),
    };
    let insert = sqlx::query_as("INSERT INTO staff VALUES ($1, $2, $3, $4, $5, $6, $7, NULL) RETURNING *");
    let insert = insert.bind(id).bind(name).bind(signature).bind(role.to_string());
    Ok(insert.bind(code_hash).bind(outside_key).bind(now()).fetch_one(transaction).await?)
}

/// The first of `Sam Lee`, `Sam Lee (2)` and so on that nobody else signs with.
async fn free_signature(transaction: &mut AnyConnection, id: &str, name: &str) -> Result<String> {
    let select = sqlx::query_scalar("SELECT signature FROM staff WHERE id <> $1").bind(id);
    let taken: HashSet<String> = select.fetch_all(transaction).await?.into_iter().chain([OPERATOR.into()]).collect();
    let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    candidates.find(|candidate| !taken.contains(candidate)).context("no signature is free")
}

//! The platforms that are registered, the invitations to register, and the address that they know this server by.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::{is_id, new_id};
use crate::db::Database;
use crate::db::records::from_json;
use crate::lti::registration::Registration;
use crate::system::now;

pub struct Platform {
    pub id: String,
    pub registration: Registration,
}

impl FromRow<'_, AnyRow> for Platform {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self { id: row.try_get("id")?, registration: from_json(&row.try_get::<String, _>("registration")?)? })
    }
}

pub struct Invitation {
    pub secret: String,
    /// Where the invited platform is.
    pub origins: Vec<String>,
    pub expires_at: i64,
}

impl FromRow<'_, AnyRow> for Invitation {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let origins = row.try_get::<String, _>("origins")?.split(' ').map(String::from).collect();
        Ok(Self { secret: row.try_get("secret")?, origins, expires_at: row.try_get("expires_at")? })
    }
}

impl Database {
    pub async fn platforms(&self) -> Result<Vec<Platform>> {
        Ok(sqlx::query_as("SELECT * FROM lti_platforms ORDER BY issuer, client_id").fetch_all(&self.reader).await?)
    }

    pub async fn platform(&self, id: &str) -> Result<Option<Platform>> {
        if !is_id(id) {
            return Ok(None);
        }
        Ok(sqlx::query_as("SELECT * FROM lti_platforms WHERE id = $1").bind(id).fetch_optional(&self.reader).await?)
    }

    /// One with the same issuer and client id is replaced, and keeps its courses.
    pub async fn register_platform(&self, registration: &Registration) -> Result<()> {
        let upsert = sqlx::query(
            "INSERT INTO lti_platforms VALUES ($1, $2, $3, $4)
             ON CONFLICT (issuer, client_id) DO UPDATE SET registration = $4",
        );
        let upsert = upsert.bind(new_id()).bind(&registration.issuer).bind(&registration.client_id);
        upsert.bind(serde_json::to_string(registration)?).execute(&self.writer).await?;
        self.make_durable().await
    }

    /// Its students stay on the roster, where another platform's users may then be matched with them.
    pub async fn remove_platform(&self, platform: &Platform) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        sqlx::query("DELETE FROM lti_platforms WHERE id = $1").bind(&platform.id).execute(&mut *transaction).await?;
        let forget_accounts = "DELETE FROM lti_accounts WHERE issuer NOT IN (SELECT issuer FROM lti_platforms)";
        sqlx::query(forget_accounts).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.make_durable().await
    }

    /// Those that can still be used.
    pub async fn invitations(&self) -> Result<Vec<Invitation>> {
        let select = sqlx::query_as("SELECT * FROM lti_invitations WHERE expires_at > $1 ORDER BY expires_at");
        Ok(select.bind(now()).fetch_all(&self.reader).await?)
    }

    pub async fn add_invitation(&self, invitation: &Invitation) -> Result<()> {
        sqlx::query("DELETE FROM lti_invitations WHERE expires_at <= $1").bind(now()).execute(&self.writer).await?;
        let insert = sqlx::query("INSERT INTO lti_invitations VALUES ($1, $2, $3)").bind(&invitation.secret);
        insert.bind(invitation.origins.join(" ")).bind(invitation.expires_at).execute(&self.writer).await?;
        self.make_durable().await
    }

    pub async fn end_invitation(&self, invitation: &Invitation) -> Result<()> {
        let delete = sqlx::query("DELETE FROM lti_invitations WHERE secret = $1").bind(&invitation.secret);
        delete.execute(&self.writer).await?;
        self.make_durable().await
    }

    /// The address at which platforms and their users reach this server. It ends in a slash.
    pub async fn public_address(&self) -> Result<Option<String>> {
        let select = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'public address'");
        Ok(select.fetch_optional(&self.reader).await?)
    }

    pub async fn set_public_address(&self, address: &str) -> Result<()> {
        let upsert = "INSERT INTO settings VALUES ('public address', $1) ON CONFLICT (name) DO UPDATE SET value = $1";
        sqlx::query(upsert).bind(address).execute(&self.writer).await?;
        self.make_durable().await
    }
}

//! What the teacher has set on the pages.

use anyhow::Result;

use super::Database;

impl Database {
    /// The address at which students open the site, if the teacher has said.
    pub async fn site_address(&self) -> Result<Option<String>> {
        let select = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'site address' AND value <> ''");
        Ok(select.fetch_optional(&self.reader).await?)
    }

    /// Empty text unsets it.
    pub async fn set_site_address(&self, address: &str) -> Result<()> {
        let upsert = "INSERT INTO settings VALUES ('site address', $1) ON CONFLICT (name) DO UPDATE SET value = $1";
        sqlx::query(upsert).bind(address).execute(&self.writer).await?;
        self.make_durable().await
    }
}

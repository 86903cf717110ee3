//! What a worker needs from the server: problems, packs, and word of which build to be.

use std::collections::BTreeSet;

use anyhow::Result;
use wasmjudge_core::Digest;

use super::Database;
use crate::signals::Signal;

/// A problem as the workers know it.
pub struct ProblemRow {
    pub id: String,
    /// Absent while it is not ready, which is stored as empty text.
    pub manifest: Option<Digest>,
    /// The id that it has now, if this is a former one.
    pub renamed_to: Option<String>,
}

impl Database {
    /// Replaces the problems, and names the server's build.
    pub async fn set_problems(&self, problems: &[ProblemRow], build: &str) -> Result<()> {
        let mut transaction = self.writer.begin().await?;
        sqlx::query("DELETE FROM problems").execute(&mut *transaction).await?;
        for ProblemRow { id, manifest, renamed_to } in problems {
            let manifest = manifest.map(|digest| digest.to_string()).unwrap_or_default();
            let insert = sqlx::query("INSERT INTO problems VALUES ($1, $2, $3)").bind(id).bind(manifest);
            insert.bind(renamed_to).execute(&mut *transaction).await?;
        }
        let upsert = "INSERT INTO settings VALUES ('build', $1) ON CONFLICT (name) DO UPDATE SET value = $1";
        sqlx::query(upsert).bind(build).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.announce(Signal::Work).await;
        Ok(())
    }

    /// The hashes of the manifests of the problems that are ready.
    pub async fn manifests(&self) -> Result<Vec<Digest>> {
        let select = sqlx::query_scalar("SELECT manifest FROM problems WHERE manifest <> ''");
        select.fetch_all(&self.reader).await?.into_iter().map(|hash: String| Ok(hash.parse()?)).collect()
    }

    /// The build of the server that ran last.
    pub async fn build(&self) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT value FROM settings WHERE name = 'build'").fetch_optional(&self.reader).await?)
    }

    pub async fn blob_names(&self) -> Result<BTreeSet<String>> {
        Ok(sqlx::query_scalar("SELECT sha256 FROM blobs").fetch_all(&self.reader).await?.into_iter().collect())
    }

    pub async fn blob(&self, digest: Digest) -> Result<Option<Vec<u8>>> {
        let select = sqlx::query_scalar("SELECT contents FROM blobs WHERE sha256 = $1").bind(digest.to_string());
        Ok(select.fetch_optional(&self.reader).await?)
    }

    pub async fn put_blob(&self, digest: Digest, contents: Vec<u8>) -> Result<()> {
        let insert = sqlx::query("INSERT INTO blobs VALUES ($1, $2) ON CONFLICT DO NOTHING");
        Ok(insert.bind(digest.to_string()).bind(contents).execute(&self.writer).await.map(drop)?)
    }

    pub async fn delete_blob(&self, name: &str) -> Result<()> {
        Ok(sqlx::query("DELETE FROM blobs WHERE sha256 = $1").bind(name).execute(&self.writer).await.map(drop)?)
    }

    /// Asks the server to put a pack among the blobs.
    pub async fn want_pack(&self, digest: Digest) -> Result<()> {
        let insert = sqlx::query("INSERT INTO wanted_packs VALUES ($1) ON CONFLICT DO NOTHING");
        Ok(insert.bind(digest.to_string()).execute(&self.writer).await.map(drop)?)
    }

    /// The packs that were asked for and are not among the blobs. Each request is given once.
    pub async fn take_wanted_packs(&self) -> Result<Vec<String>> {
        let take = sqlx::query_scalar("DELETE FROM wanted_packs RETURNING sha256");
        let mut wanted: Vec<String> = take.fetch_all(&self.writer).await?;
        if !wanted.is_empty() {
            let present = self.blob_names().await?;
            wanted.retain(|name| !present.contains(name));
        }
        Ok(wanted)
    }
}

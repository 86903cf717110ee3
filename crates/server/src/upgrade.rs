//! Finishes migrating what earlier releases stored.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use wasmjudge_core::Digest;
use wasmjudge_native::threads;

use crate::blobs::{Blobs, Manifest};
use crate::db::{Database, Detached};

/// This must come before the problems are loaded, since that discards the copies that were judged on.
pub async fn finish(database: &Database, blobs: &Blobs) -> Result<()> {
    database.fill_in_improvements().await.context("cannot bring the database up to date")?;
    if !database.has_unmoved_submissions().await? {
        return Ok(());
    }
    let mut new_fingerprints = BTreeMap::new();
    for manifest in database.manifests().await? {
        let (blobs, database) = (blobs.clone(), Detached::new(database.clone()));
        match threads::spawn(async move || fingerprints(manifest, &blobs, &database).await).await? {
            Ok((old, new)) => _ = new_fingerprints.insert(old, new),
            Err(error) => tracing::warn!("results on one problem will count as out of date: {error:#}"),
        }
    }
    database.move_submissions(&new_fingerprints).await.context("cannot bring the database up to date")
}

/// A problem's fingerprint as it was then and as it is now, so that its results are not taken for out of date.
async fn fingerprints(manifest: Digest, blobs: &Blobs, database: &Detached) -> Result<(Digest, Digest)> {
    let Manifest { problem, files } = serde_json::from_slice(&blobs.fetch(manifest, database).await?)?;
    let mut contents = BTreeMap::new();
    for (path, digest) in files {
        contents.insert(path, blobs.fetch(digest, database).await?);
    }
    Ok((problem.sha256.context("it has no fingerprint")?, problem.fingerprint(&contents).await?))
}

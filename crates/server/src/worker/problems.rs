//! The problems that a worker has at hand: the latest version of each that it has judged on.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture, ready};
use wasmjudge_core::{Digest, Fault, Files, Referees};
use wasmjudge_native::Module;

use crate::blobs::{Blobs, Manifest};
use crate::db::Detached;

/// How much of each problem's data stays in memory.
const RESIDENT_BYTES: usize = 1 << 20;

/// One version of a problem, with its files at hand.
pub struct Loaded {
    name: Digest,
    pub manifest: Manifest,
    blobs: Blobs,
    resident: BTreeMap<Digest, Bytes>,
    /// Built when first needed.
    pub referees: tokio::sync::OnceCell<Referees<Module>>,
}

impl Files for Loaded {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        let read = |digest: &Digest| self.resident.get(digest).cloned().or_else(|| self.blobs.read(*digest).ok());
        let contents = self.manifest.files.get(path).and_then(read);
        ready(contents.ok_or_else(|| Fault::new(format!("the copy of {path} cannot be read")))).boxed_local()
    }
}

type Latest = Arc<tokio::sync::Mutex<Option<Arc<Loaded>>>>;

pub struct ProblemCache {
    database: Detached,
    blobs: Blobs,
    /// By id.
    problems: Mutex<HashMap<String, Latest>>,
}

impl ProblemCache {
    pub fn new(database: Detached, blobs: Blobs) -> Self {
        Self { database, blobs, problems: Mutex::default() }
    }

    /// The version of a problem whose manifest has this hash.
    pub async fn load(&self, id: &str, name: Digest) -> Result<Arc<Loaded>> {
        let latest = self.problems.lock().unwrap_or_else(PoisonError::into_inner).entry(id.into()).or_default().clone();
        let mut latest = latest.lock().await;
        if let Some(loaded) = latest.as_ref().filter(|loaded| loaded.name == name) {
            return Ok(loaded.clone());
        }
        Ok(latest.insert(self.fetch(name).await?.into()).clone())
    }

    /// The same for one use, so that an old version does not push out the latest.
    pub async fn fetch(&self, name: Digest) -> Result<Loaded> {
        let manifest: Manifest = serde_json::from_slice(&self.blobs.fetch(name, &self.database).await?)?;
        let (mut resident, mut room) = (BTreeMap::new(), RESIDENT_BYTES);
        for digest in manifest.files.values() {
            let contents = self.blobs.fetch(*digest, &self.database).await?;
            if let Some(left) = room.checked_sub(contents.len()) {
                room = left;
                resident.insert(*digest, contents);
            }
        }
        Ok(Loaded { name, manifest, blobs: self.blobs.clone(), resident, referees: Default::default() })
    }
}

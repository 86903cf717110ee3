//! Problems' files, kept by hash, so that editing a problem cannot change a judgement under way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture};
use serde::{Deserialize, Serialize};
use wasmjudge_core::{Digest, Fault, Files, Judge, Problem};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;

use crate::db::Detached;

/// One version of a problem. It is a blob itself.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub problem: Problem,
    /// The hash of each file, by path.
    pub files: BTreeMap<String, Digest>,
}

impl Manifest {
    /// Completes a problem, and puts the files that judging reads among the blobs.
    pub async fn of(package: &Package, judge: &Judge<'_, NativeHost>, blobs: &Blobs) -> Result<Self, Fault> {
        let mut problem = package.ready(judge).await?;
        // The fingerprint is taken from the very bytes that are copied.
        let copier = Copier { package, blobs, copied: Mutex::default() };
        problem.sha256 = Some(package.fingerprint(&copier).await?);
        // What is only shown has no part in the fingerprint.
        for path in problem.cases.iter().filter_map(|case| case.script.as_ref()?.excerpt.as_ref()) {
            copier.read(path).await?;
        }
        Ok(Self { problem, files: copier.copied.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }
}

/// Keeps a copy of each file that is read through it.
struct Copier<'a> {
    package: &'a Package,
    blobs: &'a Blobs,
    copied: Mutex<BTreeMap<String, Digest>>,
}

impl Files for Copier<'_> {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        async move {
            let contents = Files::read(self.package, path).await?;
            let digest = self.blobs.put(&contents).map_err(Fault::new)?;
            self.copied.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), digest);
            Ok(contents)
        }
        .boxed_local()
    }
}

/// A folder of blobs. All that is in it can be had again, from the problems or the database.
#[derive(Clone)]
pub struct Blobs(PathBuf);

impl Blobs {
    pub fn open(folder: PathBuf) -> Result<Self> {
        crate::data::create_private(&folder)?;
        Ok(Self(folder))
    }

    pub fn read(&self, digest: Digest) -> std::io::Result<Bytes> {
        fs::read(self.0.join(digest.to_string())).map(Bytes::from)
    }

    pub fn put(&self, contents: &[u8]) -> Result<Digest> {
        let digest = Digest::of(contents);
        if !self.read(digest).is_ok_and(|present| present == contents) {
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(contents)?;
            file.persist(self.0.join(digest.to_string()))?;
        }
        Ok(digest)
    }

    /// A blob whose hash has been checked, fetched from the database if need be.
    pub async fn fetch(&self, digest: Digest, database: &Detached) -> Result<Bytes> {
        if let Some(contents) = self.read(digest).ok().filter(|contents| Digest::of(contents) == digest) {
            return Ok(contents);
        }
        let contents = database.blob(digest).await?;
        let contents = contents.with_context(|| format!("the file {digest} is missing; restart the server"))?;
        ensure!(self.put(&contents)? == digest, "the file {digest} is damaged in the database");
        Ok(contents.into())
    }

    /// Removes all blobs but those with these names.
    pub fn retain(&self, names: &BTreeSet<String>) -> Result<()> {
        for entry in fs::read_dir(&self.0)? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(|name| name.len() == 64 && !names.contains(name)) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

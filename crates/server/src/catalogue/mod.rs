//! Reads the problems' folder, and publishes it to the workers and as a site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture};
use tokio::sync::broadcast;
use wasmjudge_core::{Digest, Fault, Files, Judge};
use wasmjudge_formats::Package;
use wasmjudge_native::{NativeHost, threads};
use wasmjudge_packs::{Store, languages};

use crate::blobs::{Blobs, Manifest};
use crate::db::Database;
use crate::worker;

/// A problem that takes submissions.
pub struct Offered {
    pub id: String,
    pub title: String,
    pub sha256: Digest,
    /// The ids of the languages that the site offers.
    pub languages: Vec<String>,
    manifest: Digest,
    files: Vec<Digest>,
}

/// Where the problems come from and where they go.
pub struct Origin {
    pub problems: PathBuf,
    /// The site's folder, unless none is served.
    pub site: Option<PathBuf>,
    pub live_reload: bool,
    pub store: Store,
    pub host: NativeHost,
    pub blobs: Blobs,
}

pub struct Catalogue {
    origin: Arc<Origin>,
    database: Database,
    offered: RwLock<Arc<[Offered]>>,
    reloading: tokio::sync::Mutex<()>,
    /// Told whether each reload succeeded.
    pub reloads: broadcast::Sender<bool>,
}

impl Catalogue {
    pub async fn open(origin: Origin, database: Database) -> Result<Self> {
        let (offered, reloading) = Default::default();
        let catalogue = Self { origin: origin.into(), database, offered, reloading, reloads: broadcast::channel(4).0 };
        catalogue.reload().await?;
        catalogue.forget_old_versions().await?;
        Ok(catalogue)
    }

    pub fn problems(&self) -> Arc<[Offered]> {
        self.offered.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Reads the problems again. If any is faulty, the old ones stand.
    pub async fn reload(&self) -> Result<()> {
        let _alone = self.reloading.lock().await;
        let result = self.publish().await;
        _ = self.reloads.send(result.is_ok());
        result
    }

    async fn publish(&self) -> Result<()> {
        let origin = self.origin.clone();
        let offered = threads::spawn(async move || origin.read().await).await??;
        if self.database.is_shared() {
            let mut present = self.database.blob_names().await?;
            for digest in blobs_of(&offered) {
                if present.insert(digest.to_string()) {
                    let blobs = self.origin.blobs.clone();
                    let contents = tokio::task::spawn_blocking(move || blobs.read(digest)).await??;
                    self.database.put_blob(digest, contents.into()).await?;
                }
            }
        }
        let manifests = offered.iter().map(|problem| (problem.id.clone(), problem.manifest)).collect();
        self.database.set_problems(&manifests, &worker::BUILD).await?;
        tracing::info!(count = offered.len(), "loaded the problems");
        *self.offered.write().unwrap_or_else(PoisonError::into_inner) = offered.into();
        Ok(())
    }

    async fn forget_old_versions(&self) -> Result<()> {
        let packs = languages().iter().flat_map(|language| &language.packs).map(|pin| pin.sha256);
        let needed: BTreeSet<_> = blobs_of(&self.problems()).into_iter().chain(packs).map(|d| d.to_string()).collect();
        for name in self.database.blob_names().await?.difference(&needed) {
            self.database.delete_blob(name).await?;
        }
        self.origin.blobs.retain(&needed)
    }
}

fn blobs_of(problems: &[Offered]) -> Vec<Digest> {
    problems.iter().flat_map(|problem| problem.files.iter().chain([&problem.manifest])).copied().collect()
}

impl Origin {
    async fn read(&self) -> Result<Vec<Offered>> {
        let mut offered: Vec<Offered> = Vec::new();
        let languages = wasmjudge_site::allowed_languages(&self.problems)?;
        for path in wasmjudge_formats::discover(&self.problems)? {
            let problem =
                self.copy(&path, &languages).await.with_context(|| format!("cannot load {}", path.display()))?;
            ensure!(offered.iter().all(|other| other.id != problem.id), "two problems have the id {}", problem.id);
            offered.push(problem);
        }
        ensure!(!offered.is_empty(), "there are no problems in {}", self.problems.display());
        if let Some(site) = &self.site {
            let options = wasmjudge_site::Options {
                server: Some(".".into()),
                live_reload: self.live_reload,
                ..Default::default()
            };
            wasmjudge_site::build(&self.problems, site, &options, &self.store).context("cannot build the site")?;
        }
        Ok(offered)
    }

    async fn copy(&self, path: &Path, allowed: &[String]) -> Result<Offered> {
        let package = Package::open(path)?;
        let mut problem = package.ready(&Judge { host: &self.host, languages: languages() }).await?;
        // The fingerprint is taken from the very bytes that are copied, whoever is editing them.
        let copier = Copier { package: &package, blobs: &self.blobs, copied: Mutex::default() };
        let sha256 = problem.fingerprint(&copier).await?;
        problem.sha256 = Some(sha256);
        let manifest = Manifest { problem, files: copier.copied.into_inner().unwrap_or_else(PoisonError::into_inner) };
        Ok(Offered {
            manifest: self.blobs.put(&serde_json::to_vec(&manifest)?)?,
            files: manifest.files.into_values().collect(),
            id: manifest.problem.id,
            title: package.title.clone(),
            sha256,
            languages: allowed.into(),
        })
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

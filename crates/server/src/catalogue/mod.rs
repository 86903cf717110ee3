//! The problems that the server offers. What cannot be offered at once is prepared in the background.

mod plan;
mod preparing;
mod publication;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use anyhow::Result;
use plan::Plan;
pub use plan::Subject;
use publication::Publication;
pub use publication::{Offered, Origin};
use tokio::sync::{Notify, broadcast};
use wasmjudge_core::Digest;
use wasmjudge_native::threads;
use wasmjudge_site::Edition;

use crate::db::Database;
use crate::worker;

pub struct Catalogue {
    origin: Arc<Origin>,
    database: Database,
    /// Locked for as long as it takes to change.
    publication: tokio::sync::Mutex<Publication>,
    /// What requests see of it meanwhile.
    shown: RwLock<Shown>,
    plan: Mutex<Plan>,
    plan_changed: Notify,
    /// Told whether each reload succeeded.
    pub reloads: broadcast::Sender<bool>,
}

#[derive(Clone, Default)]
struct Shown {
    problems: Arc<[Offered]>,
    edition: Option<Edition>,
}

impl Catalogue {
    /// Reads the problems, and waits for no language. [`Catalogue::prepare`] does the rest.
    pub async fn open(origin: Origin, database: Database) -> Result<Self> {
        let origin = Arc::new(origin);
        let (publication, goals) = read(origin.clone(), BTreeSet::new()).await?;
        let (publication, reloads) = (publication.into(), broadcast::channel(4).0);
        let (shown, plan, plan_changed) = Default::default();
        let catalogue = Self { origin, database, publication, shown, plan, plan_changed, reloads };
        catalogue.plan().replace(goals);
        catalogue.offer(&*catalogue.publication.lock().await).await?;
        catalogue.forget_old_versions().await?;
        Ok(catalogue)
    }

    pub fn problems(&self) -> Arc<[Offered]> {
        self.shown().problems
    }

    /// Reads the problems again. If any is faulty, the old ones stand.
    pub async fn reload(&self) -> Result<()> {
        let mut publication = self.publication.lock().await;
        let ready = publication.offered.iter().filter(|problem| problem.version.is_some());
        let in_use = ready.map(|problem| problem.id.clone()).collect();
        let replace = async {
            let goals;
            (*publication, goals) = read(self.origin.clone(), in_use).await?;
            self.plan().replace(goals);
            self.plan_changed.notify_one();
            self.offer(&publication).await
        };
        let result = replace.await;
        _ = self.reloads.send(result.is_ok());
        result.inspect(|()| tracing::info!(count = publication.offered.len(), "loaded the problems"))
    }

    /// Tells the workers, and then requests, what there is now.
    async fn offer(&self, publication: &Publication) -> Result<()> {
        let problems = &publication.offered;
        if self.database.is_shared() {
            let mut present = self.database.blob_names().await?;
            for digest in blobs_of(problems) {
                if present.insert(digest.to_string()) {
                    let blobs = self.origin.blobs.clone();
                    let contents = tokio::task::spawn_blocking(move || blobs.read(digest)).await??;
                    self.database.put_blob(digest, contents.into()).await?;
                }
            }
        }
        let manifest = |problem: &Offered| (problem.id.clone(), problem.version.as_ref().map(|it| it.manifest));
        self.database.set_problems(&problems.iter().map(manifest).collect(), &worker::BUILD).await?;
        let shown = Shown { problems: problems[..].into(), edition: publication.edition.clone() };
        *self.shown.write().unwrap_or_else(PoisonError::into_inner) = shown;
        Ok(())
    }

    async fn forget_old_versions(&self) -> Result<()> {
        let packs = wasmjudge_packs::pins().into_iter().map(|pin| pin.sha256);
        let needed: BTreeSet<_> = blobs_of(&self.problems()).into_iter().chain(packs).map(|d| d.to_string()).collect();
        for name in self.database.blob_names().await?.difference(&needed) {
            self.database.delete_blob(name).await?;
        }
        self.origin.blobs.retain(&needed)
    }

    fn shown(&self) -> Shown {
        self.shown.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn read(origin: Arc<Origin>, in_use: BTreeSet<String>) -> Result<(Publication, Vec<plan::Goal>)> {
    threads::spawn(async move || Publication::read(origin, in_use).await).await?
}

fn blobs_of(problems: &[Offered]) -> Vec<Digest> {
    let versions = problems.iter().filter_map(|problem| problem.version.as_ref());
    versions.flat_map(|version| version.files.iter().chain([&version.manifest])).copied().collect()
}

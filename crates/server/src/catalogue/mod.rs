//! The problems that the server offers. What cannot be offered at once is prepared in the background.
//!
//! Each problem is read from a snapshot of its folder. An edit is checked before it replaces the version that is in
//! use, and one that is refused leaves that version's snapshot in place, across restarts too.

mod check;
mod ledger;
mod opening;
mod plan;
mod preparing;
mod publication;
mod reading;
mod snapshots;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use anyhow::Result;
pub use ledger::Removed;
use plan::Plan;
pub use plan::Subject;
use publication::Publication;
pub use publication::{Offered, Origin};
use reading::Reading;
pub use snapshots::Snapshots;
use tokio::sync::{Notify, broadcast};
use wasmjudge_core::Digest;
use wasmjudge_native::threads;
use wasmjudge_site::Edition;
use wasmjudge_site::course::Course;

use crate::db::Database;
use crate::db::problems::ProblemRow;
use crate::worker;

pub struct Catalogue {
    origin: Arc<Origin>,
    database: Database,
    /// Locked for as long as it takes to change.
    publication: tokio::sync::Mutex<Publication>,
    /// What requests see of it meanwhile.
    shown: RwLock<Shown>,
    /// The manifest of each version since the start, by fingerprint. Their blobs stay until the next start.
    manifests: Mutex<BTreeMap<Digest, Digest>>,
    plan: Mutex<Plan>,
    plan_changed: Notify,
    /// Told of each reload: false if something was refused and the site is as it was.
    pub reloads: broadcast::Sender<bool>,
}

/// The problems at one moment.
#[derive(Clone, Default)]
pub struct Shown {
    /// In the order of the site.
    pub problems: Arc<[Offered]>,
    pub removed: Arc<[Removed]>,
    pub course: Arc<Course>,
    /// Why the folder as a whole was refused when it was last read, so that every problem is as it was.
    pub fault: Option<String>,
    edition: Option<Edition>,
    /// When the site is next to gain problems, in seconds since 1970.
    next_opening: Option<i64>,
}

impl Shown {
    /// The problem that has this id, or once had it.
    pub fn problem(&self, id: &str) -> Option<&Offered> {
        self.problems.iter().find(|problem| problem.answers_to(id))
    }
}

impl Catalogue {
    /// Reads the problems, and waits for no language. [`Catalogue::prepare`] does the rest.
    pub async fn open(origin: Origin, database: Database) -> Result<Self> {
        let origin = Arc::new(origin);
        let (publication, goals) = match publish(&origin, Reading::of_folder, BTreeSet::new()).await {
            Ok(published) => published,
            Err(fault) => {
                let Ok((mut publication, goals)) = publish(&origin, Reading::as_it_was, BTreeSet::new()).await else {
                    return Err(fault);
                };
                publication.refuse_folder(&fault);
                (publication, goals)
            }
        };
        let (publication, reloads) = (publication.into(), broadcast::channel(4).0);
        let (shown, manifests, plan, plan_changed) = Default::default();
        let catalogue = Self { origin, database, publication, shown, manifests, plan, plan_changed, reloads };
        catalogue.plan().replace(goals);
        catalogue.offer(&*catalogue.publication.lock().await).await?;
        catalogue.forget_old_versions().await?;
        Ok(catalogue)
    }

    pub fn problems(&self) -> Arc<[Offered]> {
        self.shown().problems
    }

    /// The hash of the manifest for a problem's fingerprint, if that version is still there.
    pub fn manifest_of(&self, fingerprint: Digest) -> Option<Digest> {
        self.manifests.lock().unwrap_or_else(PoisonError::into_inner).get(&fingerprint).copied()
    }

    /// Reads the problems again. A faulty one stays as it was. After an error, all of them do.
    pub async fn reload(&self) -> Result<()> {
        let mut publication = self.publication.lock().await;
        let ready = publication.offered.iter().filter(|problem| problem.version.is_some());
        let in_use = ready.map(|problem| problem.id.clone()).collect();
        let site_version = |publication: &Publication| publication.edition.as_ref().map(|it| it.version.clone());
        let old_site = site_version(&publication);
        let result = publish(&self.origin, Reading::of_folder, in_use).await.map(|(new, goals)| {
            *publication = new;
            self.plan().replace(goals);
            self.plan_changed.notify_one();
            tracing::info!(count = publication.offered.len(), "loaded the problems");
        });
        if let Err(fault) = &result {
            publication.refuse_folder(fault);
        }
        self.offer(&publication).await?;
        let is_sound = result.is_ok() && publication.offered.iter().all(|problem| problem.fault.is_none());
        _ = self.reloads.send(is_sound || site_version(&publication) != old_site);
        result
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
        let versions = problems.iter().filter_map(|problem| problem.version.as_ref());
        self.manifests
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(versions.map(|it| (it.sha256, it.manifest)));
        self.database.set_problems(&problems.iter().flat_map(rows_of).collect::<Vec<_>>(), &worker::BUILD).await?;
        let shown = Shown {
            problems: problems[..].into(),
            removed: publication.removed().into(),
            fault: publication.fault.clone(),
            course: publication.course.clone(),
            edition: publication.edition.clone(),
            next_opening: publication.next_opening(),
        };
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

    pub fn shown(&self) -> Shown {
        self.shown.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn publish(
    origin: &Arc<Origin>,
    read: fn(&Origin) -> Result<Reading>,
    in_use: BTreeSet<String>,
) -> Result<(Publication, Vec<plan::Goal>)> {
    let origin = origin.clone();
    threads::spawn(async move || Publication::new(read(&origin)?, origin, in_use).await).await?
}

/// A problem has a row for each former id too, so that work under that id is judged and listed with it.
fn rows_of(problem: &Offered) -> impl Iterator<Item = ProblemRow> {
    problem.ids().map(|id| ProblemRow {
        id: id.clone(),
        manifest: problem.version.as_ref().map(|version| version.manifest),
        renamed_to: (*id != problem.id).then(|| problem.id.clone()),
    })
}

fn blobs_of(problems: &[Offered]) -> Vec<Digest> {
    let versions = problems.iter().filter_map(|problem| problem.version.as_ref());
    versions.flat_map(|version| version.files.iter().chain([&version.manifest])).copied().collect()
}

//! One reading of the problems' folder: the copies that workers judge on, and the site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use bytes::Bytes;
use futures::future::{FutureExt, LocalBoxFuture};
use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Digest, Fault, Files, Judge, Language};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;
use wasmjudge_packs::{Store, languages};
use wasmjudge_site::{Edition, SiteBuilder};

use super::plan::{Goal, Subject, Task};
use crate::blobs::{Blobs, Manifest};

/// Where the problems come from and where they go.
pub struct Origin {
    pub problems: PathBuf,
    /// The site's folder.
    pub site: PathBuf,
    pub serves_site: bool,
    pub live_reload: bool,
    /// This process judges, and does not leave it all to workers.
    pub judges: bool,
    pub store: Store,
    pub host: NativeHost,
    pub blobs: Blobs,
}

/// A problem that takes submissions.
#[derive(Clone)]
pub struct Offered {
    pub id: String,
    pub title: String,
    /// The ids of the languages that the site offers.
    pub languages: Vec<String>,
    /// Absent while it is being prepared. Its submissions then wait.
    pub version: Option<Version>,
}

impl Offered {
    pub fn fingerprint(&self) -> Option<Digest> {
        self.version.as_ref().map(|version| version.sha256)
    }
}

/// A problem as it has been copied for the workers.
#[derive(Clone)]
pub struct Version {
    pub sha256: Digest,
    pub manifest: Digest,
    pub files: Vec<Digest>,
}

pub struct Publication {
    pub offered: Vec<Offered>,
    pub edition: Option<Edition>,
    origin: Arc<Origin>,
    site: Option<SiteBuilder>,
    /// The problems that have no version yet, by id.
    unfinished: BTreeMap<String, Package>,
}

impl Publication {
    /// Publishes all that needs no language to be prepared, and gives the goals that remain.
    ///
    /// The problems in `in_use` are finished whatever that takes, so that an edit never takes one away.
    pub async fn read(origin: Arc<Origin>, in_use: BTreeSet<String>) -> Result<(Self, Vec<Goal>)> {
        let allowed = wasmjudge_site::allowed_languages(&origin.problems)?;
        let packages = wasmjudge_site::open_packages(&origin.problems, &origin.site)?;
        let options =
            wasmjudge_site::Options { server: Some(".".into()), live_reload: origin.live_reload, ..Default::default() };
        let start_site = || SiteBuilder::new(&origin.problems, &packages, &origin.site, &options, &origin.store);
        let site = origin.serves_site.then(start_site).transpose()?;
        let mut this = Self { offered: Vec::new(), edition: None, origin, site, unfinished: BTreeMap::new() };

        let mut languages_of_problems = Vec::new();
        for package in packages {
            let (id, title) = (package.problem.id.clone(), package.title.clone());
            let used = package.languages_used(languages());
            let can_wait = !in_use.contains(&id) && !this.tasks_to_run(&used).is_empty();
            let languages = allowed.iter().map(|language| language.id.clone()).collect();
            this.offered.push(Offered { id: id.clone(), title, languages, version: None });
            if can_wait {
                this.site.iter_mut().try_for_each(|site| site.add_problem(&package, None))?;
                this.unfinished.insert(id, package);
            } else {
                this.add(&package, &this.origin.host.clone()).await?;
            }
            languages_of_problems.push(used);
        }
        if let Some(site) = &mut this.site {
            let at_hand = |pin: &&Pin| wasmjudge_site::is_compressed(pin, &this.origin.store);
            site.missing_packs().into_iter().filter(at_hand).try_for_each(|pin| site.add_pack(pin))?;
        }
        this.commit()?;
        let goals = this.goals(allowed, &languages_of_problems);
        Ok((this, goals))
    }

    /// Makes a problem that was waiting for its languages ready to be judged.
    pub async fn finish(&mut self, id: &str, host: &NativeHost) -> Result<()> {
        let Some(package) = self.unfinished.remove(id) else { return Ok(()) };
        let result = self.add(&package, host).await.and_then(|()| self.commit());
        if result.is_err() {
            self.unfinished.insert(id.into(), package);
        }
        result
    }

    pub fn add_pack(&mut self, pin: &Pin) -> Result<()> {
        if let Some(site) = self.site.as_mut().filter(|site| site.missing_packs().contains(&pin)) {
            site.add_pack(pin)?;
        }
        self.commit()
    }

    fn commit(&mut self) -> Result<()> {
        self.edition = self.site.as_mut().map(SiteBuilder::commit).transpose().context("cannot build the site")?;
        Ok(())
    }

    async fn add(&mut self, package: &Package, host: &NativeHost) -> Result<()> {
        let id = &package.problem.id;
        let manifest = self.copy(package, host).await.with_context(|| format!("cannot load the problem {id}"))?;
        self.site.iter_mut().try_for_each(|site| site.add_problem(package, Some(&manifest.problem)))?;
        let version = Version {
            sha256: manifest.problem.sha256.context("the copy has no fingerprint")?,
            manifest: self.origin.blobs.put(&serde_json::to_vec(&manifest)?)?,
            files: manifest.files.into_values().collect(),
        };
        if let Some(offered) = self.offered.iter_mut().find(|offered| offered.id == *id) {
            offered.version = Some(version);
        }
        Ok(())
    }

    async fn copy(&self, package: &Package, host: &NativeHost) -> Result<Manifest, Fault> {
        let mut problem = package.ready(&Judge { host, languages: languages() }).await?;
        // The fingerprint is taken from the very bytes that are copied, whoever is editing them.
        let copier = Copier { package, blobs: &self.origin.blobs, copied: Mutex::default() };
        problem.sha256 = Some(package.fingerprint(&copier).await?);
        Ok(Manifest { problem, files: copier.copied.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }

    /// The languages come first, and of those the variants, such as an older C++, last.
    fn goals(&self, mut allowed: Vec<&'static Language>, of_problems: &[Vec<&'static Language>]) -> Vec<Goal> {
        allowed.sort_by_key(|language| language.id != language.family());
        let of_language = |language: &'static Language| {
            let to_run = if self.origin.judges { self.tasks_to_run(&[language]) } else { Vec::new() };
            let tasks = [self.tasks_to_publish(&[language]), to_run].concat();
            Goal::new(Subject::Language(language.id.clone()), &language.name, tasks)
        };
        let of_problem = |(offered, used): (&Offered, &Vec<&'static Language>)| {
            let mut tasks = self.tasks_to_publish(used);
            if offered.version.is_none() {
                tasks.extend(self.tasks_to_run(used).into_iter().chain([Task::Finish(offered.id.clone())]));
            }
            Goal::new(Subject::Problem(offered.id.clone()), &offered.title, tasks)
        };
        let problems = self.offered.iter().zip(of_problems).filter_map(of_problem);
        allowed.into_iter().filter_map(of_language).chain(problems).collect()
    }

    /// What is left to do before this process can run programs in these languages.
    fn tasks_to_run(&self, languages: &[&'static Language]) -> Vec<Task> {
        let packs = languages.iter().flat_map(|language| &language.packs);
        let tools = languages.iter().flat_map(|language| language.tools());
        let untranslated = tools.filter(|pin| !self.origin.host.has_machine_code(pin));
        packs.filter_map(|pin| self.task_to_build(pin)).chain(untranslated.map(Task::Translate)).collect()
    }

    /// What is left to do before the site has the packs that it needs of these languages.
    fn tasks_to_publish(&self, languages: &[&'static Language]) -> Vec<Task> {
        let missing = self.site.as_ref().map(SiteBuilder::missing_packs).unwrap_or_default();
        let packs = languages.iter().flat_map(|language| &language.packs).filter(|pin| missing.contains(pin));
        packs.flat_map(|pin| self.task_to_build(pin).into_iter().chain([Task::Publish(pin)])).collect()
    }

    fn task_to_build(&self, pin: &'static Pin) -> Option<Task> {
        self.origin.store.size(pin).is_none().then_some(Task::Build(pin))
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

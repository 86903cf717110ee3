//! One reading of the problems' folder: the copies that workers judge on, and the site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Digest, Fault, Judge, Language};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;
use wasmjudge_packs::Store;
use wasmjudge_site::course::Course;
use wasmjudge_site::{Edition, Settings, SiteBuilder};

use super::check::{self, Inspector};
use super::ledger::{Ledger, Record, Removed};
use super::plan::{Goal, Subject, Task};
use super::reading::{Candidate, Reading};
use super::snapshots::{Snapshot, Snapshots};
use crate::blobs::{Blobs, Manifest};
use crate::db::Detached;
use crate::sandbox::Sandbox;
use crate::system::now;

/// What pages are told in place of such a problem's title, while it is being prepared.
const UNOPENED: &str = "A problem that opens later";

/// Where the problems come from and where they go.
pub struct Origin {
    pub problems: PathBuf,
    /// The site's folder.
    pub site: PathBuf,
    pub serves_site: bool,
    pub live_reload: bool,
    pub publish_unopened: bool,
    /// Where this process runs students' programs, unless it leaves them all to workers.
    pub sandbox: Option<Sandbox>,
    pub database: Detached,
    pub snapshots: Snapshots,
    pub store: Store,
    pub host: NativeHost,
    pub blobs: Blobs,
}

/// A problem that takes submissions.
#[derive(Clone)]
pub struct Offered {
    pub id: String,
    /// Those that `site.toml` says it once had.
    pub former_ids: Vec<String>,
    pub title: String,
    /// The ids of the languages that the site offers.
    pub languages: Vec<String>,
    /// Absent while it is being prepared, or if it has never been sound. Its submissions then wait.
    pub version: Option<Version>,
    /// Why what is in its folder was refused.
    pub fault: Option<String>,
}

impl Offered {
    /// Its id, and then its former ones.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.former_ids)
    }

    pub fn answers_to(&self, id: &str) -> bool {
        self.ids().any(|own| own == id)
    }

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
    /// In the order of the site.
    pub offered: Vec<Offered>,
    pub course: Arc<Course>,
    pub edition: Option<Edition>,
    /// Why a later reading of the folder was refused as a whole.
    pub fault: Option<String>,
    origin: Arc<Origin>,
    ledger: Ledger,
    site: Option<SiteBuilder>,
    /// The problems that wait for a language before they can be checked, by id.
    unfinished: BTreeMap<String, (Candidate, Package)>,
}

/// The languages of a problem's own programs.
struct Needs {
    to_judge: Vec<&'static Language>,
    /// Those, and for an edit those of its accepted solutions.
    to_admit: Vec<&'static Language>,
}

impl Publication {
    /// Publishes all that needs no language to be prepared, and gives the goals that remain.
    ///
    /// The problems in `in_use` are finished whatever that takes, so that an edit never takes one away.
    pub async fn new(reading: Reading, origin: Arc<Origin>, in_use: BTreeSet<String>) -> Result<(Self, Vec<Goal>)> {
        let Reading { settings, course, allowed, ledger, offered, candidates, packages } = reading;
        let site = origin.serves_site.then(|| origin.start_site(&settings, &course, &packages)).transpose()?;
        let (course, unfinished) = (course.into(), BTreeMap::new());
        let mut this = Self { offered, course, edition: None, fault: None, origin, ledger, site, unfinished };

        let mut needs_of_problems = BTreeMap::new();
        for (candidate, package) in candidates.into_iter().zip(packages) {
            let (id, needs) =
                (package.problem.id.clone(), Needs::of(&candidate, &package, this.origin.languages(&package)));
            if in_use.contains(&id) {
                this.admit(&candidate, &package, &this.origin.host.clone()).await?;
            } else if this.tasks_to_run(&needs.to_admit).is_empty() {
                // Its fault has been noted, and holds no other problem up.
                _ = this.admit(&candidate, &package, &this.origin.host.clone()).await;
            } else {
                this.put_off(candidate, package).await;
            }
            needs_of_problems.insert(id, needs);
        }
        if this.unfinished.is_empty() && this.offered.iter().all(|problem| problem.version.is_none()) {
            bail!("{}", Vec::from_iter(this.offered.into_iter().filter_map(|problem| problem.fault)).join("\n"));
        }
        if let Some(site) = &mut this.site {
            let at_hand = |pin: &&Pin| wasmjudge_site::is_compressed(pin, &this.origin.store);
            site.missing_packs().into_iter().filter(at_hand).try_for_each(|pin| site.add_pack(pin))?;
        }
        this.commit()?;
        settings.write(this.origin.snapshots.folder())?;
        let waiting = this.unfinished.values().map(|(candidate, _)| &candidate.snapshot);
        this.origin.snapshots.retain(this.ledger.snapshots().chain(waiting))?;
        for advice in this.removed().iter().filter_map(Removed::advice) {
            tracing::warn!("{advice}");
        }
        let goals = this.goals(allowed, &needs_of_problems);
        Ok((this, goals))
    }

    /// Makes a problem that was waiting for its languages ready to be judged.
    pub async fn finish(&mut self, id: &str, host: &NativeHost) -> Result<()> {
        let Some((candidate, package)) = self.unfinished.remove(id) else { return Ok(()) };
        let result = self.admit(&candidate, &package, host).await.and_then(|()| self.commit());
        if result.is_err() {
            self.unfinished.insert(id.into(), (candidate, package));
        }
        result
    }

    pub fn add_pack(&mut self, pin: &Pin) -> Result<()> {
        if let Some(site) = self.site.as_mut().filter(|site| site.missing_packs().contains(&pin)) {
            site.add_pack(pin)?;
        }
        self.commit()
    }

    /// When the site is next to gain problems, in seconds since 1970.
    pub fn next_opening(&self) -> Option<i64> {
        self.site.as_ref()?.next_opening()
    }

    /// Puts the problems that have opened on the site, as they were when they were checked.
    pub async fn open_what_is_due(&mut self) -> Result<()> {
        for id in self.site.as_ref().map(SiteBuilder::due_to_open).unwrap_or_default() {
            let is_ready = self.offered_mut(&id).version.is_some();
            if let Some(record) = self.ledger.record(&id).filter(|_| is_ready).cloned() {
                self.restore(&id, &record, &self.origin.host.clone()).await?;
            } else if let Some((site, (_, package))) = self.site.as_mut().zip(self.unfinished.get(&id)) {
                site.add_problem(package, None)?;
            }
        }
        self.commit()
    }

    /// Notes why this stays in place of what is in the folder.
    pub fn refuse_folder(&mut self, fault: &anyhow::Error) {
        tracing::error!("{fault:#}; the problems stay as they were");
        self.fault = Some(format!("{fault:#}"));
    }

    pub fn removed(&self) -> Vec<Removed> {
        self.ledger.removed(&self.offered)
    }

    fn commit(&mut self) -> Result<()> {
        self.edition = self.site.as_mut().map(SiteBuilder::commit).transpose().context("cannot build the site")?;
        self.ledger.save(self.origin.snapshots.folder())
    }

    /// Offers a problem if it passes its checks, and otherwise its previous version. An error means neither.
    async fn admit(&mut self, candidate: &Candidate, package: &Package, host: &NativeHost) -> Result<()> {
        let id = &package.problem.id;
        let checked = Inspector { origin: &self.origin, host }.check(candidate, package).await;
        let fault = match checked {
            Err(Fault::Cancelled(cancelled)) => return Err(cancelled.into()),
            Err(fault) => fault.into(),
            Ok(manifest) => match self.add(package, &candidate.snapshot, manifest) {
                Err(fault) => fault,
                Ok(()) => {
                    self.offered_mut(id).fault.clone_from(&candidate.stands_in_because);
                    return Ok(());
                }
            },
        };
        self.refuse(id, &fault);
        match candidate.replaced() {
            Some(previous) => self.restore(id, previous, host).await,
            None => Err(fault.context(format!("cannot load the problem {id}"))),
        }
    }

    /// Until its languages are ready, a problem is its previous version or, failing that, can only be read.
    async fn put_off(&mut self, candidate: Candidate, package: Package) {
        let id = package.problem.id.clone();
        let can_run = |previous: &&Record| {
            let opened = self.origin.snapshots.open_package(&previous.snapshot, &id);
            opened.is_ok_and(|package| {
                self.tasks_to_run(&package.languages_used(self.origin.languages(&package))).is_empty()
            })
        };
        let result = match candidate.replaced().filter(can_run) {
            Some(previous) => self.restore(&id, previous, &self.origin.host.clone()).await,
            None => self.site.iter_mut().try_for_each(|site| site.add_problem(&package, None)).map_err(Into::into),
        };
        if let Err(fault) = result {
            self.refuse(&id, &fault);
        }
        self.unfinished.insert(id, (candidate, package));
    }

    async fn restore(&mut self, id: &str, previous: &Record, host: &NativeHost) -> Result<()> {
        let package = self.origin.snapshots.open_package(&previous.snapshot, id)?;
        let manifest = Manifest::of(&package, &self.origin.judge(host, &package), &self.origin.blobs).await?;
        self.add(&package, &previous.snapshot, manifest)
    }

    fn refuse(&mut self, id: &str, fault: &anyhow::Error) {
        tracing::error!(problem = id, "refused: {fault:#}");
        self.offered_mut(id).fault = Some(format!("{fault:#}"));
    }

    fn add(&mut self, package: &Package, snapshot: &Snapshot, manifest: Manifest) -> Result<()> {
        let (id, title) = (&package.problem.id, package.title.clone());
        let version = Version {
            sha256: manifest.problem.sha256.context("the copy has no fingerprint")?,
            manifest: self.origin.blobs.put(&serde_json::to_vec(&manifest)?)?,
            files: manifest.files.into_values().collect(),
        };
        self.site.iter_mut().try_for_each(|site| site.add_problem(package, Some(&manifest.problem)))?;
        let record =
            Record { id: id.clone(), title: title.clone(), snapshot: snapshot.clone(), fingerprint: version.sha256 };
        self.ledger.enter(record);
        let offered = self.offered_mut(id);
        (offered.title, offered.version) = (title, Some(version));
        Ok(())
    }

    fn offered_mut(&mut self, id: &str) -> &mut Offered {
        self.offered.iter_mut().find(|offered| offered.id == id).expect("a reading lists each of its packages")
    }

    /// The languages come first, and of those the variants, such as an older C++, last.
    fn goals(&self, mut allowed: Vec<&'static Language>, of_problems: &BTreeMap<String, Needs>) -> Vec<Goal> {
        allowed.sort_by_key(|language| language.id != language.family());
        let of_language = |language: &'static Language| {
            let to_run = if self.origin.sandbox.is_some() { self.tasks_to_run(&[language]) } else { Vec::new() };
            let tasks = [self.tasks_to_publish(&[language]), to_run].concat();
            Goal::new(Subject::Language(language.id.clone()), &language.name, tasks)
        };
        let of_problem = |offered: &Offered| {
            let needs = of_problems.get(&offered.id)?;
            let mut tasks = self.tasks_to_publish(&needs.to_judge);
            if self.unfinished.contains_key(&offered.id) {
                tasks.extend(self.tasks_to_run(&needs.to_admit).into_iter().chain([Task::Finish(offered.id.clone())]));
            }
            let name = if self.course.is_open_at(&offered.id, now()) { &offered.title } else { UNOPENED };
            Goal::new(Subject::Problem(offered.id.clone()), name, tasks)
        };
        let problems = self.offered.iter().filter_map(of_problem);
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

impl Origin {
    /// Those in which a problem's own programs and example solutions are run.
    fn languages(&self, package: &Package) -> &'static [Language] {
        self.store.languages(package.languages_asked_for())
    }

    fn start_site(&self, settings: &Settings, course: &Course, packages: &[Package]) -> Result<SiteBuilder> {
        let options =
            wasmjudge_site::Options { server: Some(".".into()), live_reload: self.live_reload, ..Default::default() };
        Ok(SiteBuilder::new(settings.clone(), course.clone(), packages, &self.site, &options, &self.store)?)
    }

    pub(super) fn judge<'a>(&self, host: &'a NativeHost, package: &Package) -> Judge<'a, NativeHost> {
        Judge { host, languages: self.languages(package) }
    }
}

impl Needs {
    fn of(candidate: &Candidate, package: &Package, known: &'static [Language]) -> Self {
        let to_judge = package.languages_used(known);
        let of_solutions = check::solution_languages(package, known).filter(|_| candidate.replaced().is_some());
        let more = of_solutions.filter(|language| to_judge.iter().all(|used| used.id != language.id));
        Self { to_admit: to_judge.iter().copied().chain(more).collect(), to_judge }
    }
}

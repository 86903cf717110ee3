//! Finds the problems and opens a snapshot of each. None of their programs runs yet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wasmjudge_core::Language;
use wasmjudge_formats::{Libraries, Package};
use wasmjudge_packs::JAVA_LEFT_OUT;
use wasmjudge_site::course::Course;
use wasmjudge_site::{Settings, SiteError};

use super::ledger::{Ledger, Record};
use super::snapshots::{Snapshot, name_of};
use super::{Offered, Origin};

const NO_LONGER_A_PROBLEM: &str = "holds no test cases. To remove the problem, move its whole folder away.";

pub struct Reading {
    pub settings: Settings,
    pub course: Course,
    /// The languages that students may use.
    pub allowed: Vec<&'static Language>,
    pub ledger: Ledger,
    /// Every problem, even one that could not be opened, in the order of the site. None has a version yet.
    pub offered: Vec<Offered>,
    /// One for each of the packages.
    pub candidates: Vec<Candidate>,
    pub packages: Vec<Package>,
}

/// Where a package comes from, and what it is to replace.
pub struct Candidate {
    pub snapshot: Snapshot,
    pub previous: Option<Record>,
    /// Why the problem's folder could not be opened, if this is its previous version instead.
    pub stands_in_because: Option<String>,
}

impl Candidate {
    /// The previous version, if this is an edit of it.
    pub fn replaced(&self) -> Option<&Record> {
        self.previous.as_ref().filter(|previous| previous.snapshot != self.snapshot)
    }
}

/// What is in a problem's folder.
struct Found {
    id: String,
    contents: Contents,
}

enum Contents {
    Opened(Snapshot, Box<Package>),
    Faulty(String),
    /// The folder was not looked at.
    Unread,
}

impl Reading {
    /// Reads the teacher's folder. An error is a fault of the whole, such as one in `site.toml`.
    pub fn of_folder(origin: &Origin) -> Result<Self> {
        let ledger = Ledger::load(origin.snapshots.folder());
        let (settings, libraries) = (Settings::read(&origin.problems)?, Libraries::around(&origin.problems)?);
        let (mut found, mut paths) = (Vec::new(), BTreeMap::new());
        for path in wasmjudge_site::find_problems(&origin.problems, &origin.site)? {
            let problem = Found::at(&path, &libraries, origin, &ledger);
            if let Some(first) = paths.insert(problem.id.clone(), path.clone()) {
                return Err(SiteError::SameId { id: problem.id, first, second: path }.into());
            }
            found.push(problem);
        }
        for (id, path) in still_there(&origin.problems, &ledger) {
            if !paths.contains_key(&id) && settings.renamed().all(|(old, _)| *old != id) {
                let fault = format!("{} {NO_LONGER_A_PROBLEM}", path.display());
                found.push(Found { id, contents: Contents::Faulty(fault) });
            }
        }
        if let Ok(earlier) = Settings::read(origin.snapshots.folder()) {
            let ids: Vec<_> = found.iter().map(|problem| problem.id.as_str()).collect();
            // A misspelt id is better named as that than as a problem that is in no section.
            settings.course(&ids)?;
            settings.check_against(&earlier, &ids)?;
        }
        Self::new(origin, settings, ledger, found)
    }

    /// Reads what the server last took from the same folder.
    pub fn as_it_was(origin: &Origin) -> Result<Self> {
        let ledger = Ledger::load(origin.snapshots.folder());
        ensure!(ledger.source == source(origin), "the server has never had these problems");
        let found = ledger.current.iter().map(|id| Found { id: id.clone(), contents: Contents::Unread }).collect();
        Self::new(origin, Settings::read(origin.snapshots.folder())?, ledger, found)
    }

    fn new(origin: &Origin, settings: Settings, mut ledger: Ledger, mut found: Vec<Found>) -> Result<Self> {
        let mut course = settings.course(&found.iter().map(|problem| problem.id.as_str()).collect::<Vec<_>>())?;
        ledger.enter_sections(&mut course);
        if origin.publish_unopened {
            course.open_all();
        }
        let order = || course.sections.iter().flat_map(|section| &section.problems);
        found.sort_by_cached_key(|problem| order().position(|id| *id == problem.id));
        (ledger.source, ledger.current) = (source(origin), found.iter().map(|problem| problem.id.clone()).collect());
        let (allowed, offered, candidates, packages) = Default::default();
        let mut this = Self { settings, course, allowed, ledger, offered, candidates, packages };
        found.into_iter().for_each(|problem| this.add(problem, origin));
        this.allowed = this.settings.allowed(&origin.store, &this.packages)?;
        if this.settings.leaves_out_java(&this.allowed) {
            tracing::warn!("{JAVA_LEFT_OUT}");
        }
        let ids: Vec<_> = this.allowed.iter().map(|language| language.id.clone()).collect();
        this.offered.iter_mut().for_each(|offered| offered.languages.clone_from(&ids));
        Ok(this)
    }

    fn add(&mut self, Found { id, contents }: Found, origin: &Origin) {
        let renamed = self.settings.renamed().filter(|(_, new)| **new == id);
        let former_ids = renamed.map(|(old, _)| old.clone()).collect();
        let mut offered =
            Offered { title: id.clone(), id, former_ids, languages: Vec::new(), version: None, fault: None };
        let previous = offered.ids().find_map(|id| self.ledger.record(id)).cloned();
        let open_previous = |id: &str| {
            let snapshot = previous.as_ref()?.snapshot.clone();
            origin.snapshots.open_package(&snapshot, id).ok().map(|package| (snapshot, package))
        };
        let opened = match contents {
            Contents::Opened(snapshot, package) => Some((snapshot, *package)),
            Contents::Unread => open_previous(&offered.id),
            Contents::Faulty(fault) => {
                tracing::error!(problem = offered.id, "refused: {fault}");
                offered.fault = Some(fault);
                open_previous(&offered.id)
            }
        };
        if let Some((snapshot, package)) = opened {
            offered.title.clone_from(&package.title);
            self.candidates.push(Candidate { snapshot, previous, stands_in_because: offered.fault.clone() });
            self.packages.push(package);
        }
        self.offered.push(offered);
    }
}

impl Found {
    fn at(path: &Path, libraries: &Libraries, origin: &Origin, ledger: &Ledger) -> Self {
        let open = || {
            let snapshot = origin.snapshots.take(path, libraries).map_err(|error| format!("{error:#}"))?;
            origin.snapshots.open_taken(&snapshot, path).map(|package| (snapshot, package))
        };
        match open() {
            Ok((snapshot, package)) => {
                Self { id: package.problem.id.clone(), contents: Contents::Opened(snapshot, package.into()) }
            }
            Err(fault) => Self { id: likely_id(path, ledger), contents: Contents::Faulty(fault) },
        }
    }
}

/// The id of a problem that cannot be opened to say it.
fn likely_id(path: &Path, ledger: &Ledger) -> String {
    if path.is_dir() {
        return name_of(path);
    }
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    ledger.record_named(&name_of(path)).map_or_else(stem, |record| record.id.clone())
}

/// The id and path of each problem of the last reading whose folder is still there, problem or not.
fn still_there(problems: &Path, ledger: &Ledger) -> Vec<(String, PathBuf)> {
    // Asking for a path would find a folder that has been renamed only in case, on some systems.
    let present: BTreeSet<_> = problems.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
    let records = ledger.current.iter().filter_map(|id| ledger.record(id));
    let places = records.map(|record| (record.id.clone(), problems.join(&record.snapshot.name)));
    places.filter(|(_, path)| present.contains(path)).collect()
}

fn source(origin: &Origin) -> PathBuf {
    let path = origin.problems.canonicalize().unwrap_or_default();
    // The ledger is JSON, which has only text.
    path.to_string_lossy().into_owned().into()
}

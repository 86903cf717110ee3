//! The last sound version of every problem that the server has had. It lies among the snapshots.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wasmjudge_core::Digest;
use wasmjudge_site::course::{Course, SectionName};

use super::Offered;
use super::snapshots::Snapshot;

const FILE: &str = "ledger.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The folder of problems that was last read.
    pub source: PathBuf,
    /// The ids of the problems that it had, in order.
    pub current: Vec<String>,
    /// A removed problem keeps its record, so that it is checked if it comes back.
    records: Vec<Record>,
    /// Each title that a section has had, with its problems at the time.
    #[serde(default)]
    sections: Vec<SectionName>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub title: String,
    pub snapshot: Snapshot,
    pub fingerprint: Digest,
}

/// A problem that is gone, and that `site.toml` gives no new id.
pub struct Removed {
    pub id: String,
    pub title: String,
    /// The id of a newer problem with the same content.
    pub successor: Option<String>,
}

impl Ledger {
    /// Without one that can be read, each problem is taken as it is.
    pub fn load(folder: &Path) -> Self {
        fs::read(folder.join(FILE)).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let write = || -> Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(self)?)?;
            Ok(file.persist(folder.join(FILE)).map(drop)?)
        };
        write().with_context(|| format!("cannot write in {}", folder.display()))
    }

    pub fn record(&self, id: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.id == id)
    }

    /// That of the problem whose folder or archive has this name.
    pub fn record_named(&self, name: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.snapshot.name == name)
    }

    pub fn enter(&mut self, record: Record) {
        match self.records.iter_mut().find(|earlier| earlier.id == record.id) {
            Some(earlier) => *earlier = record,
            None => self.records.push(record),
        }
    }

    /// Remembers the course's sections, and tells it of all that there have been.
    pub fn enter_sections(&mut self, course: &mut Course) {
        for name in course.sections.iter().map(|section| section.name()) {
            if name.title.is_some() && !self.sections.contains(&name) {
                self.sections.push(name);
            }
        }
        course.earlier.clone_from(&self.sections);
    }

    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.records.iter().map(|record| &record.snapshot)
    }

    pub fn removed(&self, offered: &[Offered]) -> Vec<Removed> {
        let successor_of = |gone: &Record| {
            let is_offered = |record: &Record| offered.iter().any(|problem| problem.id == record.id);
            let same = self.records.iter().rfind(|other| other.fingerprint == gone.fingerprint && is_offered(other));
            same.map(|record| record.id.clone())
        };
        let gone = self.records.iter().filter(|record| !offered.iter().any(|problem| problem.answers_to(&record.id)));
        gone.map(|it| Removed { id: it.id.clone(), title: it.title.clone(), successor: successor_of(it) }).collect()
    }
}

impl Removed {
    /// The line for `[renamed]` in `site.toml`, if it seems to have been renamed.
    pub fn renaming_line(&self) -> Option<String> {
        // A text in JSON is one in TOML too, where it may also be a key.
        let quoted = |id: &str| serde_json::Value::from(id).to_string();
        let is_bare = self.id.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_'));
        let key = if is_bare { self.id.clone() } else { quoted(&self.id) };
        self.successor.as_deref().map(|new| format!("{key} = {}", quoted(new)))
    }

    /// The same in a sentence, for the log.
    pub fn advice(&self) -> Option<String> {
        let (id, line) = (&self.id, self.renaming_line()?);
        Some(format!("the problem {id} is gone; if it was renamed, put `{line}` under `[renamed]` in site.toml"))
    }
}

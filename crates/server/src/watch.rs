//! Reloads the problems when their files change.

use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, DebouncedEvent, Debouncer, RecommendedCache, new_debouncer};
use tokio::sync::Notify;

use crate::catalogue::Catalogue;

/// An editor saves a file in several steps, which all come within this time.
const QUIET: Duration = Duration::from_millis(150);

pub struct Changes {
    changed: Arc<Notify>,
    _watcher: Debouncer<RecommendedWatcher, RecommendedCache>,
}

impl Changes {
    /// Starts to note changes under `problems`, but for those in `data`.
    pub fn under(problems: &Path, data: &Path) -> Result<Self> {
        let (root, data, changed) = (problems.canonicalize()?, data.to_owned(), Arc::new(Notify::new()));
        let (base, tell) = (root.clone(), changed.clone());
        let matters =
            move |path: &Path| !path.starts_with(&data) && !is_clutter(path.strip_prefix(&base).unwrap_or(path));
        let mut watcher = new_debouncer(QUIET, None, move |events: DebounceEventResult| {
            let is_edit =
                |event: &DebouncedEvent| !event.kind.is_access() && event.paths.iter().any(|path| matters(path));
            if events.is_ok_and(|events| events.iter().any(is_edit)) {
                tell.notify_one();
            }
        })?;
        watcher.watch(&root, RecursiveMode::Recursive).with_context(|| format!("cannot watch {}", root.display()))?;
        Ok(Self { changed, _watcher: watcher })
    }

    pub async fn reload(self, catalogue: Arc<Catalogue>) {
        loop {
            self.changed.notified().await;
            // The catalogue itself logs what it refuses, and tells the teacher.
            _ = catalogue.reload().await;
        }
    }
}

/// Hidden files and editors' backups. Kattis's `.timelimit` is neither.
fn is_clutter(path: &Path) -> bool {
    let is_clutter = |name: &str| (name.starts_with('.') && name != ".timelimit") || name.ends_with('~');
    path.components().any(|part| matches!(part, Component::Normal(name) if is_clutter(&name.to_string_lossy())))
}

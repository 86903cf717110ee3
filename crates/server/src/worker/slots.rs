//! How many submissions are judged at once.
//!
//! Only a few new ones run together, so that each ends soon. One that turns out long runs on at a low
//! priority, and no longer counts among those few: endless loops thus keep nobody in the queue.

use std::collections::HashMap;
use std::time::Duration;

use tokio::task::{Id, JoinError, JoinSet};
use wasmjudge_native::{NativeHost, Usage};

/// The processor time from which a submission is long.
const LONG: Duration = Duration::from_secs(1);
/// Submissions also wait for the disk and the database, so this many more than there are cores keep those busy.
const SPARE_SLOTS: usize = 2;

pub struct Slots {
    most: usize,
    tasks: JoinSet<()>,
    usages: HashMap<Id, Usage>,
}

impl Slots {
    /// For at most this many submissions, long ones among them.
    pub fn new(most: usize) -> Self {
        Self { most, tasks: JoinSet::new(), usages: HashMap::new() }
    }

    /// How many more may start now.
    pub fn free(&mut self) -> usize {
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.forget(ended);
        }
        let short = self.usages.values().filter(|usage| usage.processor_time() < LONG).count();
        (NativeHost::cores() + SPARE_SLOTS - short).min(self.most - self.tasks.len())
    }

    pub fn start<F: Future<Output = ()> + Send + 'static>(&mut self, judge: impl FnOnce(Usage) -> F) {
        let usage = Usage::default();
        self.usages.insert(self.tasks.spawn(judge(usage.clone())).id(), usage);
    }

    /// Gives `None` at once if none is running.
    pub async fn one_ended(&mut self) -> Option<()> {
        self.tasks.join_next_with_id().await.map(|ended| self.forget(ended))
    }

    pub async fn all_ended(&mut self) {
        while self.one_ended().await.is_some() {}
    }

    fn forget(&mut self, ended: Result<(Id, ()), JoinError>) {
        self.usages.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
    }
}

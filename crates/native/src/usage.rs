//! Shares the cores by time used, so that short work passes long work.
//!
//! The more processor time a piece of work has had, the lower the priority of the threads that run its
//! guests. The system then gives it what others leave, and nothing is wasted when there are no others.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// The niceness from each amount of processor time on. Each step leaves a third of the share before it.
const NICENESS: [(Duration, i32); 4] = [
    (Duration::from_millis(500), 5),
    (Duration::from_secs(1), 10),
    (Duration::from_secs(2), 15),
    (Duration::from_secs(4), 19),
];

/// The processor time that the runs of one piece of work have had. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Usage(Arc<AtomicU64>);

impl Usage {
    /// All of it so far.
    pub fn processor_time(&self) -> Duration {
        Duration::from_nanos(self.0.load(Ordering::Relaxed))
    }

    pub(crate) fn add(&self, time: Duration) {
        self.0.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    pub(crate) fn niceness(&self) -> i32 {
        let used = self.processor_time();
        NICENESS.iter().rfind(|(from, _)| used >= *from).map_or(i32::MIN, |(_, niceness)| *niceness)
    }
}

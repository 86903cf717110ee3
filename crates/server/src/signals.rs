//! Wake-ups within a process. They only save waiting: whoever misses one looks again soon.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};

use crate::metrics::Metrics;

#[derive(Serialize, Deserialize)]
pub enum Signal {
    /// There may be something to claim.
    Work,
    Settled(Settled),
}

#[derive(Serialize, Deserialize)]
pub struct Settled {
    pub id: String,
    pub outcome: String,
    /// Since it was submitted, unless it was rejudged.
    pub seconds: Option<f64>,
}

#[derive(Default)]
pub struct Signals {
    pub work: Notify,
    pub metrics: Metrics,
    watched: Mutex<HashMap<String, watch::Sender<()>>>,
}

/// A subscription to one submission, which ends when this is dropped.
pub struct Subscription<'a> {
    signals: &'a Signals,
    id: &'a str,
    settled: Option<watch::Receiver<()>>,
}

impl Signals {
    pub fn deliver(&self, signal: Signal) {
        match signal {
            Signal::Work => self.work.notify_one(),
            Signal::Settled(settled) => {
                self.metrics.count_settled(&settled.outcome, settled.seconds);
                self.watched().get(&settled.id).inspect(|watchers| watchers.send_replace(()));
            }
        }
    }

    pub fn watch<'a>(&'a self, id: &'a str) -> Subscription<'a> {
        Subscription { signals: self, id, settled: Some(self.watched().entry(id.into()).or_default().subscribe()) }
    }

    fn watched(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<()>>> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription<'_> {
    pub async fn settled(&mut self) {
        if let Some(settled) = &mut self.settled {
            _ = settled.changed().await;
        }
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        let mut watched = self.signals.watched();
        self.settled = None;
        if watched.get(self.id).is_some_and(watch::Sender::is_closed) {
            watched.remove(self.id);
        }
    }
}

/// The request to shut down. Clones share it.
#[derive(Clone, Default)]
pub struct Stop(watch::Sender<bool>);

impl Stop {
    /// Starts a graceful shutdown.
    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub(crate) fn is_requested(&self) -> bool {
        *self.0.borrow()
    }

    /// Waits until one is asked for.
    pub async fn requested(&self) {
        _ = self.0.subscribe().wait_for(|stop| *stop).await;
    }
}

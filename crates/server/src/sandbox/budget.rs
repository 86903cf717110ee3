//! The memory that all runs share.
//!
//! Few runs use more than a sliver of their limits, so a run first starts with nothing reserved, and the
//! process's memory is measured. If that passes the budget, all such runs are stopped. Runs are deterministic,
//! so each then starts again, once the most that it could use has been reserved for it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use wasmjudge_core::Fault;
use wasmjudge_native::{CancelToken, NativeHost};

use crate::system;

const ROUND: Duration = Duration::from_millis(20);
/// While more than this share of the budget is in use, no run starts without a reservation.
const CROWDED: f64 = 0.75;

pub struct Budget {
    pub mebibytes: u32,
    /// One permit for each MiB. Permits go out in the order of asking, so a large run is not starved.
    reservable: Semaphore,
    /// Keeps the runs well within the engine's pool of instances.
    runs: Semaphore,
    measured: Mutex<Measured>,
}

#[derive(Default)]
struct Measured {
    /// False where memory cannot be measured.
    has_room: bool,
    /// Stops the runs that have no reservation.
    eviction: CancelToken,
    /// The ids of the child processes whose memory counts too.
    children: BTreeSet<u32>,
}

impl Budget {
    pub fn new(mebibytes: u32) -> Arc<Self> {
        let (reservable, runs) = (Semaphore::new(mebibytes as usize), Semaphore::new(4 * NativeHost::cores() + 16));
        let budget = Arc::new(Self { mebibytes, reservable, runs, measured: Mutex::default() });
        budget.measure();
        let watched = Arc::downgrade(&budget);
        std::thread::spawn(move || keep_measuring(&watched));
        budget
    }

    /// Lets a run start with nothing reserved, if there is room. It must stop when the token is cancelled.
    pub async fn admit(&self) -> Result<Option<(SemaphorePermit<'_>, CancelToken)>, Fault> {
        let run = self.runs.acquire().await.map_err(Fault::new)?;
        let measured = self.measured();
        Ok(measured.has_room.then(|| (run, measured.eviction.clone())))
    }

    /// Waits until this much is not reserved by others.
    pub async fn reserve(&self, mebibytes: u32) -> Result<[SemaphorePermit<'_>; 2], Fault> {
        let memory = self.reservable.acquire_many(mebibytes).await.map_err(Fault::new)?;
        Ok([memory, self.runs.acquire().await.map_err(Fault::new)?])
    }

    /// Counts a child process's memory while `wait` lasts.
    pub fn with_child<T>(&self, id: u32, wait: impl FnOnce() -> T) -> T {
        self.measured().children.insert(id);
        let result = wait();
        self.measured().children.remove(&id);
        result
    }

    fn measure(&self) {
        let children = self.measured().children.clone();
        let Some(own) = system::private_memory(std::process::id()) else { return };
        let used = own + children.into_iter().filter_map(system::private_memory).sum::<u64>();
        let share = used as f64 / (u64::from(self.mebibytes) << 20) as f64;
        let mut measured = self.measured();
        measured.has_room = share < CROWDED;
        if share > 1.0 {
            std::mem::take(&mut measured.eviction).cancel();
        }
    }

    fn measured(&self) -> MutexGuard<'_, Measured> {
        self.measured.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep_measuring(budget: &Weak<Budget>) {
    while let Some(budget) = budget.upgrade() {
        budget.measure();
        std::thread::sleep(ROUND);
    }
}

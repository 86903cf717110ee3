//! Language packs pass from the server to its workers through the database, on request.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::Mutex;
use wasmjudge_core::Fault;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_native::{NativeHost, Packs, threads};
use wasmjudge_packs::Store;

use crate::db::{Database, Detached};

const ROUND: Duration = Duration::from_secs(1);
/// After this long without an answer, the worker builds the pack itself.
const TIMEOUT: Duration = Duration::from_secs(600);

/// A host that asks the server for any pack that its store lacks.
pub fn host(store: Store, database: Database) -> NativeHost {
    NativeHost::new(store.cache(), Fetcher { store, database: Detached::new(database), alone: ().into() })
}

struct Fetcher {
    store: Store,
    database: Detached,
    alone: Mutex<()>,
}

impl Fetcher {
    async fn fetch(&self, pin: &Pin) -> Result<()> {
        let _alone = self.alone.lock().await;
        let start = Instant::now();
        while self.store.size(pin).is_none() && start.elapsed() < TIMEOUT {
            if let Some(bytes) = self.database.blob(pin.sha256).await? {
                self.store.import(bytes)?;
                tracing::info!(pack = pin.name, "fetched a pack from the server");
            } else {
                self.database.want_pack(pin.sha256).await?;
                std::thread::sleep(ROUND);
            }
        }
        Ok(())
    }
}

impl Packs for Fetcher {
    fn get(&self, pin: &Pin) -> Result<Pack, Fault> {
        if self.store.size(pin).is_none()
            && let Err(error) = threads::wait_for(async || self.fetch(pin).await)
        {
            tracing::warn!(pack = pin.name, "cannot fetch the pack, and so will build it: {error:#}");
        }
        self.store.get(pin)
    }

    fn compiling(&self, pin: &Pin, is_done: bool) {
        self.store.compiling(pin, is_done);
    }
}

/// The server's side: answers workers' requests for ever.
pub async fn supply(store: Store, database: Database) {
    let answer = async || {
        let wanted = database.take_wanted_packs().await?;
        for pin in wasmjudge_packs::pins().into_iter().filter(|pin| wanted.contains(&pin.sha256.to_string())) {
            let (store, digest) = (store.clone(), pin.sha256);
            database.put_blob(digest, tokio::task::spawn_blocking(move || store.bytes(&pin)).await??.into()).await?;
        }
        anyhow::Ok(())
    };
    loop {
        if let Err(error) = answer().await {
            tracing::error!("cannot give a pack to a worker: {error:#}");
        }
        tokio::time::sleep(ROUND).await;
    }
}

//! The database, for threads that judge. Its connections work only on the runtime that opened them.

use anyhow::Result;
use tokio::runtime::Handle;
use wasmjudge_core::Digest;
use wasmjudge_core::submission::Submission;

use super::Database;

/// Has the runtime make each query, so that any executor may await it.
#[derive(Clone)]
pub struct Detached {
    database: Database,
    runtime: Handle,
}

impl Detached {
    /// This must be called on the database's runtime.
    pub fn new(database: Database) -> Self {
        Self { database, runtime: Handle::current() }
    }

    pub async fn blob(&self, digest: Digest) -> Result<Option<Vec<u8>>> {
        let database = self.database.clone();
        self.runtime.spawn(async move { database.blob(digest).await }).await?
    }

    pub async fn solving(&self, problem: &str, version: Digest) -> Result<Option<Submission>> {
        let (database, problem) = (self.database.clone(), problem.to_owned());
        self.runtime.spawn(async move { database.solving(&problem, version).await }).await?
    }

    pub async fn want_pack(&self, digest: Digest) -> Result<()> {
        let database = self.database.clone();
        self.runtime.spawn(async move { database.want_pack(digest).await }).await?
    }
}

//! The database, which is SQLite or Postgres behind the same statements.

pub mod all_submissions;
pub mod changes;
mod deflated;
mod detached;
pub mod failures;
pub mod grades;
pub mod improvements;
pub mod judgements;
pub mod lti;
mod packed;
mod postgres;
pub mod problems;
pub mod progress;
pub mod queue;
pub mod records;
pub mod rejudge;
mod reports;
pub mod roster_changes;
pub mod run_counts;
pub mod runs;
mod settings;
pub mod staff;
pub mod students;
pub mod submissions;
#[cfg(test)]
mod tests;
mod upgrade;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub use detached::Detached;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
pub use postgres::is_outage;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, AssertSqlSafe, ConnectOptions, SqlSafeStr};
use tokio::sync::watch;

use crate::signals::{Signal, Signals};

/// Each is applied once, in order. A released one is never edited.
const MIGRATIONS: &[(&str, &str)] = &[
    ("initial", include_str!("../../migrations/0001_initial.sql")),
    ("judgements", include_str!("../../migrations/0002_judgements.sql")),
    ("class", include_str!("../../migrations/0003_class.sql")),
    ("assignments", include_str!("../../migrations/0004_assignments.sql")),
    ("staff", include_str!("../../migrations/0005_staff.sql")),
    ("failures", include_str!("../../migrations/0006_failures.sql")),
    ("lti", include_str!("../../migrations/0007_lti.sql")),
];
/// The most rows that one statement names, so that no writer holds the others up for long.
const BATCH: usize = 500;
const PING_TIMEOUT: Duration = Duration::from_secs(10);
const POSTGRES_CONNECTIONS: u32 = 8;
const SQLITE_READERS: u32 = 4;
/// A judgement takes just over half of a page of the usual size, and would waste the rest.
const SQLITE_PRAGMAS: &str =
    "PRAGMA busy_timeout = 30000; PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL";

/// The URL that sqlx makes itself is wrong for a path with a percent sign or a drive letter.
fn sqlite_url(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    Ok(format!("sqlite:{}?mode=rwc", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)))
}

#[derive(Clone)]
pub struct Database {
    reader: AnyPool,
    /// For SQLite a single connection, so that writers queue here and never meet a busy lock.
    writer: AnyPool,
    /// SQLite's write-ahead log; `None` for Postgres.
    log: Option<PathBuf>,
    is_down: watch::Sender<bool>,
    pub signals: Arc<Signals>,
}

impl Database {
    pub async fn sqlite(path: &Path) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let options = sqlite_url(path)?.parse::<AnyConnectOptions>()?.disable_statement_logging();
        let pool = |connections| {
            let pool = AnyPoolOptions::new().max_connections(connections).test_before_acquire(false);
            pool.idle_timeout(None).max_lifetime(None).after_connect(|connection, _| {
                Box::pin(async move { sqlx::Executor::execute(connection, SQLITE_PRAGMAS).await.map(drop) })
            })
        };
        let writer = pool(1).connect_with(options.clone()).await;
        let writer = writer.with_context(|| format!("cannot open the database {}", path.display()))?;
        let reader = pool(SQLITE_READERS).connect_lazy_with(options);
        let mut log = path.canonicalize()?.into_os_string();
        log.push("-wal");
        Self { reader, writer, log: Some(log.into()), is_down: Default::default(), signals: Arc::default() }
            .migrated()
            .await
    }

    pub async fn postgres(url: &str) -> Result<Self> {
        ensure!(
            url.starts_with("postgres://") || url.starts_with("postgresql://"),
            "the database's address must look like postgres://USER:PASSWORD@HOST/NAME"
        );
        sqlx::any::install_default_drivers();
        let pool = AnyPoolOptions::new().max_connections(POSTGRES_CONNECTIONS).connect(url).await;
        let pool = pool.context("cannot connect to Postgres")?;
        let database = Self {
            reader: pool.clone(),
            writer: pool,
            log: None,
            is_down: Default::default(),
            signals: Arc::default(),
        };
        postgres::relay_signals(url, database.signals.clone()).await?;
        tokio::spawn(postgres::monitor(url.into(), database.is_down.clone()));
        database.migrated().await
    }

    async fn migrated(self) -> Result<Self> {
        let migration = |(version, (name, sql)): (i64, &(&'static str, &str))| {
            // The checksum must not depend on how a checkout ends its lines.
            let sql = sql.replace('\r', "").replace("BYTEA", if self.is_shared() { "BYTEA" } else { "BLOB" });
            Migration::new(version, (*name).into(), MigrationType::Simple, AssertSqlSafe(sql).into_sql_str(), false)
        };
        match Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect()).run(&self.writer).await {
            Err(MigrateError::VersionMissing(version)) => {
                bail!("the database is at version {version}, which needs a newer wasmjudge")
            }
            result => result.context("cannot bring the database up to date").map(|()| self),
        }
    }

    /// Whether other processes may be using it.
    pub fn is_shared(&self) -> bool {
        self.log.is_none()
    }

    /// A statement with `{now}` and `{skip locked}` in this database's own words.
    fn dialect(&self, sql: &str) -> AssertSqlSafe<String> {
        let (now, skip_locked) = match self.is_shared() {
            true => ("(extract(epoch FROM now()) * 1000)::bigint", "FOR UPDATE SKIP LOCKED"),
            false => ("(unixepoch() * 1000)", ""),
        };
        AssertSqlSafe(sql.replace("{now}", now).replace("{skip locked}", skip_locked))
    }

    /// Makes what was committed survive a power cut.
    ///
    /// SQLite could do so on every commit, but would hold its one write lock meanwhile. A lost
    /// claim or result is simply worked out again, so only what users entered waits for the disk.
    async fn make_durable(&self) -> Result<()> {
        let Some(log) = self.log.clone() else { return Ok(()) };
        let synced = tokio::task::spawn_blocking(|| File::options().write(true).open(log)?.sync_data());
        synced.await?.context("cannot write the database to disk")
    }

    /// Tells every process that uses the database.
    async fn announce(&self, signal: Signal) {
        if !self.is_shared() {
            return self.signals.deliver(signal);
        }
        let payload = serde_json::to_string(&signal).unwrap_or_default();
        let notify = sqlx::query("SELECT 1 FROM pg_notify($1, $2)").bind(postgres::CHANNEL).bind(payload);
        if let Err(error) = notify.execute(&self.writer).await {
            tracing::warn!(%error, "cannot notify other processes");
        }
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(tokio::time::timeout(PING_TIMEOUT, sqlx::query("SELECT 1").execute(&self.reader)).await?.map(drop)?)
    }

    /// Returns once the database is known to be out of reach, which SQLite never is.
    pub async fn outage(&self) {
        _ = self.is_down.subscribe().wait_for(|is_down| *is_down).await;
    }

    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

/// Such as `$2, $3, $4`, for a list of `count` values after `before` others.
fn placeholders(before: usize, count: usize) -> String {
    (1..=count).map(|index| format!("${}", before + index)).collect::<Vec<_>>().join(", ")
}

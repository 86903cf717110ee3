//! What only a database on another machine needs: hearing from other processes, and noticing that it is gone.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sqlx::postgres::PgListener;
use sqlx::{Connection, PgConnection};
use tokio::sync::watch;

use crate::signals::Signals;

pub const CHANNEL: &str = "wasmjudge";
const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A database that is silent for this long is down.
const CHECK_TIMEOUT: Duration = Duration::from_secs(5);
/// The classes of Postgres's errors that mean a lost connection or a shutdown.
const OUTAGE_CODES: [&str; 2] = ["08", "57P"];

/// Delivers what any process announces, from now on.
pub async fn relay_signals(url: &str, signals: Arc<Signals>) -> Result<()> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen(CHANNEL).await?;
    tokio::spawn(async move {
        loop {
            match listener.recv().await {
                Ok(heard) => serde_json::from_str(heard.payload()).into_iter().for_each(|it| signals.deliver(it)),
                Err(error) => {
                    tracing::warn!(%error, "lost Postgres's notifications; trying again");
                    tokio::time::sleep(CHECK_INTERVAL).await;
                }
            }
        }
    });
    Ok(())
}

/// Keeps `is_down` up to date. It has a connection of its own, since a pool that is slow may only be busy.
pub async fn monitor(url: String, is_down: watch::Sender<bool>) {
    let mut connection = None;
    loop {
        let checked = tokio::time::timeout(CHECK_TIMEOUT, live_connection(connection, &url)).await;
        connection = checked.ok().and_then(Result::ok);
        match (is_down.send_replace(connection.is_none()), connection.is_none()) {
            (false, true) => tracing::error!("Postgres does not answer"),
            (true, false) => tracing::info!("Postgres answers again"),
            _ => {}
        }
        tokio::time::sleep(CHECK_INTERVAL).await;
    }
}

async fn live_connection(last: Option<PgConnection>, url: &str) -> sqlx::Result<PgConnection> {
    if let Some(mut connection) = last
        && connection.ping().await.is_ok()
    {
        return Ok(connection);
    }
    PgConnection::connect(url).await
}

/// Whether a query failed because the database was out of reach, so that trying again may help.
pub fn is_outage(error: &anyhow::Error) -> bool {
    match error.downcast_ref() {
        Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut) => true,
        Some(sqlx::Error::Database(error)) => {
            error.code().is_some_and(|code| OUTAGE_CODES.iter().any(|class| code.starts_with(class)))
        }
        _ => false,
    }
}

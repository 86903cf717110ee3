//! `wasmjudge worker`: judges for a server, from any machine that reaches its database.

use super::serve::service;
use crate::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The Postgres database that the server uses
    #[arg(long, env = service::DATABASE, hide_env_values = true, value_name = "URL")]
    database: String,
    #[command(flatten)]
    service: service::Args,
}

pub fn run(Args { database, service }: Args) -> anyhow::Result<Status> {
    anyhow::ensure!(service.capacity().jobs != Some(0), "a worker with --jobs 0 would judge nothing");
    service.run(async |store, stop| {
        wasmjudge_server::work(&database, &service.data, store, service.capacity(), stop).await
    })
}

//! The child process in which a stranger's module is first compiled.

use wasmjudge_packs::Store;
use wasmjudge_server::sandbox;

use crate::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The most memory to use, in MiB
    memory: u32,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    sandbox::compile_on_trial(&Store::open(drop)?.host(), args.memory)?;
    Ok(Status::Passed)
}

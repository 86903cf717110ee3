//! What a server and a worker share: options, logs, and stopping on a signal.

use std::io::IsTerminal;
use std::path::PathBuf;

use tokio::runtime::Builder;
use tracing_subscriber::EnvFilter;
use wasmjudge_packs::{Progress, Store};
use wasmjudge_server::sandbox::COMPILE_MEMORY;
use wasmjudge_server::{Capacity, Stop};

use crate::{Status, runtime};

pub const DATABASE: &str = "WASMJUDGE_DATABASE";
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder for submissions, keys and copies of the problems
    #[arg(long, default_value = ".wasmjudge", value_name = "DIR")]
    pub data: PathBuf,
    /// How to write the log, whose detail WASMJUDGE_LOG sets
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    log_format: LogFormat,
    /// The most submissions to judge at once [default: 4 for each core, and 8 more]
    #[arg(long, short, value_name = "N", help_heading = "Limits")]
    jobs: Option<u8>,
    /// Memory for all runs together [default: half of the machine's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(128..), help_heading = "Limits")]
    memory: Option<u32>,
    /// Memory for turning one module into machine code
    #[arg(long, default_value_t = COMPILE_MEMORY, value_name = "MIB", help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u32).range(128..))]
    compile_memory: u32,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum LogFormat {
    #[default]
    Text,
    Json,
}

impl Args {
    pub fn capacity(&self) -> Capacity {
        Capacity { jobs: self.jobs.map(usize::from), memory: self.memory, compile_memory: self.compile_memory }
    }

    /// Runs a service to its end. The first signal asks it to stop, and a second ends it at once.
    pub fn run(&self, service: impl AsyncFnOnce(Store, Stop) -> anyhow::Result<()> + Send) -> anyhow::Result<Status> {
        self.start_log();
        let (store, stop, mut was_interrupted) = (Store::open(log_progress)?, Stop::default(), false);
        runtime::wait_for(Builder::new_multi_thread(), async || {
            let signals = async {
                was_interrupted = signal().await?;
                tracing::info!("stopping");
                stop.request();
                signal().await.map(drop)
            };
            tokio::select! {
                biased;
                result = signals => Ok(result?),
                result = service(store, stop.clone()) => result,
            }
        })??;
        if was_interrupted {
            std::process::exit(INTERRUPTED);
        }
        Ok(Status::Passed)
    }

    fn start_log(&self) {
        let filter = EnvFilter::try_from_env("WASMJUDGE_LOG").unwrap_or_else(|_| "warn,wasmjudge=info".into());
        let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_target(false);
        // Its report of a line that it could not write, as on a full disk, would panic.
        let log = log.log_internal_errors(false);
        let has_colour = anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
        match self.log_format {
            LogFormat::Text => log.with_ansi(has_colour && std::io::stderr().is_terminal()).init(),
            LogFormat::Json => log.json().flatten_event(true).init(),
        }
    }
}

fn log_progress(Progress { pack, step, done, total, finished }: Progress) {
    if !finished && done.is_multiple_of((total / 4).max(1)) {
        let count = if total == 0 { String::new() } else { format!(", {done} of {total}") };
        tracing::info!("preparing the {pack} pack: {step}{count}");
    }
}

/// Waits for a request to stop, and says whether it was Ctrl-C.
async fn signal() -> std::io::Result<bool> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_shutdown()?;
    tokio::select! {
        result = tokio::signal::ctrl_c() => result.map(|()| true),
        _ = terminate.recv() => Ok(false),
    }
}

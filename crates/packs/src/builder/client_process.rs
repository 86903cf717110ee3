//! Runs a package client, for no longer than a download may take.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use wasmjudge_core::text;
use wasmjudge_native::CancelToken;

const TIMEOUT_VARIABLE: &str = "WASMJUDGE_DOWNLOAD_TIMEOUT";
/// The largest source, of about 200 MB, takes this long at 2 Mbit/s.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(900);
const POLL: Duration = Duration::from_millis(20);

/// Why there is no download, as a sentence for the user.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    /// Trying again may help.
    #[error("{0}")]
    Transient(String),
    #[error("{0}")]
    Permanent(String),
}

impl From<io::Error> for DownloadError {
    fn from(error: io::Error) -> Self {
        Self::Permanent(error.to_string())
    }
}

/// One try at a download.
pub struct Attempt<'a> {
    /// An empty folder, in which clients run.
    pub scratch: &'a Path,
    pub cancel: &'a CancelToken,
}

impl Attempt<'_> {
    /// What a client that succeeds prints.
    pub fn run(&self, program: &str, args: &[&str]) -> Result<String, DownloadError> {
        let missing = format!("`{program}` was not found; install it, or add it to PATH");
        self.download(Command::new(which::which(program).map_err(|_| DownloadError::Permanent(missing))?).args(args))
    }

    /// The same, for a client that is already found.
    pub fn download(&self, client: &mut Command) -> Result<String, DownloadError> {
        self.execute(client)?.map_err(|said| DownloadError::Transient(format!("the download failed: {said}")))
    }

    /// What a program prints, or its errors if it fails.
    pub fn execute(&self, command: &mut Command) -> Result<Result<String, String>, DownloadError> {
        let program = command.get_program().display().to_string();
        // A pipe would stay open for as long as any of the client's own children lives.
        let (output, errors) = (self.scratch.join("client.out"), self.scratch.join("client.err"));
        command.current_dir(self.scratch).stdin(Stdio::null());
        let child = command.stdout(File::create(&output)?).stderr(File::create(&errors)?).spawn();
        let child = child.map_err(|error| DownloadError::Permanent(format!("`{program}` did not start: {error}")))?;
        if !self.wait(child)?.success() {
            return Ok(Err(text::escape_invalid(fs::read(errors)?.trim_ascii()).to_string()));
        }
        Ok(Ok(String::from_utf8_lossy(&fs::read(output)?).into_owned()))
    }

    fn wait(&self, mut child: Child) -> Result<ExitStatus, DownloadError> {
        let seconds = env::var(TIMEOUT_VARIABLE).ok().and_then(|seconds| seconds.trim().parse().ok());
        let (timeout, began) = (seconds.map_or(DEFAULT_TIMEOUT, Duration::from_secs), Instant::now());
        while began.elapsed() < timeout && !self.cancel.is_cancelled() {
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            thread::sleep(POLL);
        }
        child.kill().and_then(|()| child.wait())?;
        Err(DownloadError::Transient(format!(
            "the download did not end within {} s. On a slow line, set {TIMEOUT_VARIABLE} to more seconds",
            timeout.as_secs()
        )))
    }
}

//! Packages of conda-forge, through whichever of its clients the machine has.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::client_process::{Attempt, DownloadError};

const CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// The first client that is on the PATH.
pub fn client() -> Option<PathBuf> {
    CLIENTS.iter().find_map(|name| which::which(name).ok())
}

/// The folder into which a package for Linux on x86-64 has been unpacked, whatever this machine is.
pub fn unpack(package: &str, attempt: &Attempt) -> Result<PathBuf, DownloadError> {
    let folder = attempt.scratch.join("package");
    let mut command = create(package, &folder)?;
    // The client looks for a C library that suits the package, though nothing will run.
    command.args(["--no-deps", "--platform", "linux-64"]).env("CONDA_OVERRIDE_GLIBC", "2.28");
    attempt.download(&mut command).map(|_| folder)
}

/// Installs this machine's build of a package in a folder of its own, with all that it needs to run.
pub fn install(package: &str, folder: &Path, attempt: &Attempt) -> Result<(), DownloadError> {
    attempt.download(&mut create(package, folder)?).map(drop)
}

fn create(package: &str, folder: &Path) -> Result<Command, DownloadError> {
    let missing = "none of `micromamba`, `mamba` and `conda` was found; install one, or add it to PATH";
    let mut command = Command::new(client().ok_or_else(|| DownloadError::Permanent(missing.into()))?);
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", package]);
    command.arg("--prefix").arg(folder);
    Ok(command)
}

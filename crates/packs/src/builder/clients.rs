//! Downloads through the machine's own package clients, which know its mirrors and proxies.
//!
//! None of them is asked to install anything outside our own folders. Each is told to give up on a line that is silent for
//! a minute.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::client_process::{Attempt, DownloadError};
use super::conda;
use crate::disk;

/// A stable release, whose source packages stay where they are.
const DEBIAN_RELEASE: &str = "trixie";

/// A package, by the client that knows it.
pub enum Client {
    /// `name@version`.
    Npm(&'static str),
    /// One file of a Debian source package.
    Apt { package: &'static str, file: &'static str },
    /// A wheel, as `name==version`.
    Pip(&'static str),
    /// A crate.
    Cargo { name: &'static str, version: &'static str },
    /// A JDK of conda-forge for Linux, as `name=version=build`. Its modules stand for the archive.
    CondaJdk(&'static str),
}

impl Client {
    pub fn program(&self) -> &'static str {
        match self {
            Self::Npm(_) => "npm",
            Self::Apt { .. } => "apt-get",
            Self::Pip(_) => "pip3",
            Self::Cargo { .. } => "cargo",
            Self::CondaJdk(_) => "conda",
        }
    }

    /// The path of the package's archive. What is left in `shared` speeds up later downloads.
    pub(super) fn download(&self, attempt: &Attempt, shared: &Path) -> Result<PathBuf, DownloadError> {
        match self {
            Self::Npm(package) => {
                let limits = ["--fetch-timeout=60000", "--fetch-retries=0"];
                let args = [&["pack", "--ignore-scripts", "--loglevel=error", package][..], &limits].concat();
                let said = attempt.run("npm", &args)?;
                Ok(attempt.scratch.join(said.lines().last().unwrap_or_default().trim()))
            }
            Self::Apt { package, file } => {
                apt_source(package, attempt, &shared.join("apt")).map(|()| attempt.scratch.join(file))
            }
            Self::Pip(package) => wheel(package, attempt),
            Self::Cargo { name, version } => cargo_crate(name, version, attempt),
            Self::CondaJdk(package) => Ok(conda::unpack(package, attempt)?.join("lib/jvm")),
        }
    }
}

pub fn curl(address: &str, attempt: &Attempt) -> Result<PathBuf, DownloadError> {
    let limits = ["--connect-timeout", "60", "--speed-time", "60"];
    let args = [&["--fail", "--silent", "--show-error", "--location", "-o", "upstream", address][..], &limits].concat();
    attempt.run("curl", &args).map(|_| attempt.scratch.join("upstream"))
}

/// Uses the machine's Debian mirror with lists of our own, so that its set-up stays as it is.
fn apt_source(package: &str, attempt: &Attempt, state: &Path) -> Result<(), DownloadError> {
    let _lock =
        disk::lock(&state.join("in-use"), || ()).map_err(|fault| DownloadError::Permanent(fault.to_string()))?;
    let targets = attempt.run("apt-get", &["indextargets", "--no-release-info", "--format", "$(REPO_URI)"])?;
    let mirror = targets.lines().find(|address| address.trim_end_matches('/').ends_with("/debian"));
    let mirror = mirror.ok_or_else(|| DownloadError::Permanent("this machine has no Debian mirror".into()))?;
    // Our own checksum vouches for the files, so the machine need not have this release's key.
    let list = format!("deb-src [trusted=yes] {mirror} {DEBIAN_RELEASE} main\n");
    fs::create_dir_all(state.join("lists/partial"))?;
    fs::write(state.join("list"), list)?;
    let settings = [
        format!("-oDir::Etc::sourcelist={}", state.join("list").display()),
        format!("-oDir::State::lists={}", state.join("lists").display()),
        format!("-oDir::Cache={}", state.display()),
        "-oDir::Etc::sourceparts=-".into(),
        "-oAcquire::http::Timeout=60".into(),
        "-oAcquire::Retries=0".into(),
    ];
    let apt = |args: &[&str]| attempt.run("apt-get", &[&settings.each_ref().map(String::as_str), args].concat());
    let download = || apt(&["source", "--download-only", "--only-source", package]);
    download().or_else(|_| apt(&["update"]).and_then(|_| download())).map(drop)
}

/// Only a wheel will do, since pip runs the code of a source package even to download it.
fn wheel(package: &str, attempt: &Attempt) -> Result<PathBuf, DownloadError> {
    let only_it = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python", package];
    let limits = ["--timeout=60", "--retries=0", "--disable-pip-version-check"];
    attempt.run("pip3", &[&["download", "--quiet"][..], &only_it, &limits].concat())?;
    let mut files = fs::read_dir(attempt.scratch)?.flatten().map(|entry| entry.path());
    files
        .find(|path| path.extension().is_some_and(|extension| extension == "whl"))
        .ok_or_else(|| DownloadError::Permanent(format!("it left no wheel of {package}")))
}

fn cargo_crate(name: &str, version: &str, attempt: &Attempt) -> Result<PathBuf, DownloadError> {
    let package = format!("{name}@{version}");
    attempt.run("cargo", &["info", "--quiet", "--config=http.timeout=60", "--registry", "crates-io", &package])?;
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let registries = home.and_then(|home| fs::read_dir(home.join("registry/cache")).ok()).into_iter().flatten();
    let mut candidates = registries.flatten().map(|registry| registry.path().join(format!("{name}-{version}.crate")));
    candidates
        .find(|path| path.is_file())
        .ok_or_else(|| DownloadError::Permanent(format!("it left no {name} in its cache")))
}

//! Downloads through the machine's own package clients, which know its mirrors and proxies.
//!
//! None of them is asked to install or run anything. Errors are sentences for the user.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use wasmjudge_core::text;

use crate::disk;

/// A stable release, whose source packages stay where they are.
const DEBIAN_RELEASE: &str = "trixie";

/// A package, by the client that knows it.
pub enum Client {
    /// `name@version`.
    Npm(&'static str),
    /// One file of a Debian source package.
    Apt { package: &'static str, file: &'static str },
    /// A crate.
    Cargo { name: &'static str, version: &'static str },
}

impl Client {
    pub fn program(&self) -> &'static str {
        match self {
            Self::Npm(_) => "npm",
            Self::Apt { .. } => "apt-get",
            Self::Cargo { .. } => "cargo",
        }
    }

    /// The path of the package's archive. What is left in `shared` speeds up later downloads.
    pub fn download(&self, scratch: &Path, shared: &Path) -> Result<PathBuf, String> {
        match self {
            Self::Npm(package) => {
                let said = run("npm", &["pack", "--ignore-scripts", "--loglevel=error", package], scratch)?;
                Ok(scratch.join(said.lines().last().unwrap_or_default().trim()))
            }
            Self::Apt { package, file } => {
                apt_source(package, scratch, &shared.join("apt")).map(|()| scratch.join(file))
            }
            Self::Cargo { name, version } => cargo_crate(name, version, scratch),
        }
    }
}

pub fn curl(address: &str, scratch: &Path) -> Result<PathBuf, String> {
    let args =
        ["--fail", "--silent", "--show-error", "--location", "--connect-timeout", "30", "-o", "upstream", address];
    run("curl", &args, scratch).map(|_| scratch.join("upstream"))
}

/// Uses the machine's Debian mirror with lists of our own, so that its set-up stays as it is.
fn apt_source(package: &str, scratch: &Path, state: &Path) -> Result<(), String> {
    let _lock = disk::lock(&state.join("in-use"), || ()).map_err(|fault| fault.to_string())?;
    let targets = run("apt-get", &["indextargets", "--no-release-info", "--format", "$(REPO_URI)"], scratch)?;
    let mirror = targets.lines().find(|address| address.trim_end_matches('/').ends_with("/debian"));
    let mirror = mirror.ok_or("this machine has no Debian mirror")?;
    // Our own checksum vouches for the files, so the machine need not have this release's key.
    let list = format!("deb-src [trusted=yes] {mirror} {DEBIAN_RELEASE} main\n");
    let prepared = fs::create_dir_all(state.join("lists/partial")).and_then(|()| fs::write(state.join("list"), list));
    prepared.map_err(|error| error.to_string())?;
    let settings = [
        format!("-oDir::Etc::sourcelist={}", state.join("list").display()),
        format!("-oDir::State::lists={}", state.join("lists").display()),
        format!("-oDir::Cache={}", state.display()),
        "-oDir::Etc::sourceparts=-".into(),
    ];
    let apt = |args: &[&str]| run("apt-get", &[&settings.each_ref().map(String::as_str), args].concat(), scratch);
    let download = || apt(&["source", "--download-only", "--only-source", package]);
    download().or_else(|_| apt(&["update"]).and_then(|_| download())).map(drop)
}

fn cargo_crate(name: &str, version: &str, scratch: &Path) -> Result<PathBuf, String> {
    run("cargo", &["info", "--quiet", "--registry", "crates-io", &format!("{name}@{version}")], scratch)?;
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let registries = home.and_then(|home| fs::read_dir(home.join("registry/cache")).ok()).into_iter().flatten();
    let mut candidates = registries.flatten().map(|registry| registry.path().join(format!("{name}-{version}.crate")));
    candidates.find(|path| path.is_file()).ok_or_else(|| format!("it left no {name} in its cache"))
}

fn run(program: &str, args: &[&str], folder: &Path) -> Result<String, String> {
    let path =
        which::which(program).map_err(|_| format!("`{program}` was not found; install it, or add it to PATH"))?;
    let output = Command::new(path).args(args).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("`{program}` did not start: {error}"))?;
    if !output.status.success() {
        return Err(format!("the download failed: {}", text::escape_invalid(output.stderr.trim_ascii())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

//! Installs what the checks and tests need, where it is missing.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{line, run};

/// Debian packages, each with the programs or folders of which any one shows that it is there.
const PACKAGES: [(&str, &[&str]); 10] = [
    ("chromium", &["chromium", "chromium-browser", "google-chrome"]),
    ("firefox-esr", &["firefox-esr", "firefox"]),
    ("webkit2gtk-driver", &["WebKitWebDriver"]),
    ("xvfb", &["xvfb-run"]),
    ("xauth", &["xauth"]),
    ("openssl", &["openssl"]),
    ("postgresql", &["initdb", "/usr/share/doc/postgresql"]),
    ("g++", &["g++"]),
    ("default-jdk-headless", &["javac"]),
    ("python3-pip", &["pip3"]),
];

pub fn for_checks() -> Result<()> {
    add_target("wasm32-unknown-unknown")?;
    for (component, program) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if !Command::new("cargo").args([program, "--version"]).output()?.status.success() {
            run("rustup", ["component", "add", component])?;
        }
    }
    ["web", "tests"].into_iter().try_for_each(|folder| line(&format!("npm ci --prefix {folder} --no-audit --no-fund")))
}

pub fn for_tests() -> Result<()> {
    add_target("wasm32-wasip1")?;
    require_conda()?;
    let is_there = |sign: &&str| which::which(sign).is_ok() || (sign.starts_with('/') && Path::new(sign).exists());
    let missing: Vec<_> =
        PACKAGES.iter().filter(|(_, signs)| !signs.iter().any(is_there)).map(|(name, _)| *name).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let missing = missing.join(" ");
    ensure!(which::which("apt-get").is_ok(), "the tests need these, which must be on the PATH: {missing}");
    let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
    let apt = format!("{}env DEBIAN_FRONTEND=noninteractive apt-get -qq", if is_root { "" } else { "sudo " });
    line(&format!("{apt} update"))?;
    line(&format!("{apt} install --no-install-recommends -o Dpkg::Use-Pty=0 {missing}"))
}

/// Without one, Java would be left out. Debian 12 has none to install.
pub fn require_conda() -> Result<()> {
    let has_client = ["micromamba", "mamba", "conda"].iter().any(|client| which::which(client).is_ok());
    ensure!(has_client, "Java's packs are made from conda-forge's JDK: put micromamba, mamba or conda on the PATH");
    Ok(())
}

fn add_target(target: &str) -> Result<()> {
    let folder = Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output()?.stdout;
    if Path::new(String::from_utf8(folder)?.trim()).exists() {
        Ok(())
    } else {
        run("rustup", ["target", "add", target])
    }
}

//! Makes the release archive and the npm package, in `target/dist`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;

use anyhow::Result;

use crate::{line, setup};

const DIST: &str = "target/dist";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn release() -> Result<()> {
    setup::require_conda()?;
    line("cargo build --locked --release")?;
    _ = fs::remove_dir_all(DIST);
    let binary = archive()?;
    npm_package(&binary)
}

/// The binary with its packs beside it, where it looks before it builds any. Gives the binary's path.
fn archive() -> Result<String> {
    let name = format!("wasmjudge-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (folder, binary) = (format!("{DIST}/{name}"), format!("{DIST}/{name}/wasmjudge{EXE_SUFFIX}"));
    fs::create_dir_all(&folder)?;
    fs::copy(format!("target/release/wasmjudge{EXE_SUFFIX}"), &binary)?;
    [
        format!("{binary} pack export {DIST}/packs.tar"),
        format!("tar -cf {DIST}/manual.tar README.md docs examples {}", LICENCES.join(" ")),
        format!("tar -xf {DIST}/packs.tar -C {folder}"),
        format!("tar -xf {DIST}/manual.tar -C {folder}"),
        format!("tar -czf {folder}.tar.gz -C {DIST} {name}"),
    ]
    .iter()
    .try_for_each(|words| line(words))?;
    fs::remove_file(format!("{DIST}/manual.tar"))?;
    Ok(binary)
}

/// Its types are those that every site has.
fn npm_package(binary: &str) -> Result<()> {
    let (folder, site) = (format!("{DIST}/npm"), format!("{DIST}/site"));
    line(&format!("{binary} build examples -o {site}"))?;
    fs::create_dir_all(&folder)?;
    fs::copy(format!("{site}/wasmjudge.d.ts"), format!("{folder}/wasmjudge.d.ts"))?;
    for name in ["package.json", "index.js", "index.d.ts"] {
        fs::copy(format!("web/npm/{name}"), format!("{folder}/{name}"))?;
    }
    for name in LICENCES {
        fs::copy(name, format!("{folder}/{name}"))?;
    }
    line(&format!("npm pack ./{folder} --pack-destination {DIST}"))
}

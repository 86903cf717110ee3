//! Hashes the rewriter's source, so that no cache serves a module metered by another version.

use std::hash::{DefaultHasher, Hasher};
use std::{fs, io};

fn main() -> io::Result<()> {
    let entries = fs::read_dir("src")?.chain(fs::read_dir("src/lower")?);
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file());
    paths.sort();
    let mut hasher = DefaultHasher::new();
    for path in paths {
        hasher.write(&fs::read(path)?);
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=METER_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}

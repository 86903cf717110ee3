//! The crates depend on each other only as `docs/architecture.md` says.

use std::collections::BTreeSet;
use std::process::Command;

/// Everything that a crate is built from, on any target.
fn dependencies(name: &str) -> BTreeSet<String> {
    let package = if name == "xtask" { name.into() } else { format!("wasmjudge-{name}") };
    let arguments = ["tree", "--locked", "--edges", "normal", "--prefix", "none", "--package", &package];
    let target = if name == "browser" { "wasm32-unknown-unknown" } else { "host-tuple" };
    let tree = Command::new(env!("CARGO")).args(arguments).args(["--target", target]).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    String::from_utf8(tree.stdout).unwrap().lines().skip(1).map(|line| line.split(' ').next().unwrap().into()).collect()
}

/// The binary may use them all.
#[test]
fn dependencies_point_at_the_core() {
    const SURROUNDINGS: &[&str] = &["wasmtime", "web-sys", "tokio", "rayon", "getrandom", "tempfile", "memmap2"];
    const NATIVE: [&str; 9] = ["core", "inspect", "java", "meter", "wasi", "native", "languages", "shrink", "packs"];
    let rules: [(&str, &[&str], &[&str]); 14] = [
        ("meter", &[], SURROUNDINGS),
        ("inspect", &[], SURROUNDINGS),
        ("java", &[], SURROUNDINGS),
        ("wasi", &["inspect", "meter"], SURROUNDINGS),
        ("core", &["inspect", "java", "meter", "wasi"], SURROUNDINGS),
        ("languages", &["core", "inspect", "java", "meter", "wasi"], SURROUNDINGS),
        ("formats", &["core", "inspect", "java", "meter", "wasi", "languages"], &["wasmtime", "web-sys"]),
        ("native", &["core", "inspect", "java", "meter", "wasi"], &["web-sys", "tokio"]),
        ("browser", &["core", "inspect", "java", "meter", "wasi"], &["wasmtime"]),
        ("shrink", &[], &["wasmtime", "web-sys", "tokio"]),
        ("packs", &NATIVE, &["web-sys", "tokio"]),
        ("site", &[&NATIVE[..], &["formats"]].concat(), &["web-sys", "tokio"]),
        ("server", &[&NATIVE[..], &["formats", "site"]].concat(), &["web-sys", "clap"]),
        ("xtask", &[], &["wasmtime", "web-sys"]),
    ];
    for (name, ours, never) in rules {
        for used in dependencies(name) {
            let is_allowed =
                used.strip_prefix("wasmjudge-").map_or(!never.contains(&&*used), |own| ours.contains(&own));
            assert!(is_allowed, "{name} must not depend on {used}");
        }
    }
}

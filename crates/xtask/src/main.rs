//! The test, benchmark and release commands: `cargo xtask test|quick|check|bench|release`.

mod release;
mod setup;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "usage: cargo xtask test | quick | check | bench [ROW...] | release";
const TEST_CACHE: &str = "target/test-cache";
/// Stands in for the web part in the quick tests, since building that takes longer than they do.
const EMPTY_WEB: &str = "target/empty-web";
const WEB_FILES: [&str; 6] =
    ["app/page.js", "index.html", "notices.txt", "service-worker.js", "wasmjudge.d.ts", "wasmjudge.js"];

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let args: Vec<_> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => test(),
        ["quick"] => quick(),
        ["check"] => check(),
        ["bench", ref rows @ ..] => bench(rows),
        ["release"] => release::release(),
        _ => bail!(USAGE),
    }
}

/// Runs a program from the PATH or the checkout, and says how long it took.
fn run<S: AsRef<OsStr>>(program: &str, args: impl IntoIterator<Item = S>) -> Result<()> {
    let mut command = Command::new(which::which(program).with_context(|| format!("{program} is not installed"))?);
    // Cargo sets these for this program. A build script that watches them would run again, and so
    // would all that depends on it, whenever a plain `cargo` command came between two of ours.
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO_MANIFEST_") || name.starts_with("CARGO_PKG_") {
            command.env_remove(name);
        }
    }
    let shown = command.args(args).get_args().map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    println!("\n$ {program} {shown}");
    let began = Instant::now();
    ensure!(command.status()?.success(), "`{program} {shown}` failed");
    println!("({} s)", began.elapsed().as_secs());
    Ok(())
}

/// As [`run`], for a command line whose words have no spaces.
fn line(words: &str) -> Result<()> {
    let (program, args) = words.split_once(' ').unwrap_or((words, ""));
    run(program, args.split_whitespace())
}

/// Formatters, linters and the type checker.
fn check() -> Result<()> {
    setup::for_checks()?;
    [
        "cargo fmt --all --check",
        "web/node_modules/.bin/biome ci --error-on-warnings",
        "cargo build --locked --workspace --all-targets",
        "target/debug/examples/types",
        "web/node_modules/.bin/tsc --project web",
        "cargo clippy --locked --workspace --all-targets -- --deny warnings",
        "cargo clippy --locked --package wasmjudge-browser --target wasm32-unknown-unknown -- --deny warnings",
    ]
    .into_iter()
    .try_for_each(line)
}

/// The libraries' own tests, which need no browser, pack or Node.
fn quick() -> Result<()> {
    let web = std::path::absolute(EMPTY_WEB)?;
    if !web.exists() {
        std::fs::create_dir_all(web.join("app"))?;
        WEB_FILES.iter().try_for_each(|name| std::fs::write(web.join(name), ""))?;
    }
    // SAFETY: this program has no other thread.
    unsafe { std::env::set_var("WASMJUDGE_WEB", web) };
    line(
        "cargo test --locked --workspace --exclude wasmjudge --exclude wasmjudge-browser --tests --no-fail-fast --quiet",
    )
}

fn test() -> Result<()> {
    setup::for_tests()?;
    check()?;
    // The first start fills this cache, as it would a new user's, and the other tests go on with it.
    let cache = std::path::absolute(TEST_CACHE)?;
    if cache.exists() {
        std::fs::remove_dir_all(&cache)?;
    }
    // SAFETY: this program has no other thread.
    unsafe { std::env::set_var("WASMJUDGE_CACHE", cache) };
    line("node --test --test-reporter=spec tests/first-start.mjs")?;
    let mut files = Vec::new();
    for entry in std::fs::read_dir("tests")? {
        files.extend(entry?.path().to_str().filter(|path| path.ends_with(".test.mjs")).map(String::from));
    }
    files.sort();
    let rust = line("cargo test --locked --workspace --no-fail-fast");
    rust.and(line(&format!("node --test --test-reporter=spec --test-concurrency=2 {}", files.join(" "))))
}

fn bench(rows: &[&str]) -> Result<()> {
    setup::for_checks()?;
    setup::for_tests()?;
    line("cargo build --locked --release")?;
    line("cargo build --locked --workspace --examples")?;
    line("target/release/wasmjudge pack build")?;
    run("node", ["tests/bench/run.mjs"].iter().chain(rows))
}

//! Rust, which the user's own `rustc` compiles for WASI. The result runs in the sandbox like any other.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use bytes::Bytes;
use wasmjudge_core::wasi::Ending;
use wasmjudge_core::{BuildError, Fault, Language};
use wasmjudge_packs::with_local_compilers;

use crate::interrupt::Scratch;
use crate::local::process;
use crate::local::supervisor::Job;

pub const ID: &str = "rust";
const TARGET: &str = "wasm32-wasip1";
/// Where a source keeps the module that `rustc` made of it.
pub const MODULE: &str = "main.wasm";
const MOST_TIME: Duration = Duration::from_secs(120);
const MOST_MEMORY: u64 = 4 << 30;

/// Compiles the crate whose root is at `path`. Gives the module and the compiler's warnings.
pub fn compile(path: &Path, options: &[String]) -> Result<(Bytes, String), BuildError> {
    let command = &Language::find(with_local_compilers(), ID)?.local_compiler;
    let name = env::var("RUSTC").unwrap_or_else(|_| command[0].clone());
    let rustc = which::which(&name).map_err(|_| {
        Fault::new(format!(
            "Rust needs your own compiler, and there is no {name}. Install it from https://rustup.rs, \
             then run `rustup target add {TARGET}`"
        ))
    })?;
    let scratch = Scratch::new().map_err(Fault::new)?;
    let module = scratch.path().join(MODULE);
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let mut words = vec![text(&rustc)];
    words.extend_from_slice(&command[1..]);
    // Contest code is full of `gen` and `static mut`, which the 2024 edition refuses.
    if !options.iter().any(|option| option.starts_with("--edition")) {
        words.push("--edition=2021".into());
    }
    words.extend(options.iter().cloned());
    words.extend(["-o".into(), text(&module), "--".into(), text(path)]);
    let job = Job { words, folder: None, wall: Some(MOST_TIME), memory: MOST_MEMORY };
    let outcome = process::wait_for(async || process::run(&job, u64::MAX, &()).await)?;

    let said = String::from_utf8_lossy(&outcome.stderr).trim().to_owned();
    match outcome.ending {
        Ending::Exit(0) => {}
        _ if said.contains(&format!("the `{TARGET}` target may not be installed")) => {
            return Err(Fault::new(format!("{name} lacks the WASI target: run `rustup target add {TARGET}`")).into());
        }
        // This is how rustc ends whenever it has found fault with a source, and rustup never does.
        _ if said.contains("error: aborting due to") => return Err(BuildError::Rejected(said)),
        Ending::OutOfTime => return Err(BuildError::Rejected("The compiler ran out of time.".into())),
        Ending::OutOfMemory => return Err(BuildError::Rejected("The compiler ran out of memory.".into())),
        _ => return Err(Fault::new(format!("{name} failed:\n{said}")).into()),
    }
    let module = fs::read(module).map_err(|error| Fault::new(format!("{name} left no program: {error}")))?;
    Ok((module.into(), said))
}

/// The module for files from a problem package.
pub fn compile_files(main: &str, files: &BTreeMap<String, Bytes>) -> Result<Bytes, BuildError> {
    let scratch = Scratch::new().map_err(Fault::new)?;
    crate::local::lay_out(scratch.path(), files).map_err(Fault::new)?;
    // Panic messages hold the path, and their length counts towards fuel.
    let options = [format!("--remap-path-prefix={}=", scratch.path().display())];
    compile(&scratch.path().join(main), &options).map(|(module, _)| module)
}

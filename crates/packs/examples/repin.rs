//! Follows the named recipes, or all of them, and writes each pack's hash to its pin file.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use wasmjudge_core::Fault;
use wasmjudge_packs::{Progress, Store, pins};

fn main() -> ExitCode {
    repin().inspect_err(|fault| eprintln!("{fault}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn repin() -> Result<(), Fault> {
    let store = Store::open(|Progress { pack, step, done, total, finished }| match total {
        0 if !finished => eprintln!("{pack}: {step}"),
        1.. if done % 20 == 0 => eprintln!("{pack}: {step} {done}/{total}"),
        _ => {}
    })?;
    let mut names: Vec<_> = env::args().skip(1).collect();
    if names.is_empty() {
        names = pins().into_iter().map(|pin| pin.name).collect();
    }
    for name in names {
        let built = store.rebuild(&name)?;
        let is_changed = !pins().contains(&built);
        println!("{name} {} {}", built.sha256, if is_changed { "changed" } else { "unchanged" });
        if is_changed {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("recipes").join(&name).join("pin");
            fs::write(path, format!("{}\n", built.sha256)).map_err(Fault::new)?;
        }
    }
    Ok(())
}

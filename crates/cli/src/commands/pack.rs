//! `wasmjudge pack`: the compilers and interpreters on this machine.

use std::path::PathBuf;

use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Code, Fault, Host, Language};
use wasmjudge_native::Packs;
use wasmjudge_packs::{JAVA_LEFT_OUT, Store, languages, pins};

use crate::{Status, host, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show each pack, its hash, whether it is here, and the languages that use it
    List,
    /// Build packs now, and not on first use
    Build {
        /// Such as c, cpp or python [default: all]
        #[arg(value_name = "LANGUAGE")]
        languages: Vec<String>,
    },
    /// Write packs to a tar file, for a machine with no network
    Export {
        /// The file to write
        file: PathBuf,
        /// Such as c, cpp or python [default: all]
        #[arg(value_name = "LANGUAGE")]
        languages: Vec<String>,
    },
    /// Take packs from a file that `export` wrote
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    let store = host::store()?;
    match args.action {
        Action::List => pins().iter().for_each(|pin| show(&store, pin)),
        Action::Build { languages } => {
            for pin in needed_by(&store, &languages)? {
                prepare(&store, &pin).await?;
                show(&store, &pin);
            }
        }
        Action::Export { file, languages } => {
            // `pack export python` is a slip that would otherwise build everything into a file of that name.
            if let Some(id) = file.to_str().filter(|name| Language::find(wasmjudge_packs::languages(), name).is_ok()) {
                anyhow::bail!("name the file first, as in `wasmjudge pack export packs.tar {id}`");
            }
            let pins = needed_by(&store, &languages)?;
            anyhow::ensure!(!pins.is_empty(), "{} needs no pack", languages.join(", "));
            store.export(&pins, &file)?;
            pins.iter().for_each(|pin| show(&store, pin));
        }
        Action::Import { files } => {
            for file in files {
                store.import_file(&file)?.iter().for_each(|pin| show(&store, pin));
            }
        }
    }
    Ok(Status::Passed)
}

/// The packs of these languages, or of all that this machine can get if none is named.
fn needed_by(store: &Store, ids: &[String]) -> Result<Vec<Pin>, Fault> {
    let mut named: Vec<_> = ids.iter().map(|id| Language::find(languages(), id)).collect::<Result<_, _>>()?;
    if named.is_empty() {
        named.extend(store.languages(std::iter::empty()));
        if store.lacks_java() {
            terminal::eprint(format_args!("note: {JAVA_LEFT_OUT}\n"));
        }
    }
    let is_needed = |pin: &Pin| named.iter().any(|language| language.packs.contains(pin));
    Ok(pins().into_iter().filter(is_needed).collect())
}

/// Builds a pack and translates its module to machine code, so that its first use waits for neither.
async fn prepare(store: &Store, pin: &Pin) -> Result<(), Fault> {
    if !store.get(pin)?.module.is_empty() {
        let loaded = store.host().load(&Code::Pack(pin.clone())).await;
        loaded.map_err(|error| error.into_fault(format_args!("the {} pack", pin.name)))?;
    }
    Ok(())
}

fn show(store: &Store, pin: &Pin) {
    let state = store.size(pin).map_or("not built".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6));
    let users = languages().iter().filter(|language| language.packs.contains(pin));
    let users: Vec<_> = users.map(|language| language.id.as_str()).collect();
    terminal::print(format_args!("{:<10}  {}  {state:>9}  {}\n", pin.name, pin.sha256, users.join(", ")));
}

//! Named sets of compiler options.
//!
//! None applies unless the user names it, since a `wasmjudge.toml` may have come with a problem.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use wasmjudge_core::{Language, text};
use wasmjudge_packs::with_local_compilers;

use crate::files::read_file;

const FILE: &str = "wasmjudge.toml";
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    format: Option<u32>,
    #[serde(default)]
    profiles: BTreeMap<String, Profile>,
}

#[derive(Default, Deserialize)]
pub struct Profile {
    /// Folders in which to look for headers.
    #[serde(default)]
    pub include: Vec<PathBuf>,
    /// By language id.
    #[serde(flatten)]
    options: BTreeMap<String, Vec<String>>,
}

impl Profile {
    /// The first of this name in `folder`, in the folders above it, in the user's own settings, or in the languages.
    pub fn find(name: &str, folder: &Path) -> anyhow::Result<Self> {
        let mut known = Vec::new();
        for path in config_files(folder).filter(|path| path.is_file()) {
            let mut profiles = read(&path).with_context(|| path.display().to_string())?;
            if let Some(profile) = profiles.remove(name) {
                let anchor = |include: &PathBuf| match (include.strip_prefix("~"), dirs::home_dir()) {
                    (Ok(below), Some(home)) => home.join(below),
                    _ => path.with_file_name("").join(include),
                };
                return Ok(Self { include: profile.include.iter().map(anchor).collect(), ..profile });
            }
            known.extend(profiles.into_keys());
        }
        let built_in =
            with_local_compilers().iter().filter_map(|it| Some((it.id.clone(), it.profiles.get(name)?.clone())));
        let options: BTreeMap<_, _> = built_in.collect();
        if !options.is_empty() {
            return Ok(Self { options, ..Self::default() });
        }
        ensure!(known.is_empty(), "there is no profile {name:?}; there is {}", known.join(", "));
        let own = own_file().map(|path| format!(", or to {}", path.display())).unwrap_or_default();
        bail!("there is no profile {name:?}: add [profiles.{name}] to a {FILE} beside or above the source{own}")
    }

    /// A variant such as `cpp17` takes the options of `cpp`, unless it has its own.
    pub fn options(&self, language: &Language) -> Vec<String> {
        self.options.get(&language.id).or(self.options.get(language.family())).cloned().unwrap_or_default()
    }

    pub fn without_options(self) -> Self {
        Self { options: BTreeMap::new(), ..self }
    }
}

fn own_file() -> Option<PathBuf> {
    let chosen = env::var_os("WASMJUDGE_CONFIG").map(PathBuf::from);
    chosen.or_else(|| Some(dirs::config_dir()?.join("wasmjudge").join(FILE)))
}

/// Where profiles may be, the nearest first.
pub fn config_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let above: Vec<_> = folder.ancestors().map(|folder| folder.join(FILE)).collect();
    above.into_iter().chain(own_file())
}

fn read(path: &Path) -> anyhow::Result<BTreeMap<String, Profile>> {
    let contents = text::decode(&read_file(path)?).context("it is not valid text: save it as UTF-8")?;
    let Config { format, profiles } = toml::from_slice(&contents)?;
    ensure!(format.unwrap_or(FORMAT) <= FORMAT, "its format needs a newer wasmjudge");
    for (name, profile) in &profiles {
        for id in profile.options.keys() {
            Language::find(with_local_compilers(), id).with_context(|| format!("in [profiles.{name}]"))?;
        }
    }
    Ok(profiles)
}

//! The folders of headers and Python packages that a `site.toml` names under `libraries`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use serde::Deserialize;
use wasmjudge_languages::languages;

use crate::detect::{Format, discover};
use crate::error::{FormatError, Result};
use crate::store::{Store, file_name, join};

const SITE_FILE: &str = "site.toml";
/// For all of a site's libraries together. The AtCoder Library has 40 files and 100 kB.
const MOST_FILES: usize = 2000;
const MOST_BYTES: usize = 16 << 20;

/// The one key that is read here. The site's builder checks the rest.
#[derive(Deserialize)]
struct Settings {
    #[serde(default)]
    libraries: Vec<String>,
}

/// The files of a site's libraries.
#[derive(Clone, Debug, Default)]
pub struct Libraries {
    /// As in [`wasmjudge_core::Problem::libraries`].
    pub names: BTreeMap<String, String>,
    /// The contents at each of those paths, which no package can have.
    pub files: BTreeMap<String, Bytes>,
}

impl Libraries {
    /// Those of the nearest `site.toml` at or above a file or folder.
    pub fn around(path: &Path) -> Result<Self> {
        let path = Path::new(".").join(path).canonicalize().unwrap_or_default();
        let Some(file) = path.ancestors().find_map(site_file) else { return Ok(Self::default()) };
        let folder = file.parent().unwrap_or(&path);
        Self::read(folder, &file.file_name().unwrap_or_default().to_string_lossy())
            .map_err(|error| error.within(folder.display()))
    }

    fn read(site: &Path, file: &str) -> Result<Self> {
        let (store, mut libraries) = (Store::open(site)?, Self::default());
        let Settings { libraries: folders } =
            toml::from_str(&store.text(file)?).map_err(|error| FormatError::invalid(file, error))?;
        let mut bytes = 0;
        for written in &folders {
            let refuse = |why: &str| FormatError::invalid(file, format!("the library {written:?} {why}"));
            let folder = store.real(written);
            if !store.is_folder(&folder) {
                return Err(refuse("does not exist, or is not a folder in or below the folder of this file"));
            }
            if folder.is_empty() || is_of_a_problem(site, &folder)? {
                return Err(refuse("is published, so it must be a folder of its own, apart from every problem"));
            }
            let mut names = store.walk(&folder)?;
            names.retain(|name| languages().iter().any(|language| language.is_library_file(name)));
            if names.is_empty() {
                return Err(refuse("holds no header and no Python file"));
            }
            for name in names {
                let contents = store.read(&join(&folder, &name))?;
                bytes += contents.len();
                if libraries.files.len() == MOST_FILES || bytes > MOST_BYTES {
                    return Err(refuse(&format!(
                        "passes the limit of {MOST_FILES} files and {} MiB",
                        MOST_BYTES >> 20
                    )));
                }
                libraries.add(join(file_name(&folder), &name), contents);
            }
        }
        Ok(libraries)
    }

    /// Of two files with one name, that of the earlier library is used.
    fn add(&mut self, name: String, contents: Bytes) {
        let path = format!("/libraries/{name}");
        self.files.entry(path.clone()).or_insert(contents);
        self.names.insert(name, path);
    }
}

fn site_file(folder: &Path) -> Option<PathBuf> {
    let entry = folder.read_dir().ok()?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(SITE_FILE))?;
    Some(entry.path())
}

/// Whether a folder is a problem or lies in one. A site that is itself one problem may have libraries inside.
fn is_of_a_problem(site: &Path, folder: &str) -> Result<bool> {
    let top = site.join(folder.split('/').next().unwrap_or(folder));
    Ok(discover(site)?.contains(&top) || Format::declared(&Store::open(&site.join(folder))?).is_some())
}

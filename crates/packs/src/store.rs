//! The folder in which packs are kept, and built on first use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

use bytes::Bytes;
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::{Digest, Fault};
use wasmjudge_native::{Cache, CancelToken, NativeHost, Packs};

use crate::builder::PackBuilder;
use crate::recipes::Recipe;
use crate::{Progress, disk, pins};

/// The packs on this machine. Any number of threads and processes may share one folder.
#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    progress: Arc<dyn Fn(Progress) + Send + Sync>,
    checked: Arc<Mutex<BTreeMap<Digest, Bytes>>>,
    cancel: CancelToken,
}

impl Store {
    /// The store in `WASMJUDGE_CACHE`, or else in the user's cache folder.
    pub fn open(progress: impl Fn(Progress) + Send + Sync + 'static) -> Result<Self, Fault> {
        let chosen = env::var_os("WASMJUDGE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("wasmjudge")));
        let folder = folder.ok_or_else(|| Fault::new("this user has no cache folder; set WASMJUDGE_CACHE to one"))?;
        Ok(Self::at(folder, progress))
    }

    /// The store in this folder, which need not exist yet.
    pub fn at(folder: impl Into<PathBuf>, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let folder = folder.into();
        // Package clients run in other working folders.
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Self { folder, progress: Arc::new(progress), checked: Arc::default(), cancel: CancelToken::default() }
    }

    /// The same store, whose builds and host stop when `token` is cancelled. A build resumes where it stopped.
    pub fn cancelled_by(self, token: CancelToken) -> Self {
        Self { cancel: token, ..self }
    }

    /// The same store, which also tells `observer` of its progress.
    pub fn observed_by(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let earlier = self.progress.clone();
        let both = move |progress: Progress| {
            earlier(progress.clone());
            observer(progress);
        };
        Self { progress: Arc::new(both), ..self }
    }

    /// Where it keeps everything.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A host that takes its packs from this store and caches compiled modules beside them.
    pub fn host(&self) -> NativeHost {
        NativeHost::new(self.cache(), self.clone()).cancelled_by(self.cancel.clone())
    }

    /// The cache of machine code and other results that lies beside the packs.
    pub fn cache(&self) -> Cache {
        Cache::new(&self.folder)
    }

    /// The size of a pack, if it is here.
    pub fn size(&self, pin: &Pin) -> Option<u64> {
        self.path(pin).metadata().ok().map(|about| about.len())
    }

    /// The encoded pack. One that is absent or damaged is taken from `packs/` beside the running
    /// program, as a release has them, or else built.
    pub fn bytes(&self, pin: &Pin) -> Result<Bytes, Fault> {
        if let Some(bytes) = self.intact(pin) {
            return Ok(bytes);
        }
        let name = Recipe::named(&pin.name)?.name;
        let waiting = || self.report(name, "waiting for another build of it", 0, 0);
        let _lock = disk::lock(&self.path(pin).with_extension("lock"), waiting)?;
        if let Some(bytes) = self.intact(pin).or_else(|| self.take_shipped(pin)) {
            self.report_end(name);
            return Ok(bytes);
        }
        let built = self.rebuild(name)?.sha256;
        self.intact(pin).ok_or_else(|| {
            Fault::new(format!(
                "the {name} pack was built with the hash {built}, but is pinned to {}. If you changed its recipe, \
                 run `cargo run -p wasmjudge-packs --example repin {name}`. If not, delete {} and try again",
                pin.sha256,
                self.folder.display()
            ))
        })
    }

    /// Stores an encoded pack, if it is one that this version of wasmjudge uses.
    pub fn import(&self, bytes: impl AsRef<[u8]>) -> Result<Pin, Fault> {
        let sha256 = Digest::of(bytes.as_ref());
        let pin = pins().into_iter().find(|pin| pin.sha256 == sha256).ok_or_else(|| {
            Fault::new(format!(
                "its hash, {sha256}, is that of no pack in this version of wasmjudge. It is damaged or from \
                 another version: export it again with the same version"
            ))
        })?;
        disk::write(&self.path(&pin), bytes.as_ref())?;
        Ok(pin)
    }

    /// Follows a recipe, whatever is here or pinned, and stores the result under the hash that it has.
    pub fn rebuild(&self, name: &str) -> Result<Pin, Fault> {
        let recipe = Recipe::named(name)?;
        let report = |step: &str, done, total| self.report(name, step, done, total);
        let built = (recipe.build)(&PackBuilder::new(&self.folder, self.cancel.clone(), &report)).and_then(|pack| {
            let bytes = pack.encode();
            let pin = Pin { name: name.into(), sha256: Digest::of(&bytes) };
            disk::write(&self.path(&pin), &bytes).map(|()| pin)
        });
        self.report_end(name);
        built.map_err(|fault| fault.context(format_args!("cannot build the {name} pack")))
    }

    fn report(&self, pack: &str, step: &str, done: usize, total: usize) {
        (self.progress)(Progress { pack: pack.into(), step: step.into(), done, total, finished: false });
    }

    fn report_end(&self, pack: &str) {
        (self.progress)(Progress { pack: pack.into(), finished: true, ..Progress::default() });
    }

    /// The stored pack, if it has its pinned hash. SHA-256 on every use would cost more than a small
    /// compile, so a CRC is noted beside a pack that has passed.
    fn intact(&self, pin: &Pin) -> Option<Bytes> {
        let mut checked = self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bytes) = checked.get(&pin.sha256) {
            return Some(bytes.clone());
        }
        let bytes = disk::read(&self.path(pin))?;
        let (crc, note) = (crc32fast::hash(&bytes).to_le_bytes(), self.path(pin).with_extension("crc"));
        if !fs::read(&note).is_ok_and(|noted| noted == crc) {
            (Digest::of(&bytes) == pin.sha256).then(|| _ = disk::write(&note, &crc))?;
        }
        checked.insert(pin.sha256, bytes.clone());
        Some(bytes)
    }

    /// Whether a pack is here or came with the program.
    pub(crate) fn has(&self, pin: &Pin) -> bool {
        self.size(pin).is_some() || shipped_path(pin).is_some_and(|path| path.exists())
    }

    fn take_shipped(&self, pin: &Pin) -> Option<Bytes> {
        self.import(disk::read(&shipped_path(pin)?)?).ok()?;
        self.intact(pin)
    }

    fn path(&self, pin: &Pin) -> PathBuf {
        self.folder.join(relative_path(pin))
    }
}

fn shipped_path(pin: &Pin) -> Option<PathBuf> {
    // A package manager may have linked the program into another folder.
    let program = env::current_exe().and_then(fs::canonicalize).ok()?;
    Some(program.parent()?.join(relative_path(pin)))
}

/// Where a pack lies in a store, in an export and in a release.
pub(crate) fn relative_path(pin: &Pin) -> String {
    format!("packs/{}.pack", pin.sha256)
}

impl Packs for Store {
    fn get(&self, pin: &Pin) -> Result<Pack, Fault> {
        Pack::decode(&self.bytes(pin)?)
    }

    fn compiling(&self, pin: &Pin, is_done: bool) {
        if is_done { self.report_end(&pin.name) } else { self.report(&pin.name, "translating to machine code", 0, 0) }
    }
}

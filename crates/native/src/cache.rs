//! A folder of results that are costly to work out, safe for several processes at once.
//!
//! An entry is written under another name and then renamed, so it is whole or absent. It ends in
//! a checksum, and one that fails it is a miss. A cache that cannot be written only makes things
//! slower.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use memmap2::Mmap;
use wasmjudge_core::Digest;

/// The size above which the entries least recently used are removed.
const MOST_BYTES: u64 = 4 << 30;
/// How often, on average, a write is followed by a look at the size.
const BYTES_BETWEEN_TRIMS: u64 = 64 << 20;
/// An entry's time stamp shows its last use, to within this.
const STAMP_PRECISION: Duration = Duration::from_secs(3600);
/// Keys share this many lock files, so that the files need no clearing up.
const LOCK_NAME_DIGITS: usize = 3;

/// Compiled modules and artifacts on disk.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    written: Arc<AtomicU64>,
}

impl Cache {
    /// A cache in this folder, which only its owner should be able to write: it holds machine code.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        // Starting at a different point each time spreads the trimming over short-lived processes.
        let start = u64::from(std::process::id()).wrapping_mul(0x9e37_79b9) % BYTES_BETWEEN_TRIMS;
        Self { folder: folder.into(), written: Arc::new(start.into()) }
    }

    /// What was written under this key, if it is still there.
    pub fn read(&self, key: Digest) -> Option<Bytes> {
        self.open(key).map(|(_, contents)| contents)
    }

    /// Whether there is an entry, which may yet turn out to be damaged.
    pub fn has(&self, key: Digest) -> bool {
        self.path(key).exists()
    }

    /// An intact entry, as its file and its contents.
    pub(crate) fn open(&self, key: Digest) -> Option<(File, Bytes)> {
        let file = File::open(self.path(key)).ok()?;
        // SAFETY: entries are replaced by renaming, never changed in place.
        let mut contents = Bytes::from_owner(unsafe { Mmap::map(&file) }.ok()?);
        let checksum = contents.split_off(contents.len().checked_sub(4)?);
        if file.metadata().and_then(|about| about.modified()).ok()?.elapsed().is_ok_and(|age| age > STAMP_PRECISION) {
            _ = file.set_modified(SystemTime::now());
        }
        (checksum[..] == crc32fast::hash(&contents).to_le_bytes()).then_some((file, contents))
    }

    /// Stores an entry, if the folder can be written.
    pub fn write(&self, key: Digest, contents: &[u8]) {
        let write = || -> io::Result<()> {
            fs::create_dir_all(self.entries())?;
            let mut file = tempfile::NamedTempFile::new_in(self.entries())?;
            file.write_all(contents)?;
            file.write_all(&crc32fast::hash(contents).to_le_bytes())?;
            file.persist(self.path(key))?;
            let before = self.written.fetch_add(contents.len() as u64, Ordering::Relaxed);
            if before % BYTES_BETWEEN_TRIMS + contents.len() as u64 >= BYTES_BETWEEN_TRIMS {
                trim(&self.entries(), MOST_BYTES)?;
            }
            Ok(())
        };
        _ = write();
    }

    /// A hash that takes a while to work out.
    pub(crate) fn remembered(&self, key: Digest, work_out: impl FnOnce() -> Digest) -> Digest {
        self.read_digest(key).unwrap_or_else(|| {
            let digest = work_out();
            self.write(key, &postcard::to_stdvec(&digest).unwrap_or_default());
            digest
        })
    }

    pub(crate) fn read_digest(&self, key: Digest) -> Option<Digest> {
        postcard::from_bytes(&self.read(key)?).ok()
    }

    /// Keeps others from working out the same entry until the result is dropped.
    pub(crate) fn lock(&self, key: Digest) -> Option<File> {
        let locks = self.folder.join("locks");
        fs::create_dir_all(&locks).ok()?;
        let file = File::create(locks.join(&key.to_string()[..LOCK_NAME_DIGITS])).ok()?;
        file.lock().ok().map(|()| file)
    }

    fn entries(&self) -> PathBuf {
        self.folder.join("entries")
    }

    fn path(&self, key: Digest) -> PathBuf {
        self.entries().join(key.to_string())
    }
}

fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let describe = |entry: io::Result<fs::DirEntry>| {
        let (path, about) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).ok()?;
        Some((about.modified().ok()?, about.len(), path))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.filter_map(describe).collect();
    entries.sort();
    let mut newer = 0;
    for (_, size, path) in entries.into_iter().rev() {
        newer += size;
        if newer > most_bytes {
            _ = fs::remove_file(path);
        }
    }
    Ok(())
}

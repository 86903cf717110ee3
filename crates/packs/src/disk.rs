//! Files of the cache, which are whole or absent however a process ends.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use bytes::Bytes;
use memmap2::Mmap;
use tempfile::NamedTempFile;
use wasmjudge_core::Fault;

pub fn read(path: &Path) -> Option<Bytes> {
    let file = File::open(path).ok()?;
    // SAFETY: these files are replaced by renaming, never changed in place.
    unsafe { Mmap::map(&file) }.ok().map(Bytes::from_owner)
}

pub fn write(path: &Path, contents: &[u8]) -> Result<(), Fault> {
    in_folder_of(path, |folder| {
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(_ = file.persist(path)?)
    })
}

/// Keeps other threads and processes out until the result is dropped, or this process ends.
pub fn lock(path: &Path, on_wait: impl FnOnce()) -> Result<File, Fault> {
    in_folder_of(path, |_| {
        let file = File::create(path)?;
        if file.try_lock().is_err() {
            on_wait();
            file.lock()?;
        }
        Ok(file)
    })
}

fn in_folder_of<T>(path: &Path, act: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Fault> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| act(folder)).map_err(|error| {
        let folder = folder.display();
        Fault::new(format!(
            "cannot write in {folder}: {error}. Make room there, or set WASMJUDGE_CACHE to another folder"
        ))
    })
}

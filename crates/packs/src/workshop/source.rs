//! Other people's files, fetched once and checked.

use std::path::PathBuf;

use bytes::Bytes;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;
use wasmjudge_core::{Digest, Fault};

use super::{Client, Workshop, archive, clients, digest, parse_digest};
use crate::disk;

/// Some of the files of a published tar archive.
pub struct Source {
    /// What to call it in messages.
    pub name: &'static str,
    /// Where to ask first.
    pub client: Client,
    /// The address of its makers' own archive, for machines without that client.
    pub upstream: Option<&'static str>,
    /// An archive inside the archive, to be unpacked too.
    pub inner: Option<&'static str>,
    /// The beginnings of the paths to keep, below the archive's top folder.
    pub keep: &'static [&'static str],
    /// The hash of the kept files. It is not the archive's, since each location packs them differently.
    pub sha256: &'static str,
}

impl Workshop<'_> {
    /// The files of a source.
    pub fn fetch(&self, source: &Source) -> Result<Tree, Fault> {
        let folder = self.store.folder().join("sources");
        let path = folder.join(Digest::of_value(&(source.sha256, source.keep)).to_string());
        let waiting = || self.step(&format!("waiting for another download of {}", source.name));
        let _lock = disk::lock(&path.with_extension("lock"), waiting)?;
        let kept = disk::read(&path).and_then(|bytes| Pack::decode(&bytes).ok());
        if let Some(files) = kept.and_then(|pack| source.check(pack.files).ok()) {
            return Ok(files);
        }
        self.step(&format!("fetching {}", source.name));
        let files = source.download(folder)?;
        disk::write(&path, &Pack { module: Bytes::new(), files: files.clone() }.encode())?;
        Ok(files)
    }
}

impl Source {
    fn download(&self, folder: PathBuf) -> Result<Tree, Fault> {
        let scratch = tempfile::tempdir_in(&folder).map_err(Fault::new)?;
        let open = |archive: Result<PathBuf, String>| {
            let unpacked =
                std::fs::File::open(archive?).and_then(|mut file| archive::unpack(&mut file, self.inner, self.keep));
            self.check(unpacked.map_err(|error| format!("the download is not a whole archive: {error}"))?)
        };
        let files = open(self.client.download(scratch.path(), &folder)).or_else(|first| match self.upstream {
            Some(address) => {
                open(clients::curl(address, scratch.path())).map_err(|second| format!("{first}\n- {address}: {second}"))
            }
            None => Err(first),
        });
        files.map_err(|reasons| {
            Fault::new(format!(
                "cannot fetch {}:\n- {}: {reasons}\nPut that right and try again, or run `wasmjudge pack export` on \
                 a machine that can build packs and `wasmjudge pack import` here",
                self.name,
                self.client.program()
            ))
        })
    }

    fn check(&self, files: Tree) -> Result<Tree, String> {
        let (found, pinned) = (digest(&files), self.sha256);
        if Some(found) == parse_digest(pinned) {
            return Ok(files);
        }
        Err(format!(
            "wrong checksum: the files have {found}, not {pinned}, so none is used. Clear the client's cache, and \
             check its mirror and proxy"
        ))
    }
}

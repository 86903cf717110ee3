//! Other people's files, fetched once and checked.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;
use wasmjudge_core::{Digest, Fault};

use super::client_process::{Attempt, DownloadError};
use super::{Client, PackBuilder, archive, clients, digest};
use crate::disk;

/// The pause before each further try at one location.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(4)];

/// Some of the files of a published archive.
pub struct Source {
    /// What to call it in messages.
    pub name: &'static str,
    /// Where to ask first.
    pub client: Client,
    /// The address of its makers' own archive, for machines without that client.
    pub upstream: Option<&'static str>,
    /// An archive inside the archive, to be unpacked too. In a wheel, the folder that stands for the top one.
    pub inner: Option<&'static str>,
    /// The beginnings of the paths to keep, below the archive's top folder.
    pub keep: &'static [&'static str],
    /// The hash of the kept files. It is not the archive's, since each location packs them differently.
    pub sha256: &'static str,
}

impl PackBuilder<'_> {
    /// The files of a source.
    pub fn fetch(&self, source: &Source) -> Result<Tree, Fault> {
        let folder = self.folder.join("sources");
        let path = folder.join(Digest::of_value(&(source.sha256, source.keep)).to_string());
        let waiting = || self.step(&format!("waiting for another download of {}", source.name));
        let _lock = disk::lock(&path.with_extension("lock"), waiting)?;
        let kept = disk::read(&path).and_then(|bytes| Pack::decode(&bytes).ok());
        if let Some(files) = kept.and_then(|pack| source.check(pack.files).ok()) {
            return Ok(files);
        }
        self.step(&format!("fetching {}", source.name));
        let files = self.download(source, &folder)?;
        disk::write(&path, &Pack { module: Bytes::new(), files: files.clone() }.encode())?;
        Ok(files)
    }

    fn download(&self, source: &Source, folder: &Path) -> Result<Tree, Fault> {
        let files = self.with_retries(source, folder, |attempt| source.client.download(attempt, folder));
        let files = match (files, source.upstream) {
            (Err(first), Some(address)) => {
                let files = self.with_retries(source, folder, |attempt| clients::curl(address, attempt));
                files.map_err(|second| format!("{first}\n- {address}: {second}"))
            }
            (files, _) => files.map_err(|error| error.to_string()),
        };
        if files.is_err() {
            self.cancel.check()?;
        }
        files.map_err(|reasons| {
            Fault::new(format!(
                "cannot fetch {}:\n- {}: {reasons}\nPut that right and try again, or run `wasmjudge pack export` on \
                 a machine that can build packs and `wasmjudge pack import` here",
                source.name,
                source.client.program()
            ))
        })
    }

    /// Downloads from one location, and tries again after a failure that may pass.
    fn with_retries(
        &self,
        source: &Source,
        folder: &Path,
        download: impl Fn(&Attempt) -> Result<PathBuf, DownloadError>,
    ) -> Result<Tree, DownloadError> {
        let (cancel, mut pauses) = (&self.cancel, RETRY_PAUSES.into_iter());
        loop {
            let scratch = tempfile::tempdir_in(folder)?;
            match download(&Attempt { scratch: scratch.path(), cancel }).and_then(|archive| source.unpack(&archive)) {
                Err(DownloadError::Transient(_))
                    if let Some(pause) = pauses.next().filter(|_| !cancel.is_cancelled()) =>
                {
                    self.step(&format!("fetching {} again, after a failure", source.name));
                    std::thread::sleep(pause);
                }
                result => return result,
            }
        }
    }
}

impl Source {
    fn unpack(&self, archive: &Path) -> Result<Tree, DownloadError> {
        let broken = |error| DownloadError::Transient(format!("the download is not a whole archive: {error}"));
        let files = match self.client {
            Client::CondaJdk(_) => archive::unpack_jdk(archive, self.keep),
            _ => File::open(archive).and_then(|mut file| archive::unpack(&mut file, self.inner, self.keep)),
        };
        self.check(files.map_err(broken)?).map_err(DownloadError::Permanent)
    }

    fn check(&self, files: Tree) -> Result<Tree, String> {
        let (found, pinned) = (digest(&files), self.sha256);
        if Ok(found) == pinned.parse() {
            return Ok(files);
        }
        Err(format!(
            "wrong checksum: the files have {found}, not {pinned}, so none is used. Clear the client's cache, and \
             check its mirror and proxy"
        ))
    }
}

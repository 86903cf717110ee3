//! Carries packs to a machine with no network, as one tar file.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use tempfile::Builder;
use wasmjudge_core::Fault;
use wasmjudge_core::pack::{Pack, Pin};

use crate::Store;
use crate::store::relative_path;

impl Store {
    /// Writes these packs, built if need be, to a file that is whole or absent.
    pub fn export(&self, pins: &[Pin], path: &Path) -> Result<(), Fault> {
        let packs: Vec<_> = pins.iter().map(|pin| self.bytes(pin)).collect::<Result<_, _>>()?;
        let write = || -> io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            let mut archive = tar::Builder::new(Builder::new().make_in(folder, |path| File::create_new(path))?);
            for (pin, bytes) in pins.iter().zip(&packs) {
                let mut header = tar::Header::new_ustar();
                header.set_size(bytes.len() as u64);
                header.set_mode(0o644);
                archive.append_data(&mut header, relative_path(pin), &bytes[..])?;
            }
            archive.into_inner()?.persist(path)?;
            Ok(())
        };
        write().map_err(|error| Fault::new(format!("cannot write {}: {error}", path.display())))
    }

    /// Stores every pack of an exported file, or the one that the file is.
    pub fn import_file(&self, path: &Path) -> Result<Vec<Pin>, Fault> {
        let pins = File::open(path).map_err(Fault::new).and_then(|file| self.import_all(file));
        pins.map_err(|fault| fault.context(format_args!("cannot import {}", path.display())))
    }

    fn import_all(&self, mut file: File) -> Result<Vec<Pin>, Fault> {
        const ADVICE: &str = "it is damaged, or was not made by `wasmjudge pack export`";
        let import = |pack: &mut dyn Read| {
            let mut bytes = Vec::new();
            pack.read_to_end(&mut bytes).map_err(Fault::new)?;
            self.import(bytes)
        };
        let mut header = [0; Pack::HEADER_BYTES];
        file.read_exact(&mut header).and_then(|()| file.rewind()).map_err(|_| Fault::new(ADVICE))?;
        if Pack::module_range(&header).is_ok() {
            return Ok(vec![import(&mut file)?]);
        }
        let mut archive = tar::Archive::new(file);
        let members = archive.entries().map_err(Fault::new)?;
        let pins: Vec<_> =
            members.map(|member| import(&mut member.map_err(|_| Fault::new(ADVICE))?)).collect::<Result<_, _>>()?;
        if pins.is_empty() { Err(Fault::new(ADVICE)) } else { Ok(pins) }
    }
}

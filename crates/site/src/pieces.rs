//! Cuts contents into compressed pieces that any static host can serve.

use std::io::{self, Write};

use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::{Digest, Fault};
use wasmjudge_native::Cache;
use wasmjudge_packs::Store;

use crate::SiteError;
use crate::catalog::{Codec, Piece, Pieces};
use crate::output::Output;

/// Before compression. Some hosts refuse files above 20 MB, and a broken download loses one piece.
const PIECE_BYTES: usize = 16 << 20;
/// Higher presets take three times as long to save an eighth.
const XZ_PRESET: u32 = 2;
/// Part of each cache key, so that a change here never meets pieces made the old way.
const RECIPE: (&str, usize, u32) = ("site pieces 1", PIECE_BYTES, XZ_PRESET);

/// A pack as a site carries it.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedPack {
    pub pieces: Pieces,
    pub notices: String,
}

/// Writes pieces, doing no work twice from one build to the next.
pub(crate) struct Packer<'a> {
    pub output: &'a mut Output,
    pub cache: &'a Cache,
}

impl Packer<'_> {
    pub fn json(&mut self, value: &impl Serialize) -> Result<Pieces, SiteError> {
        self.bytes(&serde_json::to_vec(value).map_err(Fault::new)?)
    }

    pub fn bytes(&mut self, contents: &[u8]) -> Result<Pieces, SiteError> {
        contents.chunks(PIECE_BYTES).map(|part| self.piece(part)).collect::<Result<_, _>>().map(Pieces)
    }

    fn piece(&mut self, part: &[u8]) -> Result<Piece, SiteError> {
        let key = Digest::of_value(&(RECIPE, Digest::of(part)));
        if let Some(piece) = self.recall(key).filter(|piece| self.retain(piece)) {
            return Ok(piece);
        }
        let piece = self.write(&gzip(part).map_err(Fault::new)?, Codec::Gzip)?;
        self.keep(key, &piece)?;
        Ok(piece)
    }

    pub fn pack(&mut self, pin: &Pin, store: &Store) -> Result<PackedPack, SiteError> {
        let key = Digest::of_value(&(RECIPE, pin));
        if let Some(packed) = self.recall::<PackedPack>(key)
            && packed.pieces.0.iter().all(|piece| self.restore(piece))
        {
            return Ok(packed);
        }
        let bytes = store.bytes(pin)?;
        let compressed: Vec<_> =
            bytes.par_chunks(PIECE_BYTES).map(|part| self.xz_once(part)).collect::<Result<_, _>>()?;
        let pieces = Pieces(compressed.iter().map(|part| self.write(part, Codec::Xz)).collect::<Result<_, _>>()?);
        let notices = Pack::decode(&bytes)?.files.files().into_iter().filter_map(|(path, text)| {
            let name = path.trim_start_matches('/').strip_prefix("licenses/")?;
            Some(format!("==== The {} pack: {name} ====\n\n{}\n\n", pin.name, String::from_utf8_lossy(&text)))
        });
        let packed = PackedPack { pieces, notices: notices.collect() };
        self.keep(key, &packed)?;
        Ok(packed)
    }

    /// A new version of a pack shares most parts with the old, which are then not compressed again.
    fn xz_once(&self, part: &[u8]) -> Result<Bytes, Fault> {
        let key = Digest::of_value(&(RECIPE, Codec::Xz, Digest::of(part)));
        if let Some(kept) = self.recall(key).and_then(|hash| self.cache.read(hash)) {
            return Ok(kept);
        }
        let compressed = xz(part).map_err(Fault::new)?;
        let hash = Digest::of(&compressed);
        self.cache.write(hash, &compressed);
        self.keep(key, &hash).map(|()| compressed.into())
    }

    fn retain(&mut self, piece: &Piece) -> bool {
        self.output.retain(&file_name(piece), piece.size.into())
    }

    fn restore(&mut self, piece: &Piece) -> bool {
        self.retain(piece) || self.cache.read(piece.sha256).is_some_and(|kept| self.write(&kept, piece.codec).is_ok())
    }

    fn write(&mut self, compressed: &[u8], codec: Codec) -> Result<Piece, SiteError> {
        let piece = Piece { sha256: Digest::of(compressed), size: compressed.len() as u32, codec };
        self.output.write(&file_name(&piece), compressed).map(|()| piece)
    }

    fn recall<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        serde_json::from_slice(&self.cache.read(key)?).ok()
    }

    fn keep(&self, key: Digest, value: &impl Serialize) -> Result<(), Fault> {
        self.cache.write(key, &serde_json::to_vec(value).map_err(Fault::new)?);
        Ok(())
    }
}

/// Files one after another, of which no more than one piece is held in memory.
#[derive(Default)]
pub(crate) struct Archive {
    pub length: u64,
    pieces: Pieces,
    pending: Vec<u8>,
}

impl Archive {
    pub fn append(&mut self, mut contents: &[u8], packer: &mut Packer) -> Result<(), SiteError> {
        self.length += contents.len() as u64;
        while let Some((head, rest)) = contents.split_at_checked(PIECE_BYTES - self.pending.len()) {
            self.pending.extend_from_slice(head);
            self.pieces.0.push(packer.piece(&self.pending)?);
            self.pending.clear();
            contents = rest;
        }
        self.pending.extend_from_slice(contents);
        Ok(())
    }

    pub fn finish(mut self, packer: &mut Packer) -> Result<Pieces, SiteError> {
        self.pieces.0.extend(packer.bytes(&self.pending)?.0);
        Ok(self.pieces)
    }
}

/// Hosts treat `.gz` and `.xz` in ways of their own, and `.bin` alike.
fn file_name(piece: &Piece) -> String {
    format!("data/{}.bin", piece.sha256)
}

pub(crate) fn gzip(contents: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(contents)?;
    encoder.finish()
}

fn xz(contents: &[u8]) -> io::Result<Vec<u8>> {
    // The page checks each piece by its hash.
    let options = XzOptions { check_type: CheckType::None, ..XzOptions::with_preset(XZ_PRESET) };
    let mut encoder = XzWriter::new(Vec::new(), options)?;
    encoder.write_all(contents)?;
    encoder.finish()
}

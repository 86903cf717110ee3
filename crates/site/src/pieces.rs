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
use wasmjudge_native::{Cache, threads};
use wasmjudge_packs::Store;

use crate::SiteError;
use crate::catalog::{Codec, Piece, Pieces};
use crate::output::Output;

/// Before compression. Some hosts refuse files above 20 MB, and a broken download loses one piece.
const PIECE_BYTES: usize = 16 << 20;
/// The fast presets take a third of the time, but a site is built once and each student would download an eighth more.
const XZ_PRESET: u32 = 6;
/// Part of each cache key, so that a change here never meets pieces made the old way.
const RECIPE: (&str, usize, u32) = ("site pieces 2", PIECE_BYTES, XZ_PRESET);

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
        if let Some(piece) = recall(self.cache, key).filter(|piece| self.retain(piece)) {
            return Ok(piece);
        }
        let piece = self.write(&gzip(part).map_err(Fault::new)?, Codec::Gzip)?;
        keep(self.cache, key, &piece)?;
        Ok(piece)
    }

    pub fn pack(&mut self, pin: &Pin, store: &Store) -> Result<PackedPack, SiteError> {
        if let Some(packed) = recall::<PackedPack>(self.cache, pack_key(pin))
            && packed.pieces.0.iter().all(|piece| self.restore(piece))
        {
            return Ok(packed);
        }
        let (packed, compressed) = compress(pin, store)?;
        compressed.iter().try_for_each(|part| self.write(part, Codec::Xz).map(drop))?;
        Ok(packed)
    }

    fn retain(&mut self, piece: &Piece) -> bool {
        self.output.retain(&file_name(piece), piece.size.into())
    }

    fn restore(&mut self, piece: &Piece) -> bool {
        self.retain(piece) || self.cache.read(piece.sha256).is_some_and(|kept| self.write(&kept, piece.codec).is_ok())
    }

    fn write(&mut self, compressed: &[u8], codec: Codec) -> Result<Piece, SiteError> {
        let piece = Piece::of(compressed, codec);
        self.output.write(&file_name(&piece), compressed).map(|()| piece)
    }
}

/// Whether a pack has been compressed before, so that a site can have it at once.
pub fn is_compressed(pin: &Pin, store: &Store) -> bool {
    store.cache().has(pack_key(pin))
}

/// Builds and compresses a pack ahead of the site that needs it.
pub fn compress_ahead(pin: &Pin, store: &Store) -> Result<(), Fault> {
    compress(pin, store).map(drop)
}

fn pack_key(pin: &Pin) -> Digest {
    Digest::of_value(&(RECIPE, pin))
}

/// A pack as a site describes it, and the contents of its pieces.
fn compress(pin: &Pin, store: &Store) -> Result<(PackedPack, Vec<Bytes>), Fault> {
    let (bytes, cache) = (store.bytes(pin)?, store.cache());
    let download = Pack::for_download(&bytes)?;
    let compress_all =
        || download.par_chunks(PIECE_BYTES).map(|part| xz_once(part, &cache)).collect::<Result<Vec<_>, _>>();
    let compressed = threads::with_own_pool(compress_all)?;
    let pieces = Pieces(compressed.iter().map(|part| Piece::of(part, Codec::Xz)).collect());
    let notices = Pack::decode(&bytes)?.files.files().into_iter().filter_map(|(path, text)| {
        let name = path.trim_start_matches('/').strip_prefix("licenses/")?;
        Some(format!("==== The {} pack: {name} ====\n\n{}\n\n", pin.name, String::from_utf8_lossy(&text)))
    });
    let packed = PackedPack { pieces, notices: notices.collect() };
    keep(&cache, pack_key(pin), &packed)?;
    Ok((packed, compressed))
}

/// A new version of a pack shares most parts with the old, which are then not compressed again.
fn xz_once(part: &[u8], cache: &Cache) -> Result<Bytes, Fault> {
    let key = Digest::of_value(&(RECIPE, Codec::Xz, Digest::of(part)));
    if let Some(kept) = recall(cache, key).and_then(|hash| cache.read(hash)) {
        return Ok(kept);
    }
    let compressed = xz(part).map_err(Fault::new)?;
    let hash = Digest::of(&compressed);
    cache.write(hash, &compressed);
    keep(cache, key, &hash).map(|()| compressed.into())
}

fn recall<T: DeserializeOwned>(cache: &Cache, key: Digest) -> Option<T> {
    serde_json::from_slice(&cache.read(key)?).ok()
}

fn keep(cache: &Cache, key: Digest, value: &impl Serialize) -> Result<(), Fault> {
    cache.write(key, &serde_json::to_vec(value).map_err(Fault::new)?);
    Ok(())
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
    let mut options = XzOptions { check_type: CheckType::None, ..XzOptions::with_preset(XZ_PRESET) };
    // Neither code nor text is aligned.
    options.lzma_options.pb = 0;
    let mut encoder = XzWriter::new(Vec::new(), options)?;
    encoder.write_all(contents)?;
    encoder.finish()
}

//! Language packs: a WASI module and a tree of files, named by the hash of their encoding.
//!
//! The encoding is a 12-byte header (`wjpack`, a 16-bit version and the module's 32-bit length,
//! little-endian), the module, an index of paths and lengths in postcard form, and the files'
//! contents. A host can thus take the module or the files without holding the other.

mod bitstream;
mod download;

use std::ops::Range;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasmjudge_wasi::Tree;

use crate::{Digest, Fault};

const MAGIC: &[u8; 8] = b"wjpack\x01\x00";

/// The name of a pack and the hash that it must have.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Pin {
    /// Such as `c` or `python`.
    pub name: String,
    /// The hash of its encoding.
    pub sha256: Digest,
}

/// A compiler, an interpreter or a library.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// Its module, which is empty if it only brings files.
    pub module: Bytes,
    /// What its guests see.
    pub files: Tree,
}

impl Pack {
    /// The length of the header.
    pub const HEADER_BYTES: usize = MAGIC.len() + 4;

    /// The same bytes for the same pack, on every machine.
    pub fn encode(&self) -> Vec<u8> {
        let files = self.files.files();
        let index: Vec<_> = files.iter().map(|(path, contents)| (path, contents.len() as u64)).collect();
        let mut bytes = [&MAGIC[..], &(self.module.len() as u32).to_le_bytes(), &self.module].concat();
        bytes.extend(postcard::to_stdvec(&index).expect("a list has a known length"));
        files.iter().for_each(|(_, contents)| bytes.extend_from_slice(contents));
        bytes
    }

    /// Reads a pack without copying its contents.
    pub fn decode(bytes: &Bytes) -> Result<Self, Fault> {
        let module = Self::module_range(bytes)?;
        if module.end > bytes.len() {
            return Err(damaged());
        }
        Ok(Self { files: Self::decode_files(bytes.slice(module.end..))?, module: bytes.slice(module) })
    }

    /// A file that must be among a pack's.
    pub fn file(files: &Tree, pin: &Pin, path: &str) -> Result<Bytes, Fault> {
        files.get(path).cloned().ok_or_else(|| Fault::new(format!("the {} pack has no {path}", pin.name)))
    }

    /// Where the module lies, given at least the header. The files follow it.
    pub fn module_range(header: &[u8]) -> Result<Range<usize>, Fault> {
        let length = header.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk).ok_or_else(damaged)?;
        Ok(Self::HEADER_BYTES..Self::HEADER_BYTES.saturating_add(u32::from_le_bytes(*length) as usize))
    }

    /// Reads what follows the module.
    pub fn decode_files(bytes: Bytes) -> Result<Tree, Fault> {
        let (index, rest) = postcard::take_from_bytes::<Vec<(&str, usize)>>(&bytes).map_err(|_| damaged())?;
        let mut rest = bytes.slice_ref(rest);
        let take = |(path, length)| (length <= rest.len()).then(|| (path, rest.split_to(length))).ok_or_else(damaged);
        index.into_iter().map(take).collect()
    }
}

fn damaged() -> Fault {
    Fault::new("this is not a language pack of a known version, or it is damaged")
}

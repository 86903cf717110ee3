//! The form in which a site carries a pack with precompiled headers, which compresses two fifths better.

use bytes::Bytes;

use super::{Pack, bitstream, damaged};
use crate::Fault;

/// It is followed by a pack whose precompiled headers are in columns.
const MAGIC: &[u8; 8] = b"wjcols\x01\x00";
const PRECOMPILED: &str = ".pch";

impl Pack {
    /// What a site carries for this encoded pack. That is the pack itself, unless [`Pack::is_in_columns`].
    pub fn for_download(bytes: &Bytes) -> Result<Bytes, Fault> {
        let pack = Self::decode(bytes)?;
        if !pack.files.files().iter().any(|(path, _)| path.ends_with(PRECOMPILED)) {
            return Ok(bytes.clone());
        }
        let download = Bytes::from([&MAGIC[..], &pack.with_headers(bitstream::to_columns)?.encode()].concat());
        if Self::from_columns(&download)? != *bytes {
            return Err(Fault::new("a precompiled header changes when it is put in columns"));
        }
        Ok(download)
    }

    /// Whether a download that starts with this header needs [`Pack::from_columns`].
    pub fn is_in_columns(header: &[u8]) -> bool {
        header.starts_with(MAGIC)
    }

    /// The encoded pack that such a download stands for.
    pub fn from_columns(download: &Bytes) -> Result<Vec<u8>, Fault> {
        let inner = download.slice_ref(download.strip_prefix(MAGIC).ok_or_else(damaged)?);
        Ok(Self::decode(&inner)?.with_headers(bitstream::from_columns)?.encode())
    }

    fn with_headers(mut self, convert: fn(&[u8]) -> Option<Vec<u8>>) -> Result<Self, Fault> {
        for (path, contents) in self.files.files().into_iter().filter(|(path, _)| path.ends_with(PRECOMPILED)) {
            self.files.insert(&path, convert(&contents).ok_or_else(damaged)?);
        }
        Ok(self)
    }
}

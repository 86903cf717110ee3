//! Values that are stored as deflated JSON.

use std::io::{Read, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&serde_json::to_vec(value)?)?;
    Ok(encoder.finish()?)
}

pub fn decode<T: DeserializeOwned>(stored: &[u8]) -> Result<T> {
    let mut json = Vec::new();
    ZlibDecoder::new(stored).read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

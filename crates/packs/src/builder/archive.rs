//! Reads tar archives into memory.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use wasmjudge_core::wasi::Tree;

/// The files of a plain, gzip or xz archive whose paths, less any top folder, begin with one of `keep`.
/// A member named `inner` is an archive too, and its files count as this one's.
pub fn unpack(archive: &mut dyn Read, inner: Option<&str>, keep: &[&str]) -> io::Result<Tree> {
    let mut archive = BufReader::with_capacity(1 << 16, archive);
    let plain: Box<dyn Read> = match archive.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(archive)),
        [0xfd, b'7', b'z', ..] => Box::new(XzReader::new(archive, true)),
        _ => Box::new(archive),
    };
    let mut tree = Tree::default();
    for member in tar::Archive::new(plain).entries()? {
        let mut member = member?;
        let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
        let below_top = path.split_once('/').map(|(_, rest)| rest);
        let is_kept = |path: &&str| keep.iter().any(|prefix| path.starts_with(prefix));
        if !member.header().entry_type().is_file() {
            continue;
        } else if inner.is_some() && below_top == inner {
            tree.overlay(&unpack(&mut member, None, keep)?);
        } else if let Some(path) = below_top.into_iter().chain([&*path]).find(is_kept) {
            let mut contents = Vec::new();
            member.read_to_end(&mut contents)?;
            tree.insert(path, contents);
        }
    }
    Ok(tree)
}

//! Reads tar archives, wheels and the modules of a JDK into memory.

use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use wasmjudge_core::wasi::Tree;

use super::{filtered, folder, mounted};

/// What precedes the zip archive in a module of a JDK.
const JMOD_HEADER_BYTES: usize = 4;

/// The files of a plain, gzip or xz archive whose paths, less any top folder, begin with one of `keep`.
/// A member named `inner` is an archive too, and its files count as this one's.
pub fn unpack(archive: &mut dyn Read, inner: Option<&str>, keep: &[&str]) -> io::Result<Tree> {
    let mut archive = BufReader::with_capacity(1 << 16, archive);
    let plain: Box<dyn Read> = match archive.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(archive)),
        [0xfd, b'7', b'z', ..] => Box::new(XzReader::new(archive, true)),
        [b'P', b'K', 3, 4, ..] => return unpack_wheel(&mut archive, inner.unwrap_or_default(), keep),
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

/// The files of a wheel whose paths below `folder` begin with one of `keep`.
fn unpack_wheel(archive: &mut dyn Read, folder: &str, keep: &[&str]) -> io::Result<Tree> {
    let mut whole = Vec::new();
    archive.read_to_end(&mut whole)?;
    let (mut zip, mut tree) = (zip::ZipArchive::new(Cursor::new(whole))?, Tree::default());
    for index in 0..zip.len() {
        let mut member = zip.by_index(index)?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        if let Some(path) = path.strip_prefix(folder).filter(|path| keep.iter().any(|prefix| path.starts_with(prefix)))
        {
            let mut contents = Vec::new();
            member.read_to_end(&mut contents)?;
            tree.insert(path, contents);
        }
    }
    Ok(tree)
}

/// `MODULE/PATH.class` and `legal/MODULE/NOTICE`, for the modules whose names begin with one of `keep`.
pub fn unpack_jdk(home: &Path, keep: &[&str]) -> io::Result<Tree> {
    let mut tree = Tree::default();
    for entry in fs::read_dir(home.join("jmods"))? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if keep.iter().any(|prefix| name.starts_with(prefix)) {
            let jmod = fs::read(&path)?;
            let files =
                unpack_wheel(&mut jmod.get(JMOD_HEADER_BYTES..).unwrap_or_default(), "", &["classes/", "legal/"])?;
            tree.overlay(&mounted(&filtered(&folder(&files, "classes"), |path| path.ends_with(".class")), &name));
            tree.overlay(&mounted(&folder(&files, "legal"), &format!("legal/{name}")));
        }
    }
    Ok(tree)
}

//! The files that a statement shows or links to.
//!
//! Only pictures and PDFs are published, so a link can't bring a solution or a secret case to the site.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;

use super::{Source, extension};

/// In the order in which they are tried for a picture that LaTeX names without an extension.
pub const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "svg", "gif", "webp", "avif", "pdf"];

const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Assets {
    files: Vec<(String, Bytes)>,
    names: HashSet<String>,
    /// By package path.
    addresses: HashMap<String, Rc<str>>,
    bytes_read: usize,
}

impl Assets {
    /// The address for a page of a file that is named relative to the statement.
    pub fn publish(&mut self, file: &str, source: &Source) -> Option<Rc<str>> {
        let path = source.resolve(file).filter(|path| EXTENSIONS.contains(&extension(path).as_str()))?;
        if let Some(address) = self.addresses.get(&path) {
            return Some(address.clone());
        }
        let bytes = source.bytes(file)?;
        self.bytes_read += bytes.len();
        let address = if extension(&path) == "svg" {
            // As a file of the site, it could be opened by itself and would run its scripts in the site's name.
            format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(bytes))
        } else {
            let name = self.unused_name(&path);
            self.files.push((name.clone(), bytes));
            name
        };
        Some(self.addresses.entry(path).or_insert(address.into()).clone())
    }

    pub fn is_too_large(&self) -> bool {
        self.bytes_read > MOST_BYTES
    }

    fn unused_name(&mut self, path: &str) -> String {
        let file = path.rsplit('/').next().unwrap_or(path);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let stem: String = stem.chars().take(60).map(plain).collect();
        let mut name = format!("{stem}.{}", extension(file));
        while name.starts_with(['.', '-']) || !self.names.insert(name.clone()) {
            name = format!("{}-{name}", self.files.len());
        }
        name
    }

    pub fn into_files(self) -> Vec<(String, Bytes)> {
        self.files
    }
}

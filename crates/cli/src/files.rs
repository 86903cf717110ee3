//! Reading the user's files and folders, within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bytes::Bytes;
use walkdir::{DirEntry, WalkDir};

use crate::terminal;

const MOST_FILE_BYTES: u64 = 256 << 20;
/// In a program's folder, or left behind by a run.
pub const MOST_PROGRAM_FILES: usize = 10_000;

/// The whole of a file, or of standard input for `-`.
pub fn read_file(path: &Path) -> anyhow::Result<Bytes> {
    if path == "-" {
        terminal::ask_for_input();
    }
    let mut contents = Vec::new();
    let mut take = |reader: &mut dyn Read| reader.take(MOST_FILE_BYTES + 1).read_to_end(&mut contents);
    let read = if path == "-" { take(&mut io::stdin()) } else { File::open(path).and_then(|mut file| take(&mut file)) };
    let size = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(size as u64 <= MOST_FILE_BYTES, "{} is larger than {} MiB", path.display(), MOST_FILE_BYTES >> 20);
    Ok(contents.into())
}

/// The files in and below a folder, in order, of those entries whose names pass `is_wanted`.
pub fn files_under(folder: &Path, most: usize, is_wanted: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| is_wanted(&entry.file_name().to_string_lossy());
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
        if files.len() > most {
            return Err(io::Error::other(format!("there are more than {most} files")));
        }
    }
    Ok(files)
}

/// What a guest calls a file: its path below the folder, or else its bare name.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let below = path.strip_prefix(folder).ok().filter(|below| below.is_relative() && !below.starts_with(".."));
    let parts = below.or(path.file_name().map(Path::new)).into_iter().flatten();
    parts.filter(|part| *part != ".").map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The folder that a path is, or is in.
pub fn folder_of(path: &Path) -> &Path {
    if path.is_dir() { path } else { path.parent().unwrap_or(path) }
}

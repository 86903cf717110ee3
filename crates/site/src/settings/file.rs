//! Finds `site.toml`. A file that was meant to be it is not passed over, since its assignments would then be published.

use std::fs;
use std::path::{Path, PathBuf};

pub const NAME: &str = "site.toml";
/// What an editor or a slip of the hand puts after `site`.
const EXTENSIONS: [&str; 10] = ["", "txt", "rtf", "tml", "tom", "tmol", "yaml", "yml", "ini", "cfg"];
const LARGEST_READ: u64 = 1 << 20;

pub fn find(folder: &Path) -> Option<PathBuf> {
    files(folder).into_iter().find(|path| name_of(path) == NAME)
}

/// A file that has nearly the right name, or has sections under another.
pub fn near_miss(folder: &Path) -> Option<PathBuf> {
    files(folder).into_iter().find(|path| {
        let name = name_of(path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let is_close =
            name.contains("toml") && stem.starts_with("site") || stem == "site" && EXTENSIONS.contains(&extension);
        name != NAME && path.is_file() && (is_close || matches!(extension, "toml" | "txt") && has_sections(path))
    })
}

fn has_sections(path: &Path) -> bool {
    let is_small = fs::metadata(path).is_ok_and(|about| about.len() <= LARGEST_READ);
    is_small && fs::read_to_string(path).is_ok_and(|text| text.lines().any(|line| line.trim() == "[[sections]]"))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

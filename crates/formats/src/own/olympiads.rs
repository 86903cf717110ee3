//! The ways in which olympiads name their files, for a folder in which no case has the usual names.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::cases::{CASE_FOLDERS, NAMED_FOLDERS, Pairs, Role};
use crate::error::Result;
use crate::store::{Store, join};

/// A pattern for inputs and one for answers. What their groups match is the case's name.
const NAMINGS: [[&str; 2]; 7] = [
    // test01/SUM.INP
    [r"((?:.*/)?test\d+)/[^/]+\.inp", r"((?:.*/)?test\d+)/[^/]+\.(?:out|ans)"],
    [r"(.+)\.inp", r"(.+)\.(?:out|ans)"],
    [r"(.+)\.in", r"(.+)\.(?:sol|ok|a)"],
    // 01 and 01.a
    [r"((?:.*/)?[^/.]*\d)", r"((?:.*/)?[^/.]*\d)\.(?:a|ans|out)"],
    // sum.in.1a and sum.in1
    [r"(.+\.)in\.?(\d\w*)", r"(.+\.)(?:out|ou|ans|sol)\.?(\d\w*)"],
    // I.1 and O.1
    [r"(.*/)?i\.(\d\w*)", r"(.*/)?o\.(\d\w*)"],
    // input.1 and output.1
    [r"(.*/)?in(?:put)?\.(\d\w*)", r"(.*/)?out(?:put)?\.(\d\w*)"],
];

static PATTERNS: LazyLock<[[Regex; 2]; NAMINGS.len()]> = LazyLock::new(|| {
    let whole = |pattern| Regex::new(&format!(r"(?i)\A{pattern}\z")).expect("the pattern is valid");
    NAMINGS.map(|patterns| patterns.map(whole))
});

/// By the first naming under which some input has its answer.
pub(super) fn pairs(store: &Store) -> Result<Option<Pairs>> {
    let files = candidates(store)?;
    let by_naming = |patterns: &[Regex; 2]| {
        let mut pairs = Pairs::default();
        for (pattern, role) in patterns.iter().zip([Role::Input, Role::Answer]) {
            for (name, path) in &files {
                let Some(groups) = pattern.captures(name) else { continue };
                let case: String = groups.iter().skip(1).flatten().map(|group| group.as_str()).collect();
                pairs.add(&case, role, path);
            }
        }
        pairs
    };
    Ok(PATTERNS.iter().map(by_naming).find(Pairs::has_answers))
}

/// The files in the places for cases, each with its name there and its path.
fn candidates(store: &Store) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in store.list("")? {
        let name = entry.name.to_ascii_lowercase();
        let is_one_case = name.strip_prefix("test").is_some_and(|number| number.parse::<u32>().is_ok());
        let prefix = match () {
            () if !entry.is_folder => {
                files.push((entry.name, entry.path));
                continue;
            }
            () if CASE_FOLDERS.contains(&name.as_str()) => "",
            () if NAMED_FOLDERS.contains(&name.as_str()) || is_one_case => &entry.name,
            () => continue,
        };
        files.extend(store.walk(&entry.path)?.iter().map(|inner| (join(prefix, inner), join(&entry.path, inner))));
    }
    Ok(files)
}

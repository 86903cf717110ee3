use std::fs;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use wasmjudge_formats::Package;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::fuzz::{self, Random};
use crate::seeds::{SEEDS, Seed, WORDS};

/// In a file beside the package, which nothing may read.
const OUTSIDE: &str = "the text of a file outside";
const LINK_TARGETS: [&str; 8] = [".", "..", "../outside", "../../outside", "1.in", "../a", "../../sample", "nowhere"];

struct File {
    path: String,
    /// For a link, its target.
    contents: Vec<u8>,
    is_link: bool,
}

fn files_of(seed: Seed) -> Vec<File> {
    seed.iter().map(|&(path, text)| File { path: path.into(), contents: text.into(), is_link: false }).collect()
}

fn damage(files: &mut Vec<File>, words: &[&str], random: &mut Random) {
    let index = random.below(files.len());
    match random.below(12) {
        0 if files.len() > 1 => _ = files.remove(index),
        1 => {
            let mut path = std::mem::take(&mut files[index].path).into_bytes();
            random.mutate(&mut path, words);
            files[index].path = String::from_utf8_lossy(&path).into();
        }
        2 => {
            let folder = files[index].path.rsplit_once('/').map_or("", |(folder, _)| folder);
            let path = Path::new(folder).join(random.pick(&["a", "b", "secret", "2.in"])).to_string_lossy().into();
            let path = if random.one_in(2) { path } else { files.remove(index).path };
            files.push(File { path, contents: random.pick(&LINK_TARGETS).into(), is_link: true });
        }
        3 => {
            let mut other = files_of(random.pick(&SEEDS));
            files.push(other.swap_remove(random.below(other.len())));
        }
        _ => {
            // The longer files are the ones that are parsed.
            let index = [index, random.below(files.len()), random.pick(&[0, index])];
            let file =
                index.into_iter().max_by_key(|index| files[*index].contents.len()).map(|index| &mut files[index]);
            file.filter(|file| !file.is_link).into_iter().for_each(|file| random.mutate(&mut file.contents, words));
        }
    }
}

/// Leaves out what a disk can't hold, and what would lie outside the folder.
fn write_folder(files: &[File], root: &Path) -> PathBuf {
    let folder = root.join("package");
    let is_inside = |file: &&File| Path::new(&file.path).components().all(|part| matches!(part, Component::Normal(_)));
    let placed: Vec<_> = files.iter().filter(is_inside).map(|file| (folder.join(&file.path), file)).collect();
    // Links come last, so that nothing is written through one.
    for (path, file) in placed.iter().filter(|(_, file)| !file.path.is_empty()) {
        _ = fs::create_dir_all(path.parent().unwrap());
        if !file.is_link {
            _ = fs::write(path, &file.contents);
        }
    }
    #[cfg(unix)]
    for (path, file) in placed.iter().filter(|(path, file)| file.is_link && path.parent().is_some_and(Path::is_dir)) {
        _ = std::os::unix::fs::symlink(&*String::from_utf8_lossy(&file.contents), path);
    }
    folder
}

fn zipped(files: &[File], prefix: &str, method: CompressionMethod) -> Vec<u8> {
    let (mut zip, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for File { path, contents, is_link } in files {
        if *is_link {
            _ = zip.add_symlink(format!("{prefix}{path}"), String::from_utf8_lossy(contents), options);
        } else if zip.start_file(format!("{prefix}{path}"), options.compression_method(method)).is_ok() {
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn write_zip(bytes: &[u8], root: &Path) -> PathBuf {
    fs::write(root.join("package.zip"), bytes).unwrap();
    root.join("package.zip")
}

/// Does what is done with a package short of running its programs.
fn inspect(package: &Package) {
    _ = package.statement(None);
    let problem = &package.problem;
    let of_solutions = package.solutions.iter().flat_map(|solution| solution.program.files.values());
    for path in problem.paths().chain(of_solutions) {
        assert!(!package.file(path).is_ok_and(|contents| contents == OUTSIDE), "read {path}");
    }
    for limits in problem.cases.iter().filter_map(|case| case.limits).chain([problem.limits]) {
        assert!(limits.seconds.is_finite() && limits.seconds > 0.0, "{limits:?}");
    }
    let json = serde_json::to_string(&problem.published()).unwrap();
    serde_json::from_str::<wasmjudge_core::Problem>(&json).expect("a page can read what is published");
}

#[test]
fn the_seeds_are_valid() {
    for seed in SEEDS {
        let (root, files) = (TempDir::new().unwrap(), files_of(seed));
        let zip = write_zip(&zipped(&files, "", CompressionMethod::Deflated), root.path());
        for path in [write_folder(&files, root.path()), zip] {
            let package = Package::open(&path).unwrap();
            assert!(!package.problem.cases.is_empty());
            inspect(&package);
        }
    }
}

#[test]
fn packages() {
    let words: Vec<_> = WORDS.split_whitespace().chain([" ", "\n", "\n  ", "\0"]).collect();
    fuzz::run(1000, |random| {
        let root = TempDir::new().unwrap();
        fs::write(root.path().join("outside"), OUTSIDE).unwrap();
        let mut files = files_of(random.pick(&SEEDS));
        for _ in 0..random.pick(&[1, 1, 1, 2, 4]) {
            damage(&mut files, &words, random);
        }
        let path = if random.one_in(3) {
            write_folder(&files, root.path())
        } else {
            let method = if random.one_in(8) { CompressionMethod::Deflated } else { CompressionMethod::Stored };
            let mut zip = zipped(&files, random.pick(&["", "wrapped/"]), method);
            match random.below(8) {
                0 => random.mutate(&mut zip, &["PK\x01\x02", "PK\x05\x06", "PK\x06\x06", "\0\0\0\0"]),
                // Changing bytes in place keeps the offsets right, so the damage is met later.
                1 | 2 => (0..3).for_each(|_| {
                    let at = random.below(zip.len());
                    zip[at] = random.pick(&[0, 1, 0x7f, 0xff]);
                }),
                _ => {}
            }
            write_zip(&zip, root.path())
        };
        if let Ok(package) = Package::open(&path) {
            inspect(&package);
        }
    });
}

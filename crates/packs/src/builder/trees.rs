//! Rearranging trees of files.

use bytes::Bytes;
use rust_embed::RustEmbed;
use wasmjudge_core::wasi::Tree;
use wasmjudge_core::{Digest, Fault};

/// A tree of our own files from a folder of `recipes`, the same however git checked them out.
macro_rules! assets {
    ($folder:literal: $($path:literal),* $(,)?) => {
        wasmjudge_core::wasi::Tree::from_iter([$((
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/recipes/", $folder, "/", $path)).replace("\r\n", "\n"),
        )),*])
    };
}
pub(crate) use assets;

/// The same for all that is in a folder, which is given from the crate's root: `all_assets!("recipes/java/library")`.
macro_rules! all_assets {
    ($folder:tt) => {{
        #[derive(rust_embed::RustEmbed)]
        #[folder = $folder]
        struct Folder;
        $crate::builder::embedded::<Folder>()
    }};
}
pub(crate) use all_assets;

/// Editors and file managers leave hidden files, which must not change a pack's hash.
pub fn embedded<Folder: RustEmbed>() -> Tree {
    let is_hidden = |path: &str| path.split('/').any(|name| name.starts_with('.') || name.ends_with('~'));
    let text = |path: &str| Some(String::from_utf8_lossy(&Folder::get(path)?.data).replace("\r\n", "\n"));
    Folder::iter().filter(|path| !is_hidden(path)).filter_map(|path| Some((path.clone(), text(&path)?))).collect()
}

/// A file that must be there.
pub fn file(tree: &Tree, path: &str) -> Result<Bytes, Fault> {
    tree.get(path).cloned().ok_or_else(|| Fault::new(format!("the recipe needs {path}, which is missing")))
}

/// What lies in a folder, as a tree of its own.
pub fn folder(tree: &Tree, path: &str) -> Tree {
    let prefix = format!("{path}/");
    let inside = |(path, contents): (String, Bytes)| Some((path.strip_prefix(&prefix)?.to_owned(), contents));
    tree.files().into_iter().filter_map(inside).collect()
}

/// A tree moved into a folder.
pub fn mounted(tree: &Tree, folder: &str) -> Tree {
    tree.files().into_iter().map(|(path, contents)| (format!("{folder}/{path}"), contents)).collect()
}

/// The files whose paths pass a test.
pub fn filtered(tree: &Tree, keep: impl Fn(&str) -> bool) -> Tree {
    tree.files().into_iter().filter(|(path, _)| keep(path)).collect()
}

/// Replaces every occurrence of a text in a file, where there must be at least one.
///
/// A patch file would hold lines of other people's code. Sources are pinned by hash, so an edit cannot drift.
pub fn patch(tree: &mut Tree, path: &str, old: &str, new: &str) -> Result<(), Fault> {
    let text = String::from_utf8_lossy(&file(tree, path)?).into_owned();
    if !text.contains(old) {
        return Err(Fault::new(format!("the recipe patches {old:?} in {path}, but it is not there")));
    }
    tree.insert(path, text.replace(old, new));
    Ok(())
}

/// The hash of every path and its contents.
pub fn digest(tree: &Tree) -> Digest {
    let files: Vec<_> = tree.files().into_iter().map(|(path, contents)| (path, Digest::of(&contents))).collect();
    Digest::of_value(&files)
}

/// The comments that open a C file, for a notice that is published nowhere else.
pub fn notice(tree: &Tree, path: &str) -> Result<String, Fault> {
    let source = String::from_utf8_lossy(&file(tree, path)?).into_owned();
    Ok(source.split_inclusive('\n').take_while(|line| !line.starts_with('#')).collect())
}

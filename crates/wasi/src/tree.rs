//! The files that a run starts with.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// A folder of files. Copies share their contents, so any number of runs can start from one tree.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree(pub(crate) Arc<BTreeMap<Arc<str>, Entry>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    File(Bytes),
    Folder(Tree),
}

fn components(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !matches!(*name, "" | "." | ".."))
}

impl Tree {
    /// Adds a file, and the folders above it, in place of whatever was there.
    pub fn insert(&mut self, path: &str, contents: impl Into<Bytes>) {
        let mut names = components(path);
        if let Some(name) = names.next_back() {
            Arc::make_mut(&mut self.descend(names).0).insert(name.into(), Entry::File(contents.into()));
        }
    }

    /// Adds a folder, which may stay empty.
    pub fn insert_folder(&mut self, path: &str) {
        self.descend(components(path));
    }

    /// The contents of a file.
    pub fn get(&self, path: &str) -> Option<&Bytes> {
        let mut names = components(path);
        let name = names.next_back()?;
        let folder = names.try_fold(self, |folder, name| match folder.0.get(name)? {
            Entry::Folder(inner) => Some(inner),
            Entry::File(_) => None,
        })?;
        match folder.0.get(name)? {
            Entry::File(contents) => Some(contents),
            Entry::Folder(_) => None,
        }
    }

    /// Lays `top` over this tree. Where both have a file, the one from `top` stays.
    pub fn overlay(&mut self, top: &Tree) {
        for (name, entry) in top.0.iter() {
            let entries = Arc::make_mut(&mut self.0);
            match (entries.get_mut(name), entry) {
                (Some(Entry::Folder(lower)), Entry::Folder(upper)) => lower.overlay(upper),
                _ => _ = entries.insert(name.clone(), entry.clone()),
            }
        }
    }

    /// Every file with its path, which has no leading slash, in a fixed order.
    pub fn files(&self) -> Vec<(String, Bytes)> {
        let listed = self.0.iter().flat_map(|(name, entry)| match entry {
            Entry::File(contents) => vec![(name.to_string(), contents.clone())],
            Entry::Folder(folder) => {
                folder.files().into_iter().map(|(path, contents)| (format!("{name}/{path}"), contents)).collect()
            }
        });
        listed.collect()
    }

    fn descend<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> &mut Tree {
        names.fold(self, |folder, name| {
            let entry = Arc::make_mut(&mut folder.0).entry(name.into()).or_insert(Entry::File(Bytes::new()));
            if let Entry::File(_) = entry {
                *entry = Entry::Folder(Tree::default());
            }
            let Entry::Folder(inner) = entry else { unreachable!("it was just made a folder") };
            inner
        })
    }
}

impl<P: AsRef<str>, C: Into<Bytes>> Extend<(P, C)> for Tree {
    fn extend<I: IntoIterator<Item = (P, C)>>(&mut self, files: I) {
        files.into_iter().for_each(|(path, contents)| self.insert(path.as_ref(), contents));
    }
}

impl<P: AsRef<str>, C: Into<Bytes>> FromIterator<(P, C)> for Tree {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let mut tree = Self::default();
        tree.extend(files);
        tree
    }
}

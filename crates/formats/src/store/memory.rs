//! A package that was converted from something else, and is on no disk.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;

use super::{Backend, Node, read_sized};
use crate::error::{FormatError, Result};

/// Its files by path.
pub(super) struct Memory(pub BTreeMap<String, Bytes>);

impl Backend for Memory {
    fn node(&self, path: &str) -> Result<Option<Node>> {
        let is_folder = !self.names(path)?.is_empty();
        Ok(if self.0.contains_key(path) { Some(Node::File) } else { is_folder.then_some(Node::Folder) })
    }

    fn names(&self, folder: &str) -> Result<Vec<String>> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside =
            self.0.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix)?.split('/').next());
        Ok(BTreeSet::from_iter(inside).into_iter().map(Into::into).collect())
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        let contents = self.0.get(path).ok_or_else(|| FormatError::Missing(path.into()))?;
        read_sized(path, &contents[..], contents.len() as u64, limit)
    }
}

//! Compiles Java class files to WebAssembly ahead of time.

use std::collections::BTreeMap;

use bytes::Bytes;

/// Why no module was made.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The program uses what the library lacks. The text has javac's form.
    #[error("{0}")]
    Unavailable(String),
    /// The fault is ours.
    #[error("the class compiler failed: {0}")]
    Internal(String),
}

/// Compiles a program's classes to a module that extends the library's.
pub fn link(_: &[u8], _: &BTreeMap<String, Bytes>, _: Option<&BTreeMap<String, u16>>) -> Result<Vec<u8>, Error> {
    Err(Error::Internal("there is no library".into()))
}

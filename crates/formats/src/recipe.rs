//! Files that a package describes but does not hold.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use bytes::Bytes;
use wasmjudge_core::problem::Bundle;

/// How to make one file.
pub(crate) struct Recipe {
    pub path: String,
    pub program: Bundle,
    pub work: Work,
}

pub(crate) enum Work {
    /// What a generator prints, or writes to a file.
    Input { args: Vec<String>, from_file: Option<String> },
    /// The solution's output, or what the interactor writes down after talking to it.
    Answer { input: String },
}

/// The files made so far, and those that a reader supplies.
pub(crate) type Generated = Mutex<BTreeMap<String, Bytes>>;

pub(crate) fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

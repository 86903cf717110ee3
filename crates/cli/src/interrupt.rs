//! Ctrl-C.
//!
//! Guests die with this process and caches are written by renaming, so exiting is enough for them.
//! Only work that holds a [`Delay`] is waited for, and only a [`Scratch`] folder is removed.

use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wasmjudge_core::Cancelled;

const STATUS: i32 = 130;
const LONGEST_DELAY: Duration = Duration::from_secs(5);

struct State {
    is_requested: bool,
    delays: usize,
    scratch: Vec<PathBuf>,
}

static STATE: Mutex<State> = Mutex::new(State { is_requested: false, delays: 0, scratch: Vec::new() });
static DELAY_ENDED: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C end the process with status 130.
pub fn install() {
    // Without a handler, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(|| {
        state().is_requested = true;
        finish_if_requested();
    });
}

pub fn is_requested() -> bool {
    state().is_requested
}

/// After Ctrl-C, exits as soon as nothing delays it.
pub fn finish_if_requested() {
    if is_requested() {
        let waited = DELAY_ENDED.wait_timeout_while(state(), LONGEST_DELAY, |state| state.delays > 0);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.scratch.iter().for_each(|folder| _ = std::fs::remove_dir_all(folder));
        std::process::exit(STATUS);
    }
}

/// Holds off the exit, for work that must be finished or cleared up.
pub struct Delay(());

impl Delay {
    pub fn begin() -> Result<Self, Cancelled> {
        let mut state = state();
        if state.is_requested {
            return Err(Cancelled);
        }
        state.delays += 1;
        Ok(Self(()))
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        state().delays -= 1;
        DELAY_ENDED.notify_all();
    }
}

/// A temporary folder that is removed when dropped, or on Ctrl-C.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> std::io::Result<Self> {
        let mut state = state();
        let path = tempfile::tempdir()?.keep();
        state.scratch.push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
        state().scratch.retain(|path| *path != self.0);
    }
}

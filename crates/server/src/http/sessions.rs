//! Who is signed in to the teacher's pages.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use wasmjudge_core::Digest;

use crate::system::random;

const LIFETIME: Duration = Duration::from_secs(12 * 3600);

/// When each session began, by the hash of its secret.
#[derive(Default)]
pub struct Sessions(Mutex<HashMap<Digest, Instant>>);

impl Sessions {
    /// Begins one, and gives its secret.
    pub fn begin(&self) -> String {
        let secret = hex::encode(random::<32>());
        self.current().insert(Digest::of(secret.as_bytes()), Instant::now());
        secret
    }

    pub fn is_open(&self, secret: &str) -> bool {
        self.current().contains_key(&Digest::of(secret.as_bytes()))
    }

    pub fn end(&self, secret: &str) {
        self.current().remove(&Digest::of(secret.as_bytes()));
    }

    fn current(&self) -> MutexGuard<'_, HashMap<Digest, Instant>> {
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sessions.retain(|_, start| start.elapsed() < LIFETIME);
        sessions
    }
}

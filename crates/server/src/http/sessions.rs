//! Who is signed in to the teacher's pages, and the links that sign someone in.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use wasmjudge_core::Digest;

use crate::system::random;

const SESSION_LIFETIME: Duration = Duration::from_secs(12 * 3600);
const LINK_LIFETIME: Duration = Duration::from_secs(5 * 60);

pub struct Sessions {
    pub open: Secrets,
    /// Each begins one session.
    pub links: Secrets,
}

impl Default for Sessions {
    fn default() -> Self {
        let lasting = |lifetime| Secrets { lifetime, issued: Mutex::default() };
        Self { open: lasting(SESSION_LIFETIME), links: lasting(LINK_LIFETIME) }
    }
}

impl Sessions {
    /// Signs someone out everywhere, but for the session with the secret `kept`.
    pub fn end_all_of(&self, holder: &str, kept: Option<&str>) {
        let kept = kept.map(hash_of);
        for secrets in [&self.open, &self.links] {
            secrets.current().retain(|hash, issued| issued.holder != holder || Some(*hash) == kept);
        }
    }
}

/// Random secrets, each of which stands for a member of staff for a while. Only their hashes are kept.
pub struct Secrets {
    lifetime: Duration,
    issued: Mutex<HashMap<Digest, Issued>>,
}

struct Issued {
    /// The id of a member of staff.
    holder: String,
    at: Instant,
}

impl Secrets {
    pub fn issue(&self, holder: &str) -> String {
        let secret = hex::encode(random::<32>());
        self.current().insert(hash_of(&secret), Issued { holder: holder.into(), at: Instant::now() });
        secret
    }

    pub fn holder_of(&self, secret: &str) -> Option<String> {
        self.current().get(&hash_of(secret)).map(|issued| issued.holder.clone())
    }

    /// Ends it, and gives who held it.
    pub fn take(&self, secret: &str) -> Option<String> {
        self.current().remove(&hash_of(secret)).map(|issued| issued.holder)
    }

    fn current(&self) -> MutexGuard<'_, HashMap<Digest, Issued>> {
        let mut all = self.issued.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, issued| issued.at.elapsed() < self.lifetime);
        all
    }
}

fn hash_of(secret: &str) -> Digest {
    Digest::of(secret.as_bytes())
}

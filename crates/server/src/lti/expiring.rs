//! A map in memory whose entries last a fixed time, and whose size is bounded.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::http::refusal::Refusal;

pub struct Expiring<T> {
    lifetime: Duration,
    most: usize,
    entries: Mutex<HashMap<String, (Instant, T)>>,
}

impl<T: Clone> Expiring<T> {
    pub fn new(lifetime: Duration, most: usize) -> Self {
        Self { lifetime, most, entries: Mutex::default() }
    }

    /// False if the key is there already. A full map refuses, since dropping an entry could allow a replay.
    pub fn insert(&self, key: &str, value: T) -> Result<bool, Refusal> {
        let mut entries = self.current();
        if entries.contains_key(key) {
            return Ok(false);
        }
        if entries.len() >= self.most {
            return Err(Refusal::busy("Too many people are arriving at once. Try again in a few minutes."));
        }
        entries.insert(key.into(), (Instant::now(), value));
        Ok(true)
    }

    pub fn get(&self, key: &str) -> Option<T> {
        let entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.get(key).filter(|(since, _)| since.elapsed() < self.lifetime).map(|(_, value)| value.clone())
    }

    pub fn take(&self, key: &str) -> Option<T> {
        let entry = self.entries.lock().unwrap_or_else(PoisonError::into_inner).remove(key);
        entry.filter(|(since, _)| since.elapsed() < self.lifetime).map(|(_, value)| value)
    }

    fn current(&self) -> MutexGuard<'_, HashMap<String, (Instant, T)>> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        entries.retain(|_, (since, _)| now - *since < self.lifetime);
        entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_map_refuses_and_forgets_nothing() {
        let map = Expiring::new(Duration::MAX, 1);
        assert!(map.insert("a", 1).unwrap());
        assert!(!map.insert("a", 2).unwrap());
        assert!(map.insert("b", 3).is_err());
        assert_eq!([map.take("a"), map.take("a")], [Some(1), None]);
    }

    #[test]
    fn an_entry_that_has_expired_is_gone_and_takes_no_room() {
        let map = Expiring::new(Duration::ZERO, 1);
        assert!(map.insert("a", 1).unwrap() && map.insert("b", 2).unwrap());
        assert_eq!([map.get("b"), map.take("b")], [None, None]);
    }
}

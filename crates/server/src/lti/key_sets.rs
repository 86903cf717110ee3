//! The platforms' public keys, which are fetched from their registered addresses and kept for a while.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use jsonwebtoken::DecodingKey;
use serde::Deserialize;
use url::Url;

use super::calls::Call;
use super::registration::Registration;

/// A key that the platform has withdrawn is trusted for at most this long.
const LIFETIME: Duration = Duration::from_secs(3600);
/// Anyone can send a token with an unknown key, so this bounds the calls that they can cause.
const BETWEEN_FETCHES: Duration = Duration::from_secs(10);
const MOST_KEYS: usize = 20;

#[derive(Default)]
pub struct KeySets(Mutex<HashMap<Url, Arc<tokio::sync::Mutex<KeySet>>>>);

/// Each with its id.
type Keys = Vec<(Option<String>, DecodingKey)>;

#[derive(Default)]
struct KeySet {
    keys: Keys,
    fetched_at: Option<Instant>,
    tried_at: Option<Instant>,
    /// Why the last try failed.
    failure: Option<String>,
}

/// It is read loosely, so that one key of another kind does not spoil the set.
#[derive(Deserialize)]
struct Published {
    keys: Vec<PublishedKey>,
}

#[derive(Deserialize)]
struct PublishedKey {
    kid: Option<String>,
    n: Option<String>,
    e: Option<String>,
}

impl KeySets {
    /// The keys that a token with this key id may have been signed with.
    pub async fn candidates(&self, platform: &Registration, id: Option<&str>) -> Result<Vec<DecodingKey>> {
        let mut set = self.at(&platform.keys_url).lock_owned().await;
        if set.with_id(id).is_empty() && set.tried_at.is_none_or(|tried| tried.elapsed() > BETWEEN_FETCHES) {
            // In a task of its own, so that hanging up cannot waste the fetch and keep everyone else from the keys.
            let (address, origins) = (platform.keys_url.clone(), platform.callable_origins());
            let refresh = async move {
                set.store(fetch(&address, &origins).await);
                set
            };
            set = tokio::spawn(refresh).await?;
        }
        match (set.with_id(id), &set.failure) {
            (keys, Some(failure)) if keys.is_empty() => bail!("{failure}"),
            (keys, _) => Ok(keys),
        }
    }

    fn at(&self, address: &Url) -> Arc<tokio::sync::Mutex<KeySet>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(address.clone()).or_default().clone()
    }
}

impl KeySet {
    fn with_id(&self, id: Option<&str>) -> Vec<DecodingKey> {
        let is_fresh = self.fetched_at.is_some_and(|fetched| fetched.elapsed() < LIFETIME);
        let matching = self.keys.iter().filter(|(own, _)| is_fresh && (id.is_none() || own.as_deref() == id));
        matching.map(|(_, key)| key.clone()).collect()
    }

    fn store(&mut self, fetched: Result<Keys>) {
        self.tried_at = Some(Instant::now());
        match fetched {
            Ok(keys) => (self.keys, self.fetched_at, self.failure) = (keys, self.tried_at, None),
            Err(error) => self.failure = Some(format!("{error:#}")),
        }
    }
}

async fn fetch(address: &Url, origins: &[String]) -> Result<Keys> {
    let published: Published = Call { address, bearer: None, body: None }.send(origins).await?.json()?;
    let rsa_key = |PublishedKey { kid, n, e }| Some((kid, DecodingKey::from_rsa_components(&n?, &e?).ok()?));
    Ok(published.keys.into_iter().filter_map(rsa_key).take(MOST_KEYS).collect())
}

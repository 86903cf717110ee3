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

#[derive(Default)]
struct KeySet {
    keys: Vec<(Option<String>, DecodingKey)>,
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
        let set =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(platform.keys_url.clone()).or_default().clone();
        let mut set = set.lock().await;
        if set.with_id(id).is_empty() && set.tried_at.is_none_or(|tried| tried.elapsed() > BETWEEN_FETCHES) {
            // It is noted before the call too, in case the request that wants it is dropped.
            set.tried_at = Some(Instant::now());
            let fetched = fetch(platform).await;
            set.tried_at = Some(Instant::now());
            set.failure = fetched.as_ref().err().map(|error| format!("{error:#}"));
            if let Ok(keys) = fetched {
                (set.keys, set.fetched_at) = (keys, set.tried_at);
            }
        }
        match (set.with_id(id), &set.failure) {
            (keys, Some(failure)) if keys.is_empty() => bail!("{failure}"),
            (keys, _) => Ok(keys),
        }
    }
}

impl KeySet {
    fn with_id(&self, id: Option<&str>) -> Vec<DecodingKey> {
        let is_fresh = self.fetched_at.is_some_and(|fetched| fetched.elapsed() < LIFETIME);
        let matching = self.keys.iter().filter(|(own, _)| is_fresh && (id.is_none() || own.as_deref() == id));
        matching.map(|(_, key)| key.clone()).collect()
    }
}

async fn fetch(platform: &Registration) -> Result<Vec<(Option<String>, DecodingKey)>> {
    let call = Call { address: &platform.keys_url, bearer: None, body: None };
    let published: Published = call.send(&platform.callable_origins()).await?.json()?;
    let rsa_key = |PublishedKey { kid, n, e }| Some((kid, DecodingKey::from_rsa_components(&n?, &e?).ok()?));
    Ok(published.keys.into_iter().filter_map(rsa_key).take(MOST_KEYS).collect())
}

//! The key with which the server signs its messages to platforms. It is made when it is first needed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::State;
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use rsa::pkcs1::EncodeRsaPrivateKey;
use rsa::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding};
use rsa::{Generate, PrivateKey};
use serde_json::Value;
use tokio::sync::OnceCell;

use super::new_secret;
use super::registration::Registration;
use crate::data;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::system::now;

const FILE: &str = "lti.key";
/// Platforms refuse a message from the future, and their clocks may be behind.
const BACKDATED_SECONDS: i64 = 30;
const LIFETIME_SECONDS: i64 = 300;

pub struct ToolKey {
    folder: PathBuf,
    pair: OnceCell<Pair>,
}

struct Pair {
    private: EncodingKey,
    public: Jwk,
}

impl ToolKey {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, pair: OnceCell::new() }
    }

    pub async fn prepare(&self) -> Result<()> {
        self.pair().await.map(drop)
    }

    /// Signs these claims, with those that every message to a platform has.
    pub async fn sign(&self, platform: &Registration, audience: &str, mut claims: Value) -> Result<String> {
        let (pair, seconds) = (self.pair().await?, now() / 1000);
        claims["iss"] = platform.client_id.as_str().into();
        claims["aud"] = audience.into();
        claims["iat"] = (seconds - BACKDATED_SECONDS).into();
        claims["exp"] = (seconds + LIFETIME_SECONDS).into();
        claims["jti"] = new_secret().into();
        let header = Header { kid: pair.public.common.key_id.clone(), ..Header::new(Algorithm::RS256) };
        Ok(jsonwebtoken::encode(&header, &claims, &pair.private)?)
    }

    async fn pair(&self) -> Result<&Pair> {
        let folder = self.folder.clone();
        self.pair.get_or_try_init(|| async { tokio::task::spawn_blocking(move || read_or_make(&folder)).await? }).await
    }
}

fn read_or_make(folder: &Path) -> Result<Pair> {
    let make = || Ok(PrivateKey::generate().to_pkcs8_pem(LineEnding::LF)?.trim().into());
    let key = PrivateKey::from_pkcs8_pem(&data::secret(folder, FILE, make)?);
    let key = key.with_context(|| format!("{} is damaged", folder.join(FILE).display()))?;
    let private = EncodingKey::from_rsa_der(key.to_pkcs1_der()?.as_bytes());
    let mut public = Jwk::from_encoding_key(&private, Algorithm::RS256)?;
    public.common.key_id = Some(public.thumbprint(ThumbprintHash::SHA256)?);
    public.common.public_key_use = Some(PublicKeyUse::Signature);
    Ok(Pair { private, public })
}

/// It is empty until a teacher has begun to set a platform up, so that no stranger makes the server work out a key.
pub async fn key_set(State(app): AppState) -> Result<Json<JwkSet>, Refusal> {
    let keys = match app.database.public_address().await? {
        Some(_) => vec![app.lti.key.pair().await?.public.clone()],
        None => Vec::new(),
    };
    Ok(Json(JwkSet { keys }))
}

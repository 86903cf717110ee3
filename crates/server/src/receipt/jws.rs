//! JSON Web Signatures in compact form (RFC 7515), with Ed25519 (RFC 8037) and no other algorithm.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};

const HEADER: &str = r#"{"alg":"EdDSA","typ":"wasmjudge-receipt+jws"}"#;

pub fn sign(payload: &[u8], key: &SigningKey) -> String {
    let signed = format!("{}.{}", BASE64.encode(HEADER), BASE64.encode(payload));
    format!("{signed}.{}", BASE64.encode(key.sign(signed.as_bytes()).to_bytes()))
}

/// The payload, if the holder of this key signed it.
pub fn verify(jws: &str, key: &VerifyingKey) -> Option<Vec<u8>> {
    let (signed, signature) = jws.rsplit_once('.')?;
    key.verify_strict(signed.as_bytes(), &Signature::from_slice(&BASE64.decode(signature).ok()?).ok()?).ok()?;
    BASE64.decode(signed.strip_prefix(&BASE64.encode(HEADER))?.strip_prefix('.')?).ok()
}

//! Receipts: a server's signed word on what it judged and what came of it.
//!
//! A receipt shows its facts for people to read, and holds them again in a JSON Web Signature.

mod format_1;
mod jws;

use std::collections::BTreeMap;

use ed25519_dalek::{SigningKey, VerifyingKey};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use wasmjudge_core::{Digest, Verdict};

/// What a receipt says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    /// [`Receipt::FORMAT`] when it was written.
    pub format: u32,
    /// The submission's id.
    pub submission: String,
    /// The student's id, unless it was sent without a code.
    pub student: Option<String>,
    /// The problem's id.
    pub problem: String,
    /// The language's id.
    pub language: String,
    /// The verdict on all cases, secret ones too.
    pub verdict: Verdict,
    /// The points earned, for a scored problem.
    pub score: Option<f64>,
    /// The most that could be earned.
    pub max_score: Option<f64>,
    /// The hash of the source.
    pub source_sha256: Option<Digest>,
    /// The problem's fingerprint.
    pub problem_sha256: Option<Digest>,
    /// The hash of each of the language's packs.
    pub packs: BTreeMap<String, Digest>,
    /// The judging version.
    #[serde(alias = "cost_table")]
    pub judging_version: Option<u32>,
    /// When the server took the submission, as in RFC 3339.
    pub submitted_at: String,
    /// When it was judged.
    pub judged_at: String,
}

/// Facts and a signature on them.
#[derive(Clone, Debug, Serialize)]
pub struct Receipt {
    #[serde(flatten)]
    facts: Facts,
    jws: String,
}

/// Why a receipt is not believed.
#[derive(Debug, thiserror::Error)]
pub enum ReceiptError {
    /// This release cannot check it.
    #[error("the receipt is in format {0}, which needs a newer wasmjudge")]
    Newer(u64),
    /// It does not have a receipt's fields.
    #[error("it is not a receipt as a server writes one: {0}")]
    Malformed(#[from] serde_json::Error),
    /// Its signature does not hold.
    #[error("it was changed after it was signed, or is from a server with another key")]
    Signature,
}

impl Receipt {
    /// The version of the receipt format.
    pub const FORMAT: u32 = 2;

    pub(crate) fn sign(facts: Facts, key: &SigningKey) -> Self {
        Self { jws: jws::sign(&serde_json::to_vec(&facts).expect("facts have only text for keys"), key), facts }
    }

    /// The receipt in a file that holds one, or holds a server's whole answer.
    pub fn find(json: &[u8]) -> Option<Value> {
        #[derive(Deserialize)]
        struct Outline<'a> {
            #[serde(borrow)]
            receipt: Option<&'a RawValue>,
            /// The first format called it so.
            #[serde(alias = "signature")]
            jws: Option<IgnoredAny>,
        }
        let Outline { receipt, jws } = serde_json::from_slice(json).ok()?;
        let receipt = receipt.map(|inner| inner.get().as_bytes()).or(jws.and(Some(json)))?;
        serde_json::from_slice(receipt).ok().filter(Value::is_object)
    }

    /// What a receipt says, if the holder of this key signed it.
    pub fn check(receipt: &Value, key: &PublicKey) -> Result<Facts, ReceiptError> {
        let mut shown = receipt.as_object().cloned().unwrap_or_default();
        match receipt["format"].as_u64() {
            Some(newer) if newer > Self::FORMAT.into() => return Err(ReceiptError::Newer(newer)),
            Some(1) => {
                format_1::check(receipt, &key.0)?;
                shown.retain(|name, _| !["signature", "meter"].contains(&name.as_str()));
                return Ok(Facts::deserialize(shown)?);
            }
            _ => {}
        }
        let payload = shown.remove("jws").and_then(|jws| jws::verify(jws.as_str()?, &key.0));
        let signed: Facts = serde_json::from_slice(&payload.ok_or(ReceiptError::Signature)?)?;
        if Facts::deserialize(shown)? == signed { Ok(signed) } else { Err(ReceiptError::Signature) }
    }
}

/// The key that checks a server's receipts.
#[derive(Clone, Debug)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    /// Reads 64 hexadecimal digits.
    pub fn parse(text: &str) -> Option<Self> {
        VerifyingKey::from_bytes(&hex::decode(text.trim()).ok()?.try_into().ok()?).ok().map(Self)
    }
}

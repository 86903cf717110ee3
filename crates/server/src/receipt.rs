//! Receipts: a server's signed word on what it judged and what came of it.
//!
//! What is signed is a fixed prefix and the facts as compact JSON in the order below, so a receipt
//! may be laid out anew, but no field of it can be changed, added or removed.

use std::collections::BTreeMap;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use wasmjudge_core::{Digest, Verdict};

const PREFIX: &[u8] = b"wasmjudge receipt\n";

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
    /// The version of the cost table.
    pub cost_table: Option<u32>,
    /// The hash of the meter, which holds the cost table.
    pub meter: String,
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
    signature: String,
}

/// Why a receipt is not believed.
#[derive(Debug, thiserror::Error)]
pub enum Doubt {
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

impl Facts {
    fn message(&self) -> Vec<u8> {
        [PREFIX, &serde_json::to_vec(self).expect("facts have only text for keys")].concat()
    }
}

impl Receipt {
    /// The version of the receipt format.
    pub const FORMAT: u32 = 1;

    pub(crate) fn sign(mut facts: Facts, key: &SigningKey) -> Self {
        // JavaScript would write -0 back as 0.
        facts.score = facts.score.map(|score| score + 0.0);
        Self { signature: hex::encode(key.sign(&facts.message()).to_bytes()), facts }
    }

    /// The receipt in a file that holds one, or holds a server's whole answer.
    pub fn find(json: &[u8]) -> Option<Value> {
        #[derive(Deserialize)]
        struct Outline<'a> {
            #[serde(borrow)]
            receipt: Option<&'a RawValue>,
            signature: Option<IgnoredAny>,
        }
        let Outline { receipt, signature } = serde_json::from_slice(json).ok()?;
        let receipt = receipt.map(|inner| inner.get().as_bytes()).or(signature.and(Some(json)))?;
        serde_json::from_slice(receipt).ok().filter(Value::is_object)
    }

    /// What a receipt says, if the holder of this key signed it.
    pub fn check(receipt: &Value, key: &PublicKey) -> Result<Facts, Doubt> {
        if let Some(newer) = receipt["format"].as_u64().filter(|format| *format > Self::FORMAT.into()) {
            return Err(Doubt::Newer(newer));
        }
        let mut fields = receipt.clone();
        let signature = fields.as_object_mut().and_then(|fields| fields.remove("signature"));
        let facts: Facts = serde_json::from_value(fields)?;
        let signature = signature.and_then(|text| Signature::from_slice(&hex::decode(text.as_str()?).ok()?).ok());
        key.0.verify_strict(&facts.message(), &signature.ok_or(Doubt::Signature)?).map_err(|_| Doubt::Signature)?;
        Ok(facts)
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

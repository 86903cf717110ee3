//! Receipts of the first release, which signed a fixed prefix and these fields as compact JSON, in this order.

use std::collections::BTreeMap;

use ed25519_dalek::{Signature, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasmjudge_core::{Digest, Verdict};

use super::ReceiptError;

const PREFIX: &[u8] = b"wasmjudge receipt\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Signed {
    format: u32,
    submission: String,
    student: Option<String>,
    problem: String,
    language: String,
    verdict: Verdict,
    score: Option<f64>,
    max_score: Option<f64>,
    source_sha256: Option<Digest>,
    problem_sha256: Option<Digest>,
    packs: BTreeMap<String, Digest>,
    cost_table: Option<u32>,
    meter: String,
    submitted_at: String,
    judged_at: String,
    #[serde(skip_serializing)]
    signature: String,
}

pub fn check(receipt: &Value, key: &VerifyingKey) -> Result<(), ReceiptError> {
    let signed = Signed::deserialize(receipt)?;
    let signature = hex::decode(&signed.signature).ok().and_then(|bytes| Signature::from_slice(&bytes).ok());
    let message = [PREFIX, &serde_json::to_vec(&signed)?].concat();
    key.verify_strict(&message, &signature.ok_or(ReceiptError::Signature)?).map_err(|_| ReceiptError::Signature)
}

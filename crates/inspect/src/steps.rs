//! Every step of a run, in four bytes each: enough to move about in it without running it again.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::Site;

/// Later steps are not listed.
pub const MOST_STEPS: u32 = 12_000_000;

pub(crate) const STEP_BYTES: usize = 4;

/// The site and the depth of each line that was run, in order. Calls deeper than 65,535 count as one level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Steps(Bytes);

impl Steps {
    pub(crate) fn new(encoded: Vec<u8>) -> Self {
        Self(encoded.into())
    }

    pub(crate) fn encode(site: Site, depth: u32) -> [u8; STEP_BYTES] {
        (u32::from(site) | depth.min(u16::MAX.into()) << 16).to_le_bytes()
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        (self.0.len() / STEP_BYTES) as u32
    }

    /// The line of a step.
    pub fn site(&self, step: u32) -> Option<Site> {
        self.word(step).map(|word| word as Site)
    }

    /// How deep in calls a step is.
    pub fn depth(&self, step: u32) -> Option<u32> {
        self.word(step).map(|word| word >> 16)
    }

    fn word(&self, step: u32) -> Option<u32> {
        self.0.as_chunks().0.get(step as usize).copied().map(u32::from_le_bytes)
    }
}

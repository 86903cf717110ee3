//! Files without their long runs of zeros.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

const BLOCK_BYTES: usize = 64 << 10;

/// A file that is cheap to hold and send although it is mostly zeros, as an object file with large global arrays is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sparse {
    length: usize,
    /// The blocks that hold something, each with its offset.
    blocks: Vec<(usize, Bytes)>,
}

impl Sparse {
    /// Leaves out the zeros.
    pub fn of(contents: &[u8]) -> Self {
        let blocks = (0..).step_by(BLOCK_BYTES).zip(contents.chunks(BLOCK_BYTES));
        let filled = blocks.filter(|(_, block)| block.iter().fold(0, |bits, byte| bits | byte) != 0);
        let blocks = filled.map(|(offset, block)| (offset, Bytes::copy_from_slice(block))).collect();
        Self { length: contents.len(), blocks }
    }

    /// The whole file.
    pub fn contents(&self) -> Bytes {
        let mut contents = vec![0; self.length];
        for (offset, block) in &self.blocks {
            contents[*offset..][..block.len()].copy_from_slice(block);
        }
        contents.into()
    }
}

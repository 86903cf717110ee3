//! Reads and writes numbers bit by bit, the lowest first.

use super::Encoding;

/// The widest field, and what the stream is aligned to.
pub(super) const WORD_BITS: u32 = 32;

pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn read(&mut self, encoding: Encoding) -> Option<u64> {
        let width = match encoding {
            Encoding::Fixed(width) => return self.fixed(width),
            Encoding::Variable(width) => width,
        };
        let (more, mut number) = (1 << (width - 1), 0);
        for shift in (0..u64::BITS).step_by(width as usize - 1) {
            let chunk = self.fixed(width)?;
            number |= (chunk & !more) << shift;
            if chunk & more == 0 {
                return Some(number);
            }
        }
        None
    }

    fn fixed(&mut self, width: u32) -> Option<u64> {
        let (start, end) = (self.position, self.position + width as usize);
        let bytes = self.bytes.get(start / 8..end.div_ceil(8))?;
        let window = bytes.iter().rev().fold(0, |window, byte| window << 8 | u64::from(*byte));
        self.position = end;
        Some(window >> (start % 8) & ((1 << width) - 1))
    }

    /// The position must be aligned.
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.get(self.position / 8..)?.get(..length).inspect(|_| self.position += 8 * length)
    }

    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(WORD_BITS as usize);
    }

    pub fn is_at_end(&self) -> bool {
        self.position >= 8 * self.bytes.len()
    }
}

#[derive(Default)]
pub(super) struct BitWriter {
    /// All that has been written, once the position is aligned.
    pub bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    pub fn write(&mut self, mut number: u64, encoding: Encoding) {
        let (Encoding::Fixed(width) | Encoding::Variable(width)) = encoding;
        if let Encoding::Variable(_) = encoding {
            let more = 1 << (width - 1);
            while number >= more {
                self.fixed(number & (more - 1) | more, width);
                number >>= width - 1;
            }
        }
        self.fixed(number, width);
    }

    fn fixed(&mut self, number: u64, width: u32) {
        self.pending |= number << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= WORD_BITS {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= WORD_BITS;
            self.pending_bits -= WORD_BITS;
        }
    }

    pub fn align(&mut self) {
        self.fixed(0, (WORD_BITS - self.pending_bits) % WORD_BITS);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }
}

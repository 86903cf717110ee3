//! Sorts the numbers of an [LLVM bitstream](https://llvm.org/docs/BitCodeFormat.html) into columns of bytes, and back.
//!
//! A compressor finds little in numbers that start at any bit. A column has the same field of all records of one kind.

mod bits;
mod columns;
mod walk;

use bits::{BitReader, BitWriter};
use columns::{ColumnReader, ColumnWriter};

/// How a number is written in the bitstream.
#[derive(Clone, Copy)]
enum Encoding {
    Fixed(u32),
    /// In chunks of this many bits, of which the highest says that more follow.
    Variable(u32),
}

/// One direction: it moves each part from the bitstream to the columns, or the other way.
trait Transfer {
    fn number(&mut self, column: usize, encoding: Encoding) -> Option<u64>;
    fn blob(&mut self, length: usize) -> Option<()>;
    /// Moves on to a multiple of 32 bits.
    fn align(&mut self);
    fn is_at_end(&self) -> bool;
}

struct ToColumns<'a>(BitReader<'a>, ColumnWriter);

impl Transfer for ToColumns<'_> {
    fn number(&mut self, column: usize, encoding: Encoding) -> Option<u64> {
        self.0.read(encoding).inspect(|number| self.1.push(column, *number))
    }

    fn blob(&mut self, length: usize) -> Option<()> {
        self.0.bytes(length).map(|bytes| self.1.blobs.extend_from_slice(bytes))
    }

    fn align(&mut self) {
        self.0.align();
    }

    fn is_at_end(&self) -> bool {
        self.0.is_at_end()
    }
}

struct FromColumns<'a>(ColumnReader<'a>, BitWriter);

impl Transfer for FromColumns<'_> {
    fn number(&mut self, column: usize, encoding: Encoding) -> Option<u64> {
        self.0.next(column).inspect(|number| self.1.write(*number, encoding))
    }

    fn blob(&mut self, length: usize) -> Option<()> {
        self.0.blobs.split_off(..length).map(|bytes| self.1.bytes.extend_from_slice(bytes))
    }

    fn align(&mut self) {
        self.1.align();
    }

    fn is_at_end(&self) -> bool {
        self.0.is_at_end()
    }
}

pub(super) fn to_columns(bitstream: &[u8]) -> Option<Vec<u8>> {
    walk::walk(ToColumns(BitReader::new(bitstream), ColumnWriter::default()))?.1.finish()
}

pub(super) fn from_columns(columns: &[u8]) -> Option<Vec<u8>> {
    Some(walk::walk(FromColumns(ColumnReader::new(columns)?, BitWriter::default()))?.1.bytes)
}

//! The memory that a module starts with.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::world::ClassId;
use crate::runtime::ALIGNMENT;

pub struct Image {
    pub start: u32,
    pub bytes: Vec<u8>,
    /// What is left of the room for static fields that hold references.
    pub free_roots: Range<u32>,
    /// The address of each string literal, in the order of first use.
    pub strings: Vec<u32>,
    pub(super) string_addresses: HashMap<Rc<[u16]>, u32>,
    pub(super) instances: HashMap<ClassId, u32>,
    /// The classes that have an address, and whose objects are yet to be filled in.
    pub(super) unwritten: Vec<ClassId>,
    pub(super) interface_count: u32,
    tables: HashMap<Vec<u32>, u32>,
}

impl Image {
    pub fn new(start: u32, roots: Range<u32>, interface_count: u32) -> Self {
        let (bytes, strings, string_addresses, instances, unwritten, tables) = Default::default();
        Self {
            start,
            bytes,
            free_roots: roots,
            strings,
            string_addresses,
            instances,
            unwritten,
            interface_count,
            tables,
        }
    }

    pub fn end(&self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// The address of so many new zeros.
    pub fn reserve(&mut self, length: u32) -> u32 {
        let address = self.end();
        self.bytes.resize(self.bytes.len() + length.next_multiple_of(ALIGNMENT) as usize, 0);
        address
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.bytes[(address - self.start) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write_words(&mut self, address: u32, words: &[u32]) {
        (address..).step_by(4).zip(words).for_each(|(address, word)| self.write(address, &word.to_le_bytes()));
    }

    /// The address of words that never change, which equal tables share.
    pub fn table(&mut self, words: Vec<u32>) -> u32 {
        if let Some(address) = self.tables.get(&words) {
            return *address;
        }
        let address = self.reserve(4 * words.len() as u32);
        self.write_words(address, &words);
        self.tables.insert(words, address);
        address
    }
}

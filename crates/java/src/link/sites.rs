//! The places where code calls or fails, from which the runtime makes stack traces.
//!
//! The encoding starts with its own length. Each site then has four words: the offset of its method's text, its line,
//! the site that it is inlined at, and the offset of its message for a null. A text is UTF-8 and ends in a zero.

use std::collections::HashMap;

const ENTRY_BYTES: u32 = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    /// The class, the method and the file, each on a line.
    pub method: String,
    pub line: u16,
    pub parent: u32,
    pub message: Option<String>,
}

pub struct Sites {
    first: u32,
    /// The position of the method's text, the line, the parent, and the position of the message.
    entries: Vec<[u32; 4]>,
    numbers: HashMap<[u32; 4], u32>,
    texts: Vec<u8>,
    positions: HashMap<String, u32>,
}

impl Sites {
    /// Numbers sites from one above `first`.
    pub fn after(first: u32) -> Self {
        let (entries, numbers, positions) = Default::default();
        Self { first, entries, numbers, texts: vec![0], positions }
    }

    pub fn number(&mut self, Site { method, line, parent, message }: Site) -> u32 {
        let entry = [self.position(method), line.into(), parent, message.map_or(0, |message| self.position(message))];
        *self.numbers.entry(entry).or_insert_with(|| {
            self.entries.push(entry);
            self.first + self.entries.len() as u32
        })
    }

    fn position(&mut self, text: String) -> u32 {
        *self.positions.entry(text).or_insert_with_key(|text| {
            let position = self.texts.len() as u32;
            self.texts.extend(text.bytes().chain([0]));
            position
        })
    }

    pub fn encode(&self) -> Vec<u8> {
        let texts = ENTRY_BYTES * (1 + self.entries.len() as u32);
        let entries = self
            .entries
            .iter()
            .map(|[method, line, parent, message]| [texts + method, *line, *parent, texts + message]);
        let words = [[texts + self.texts.len() as u32, 0, 0, 0]].into_iter().chain(entries).flatten();
        words.flat_map(u32::to_le_bytes).chain(self.texts.iter().copied()).collect()
    }
}

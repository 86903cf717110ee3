//! Reads the standard containers, by the layouts that libstdc++ gives them.

use super::runtime::{Inspector, NULL_END};
use super::symbols::{Record, Type};
use super::values::{Contents, LONGEST_STRING, Object, Run};

/// What an iterator shows that has no element.
pub(super) const AT_END: &str = "(the end)";

/// No container has more elements, so one that seems to has not been made yet.
const MOST_ELEMENTS: u64 = 1 << 33;
const DEQUE_BLOCK_BYTES: u64 = 512;
/// A tree's node has a colour, and then these.
const PARENT: u64 = 8;
const LEFT: u64 = 16;
const RIGHT: u64 = 24;
const TREE_NODE_BYTES: u64 = 32;
/// A balanced tree is never this deep.
const DEEPEST_TREE: usize = 64;
const MOST_BITS_SHOWN: u64 = 256;

impl Inspector<'_> {
    pub(super) fn standard(&self, record: &Record, object: Object, most: usize) -> Option<Contents> {
        let word = |index: u64| self.word(object.address, 8 * index);
        let element = |address: u64| Some(object.at(address, *record.arguments.first()?));
        let name = record.name.as_str();
        Some(match name {
            "basic_string" => self.string(word(0)?, word(1)?)?,
            "basic_string_view" => self.string(word(1)?, word(0)?)?,
            "array" => self.run(element(object.address)?, record.count),
            "vector" if record.size > 24 => self.bits_in_a_row(
                word(0)?,
                word(2)?.checked_sub(word(0)?)? * 8 + u64::from(self.memory.u32(object.address + 24)? % 64),
            )?,
            "vector" => {
                let (first, bytes) = (element(word(0)?)?, word(1)?.checked_sub(word(0)?)?);
                self.run(first, bytes.checked_div(self.size(first))?)
            }
            "bitset" => self.bits_in_a_row(object.address, record.count)?,
            "deque" => self.deque(element(object.address)?, most)?,
            "list" => {
                let nodes = self.chain(word(0)?, object.address).map(|node| element(node + 16));
                Contents::Items(count(word(2)?)?, nodes.take(most).collect::<Option<_>>()?)
            }
            "set" | "multiset" | "map" | "multimap" => {
                let header = object.address + record.size - TREE_NODE_BYTES - 8;
                let length = count(self.word(header, TREE_NODE_BYTES)?)?;
                let nodes = std::iter::successors(self.word(header, LEFT), |node| self.next_in_tree(*node));
                let values = nodes.take(most.min(length as usize)).map(|node| node.wrapping_add(TREE_NODE_BYTES));
                self.keyed(record, object, length, values)?
            }
            "unordered_set" | "unordered_multiset" | "unordered_map" | "unordered_multimap" => {
                self.keyed(record, object, count(word(3)?)?, self.chain(word(2)?, 0).take(most).map(|node| node + 8))?
            }
            "stack" | "queue" | "priority_queue" => self.contents(self.fields(record, object).first()?.1, most),
            "pair" => Contents::Fields(self.fields(record, object)),
            "tuple" => {
                let parts: Vec<_> = self.fields(record, object).into_iter().rev().map(|(_, part)| part).collect();
                Contents::Items(parts.len() as u64, parts)
            }
            "unique_ptr" | "shared_ptr" | "weak_ptr" => Contents::Pointer(element(word(0)?)?),
            "_Rb_tree_iterator" | "_Rb_tree_const_iterator" => match word(0)? {
                node if self.is_end_of_tree(node) => Contents::Plain(AT_END.into()),
                node => Contents::Pointer(element(node + TREE_NODE_BYTES)?),
            },
            "_List_iterator" | "_List_const_iterator" => Contents::Pointer(element(word(0)? + 16)?),
            "_Node_iterator" | "_Node_const_iterator" => match word(0)? {
                0 => Contents::Plain(AT_END.into()),
                node => Contents::Pointer(element(node + 8)?),
            },
            "__normal_iterator" => self.contents(element(object.address)?, most),
            "optional" => match element(object.address)? {
                value if self.memory.number(object.address + self.size(value), 1)? == 1 => self.contents(value, most),
                _ => Contents::Plain("nullopt".into()),
            },
            _ => {
                Contents::Plain(if name.ends_with("FILE") { "FILE" } else { name.trim_start_matches("basic_") }.into())
            }
        })
    }

    /// Its elements, and the end of the room that it has for them.
    pub(super) fn vector_with_room(&self, object: Object) -> Option<(Run, u64)> {
        match (self.ty(object.ty), self.contents(object, 0)) {
            (Type::Record(record), Contents::Run(run)) if record.name == "vector" => {
                Some((run, self.word(object.address, 16)?))
            }
            _ => None,
        }
    }

    /// Only that node is red and is its own grandparent, or has no parent.
    fn is_end_of_tree(&self, node: u64) -> bool {
        let parent = self.word(node, PARENT).filter(|parent| *parent != 0);
        parent.is_none_or(|parent| self.memory.u32(node) == Some(0) && self.word(parent, PARENT) == Some(node))
    }

    /// An address or a count, unless it is too large to be one.
    fn word(&self, address: u64, offset: u64) -> Option<u64> {
        count(self.memory.u64(address.checked_add(offset).filter(|_| address >= NULL_END)?)?)
    }

    fn string(&self, start: u64, length: u64) -> Option<Contents> {
        let bytes = self.memory.bytes(start, count(length)?.min(LONGEST_STRING))?;
        Some(Contents::Plain(format!("{:?}", String::from_utf8_lossy(&bytes))))
    }

    /// From the first to the last.
    fn bits_in_a_row(&self, start: u64, length: u64) -> Option<Contents> {
        let shown = count(length)?.min(MOST_BITS_SHOWN);
        let bytes = self.memory.bytes(start, shown.div_ceil(8))?;
        let bits: Vec<_> = (0..shown as usize).map(|bit| (bytes[bit / 8] >> (bit % 8) & 1).to_string()).collect();
        Some(Contents::Plain(format!("[{}]", bits.join(", "))))
    }

    /// It has two iterators, each with its element, the start and end of its block, and its place in the list of blocks.
    fn deque(&self, deque: Object, most: usize) -> Option<Contents> {
        let size = self.size(deque).max(1);
        let per_block = (DEQUE_BLOCK_BYTES / size).max(1);
        let iterator = |offset: u64| {
            let [element, start, _, block] = [0, 8, 16, 24].map(|field| self.word(deque.address, offset + field));
            Some((block?, element?.checked_sub(start?)? / size))
        };
        let ((first_block, first), (last_block, last)) = (iterator(16)?, iterator(48)?);
        let before_last = count(last_block.checked_sub(first_block)? / 8)? * per_block;
        let length = count((before_last + count(last)?).checked_sub(first)?)?;
        let element = |index: u64| {
            let block = self.word(first_block, index / per_block * 8)?;
            Some(Object { address: block.wrapping_add(index % per_block * size), ..deque })
        };
        Some(Contents::Items(length, (first..first + length).take(most).map(element).collect::<Option<_>>()?))
    }

    /// Nodes that begin with a pointer to the next.
    fn chain(&self, first: u64, end: u64) -> impl Iterator<Item = u64> {
        let nodes = std::iter::successors(Some(first), |node| self.word(*node, 0));
        nodes.take_while(move |node| *node != end)
    }

    fn next_in_tree(&self, node: u64) -> Option<u64> {
        let child = |node: u64, side| self.word(node, side).filter(|child| *child != 0);
        if let Some(right) = child(node, RIGHT) {
            return std::iter::successors(Some(right), |node| child(*node, LEFT)).take(DEEPEST_TREE).last();
        }
        let mut ancestors = std::iter::successors(Some(node), |node| self.word(*node, PARENT)).take(DEEPEST_TREE);
        let is_left = |node: &u64| self.word(*node, PARENT).and_then(|parent| self.word(parent, LEFT)) == Some(*node);
        self.word(ancestors.find(is_left)?, PARENT)
    }

    /// The elements of a set, or the pairs of a map, at these addresses.
    fn keyed(
        &self,
        record: &Record,
        object: Object,
        length: u64,
        places: impl Iterator<Item = u64>,
    ) -> Option<Contents> {
        let key = |address: u64| Some(object.at(address, *record.arguments.first()?));
        if record.name.ends_with("set") {
            return Some(Contents::Items(length, places.map(key).collect::<Option<_>>()?));
        }
        let value = object.at(0, *record.arguments.get(1)?);
        let offset = self.size(key(0)?).next_multiple_of(self.alignment(value));
        let entry = |address: u64| Some((key(address)?, Object { address: address.wrapping_add(offset), ..value }));
        Some(Contents::Entries(length, places.map(entry).collect::<Option<_>>()?))
    }

    fn alignment(&self, object: Object) -> u64 {
        let of = |ty| self.alignment(object.at(0, ty));
        match self.ty(object.ty) {
            Type::Array { element, .. } => of(*element),
            Type::Record(record) if !record.fields.is_empty() => {
                record.fields.iter().map(|it| of(it.ty)).max().unwrap_or(1)
            }
            Type::Record(record) if record.name == "array" => {
                record.arguments.first().map_or(1, |element| of(*element))
            }
            Type::Record(_) => 8,
            _ => self.size(object).max(1),
        }
    }
}

fn count(length: u64) -> Option<u64> {
    (length < MOST_ELEMENTS).then_some(length)
}

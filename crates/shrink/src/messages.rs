//! Overwrites the assertions' messages with zeros, which take no room once compressed.

use std::collections::BTreeSet;

use memchr::memchr;

use crate::input::Segment;

/// Code may hold an address just before the string that it reads.
const MARGIN: u32 = 8;

/// A linker lets equal strings share their bytes, so a message stays if data or a `used` constant points into it.
pub(crate) fn cleared(
    data: &[Segment],
    messages: impl Iterator<Item = u32>,
    used: impl Iterator<Item = u32>,
) -> Vec<Segment> {
    let words = data.iter().flat_map(|segment| segment.bytes.as_chunks().0).map(|word| u32::from_le_bytes(*word));
    let (messages, used): (BTreeSet<_>, BTreeSet<_>) = (messages.collect(), used.chain(words).collect());
    let mut cleared = data.to_vec();
    for (segment, new) in data.iter().zip(&mut cleared) {
        for address in messages.range(segment.address..segment.address + segment.bytes.len() as u32) {
            let start = (address - segment.address) as usize;
            let Some(length) = memchr(0, &segment.bytes[start..]) else { continue };
            let is_tail_of_another = start > 0 && segment.bytes[start - 1] != 0;
            let is_used = used.range(address.saturating_sub(MARGIN)..address + length as u32).next().is_some();
            if !is_tail_of_another && !is_used {
                new.bytes[start..start + length].fill(0);
            }
        }
    }
    cleared
}

//! The rule by which a run's memory is measured.
//!
//! A program is charged for its static data, for the memory that it grew, and for the part of its
//! reserved stack that it reached. Contest code often declares far larger arrays than it touches,
//! which an operating system never charges for, so a program that would otherwise pass its limit
//! is forgiven the static pages that still hold only zeros.

use wasmjudge_meter::MemoryLayout;
use wasmjudge_meter::abi::PAGE_BYTES;

use crate::{Crash, Ending, Memory};

/// How much static data there may be, in the hope that most of it stays untouched. GCC allows as much.
const MOST_FORGIVEN_BYTES: u64 = 2 << 30;
/// The page size of common operating systems.
const SMALL_PAGE: u64 = 4096;
/// A leaf function may use this much below the stack pointer without moving it.
const RED_ZONE: u64 = 128;
const ADDRESS_SPACE: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub layout: MemoryLayout,
    pub limit: u64,
    pub runtime_image: bool,
}

impl Usage {
    pub fn static_bytes(self) -> u64 {
        if self.runtime_image { 0 } else { self.layout.initial_bytes - self.layout.stack_top }
    }

    /// Whether the program can be within its limit at all.
    pub fn may_start(self) -> bool {
        let forgivable = if self.layout.stack_top > 0 { MOST_FORGIVEN_BYTES } else { 0 };
        self.static_bytes() <= self.limit.max(forgivable) && self.layout.initial_bytes < ADDRESS_SPACE
    }

    /// The size, in pages, past which growth is refused.
    pub fn page_limit(self) -> u32 {
        let initial = self.layout.initial_bytes;
        // The last page stays out of reach, so that a wrapped pointer always traps.
        (initial.saturating_add(self.limit).min(ADDRESS_SPACE - PAGE_BYTES).max(initial) / PAGE_BYTES) as u32
    }

    pub fn peak(self, memory: &dyn Memory, lowest_stack_pointer: u64) -> u64 {
        let MemoryLayout { initial_bytes, stack_top, .. } = self.layout;
        let stack = stack_top.saturating_sub(lowest_stack_pointer).next_multiple_of(SMALL_PAGE);
        let dynamic = stack + (memory.size() - initial_bytes);
        let total = dynamic + self.static_bytes();
        if total <= self.limit || stack_top == 0 || self.runtime_image {
            return total;
        }
        dynamic + written_pages(memory, stack_top, initial_bytes) * SMALL_PAGE
    }

    /// Whether the program stored through a null pointer, if its module lets that pass.
    ///
    /// After a refused allocation, null is the base of an array of any length.
    pub fn wrote_through_null(self, memory: &dyn Memory, lowest_stack_pointer: u64, refused: bool) -> bool {
        let unused = lowest_stack_pointer.min(self.layout.stack_top).saturating_sub(RED_ZONE);
        self.layout.stack_floor == 0
            && written_pages(memory, 0, if refused { unused } else { unused.min(SMALL_PAGE) }) > 0
    }
}

fn written_pages(memory: &dyn Memory, start: u64, end: u64) -> u64 {
    static ZEROS: [u8; SMALL_PAGE as usize] = [0; _];
    let mut window = vec![0; (end - start).min(PAGE_BYTES) as usize];
    let in_window = |address: u64| {
        let window = &mut window[..(end - address).min(PAGE_BYTES) as usize];
        memory.read(address as u32, window);
        window.chunks(ZEROS.len()).filter(|page| **page != ZEROS[..page.len()]).count() as u64
    };
    (start..end).step_by(PAGE_BYTES as usize).map(in_window).sum()
}

/// What a run's memory shows once it has ended.
pub(crate) struct MemoryFaults {
    pub is_over_limit: bool,
    /// It asked for more than the limit allows.
    pub was_refused: bool,
    pub wrote_through_null: bool,
}

impl MemoryFaults {
    /// The first cause of an ending, where that lies in memory.
    pub fn explain(self, ending: Ending) -> Ending {
        // A stack that overflows spoils the other signs.
        if ending == Ending::Crash(Crash::StackOverflow) {
            return ending;
        }
        let has_failed = matches!(ending, Ending::Exit(_) | Ending::Crash(_)) && ending != Ending::Exit(0);
        // A refused allocation gives a null pointer, or makes the program give up.
        let failed_for_refusal = self.was_refused && (self.wrote_through_null || has_failed);
        if self.is_over_limit || failed_for_refusal {
            Ending::OutOfMemory
        } else if self.wrote_through_null {
            Ending::Crash(Crash::BadAddress)
        } else {
            ending
        }
    }
}

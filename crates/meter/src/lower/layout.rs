//! Where the parts of a linked program lie in its memory.

use std::ops::Range;

use crate::Rejection;

/// No object lies below this address, so an access there is one through a null pointer.
/// The C pack's `link.flags` must leave this much, and twice [`NEAR_BYTES`] more.
pub(super) const NULL_BYTES: u32 = 16 << 20;
/// The C pack's `base.c` makes the variables start here or above.
const LEAST_STACK_TOP: u64 = 288 << 20;
/// An access is guarded by a pointer that may be this far from it, so each guard has such a margin on both sides.
pub(super) const NEAR_BYTES: u32 = 32 << 10;

/// Whether an access with this offset is through a pointer. The others are to the frame or to a fixed address.
pub(crate) fn is_guarded(offset: u64) -> bool {
    offset > (NULL_BYTES - NEAR_BYTES).into()
}

#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// No store is allowed below this.
    pub store_guard: u32,
    pub stack_top: u32,
}

impl Layout {
    /// Works it out from the data segments, of which the constants are the first.
    pub fn of(segments: &[Range<u64>]) -> Result<Self, Rejection> {
        let foreign = || Rejection::Invalid("its memory is not laid out as the judge links it".into());
        let constants = segments.first().filter(|first| first.start > NULL_BYTES.into()).ok_or_else(foreign)?;
        let store_guard = constants.end.next_multiple_of(16) + u64::from(NEAR_BYTES);
        let is_above_stack = |start: &u64| (store_guard.max(LEAST_STACK_TOP)..1 << 31).contains(start);
        let stack_top = segments.iter().map(|segment| segment.start).find(is_above_stack).ok_or_else(foreign)?;
        Ok(Self { store_guard: store_guard as u32, stack_top: stack_top as u32 })
    }

    pub fn stack_floor(self) -> u32 {
        self.store_guard + NEAR_BYTES
    }
}

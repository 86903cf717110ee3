//! The addresses of a guest's own instructions.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A list that a signal handler can read while it grows. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct CodeRanges(Arc<OnceLock<(Range<usize>, CodeRanges)>>);

impl CodeRanges {
    pub fn add(&self, range: Range<usize>) {
        let mut end = self;
        while let Some((_, rest)) = end.0.get() {
            end = rest;
        }
        end.0.get_or_init(|| (range, Self::default()));
    }

    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux stops a run from outside"))]
    pub fn contains(&self, address: usize) -> bool {
        std::iter::successors(self.0.get(), |(_, rest)| rest.0.get()).any(|(range, _)| range.contains(&address))
    }
}

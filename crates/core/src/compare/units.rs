//! Splits two texts into lines or tokens and walks them together.

use std::ops::Range;

use super::Mismatch;

/// C's `isspace`, which unlike Rust's includes the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(super) fn trim_end(text: &[u8], is_ignored: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_ignored(*byte)).map_or(0, |last| last + 1)]
}

pub(super) fn trim(text: &[u8]) -> &[u8] {
    trim_end(&text[text.iter().take_while(|byte| is_space(**byte)).count()..], is_space)
}

pub(super) fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    let words = one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0);
    let mut same = 0;
    for (one, other) in words {
        let differing = u128::from_le_bytes(*one) ^ u128::from_le_bytes(*other);
        if differing != 0 {
            return same + differing.trailing_zeros() as usize / 8;
        }
        same += 16;
    }
    same + one[same..].iter().zip(&other[same..]).take_while(|(one, other)| one == other).count()
}

pub(super) trait Units: Copy {
    /// Whether splitting may start afresh after this byte.
    fn is_boundary(self, byte: u8) -> bool {
        is_space(byte)
    }

    /// The unit at or after `at`, which moves past it.
    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>>;

    fn all(self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let mut at = 0;
        std::iter::from_fn(move || self.next(text, &mut at))
    }
}

/// Stretches that are equal byte for byte are skipped without being split.
pub(super) fn first_mismatch(
    units: impl Units,
    expected: &[u8],
    actual: &[u8],
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Mismatch> {
    let (mut in_expected, mut in_actual) = (0, 0);
    loop {
        let equal = &expected[in_expected..][..common_prefix(&expected[in_expected..], &actual[in_actual..])];
        let skipped = trim_end(equal, |byte| !units.is_boundary(byte)).len();
        in_expected += skipped;
        in_actual += skipped;
        match (units.next(expected, &mut in_expected), units.next(actual, &mut in_actual)) {
            (None, None) => return None,
            (Some(one), Some(other)) if same(&expected[one.clone()], &actual[other.clone()]) => {}
            mismatch => return Some(mismatch),
        }
    }
}

fn advance(text: &[u8], at: &mut usize, over: impl Fn(u8) -> bool) -> Range<usize> {
    let start = *at;
    *at += text[start..].iter().take_while(|byte| over(**byte)).count();
    start..*at
}

/// Runs of anything but white space.
#[derive(Clone, Copy)]
pub(super) struct Tokens;

impl Units for Tokens {
    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>> {
        advance(text, at, is_space);
        Some(advance(text, at, |byte| !is_space(byte))).filter(|token| !token.is_empty())
    }
}

/// Tokens, and the runs of white space between them.
#[derive(Clone, Copy)]
pub(super) struct Runs;

impl Units for Runs {
    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>> {
        let is_blank = is_space(*text.get(*at)?);
        Some(advance(text, at, |byte| is_space(byte) == is_blank))
    }
}

/// Lines with their line breaks.
#[derive(Clone, Copy)]
pub(super) struct WholeLines;

impl Units for WholeLines {
    fn is_boundary(self, byte: u8) -> bool {
        byte == b'\n'
    }

    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>> {
        let start = *at;
        *at = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length + 1);
        (start < *at).then_some(start..*at)
    }
}

/// Lines without the white space at their ends.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub skip_empty: bool,
}

impl Units for Lines {
    fn is_boundary(self, byte: u8) -> bool {
        byte == b'\n'
    }

    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>> {
        loop {
            let line = WholeLines.next(text, at)?;
            let length = trim_end(&text[line.clone()], is_space).len();
            if length > 0 || !self.skip_empty {
                return Some(line.start..line.start + length);
            }
        }
    }
}

/// Lines that hold anything, if only blanks, without their line breaks.
#[derive(Clone, Copy)]
pub(super) struct FilledLines;

impl Units for FilledLines {
    fn is_boundary(self, byte: u8) -> bool {
        matches!(byte, b'\r' | b'\n')
    }

    fn next(self, text: &[u8], at: &mut usize) -> Option<Range<usize>> {
        advance(text, at, |byte| self.is_boundary(byte));
        Some(advance(text, at, |byte| !self.is_boundary(byte))).filter(|line| !line.is_empty())
    }
}

//! When two numbers are close enough.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How far a number may be from the answer's. If both errors are given, either suffices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Tolerance {
    /// The most that they may differ by.
    pub absolute: Option<f64>,
    /// The same, as a share of the answer's magnitude.
    pub relative: Option<f64>,
}

impl Tolerance {
    /// This error, absolute or relative.
    pub fn either(error: f64) -> Self {
        Self { absolute: Some(error), relative: Some(error) }
    }

    pub(super) fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        number(expected).zip(number(actual)).is_some_and(|(expected, actual)| self.allows(expected, actual))
    }

    pub(crate) fn allows(self, expected: f64, actual: f64) -> bool {
        let error = (expected - actual).abs();
        self.absolute.is_some_and(|most| error <= most)
            || self.relative.is_some_and(|most| error <= most * expected.abs())
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.absolute, self.relative) {
            (Some(one), Some(other)) if one == other => write!(formatter, "an absolute or relative error of {one:e}"),
            (Some(one), Some(other)) => {
                write!(formatter, "an absolute error of {one:e} or a relative one of {other:e}")
            }
            (None, Some(relative)) => write!(formatter, "a relative error of {relative:e}"),
            (absolute, None) => write!(formatter, "an absolute error of {:e}", absolute.unwrap_or(0.0)),
        }
    }
}

/// `inf` and `nan` are text, not numbers.
fn number(token: &[u8]) -> Option<f64> {
    fast_float2::parse(token).ok().filter(|number: &f64| number.is_finite())
}

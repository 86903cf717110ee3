//! Values that the configuration files of several formats have in common.

use globset::{GlobBuilder, GlobMatcher};

use crate::error::{FormatError, Result};

const MOST_SECONDS: f64 = 3600.0;
/// All that a 32-bit guest can address.
const MOST_MEBIBYTES: f64 = 4096.0;

/// A time limit.
pub(crate) fn seconds(file: &str, key: &str, value: f64) -> Result<f64> {
    if value > 0.0 && value <= MOST_SECONDS {
        return Ok(value);
    }
    Err(FormatError::invalid(file, format!("{key} is {value} s; it must be above 0 and at most {MOST_SECONDS} s")))
}

/// A size limit, in bytes.
pub(crate) fn mebibytes(file: &str, key: &str, value: f64) -> Result<u64> {
    if value > 0.0 && value <= MOST_MEBIBYTES {
        return Ok((value * f64::from(1 << 20)) as u64);
    }
    Err(FormatError::invalid(
        file,
        format!("{key} is {value} MiB; it must be above 0 and at most {MOST_MEBIBYTES} MiB"),
    ))
}

/// Points, or a tolerance.
pub(crate) fn amount(file: &str, key: &str, value: f64) -> Result<f64> {
    if value >= 0.0 && value.is_finite() {
        return Ok(value);
    }
    Err(FormatError::invalid(file, format!("{key} is {value}; it must be a number, 0 or more")))
}

/// A pattern on names. Unless `by_part`, its `*` matches slashes too.
pub(crate) fn glob(file: &str, pattern: &str, by_part: bool) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).literal_separator(by_part).case_insensitive(!by_part).build();
    Ok(glob.map_err(|error| FormatError::invalid(file, error))?.compile_matcher())
}

/// Whether a pattern matches a name, or a folder above it.
pub(crate) fn covers(pattern: &GlobMatcher, name: &str) -> bool {
    pattern.is_match(name) || name.match_indices('/').any(|(end, _)| pattern.is_match(&name[..end]))
}

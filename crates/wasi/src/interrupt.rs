//! How a call ends, if not in success.

use crate::Ending;
use crate::abi::Errno;

/// Why a call did not succeed.
pub(crate) enum Interrupt {
    Errno(Errno),
    /// Nothing was done, and the call will be repeated.
    Blocked,
    End(Ending),
}

impl From<Errno> for Interrupt {
    fn from(errno: Errno) -> Self {
        Self::Errno(errno)
    }
}

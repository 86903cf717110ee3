//! How a call ends, if not in success.

use crate::Ending;
use crate::abi::Errno;

/// Why a call did not succeed.
pub(crate) enum Interrupt {
    Errno(Errno),
    /// Nothing was done, and the call will be repeated.
    Blocked,
    /// The host is to load a module, and the guest then to repeat the call.
    Loading,
    End(Ending),
}

impl From<Errno> for Interrupt {
    fn from(errno: Errno) -> Self {
        Self::Errno(errno)
    }
}

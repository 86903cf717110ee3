//! Makes the release archive and the npm package.

use anyhow::Result;

pub fn release() -> Result<()> {
    crate::line("cargo build --locked --release")
}

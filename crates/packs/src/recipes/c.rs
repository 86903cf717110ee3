//! The C pack: clang, wasm-ld and the C library.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;

use crate::workshop::{Workshop, filtered};

/// Those of clang's own headers that are not for another processor.
const COMPILER_HEADERS: &[&str] =
    &["std", "__std", "float.h", "__float", "inttypes.h", "iso646.h", "limits.h", "tgmath.h", "unwind.h", "wasm"];

pub fn build(shop: &Workshop) -> Result<Pack, Fault> {
    let stock = shop.toolchain()?;
    let mut files = filtered(&stock.files, |path| match path.strip_prefix("usr/include/") {
        Some(header) => COMPILER_HEADERS.iter().any(|prefix| header.starts_with(prefix)),
        None => !path.ends_with(".so") && !path.contains("profile"),
    });
    files.overlay(&shop.libc_notices()?);
    Ok(Pack { module: stock.module.clone(), files })
}

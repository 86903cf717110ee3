//! Writes the declarations that the type checker needs to `web/generated`.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let generated = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/generated");
    fs::create_dir_all(&generated)?;
    fs::write(generated.join("types.ts"), wasmjudge_site::typescript())?;
    fs::copy(env!("WASMJUDGE_BINDINGS"), generated.join("core.d.ts")).map(drop)
}

//! The C++ pack, which lies on the C pack: GNU libstdc++.

mod headers;
mod library;
pub mod precompiled;

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;

use super::c;
use crate::builder::{Client, PackBuilder, Source, assets, filtered, mounted};

const GCC: Source = Source {
    name: "libstdc++ 14.2",
    client: Client::Apt { package: "gcc-14", file: "gcc-14_14.2.0.orig.tar.gz" },
    upstream: Some("https://ftp.gnu.org/gnu/gcc/gcc-14.2.0/gcc-14.2.0.tar.xz"),
    inner: Some("gcc-14.2.0-dfsg.tar.xz"),
    keep: &[
        "COPYING3",
        "COPYING.RUNTIME",
        "libgcc/gthr",
        "libstdc++-v3/config/",
        "libstdc++-v3/include/",
        "libstdc++-v3/libsupc++/",
        "libstdc++-v3/src/",
    ],
    sha256: "02fcb3932e38e4118f75339b3804af829c2ec0410821c1e0e28eebab2e9829d2",
};

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let gcc = builder.fetch(&GCC)?;
    let mut files = headers::install(&gcc)?;
    files.overlay(&mounted(&library::build(builder, &gcc, &sysroot(builder, &files)?)?, "usr/lib"));
    files.overlay(&notices(&gcc));
    Ok(Pack { files, ..Pack::default() })
}

/// What a compile sees.
fn sysroot(builder: &PackBuilder, headers: &Tree) -> Result<Tree, Fault> {
    let mut files = c::sysroot(builder)?;
    files.overlay(headers);
    Ok(files)
}

fn notices(gcc: &Tree) -> Tree {
    let mut notices = filtered(gcc, |path| path.starts_with("COPYING"));
    notices.overlay(&assets!("cpp": "NOTICE"));
    mounted(&notices, "licenses/libstdc++")
}

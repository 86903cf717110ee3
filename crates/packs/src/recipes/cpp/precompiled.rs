//! Precompiled headers: a pack for each standard, so that a student downloads only one.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;

use super::{GCC, headers, notices, sysroot};
use crate::builder::{PackBuilder, assets, file, mounted};

macro_rules! standards {
    ($($pack:ident = $year:literal),*) => {$(
        pub mod $pack {
            pub fn build(builder: &super::PackBuilder) -> Result<super::Pack, super::Fault> {
                super::build(builder, $year)
            }
        }
    )*};
}

standards!(cpp17 = 17, cpp20 = 20, cpp23 = 23);

const FOLDER: &str = "usr/lib/c++";
const COMMAND: &str = "clang -cc1 @/usr/share/compile.flags @/usr/share/c++/compile.flags -x c++-header -emit-pch \
    -fno-pch-timestamp -fpch-instantiate-templates -fno-validate-pch";

/// The second header builds on the first, so the first takes no extra room.
fn build(builder: &PackBuilder, standard: u32) -> Result<Pack, Fault> {
    let gcc = builder.fetch(&GCC)?;
    let mut files = mounted(&assets!("cpp/precompiled": "iostream.h", "stdc++.h"), FOLDER);
    let mut below = String::new();
    for name in ["iostream", "stdc++"] {
        builder.step(&format!("precompiling {name}"));
        let mut visible = sysroot(builder, &headers::install(&gcc)?)?;
        visible.overlay(&files);
        let output = format!("{FOLDER}/{name}.pch");
        let command = format!("{COMMAND} -std=gnu++{standard} {below} /{FOLDER}/{name}.h -o /{output}");
        let written = Tree::from_iter(builder.tool(&Vec::from_iter(command.split_whitespace()), &visible)?.files);
        files.insert(&output, file(&written, &output)?);
        below = format!("-include-pch /{output}");
    }
    files.overlay(&notices(&gcc));
    Ok(Pack { files, ..Pack::default() })
}

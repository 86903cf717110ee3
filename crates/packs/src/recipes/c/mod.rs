//! The C pack: clang, wasm-ld, and a C library with x86-64 Linux's types.

mod checks;
mod headers;
mod library;

pub use library::BEFORE_THE_PROGRAM;
use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;

use crate::builder::{Client, PackBuilder, Source, assets, file, filtered, mounted};

const SIMDE: Source = Source {
    name: "SIMDe 0.8.2",
    client: Client::Apt { package: "simde", file: "simde_0.8.2.orig.tar.xz" },
    upstream: Some("https://github.com/simd-everywhere/simde/archive/refs/tags/v0.8.2.tar.gz"),
    inner: None,
    keep: &[
        "COPYING",
        "simde/check.h",
        "simde/debug-trap.h",
        "simde/hedley.h",
        "simde/simde-",
        "simde/x86/avx.h",
        "simde/x86/avx2.h",
        "simde/x86/avx512/set.h",
        "simde/x86/avx512/setzero.h",
        "simde/x86/avx512/types.h",
        "simde/x86/avx512/load.h",
        "simde/x86/avx512/cast.h",
        "simde/x86/clmul.h",
        "simde/x86/fma.h",
        "simde/x86/mmx.h",
        "simde/x86/ss",
    ],
    sha256: "52db1c90ceb8369d53346b7b1eb6bed268d0e9b087329131b122ed0730885b29",
};

/// Those of clang's own headers that are not for another processor.
const COMPILER_HEADERS: &[&str] =
    &["std", "__std", "float.h", "__float", "inttypes.h", "iso646.h", "limits.h", "tgmath.h", "unwind.h", "wasm_"];

/// Other names under which the header of x86 intrinsics is included.
const INTRINSICS: &str =
    "x86intrin intrin mmintrin xmmintrin emmintrin pmmintrin tmmintrin smmintrin nmmintrin wmmintrin";

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let mut files = sysroot(builder)?;
    files.overlay(&mounted(&library::build(builder, &files)?, "usr/lib"));
    files.overlay(&checks::build(builder, &files)?);
    files.overlay(&builder.libc_notices()?);
    let simde = builder.fetch(&SIMDE)?;
    files.overlay(&mounted(&filtered(&simde, |path| path.starts_with("simde/")), "usr/include"));
    files.insert("licenses/simde/COPYING", file(&simde, "COPYING")?);
    Ok(Pack { module: builder.toolchain()?.module.clone(), files })
}

/// The headers and the files of flags.
pub fn sysroot(builder: &PackBuilder) -> Result<Tree, Fault> {
    let stock = &builder.toolchain()?.files;
    let is_wanted = |header: &str| COMPILER_HEADERS.iter().any(|prefix| header.starts_with(prefix));
    let mut files = filtered(stock, |path| path.strip_prefix("usr/include/").is_some_and(is_wanted));
    files.overlay(&mounted(&headers::install(&builder.libc_source()?, stock)?, "usr/include/libc"));
    let ours = assets!("c/include": "immintrin.h", "judge/habits.h", "judge/stream.h", "judge/whole_arguments.h");
    files.overlay(&mounted(&ours, "usr/include"));
    files.extend(INTRINSICS.split(' ').map(|name| (format!("usr/include/{name}.h"), "#include <immintrin.h>\n")));
    let flags = assets!("c": "compile.flags", "float128.flags", "link.flags", "target.flags");
    files.overlay(&mounted(&flags, "usr/share"));
    Ok(files)
}

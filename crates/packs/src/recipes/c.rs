//! The C pack: clang, wasm-ld, wasi-libc, and a library of our own that is linked before it.

use wasmjudge_core::Fault;
use wasmjudge_core::pack::Pack;
use wasmjudge_core::wasi::Tree;

use crate::builder::{PackBuilder, Unit, assets, filtered, mounted, patch};

/// Those of clang's own headers that are not for another processor.
const COMPILER_HEADERS: &[&str] =
    &["std", "__std", "float.h", "__float", "inttypes.h", "iso646.h", "limits.h", "tgmath.h", "unwind.h", "wasm"];

/// Changes to wasi-libc's headers that bring them closer to glibc's on x86-64.
const PATCHES: &[(&str, &str, &str)] = &[
    ("__header_time.h", "((clock_t)1000000000)", "((clock_t)1000000)"),
    ("sys/resource.h", "#ifdef __wasilibc_unmodified_upstream /* Use alternate", "#if 1 /* Use alternate"),
    ("sys/resource.h", "RUSAGE_SELF     0", "RUSAGE_SELF     1"),
    ("stdio.h", "#if __STDC_VERSION__ < 201112L", "#ifndef __cplusplus"),
    ("stdio.h", "#ifdef __wasilibc_unmodified_upstream /* gets is obsolete */", "#if 1"),
    // std::mt19937 returns this type, and programs shift and multiply its results.
    ("bits/stdint.h", "int32_t int_fast32_t", "int64_t int_fast32_t"),
    ("bits/stdint.h", "uint32_t uint_fast32_t", "uint64_t uint_fast32_t"),
    ("bits/stdint.h", "FAST32_MIN  INT32", "FAST32_MIN  INT64"),
    ("bits/stdint.h", "FAST32_MAX  INT32", "FAST32_MAX  INT64"),
    ("bits/stdint.h", "FAST32_MAX UINT32", "FAST32_MAX UINT64"),
    ("inttypes.h", "FAST32 \"", "FAST32 __PRI64 \""),
];

/// Other names under which the header of x86 intrinsics is included.
const INTRINSICS: &[&str] = &["x86intrin.h", "emmintrin.h", "xmmintrin.h", "nmmintrin.h", "smmintrin.h", "intrin.h"];

pub fn build(builder: &PackBuilder) -> Result<Pack, Fault> {
    let stock = builder.toolchain()?;
    let mut files = sysroot(builder)?;
    files.insert("usr/lib/wasm32-wasip1/libjudge.a", runtime(builder, &files)?);
    files.overlay(&builder.libc_notices()?);
    Ok(Pack { module: stock.module.clone(), files })
}

/// Everything under `usr` but our library.
pub fn sysroot(builder: &PackBuilder) -> Result<Tree, Fault> {
    let mut files = filtered(&builder.toolchain()?.files, |path| match path.strip_prefix("usr/include/") {
        Some(header) => COMPILER_HEADERS.iter().any(|prefix| header.starts_with(prefix)),
        None => ![".so", "profile", "printscan"].iter().any(|unused| path.contains(unused)),
    });
    for (header, old, new) in PATCHES {
        patch(&mut files, &format!("usr/include/wasm32-wasip1/{header}"), old, new)?;
    }
    files.overlay(&mounted(
        &assets!("c": "include/immintrin.h", "include/judge/habits.h", "include/judge/stream.h"),
        "usr",
    ));
    files.extend(INTRINSICS.iter().map(|name| (format!("usr/include/{name}"), "#include <immintrin.h>\n")));
    files.overlay(&mounted(&assets!("c": "compile.flags", "link.flags"), "usr/share"));
    Ok(files)
}

fn runtime(builder: &PackBuilder, sysroot: &Tree) -> Result<bytes::Bytes, Fault> {
    let mut files = assets!("c":
        "src/arguments.c", "src/digits.c", "src/gets.c", "src/int128.c", "src/limbs.h", "src/memory.c",
        "src/parse_float.c", "src/posix.c", "src/print.c", "src/print.h", "src/print_float.c", "src/quad.c",
        "src/quad_math.c", "src/random.c", "src/runtime.h", "src/scan.c", "src/stream.c", "src/void_main.c",
    );
    let unit = |source: String| {
        let bulk = if source == "src/memory.c" { "-fno-builtin" } else { NO_BULK_MEMORY };
        // Every submission is translated to machine code with whatever it uses of this, so size counts.
        let flags = format!("-O2 -fno-unroll-loops -std=gnu17 -D_GNU_SOURCE {bulk}");
        Unit::new(source, &Vec::from_iter(flags.split_whitespace()))
    };
    let units: Vec<_> =
        files.files().into_iter().map(|(path, _)| path).filter(|path| path.ends_with(".c")).map(unit).collect();
    files.overlay(sysroot);
    builder.archive(&builder.compile(&files, &units)?)
}

/// See `src/memory.c`.
const NO_BULK_MEMORY: &str = "-target-feature -bulk-memory -target-feature -bulk-memory-opt";

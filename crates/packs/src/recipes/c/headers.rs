//! Lays out wasi-libc's headers as its own build would, and brings them close to glibc's on x86-64.

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use crate::builder::{file, filtered, folder, mounted, patch};

const MUSL: &str = "libc-top-half/musl";
/// Folders of the source, and where their headers go. A later one replaces what an earlier one has.
const FOLDERS: &[(&str, &str)] = &[
    ("libc-bottom-half/headers/public", ""),
    ("libc-top-half/musl/include", ""),
    ("libc-top-half/musl/arch/generic/bits", "bits"),
    ("libc-top-half/musl/arch/wasm32/bits", "bits"),
];

/// Types that have 64 bits either way, but must be `long` for overloads and formats to match.
const LONG_TYPES: &str = "blkcnt_t clock_t dev_t ino_t nlink_t off_t suseconds_t time_t";
/// How WASI's error numbers are defined.
const ERRNO_DEFINITION: &str = "#define __WASI_ERRNO_";

const PATCHES: &[(&str, &str, &str)] = &[
    ("bits/alltypes.h", "long long", "long"),
    ("bits/stdint.h", "PTR_MIN      INT32", "PTR_MIN      INT64"),
    ("bits/stdint.h", "PTR_MAX      INT32", "PTR_MAX      INT64"),
    ("bits/stdint.h", "_MIN     INT32", "_MIN     INT64"),
    ("bits/stdint.h", "_MAX     INT32", "_MAX     INT64"),
    ("bits/stdint.h", "  UINT32_MAX", "  UINT64_MAX"),
    // std::mt19937 returns one of these types, and programs shift and multiply its results.
    ("bits/stdint.h", "int16_t int_fast", "int64_t int_fast"),
    ("bits/stdint.h", "int32_t int_fast", "int64_t int_fast"),
    ("bits/stdint.h", "int16_t uint_fast", "int64_t uint_fast"),
    ("bits/stdint.h", "int32_t uint_fast", "int64_t uint_fast"),
    ("bits/stdint.h", "INT16_M", "INT64_M"),
    ("bits/stdint.h", "INT32_M", "INT64_M"),
    ("inttypes.h", "#ifdef __wasilibc_unmodified_upstream", "#if 1"),
    ("inttypes.h", "FAST16 \"", "FAST16 __PRI64 \""),
    ("inttypes.h", "FAST32 \"", "FAST32 __PRI64 \""),
    ("wasi/api.h", "#ifndef __wasm32__", "#include <__errno_values.h>\n#if 0"),
    ("wasi/api.h", "__wasi_size_t pr_name_len", "uint32_t pr_name_len"),
    ("__header_time.h", "((clock_t)1000000000)", "((clock_t)1000000)"),
    ("sys/resource.h", "#ifdef __wasilibc_unmodified_upstream /* Use alternate", "#if 1 /* Use alternate"),
    ("sys/resource.h", "RUSAGE_SELF     0", "RUSAGE_SELF     1"),
    ("stdio.h", "#if __STDC_VERSION__ < 201112L", "#ifndef __cplusplus"),
    ("stdio.h", "#ifdef __wasilibc_unmodified_upstream /* gets is obsolete */", "#if 1"),
    ("stdio.h", "#ifdef __wasilibc_unmodified_upstream /* WASI has no temp directories */", "#if 1"),
    ("stdio.h", "#if defined(__wasilibc_unmodified_upstream) || defined(_REENTRANT)", "#if 1"),
    ("stdio.h", "BUFSIZ 1024", "BUFSIZ 8192"),
    // glibc leaves these names to programs.
    ("limits.h", "#define PAGE_SIZE PAGESIZE", ""),
    ("bits/limits.h", "#include <__macro_PAGESIZE.h>", ""),
];

/// What glibc has and wasi-libc lacks, by the header and a text in it that the addition goes before.
const ADDITIONS: &[(&str, &str, &str)] = &[
    ("stdio.h", "int fclose(", "int fcloseall(void);"),
    ("malloc.h", "size_t malloc_usable", "int mallopt(int, int), malloc_trim(size_t);"),
    ("malloc.h", "size_t malloc_usable", "void *memalign(size_t, size_t);"),
    ("malloc.h", "size_t malloc_usable", "enum { M_MMAP_MAX = -4, M_MMAP_THRESHOLD, M_TOP_PAD, M_TRIM_THRESHOLD };"),
    ("fenv.h", "int feclearexcept", "int feenableexcept(int), fedisableexcept(int);"),
    ("fenv.h", "int feclearexcept", "enum { FE_INVALID = 1, FE_DIVBYZERO = 4, FE_OVERFLOW = 8, FE_UNDERFLOW = 16 };"),
    ("__header_time.h", "#define TIME_UTC", "#define CLOCK_MONOTONIC_RAW CLOCK_MONOTONIC"),
    ("__header_time.h", "#define TIME_UTC", "#define CLOCK_PROCESS_CPUTIME_ID CLOCK_MONOTONIC"),
    ("__header_time.h", "#define TIME_UTC", "#define CLOCK_THREAD_CPUTIME_ID CLOCK_MONOTONIC"),
];

/// The headers of the C library. The `stock` build of it says which of musl's suit WASI.
pub fn install(source: &Tree, stock: &Tree) -> Result<Tree, Fault> {
    let mut all = Tree::default();
    FOLDERS.iter().for_each(|(from, to)| all.overlay(&mounted(&folder(source, from), to)));
    let is_in_stock = |path: &str| stock.get(&format!("usr/include/wasm32-wasip1/{path}")).is_some();
    // The compiler's own <float.h> is enough.
    let mut headers =
        filtered(&all, |path| (path.starts_with("__") || is_in_stock(path)) && !path.ends_with("float.h"));

    let outlines = ["arch/wasm32/bits", "include"].map(|from| text(source, &format!("{MUSL}/{from}/alltypes.h.in")));
    let outlines: String = outlines.into_iter().collect::<Result<_, _>>()?;
    headers.insert("bits/alltypes.h", outlines.lines().map(type_definition).collect::<String>());
    for name in LONG_TYPES.split(' ') {
        patch(&mut headers, &format!("__typedef_{name}.h"), "long long", "long")?;
    }
    use_linux_errno(source, &mut headers)?;
    for (path, old, new) in PATCHES {
        patch(&mut headers, path, old, new)?;
    }
    for (path, before, addition) in ADDITIONS {
        patch(&mut headers, path, before, &format!("{addition}\n{before}"))?;
    }
    Ok(headers)
}

/// The elements of a C array that gives Linux's error number for each of WASI's.
pub fn errno_numbers(source: &Tree) -> Result<String, Fault> {
    let api = text(source, "libc-bottom-half/headers/public/wasi/api.h")?;
    Ok(api.lines().filter_map(wasi_errno).map(|(name, number)| format!("[{number}] = E{name},\n")).collect())
}

/// Gives both sets of names Linux's numbers. `wasi.c` translates what each call returns.
fn use_linux_errno(source: &Tree, headers: &mut Tree) -> Result<(), Fault> {
    let numbers = text(source, &format!("{MUSL}/arch/generic/bits/errno.h"))?;
    headers.insert("__errno_values.h", format!("{numbers}#define ENOTCAPABLE 134\n"));
    let adapt = |line: &str| match wasi_errno(line) {
        Some((name, _)) => format!("{ERRNO_DEFINITION}{name} E{name}\n"),
        // They assert the sizes of 32-bit structures.
        None if line.starts_with("_Static_assert") => String::new(),
        None => format!("{line}\n"),
    };
    headers.insert("wasi/api.h", text(headers, "wasi/api.h")?.lines().map(adapt).collect::<String>());
    Ok(())
}

/// The name and number of the error that a line defines.
fn wasi_errno(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(ERRNO_DEFINITION)?.split_once(' ').filter(|(name, _)| *name != "SUCCESS")
}

/// One line of musl's outline of its types. Each is defined only for a header that asks for it, and only once.
fn type_definition(line: &str) -> String {
    let guarded = |name: &str, definition: String| {
        let condition = format!("defined(__NEED_{name}) && !defined(__DEFINED_{name})");
        format!("#if {condition}\n{definition}\n#define __DEFINED_{name}\n#endif\n")
    };
    match line.split_once(' ') {
        Some(("TYPEDEF", rest)) => {
            guarded(rest.trim_end_matches(';').rsplit(' ').next().unwrap_or_default(), format!("typedef {rest}"))
        }
        Some(("STRUCT", rest)) => {
            guarded(&format!("struct_{}", rest.split(' ').next().unwrap_or_default()), format!("struct {rest}"))
        }
        _ => format!("{line}\n"),
    }
}

fn text(tree: &Tree, path: &str) -> Result<String, Fault> {
    Ok(String::from_utf8_lossy(&file(tree, path)?).into_owned())
}

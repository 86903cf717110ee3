//! Compiles the C library: our own parts of it, and then the rest from wasi-libc.

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use super::headers;
use crate::builder::{PackBuilder, Unit, assets, patch};

const MUSL: &str = "libc-top-half/musl/src";
const BOTTOM: &str = "libc-bottom-half";

/// Folders of musl that are taken whole, less the files named.
const WHOLE_FOLDERS: &[(&str, &str)] = &[
    ("complex", "creal crealf creall cimag cimagf cimagl"),
    ("conf", ""),
    ("ctype", ""),
    ("internal", "procfdname syscall syscall_ret vdso version"),
    ("locale", "dcngettext textdomain bind_textdomain_codeset iconv iconv_close"),
    (
        "math",
        "__signbit __signbitf __signbitl __fpclassify __fpclassifyf __fpclassifyl ceil ceilf ceill copysign copysignf \
         exp2l expl expm1l fabs fabsf floor floorf floorl fmax fmaxf fmin fminf log10l log1pl log2l logl modfl \
         nearbyint nearbyintf nextafterl powl rint rintf rintl roundl sqrt sqrtf sqrtl trunc truncf truncl",
    ),
    ("multibyte", ""),
    ("prng", "rand random"),
    ("regex", ""),
    ("search", ""),
    (
        "stdio",
        "__lockfile __stdio_close __stdio_read __stdio_write __stdout_write flockfile ftrylockfile funlockfile gets \
         pclose popen remove rename tempnam tmpfile tmpnam vfprintf vfscanf vsnprintf vsscanf",
    ),
    ("stdlib", "qsort qsort_nr strtod"),
    ("string", "memcmp memcpy memmove memset strlen"),
];

/// Folders of musl of which only the files named are taken.
const SOME_FILES: &[(&str, &str)] = &[
    ("dirent", "alphasort versionsort"),
    ("env", "clearenv getenv putenv setenv unsetenv"),
    ("errno", "strerror"),
    ("exit", "assert at_quick_exit atexit exit quick_exit"),
    ("fcntl", "creat"),
    ("fenv", "fegetexceptflag feholdexcept fenv fesetexceptflag fesetround feupdateenv"),
    ("legacy", "getpagesize"),
    ("misc", "a64l basename dirname ffs ffsl ffsll getopt getopt_long getsubopt nftw realpath uname"),
    ("network", "htonl htons inet_aton inet_ntop inet_pton ntohl ntohs"),
    ("setjmp/wasm32", "rt"),
    ("signal", "psignal"),
    (
        "time",
        "__month_to_secs __secs_to_tm __tm_to_secs __tz __year_to_secs asctime asctime_r ctime ctime_r difftime ftime \
         gmtime gmtime_r localtime localtime_r mktime strftime strptime timegm timespec_get wcsftime",
    ),
];

/// Parts of the paths in the bottom half that are left out: what is ours, and all that is for sockets.
const NOT_FROM_BOTTOM: &str = "/crt/ /clock.c /times.c /__main_void.c /__wasilibc_real.c /sbrk.c /chdir.c \
    sock wasip2 descriptor_table accept bind connect listen netdb recv send shutdown";

/// With 64 bits in a significand, musl takes a long double to be laid out as on x87. These read ours as if it were.
const X87_PATCHES: &[(&str, &str, &str)] = &[
    ("internal/libm.h", "\t\tuint64_t m;\n\t\tuint16_t se;", "\t\tuint16_t fraction[7], se;"),
    ("math/acosl.c", "u.i.m &= -1ULL << 32", "u.f = leading_bits(u.f, 32)"),
    ("math/asinl.c", "u.i.m &= -1ULL << 32", "u.f = leading_bits(u.f, 32)"),
    ("math/erfl.c", "u.i.m &= -1ULL << 40", "u.f = leading_bits(u.f, 24)"),
    // With `__float128`, adding a large number no longer rounds.
    ("math/__rem_pio2l.c", "x*invpio2 + toint - toint", "rintl(x*invpio2)"),
];
const READ_X87_SIGNIFICAND: &str = "__rem_pio2l asinl atanl coshl erfl fmal lgammal sinhl tanhl";
/// These only move bits, so they can treat it as the quad that it is.
const AS_QUAD: &str = "fmodl ilogbl remquol";

/// Every submission is translated to machine code with whatever it uses of the library, so size counts.
const FLAGS: &str = "@/usr/share/target.flags -fno-unroll-loops -std=gnu17 -I .";
/// Puts a library's variables before a program's arrays, so that an index past the end spoils none of them, as on Linux.
pub const BEFORE_THE_PROGRAM: &str = "-fno-zero-initialized-in-bss";
/// That spells out their zeros, which for these would slow every start.
const ONLY_BUFFERS: [&str; 3] = ["/stdin.c", "/stdout.c", "src/stream.c"];
const OUR_FLAGS: &str = "-D_GNU_SOURCE";
/// See `src/memory.c`.
const BULK_MEMORY_FLAGS: &str = "-fno-builtin -target-feature +bulk-memory -target-feature +bulk-memory-opt";
const SHARED_FLAGS: &str = "-DNDEBUG -DPAGE_SIZE=PAGESIZE -include __macro_PAGESIZE.h -I libc-bottom-half/cloudlibc/src \
    -I libc-top-half/musl/src/include -I libc-top-half/musl/src/internal";
const MUSL_FLAGS: &str = "-Da_cas_p=a_cas -include src/x87_layout.h -I libc-top-half/musl/arch/wasm32 \
    -I libc-top-half/musl/arch/generic -I libc-top-half/headers/private";
const BOTTOM_FLAGS: &str = "-I libc-bottom-half/headers/private -I libc-bottom-half/cloudlibc/src/include";
const QUAD_FLAGS: &str = "-U__LDBL_MANT_DIG__ -D__LDBL_MANT_DIG__=113";

/// `base.o`, with which every link begins, and `libc.a`.
pub fn build(builder: &PackBuilder, sysroot: &Tree) -> Result<Tree, Fault> {
    let ours = assets!("c":
        "src/allocator.c", "src/arguments.c", "src/base.c", "src/builtins.c", "src/digits.c", "src/exponentials.c",
        "src/float128.c", "src/gets.c", "src/int128.h", "src/limbs.h", "src/long_double.c", "src/memory.c",
        "src/parse_float.c", "src/posix.c", "src/print.c", "src/print.h", "src/print_float.c", "src/quad.h",
        "src/random.c", "src/runtime.h", "src/scan.c", "src/sort.c", "src/start.c", "src/stream.c", "src/tag.c",
        "src/threads.c", "src/void_main.c", "src/wasi.c", "src/x87.h", "src/x87_layout.h",
    );
    let mut files = builder.libc_source()?;
    let mut units: Vec<_> = sources(&ours).map(our_unit).collect();
    units.extend(sources(&files).filter_map(library_unit));
    // Its path resolver must come after the plain one, which serves programs that never change folder.
    units.push(unit(format!("{BOTTOM}/sources/chdir.c"), &[SHARED_FLAGS, BOTTOM_FLAGS]));
    adapt(&mut files)?;
    files.overlay(&ours);
    files.overlay(sysroot);

    let mut objects = builder.compile(&files, &units)?;
    let mut built: Tree =
        objects.extract_if(.., |(name, _)| name == "src/base.c.o").map(|(_, base)| ("base.o", base)).collect();
    built.insert("libc.a", builder.archive(&objects)?);
    Ok(built)
}

fn adapt(files: &mut Tree) -> Result<(), Fault> {
    files.insert("errno_numbers.h", headers::errno_numbers(files)?);
    patch(files, &format!("{BOTTOM}/sources/__wasilibc_real.c"), "(uint16_t) ret", "linux_errno(ret)")?;
    // A block that is merged into the one before it must not go on looking as if it were in use.
    let merge = "mchunkptr prev = chunk_minus_offset(p, prevsize);";
    patch(files, "dlmalloc/src/malloc.c", merge, &format!("{merge} p->head &= ~CINUSE_BIT;"))?;
    // The library's own headers define this word.
    patch(files, &format!("{BOTTOM}/signal/signal.c"), "((weak,", "((__weak__,")?;
    for (path, old, new) in X87_PATCHES {
        patch(files, &format!("{MUSL}/{path}"), old, new)?;
    }
    for name in READ_X87_SIGNIFICAND.split(' ') {
        patch(files, &format!("{MUSL}/math/{name}.c"), "u.i.m", "x87_significand(u.f)")?;
    }
    Ok(())
}

fn sources(tree: &Tree) -> impl Iterator<Item = String> {
    tree.files().into_iter().map(|(path, _)| path).filter(|path| path.ends_with(".c"))
}

fn unit(source: String, flags: &[&str]) -> Unit {
    let placing = if ONLY_BUFFERS.iter().any(|name| source.ends_with(name)) { "" } else { BEFORE_THE_PROGRAM };
    Unit::new(source, &Vec::from_iter([FLAGS, placing].iter().chain(flags).flat_map(|group| group.split_whitespace())))
}

fn our_unit(source: String) -> Unit {
    let bulk_memory = if source == "src/memory.c" { BULK_MEMORY_FLAGS } else { "" };
    unit(source, &[OUR_FLAGS, bulk_memory])
}

/// How to compile a file of wasi-libc, if it is wanted.
fn library_unit(source: String) -> Option<Unit> {
    if source.starts_with(BOTTOM) {
        let is_wanted = !NOT_FROM_BOTTOM.split_whitespace().any(|part| source.contains(part));
        return is_wanted.then(|| unit(source, &[SHARED_FLAGS, BOTTOM_FLAGS]));
    }
    let (folder, name) = source.strip_suffix(".c")?.rsplit_once('/')?;
    let is_among = |names: &str| names.split_whitespace().any(|listed| listed == name);
    let names_in = |table: &[(&str, &'static str)]| {
        table.iter().find(|(listed, _)| folder == format!("{MUSL}/{listed}")).map(|(_, names)| *names)
    };
    let is_wanted = folder == "libc-top-half/sources"
        || names_in(WHOLE_FOLDERS).is_some_and(|left_out| !is_among(left_out))
        || names_in(SOME_FILES).is_some_and(is_among);
    let format = if is_among(AS_QUAD) { QUAD_FLAGS } else { "" };
    is_wanted.then(|| unit(source, &[SHARED_FLAGS, MUSL_FLAGS, format]))
}

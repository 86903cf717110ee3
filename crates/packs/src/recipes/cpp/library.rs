//! Compiles libstdc++.a. Its sources are small and their headers large, so they are compiled in groups.

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use crate::builder::{PackBuilder, Unit, assets, folder, mounted, patch};
use crate::recipes::c::BEFORE_THE_PROGRAM;

/// An object's name, its standard, and its sources: a folder, and then files in it without `.cc`.
/// The slowest come first, so that the cores finish together.
const GROUPS: &[(&str, &str, &[&str])] = &[
    ("wide_streams", "17", &["ours: wide_streams"]),
    ("paths", "17", &["src/c++17: fs_path"]),
    ("files", "17", &["src/c++17: fs_ops"]),
    ("folders", "17", &["src/c++17: fs_dir"]),
    ("number_facets", "17", &["ours: number_facets"]),
    ("to_chars", "17", &["src/c++17: floating_to_chars"]),
    ("from_chars", "17", &["src/c++17: floating_from_chars"]),
    ("input", "17", &["ours: input", "src/c++98: istream"]),
    ("output", "17", &["ours: output"]),
    ("stream_base", "17", &["ours: stream_base", "src/c++98: streambuf", "src/c++11: ios", "src/c++98: ios_locale"]),
    ("standard_streams", "17", &["ours: standard_streams"]),
    ("file_streams", "23", &["ours: file_streams", "config/io: basic_file_stdio"]),
    ("string_streams_17", "17", &["ours: string_streams"]),
    ("string_streams_23", "23", &["ours: string_streams"]),
    ("string", "23", &["ours: string"]),
    (
        "locale",
        "17",
        &[
            "ours: classic_locale",
            "src/c++98: locale",
            "src/c++11: ctype",
            "config/os/generic: ctype_configure_char",
            "config/locale/generic: c_locale ctype_members",
        ],
    ),
    (
        "facets",
        "17",
        &[
            "config/locale/generic: codecvt_members collate_members messages_members",
            "config/locale/generic: monetary_members numeric_members time_members",
            "src/c++98: codecvt locale_facets",
            "src/c++11: codecvt",
        ],
    ),
    (
        "errors",
        "17",
        &[
            "ours: errors",
            "src/c++98: stdexcept",
            "src/c++11: assert_fail functexcept functional ios_errcat snprintf_lite system_error",
        ],
    ),
    (
        "utilities",
        "17",
        &["src/c++11: chrono random regex shared_ptr", "src/c++98: valarray", "src/c++17: memory_resource"],
    ),
    ("containers", "17", &["src/c++98: tree list", "src/c++11: hashtable_c++0x hash_c++0x"]),
    ("debug", "17", &["src/c++11: debug", "ours: demangle"]),
    ("tr1", "17", &["src/c++98: hashtable_tr1 hash_tr1"]),
    (
        "support",
        "14",
        &[
            "libsupc++: eh_ptr array_type_info class_type_info enum_type_info function_type_info fundamental_type_info",
            "libsupc++: pbase_type_info pmem_type_info pointer_type_info si_class_type_info vmi_class_type_info",
            "libsupc++: tinfo tinfo2 dyncast bad_alloc bad_array_new bad_cast bad_typeid hash_bytes pure",
            "libsupc++: eh_alloc eh_aux_runtime eh_catch eh_exception eh_globals eh_term_handler",
            "libsupc++: eh_terminate eh_throw eh_type eh_unex_handler nested_exception",
        ],
    ),
    (
        "new",
        "17",
        &[
            "libsupc++: new_handler new_op new_opnt new_opv new_opvnt new_opa new_opant new_opva new_opvant",
            "libsupc++: del_op del_ops del_opnt del_opv del_opvs del_opvnt del_opa del_opsa del_opant",
            "libsupc++: del_opva del_opvsa del_opvant",
        ],
    ),
    ("unwind", "17", &["ours: unwind terminate"]),
    ("thread_exit", "17", &["ours: thread_exit"]),
    ("tag", "17", &["ours: tag"]),
    ("start", "17", &["ours: start"]),
];

const OLD_STRINGS: &str = "#define _GLIBCXX_USE_CXX11_ABI 0";

const PATCHES: &[(&str, &str, &str)] = &[
    // On WebAssembly a destructor returns `this`, and a call must match the function's type.
    (
        "libsupc++/eh_throw.cc",
        "header->exc.exceptionDestructor (",
        "((void* (*)(void*)) header->exc.exceptionDestructor) (",
    ),
    (
        "libsupc++/eh_ptr.cc",
        "header->exc.exceptionDestructor (",
        "((void* (*)(void*)) header->exc.exceptionDestructor) (",
    ),
    ("libsupc++/eh_ptr.cc", "eh->exc.exceptionDestructor (", "((void* (*)(void*)) eh->exc.exceptionDestructor) ("),
    // These are ours, or were compiled only with the old string type.
    (
        "config/os/generic/ctype_configure_char.cc",
        "  const ctype_base::mask*\n  ctype<char>::classic_table() throw()\n  { return 0; }",
        "",
    ),
    ("src/c++98/istream.cc", "    __istream_extract(istream&", "    __unused_istream_extract(istream&"),
    ("src/c++98/ios_locale.cc", "template basic_ios<", "// template basic_ios<"),
    ("src/c++98/hash_tr1.cc", OLD_STRINGS, ""),
    ("src/c++98/locale_facets.cc", OLD_STRINGS, ""),
    ("src/c++98/stdexcept.cc", OLD_STRINGS, ""),
    ("config/locale/generic/monetary_members.cc", "#if ! _GLIBCXX_USE_CXX11_ABI", "#if 1"),
    // So that files can share a group.
    ("libsupc++/tinfo.h", "#include \"typeinfo\"", "#pragma once\n#include \"typeinfo\""),
    ("libsupc++/eh_globals.cc", "__constinit __cxa_eh_globals eh_globals;", "__cxa_eh_globals eh_globals;"),
    ("src/c++11/ios_errcat.cc", "__constinit constant_init", "constant_init"),
    ("src/c++11/ios_errcat.cc", "constant_init", "constant_io_category"),
    // The digits are taken from a long double as x87 lays it out.
    (
        "src/c++17/floating_to_chars.cc",
        "memcpy(&value_bits, &value, sizeof(value));",
        "const T rounded = value + T(0) * (value == value && value - value == 0 ? value : 0); \
         memcpy(&value_bits, &rounded, sizeof(value)); \
         if constexpr (sizeof(T) == 16) value_bits = value_bits >> 112 << 64 | \
           uint_t((value_bits >> 112 & 0x7fff) != 0) << 63 | (value_bits << 16 >> 65);",
    ),
];

/// The library's own parts reach into its classes.
const FLAGS: &str = "@/usr/share/c++/compile.flags @/usr/share/target.flags -vectorize-loops -vectorize-slp -fno-unroll-loops \
    -include judge/is_checked.h -fno-access-control -I . -I libsupc++ -D_GLIBCXX_EH_POOL_STATIC -D_GLIBCXX_EH_POOL_NOBJS=0";

/// `libstdc++.a`.
pub fn build(builder: &PackBuilder, gcc: &Tree, sysroot: &Tree) -> Result<Tree, Fault> {
    let mut files = folder(gcc, "libstdc++-v3");
    for (path, old, new) in PATCHES {
        patch(&mut files, path, old, new)?;
    }
    let ours = assets!("cpp/src":
        "classic_locale.cc", "demangle.cc", "errors.cc", "file_streams.cc", "input.cc", "number_facets.cc", "output.cc",
        "standard_streams.cc", "start.cc", "stream_base.cc", "streams.h", "string.cc", "string_streams.cc",
        "tag.cc", "terminate.cc", "thread_exit.cc", "unwind.cc", "wide_streams.cc",
    );
    files.overlay(&mounted(&ours, "ours"));
    files.overlay(sysroot);
    files.insert("bits/largefile-config.h", "");
    let mut units = Vec::new();
    for (name, standard, lines) in GROUPS {
        let include = |(folder, names): (&'static str, &'static str)| {
            names.split(' ').map(move |name| format!("#include \"{folder}/{name}.cc\"\n"))
        };
        let source = format!("{name}.group.cc");
        files.insert(
            &source,
            lines.iter().filter_map(|line| line.split_once(": ")).flat_map(include).collect::<String>(),
        );
        units.push(Unit::new(
            source,
            &Vec::from_iter(format!("{FLAGS} {BEFORE_THE_PROGRAM} -std=gnu++{standard}").split_whitespace()),
        ));
    }
    Ok(Tree::from_iter([("libstdc++.a", builder.archive(&builder.compile(&files, &units)?)?)]))
}

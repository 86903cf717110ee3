//! Lays out libstdc++'s headers as its own build would, and adapts them to this target.

use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;

use crate::builder::{assets, file, filtered, folder, mounted, patch};

/// Folders of the source, and where their headers go.
const FOLDERS: &[(&str, &str)] = &[
    ("include/std", ""),
    ("include/c_global", ""),
    ("include/bits", "bits"),
    ("include/backward", "backward"),
    ("include/debug", "debug"),
    ("include/ext", "ext"),
    ("include/pstl", "pstl"),
    ("include/tr1", "tr1"),
    ("include/tr2", "tr2"),
    ("include/precompiled", "bits"),
    ("config/cpu/generic", "bits"),
    ("config/os/generic", "bits"),
];

/// A folder of the source, some of its files, and where they go.
const FILES: &[(&str, &str, &str)] = &[
    ("libsupc++", "compare cxxabi.h exception initializer_list new typeinfo", ""),
    ("libsupc++", "atomic_lockfree_defines.h cxxabi_forced.h cxxabi_init_exception.h exception.h", "bits"),
    ("libsupc++", "exception_defines.h exception_ptr.h hash_bytes.h nested_exception.h", "bits"),
    ("include/c_compatibility", "complex.h fenv.h math.h stdatomic.h stdlib.h tgmath.h", ""),
    ("include/backward", "hash_map hash_set", "ext"),
    ("config/locale/generic", "messages_members.h time_members.h", "bits"),
    ("config/cpu/generic/opt/bits", "opt_random.h", "bits"),
    ("config/cpu/generic/opt/ext", "opt_random.h", "ext"),
];

const RENAMED: &[(&str, &str)] = &[
    ("libstdc++-v3/include/bits/c++config", "bits/c++config.h"),
    ("libstdc++-v3/config/allocator/new_allocator_base.h", "bits/c++allocator.h"),
    ("libstdc++-v3/config/io/basic_file_stdio.h", "bits/basic_file.h"),
    ("libstdc++-v3/config/io/c_io_stdio.h", "bits/c++io.h"),
    ("libstdc++-v3/config/locale/generic/c_locale.h", "bits/c++locale.h"),
    ("libgcc/gthr-single.h", "bits/gthr.h"),
];

/// The macros that `c++config` leaves blank.
const SETTINGS: &[(&str, &str)] = &[
    ("_GLIBCXX_RELEASE", "14"),
    ("__GLIBCXX__", "20240801"),
    ("_GLIBCXX_HAVE_ATTRIBUTE_VISIBILITY", "0"),
    ("_GLIBCXX_EXTERN_TEMPLATE", "1"),
    ("_GLIBCXX_USE_DUAL_ABI", "0"),
    ("_GLIBCXX_USE_CXX11_ABI", "1"),
    ("_GLIBCXX_USE_ALLOCATOR_NEW", "1"),
];

/// Templates that few programs use. Those that do instantiate them, so that the library need not.
const NOT_IN_LIBRARY: &str = "bits/allocator.h bits/codecvt.h bits/locale_classes.tcc bits/locale_facets.tcc \
    bits/locale_facets_nonio.tcc complex ext/stdio_sync_filebuf.h iomanip";
/// The same goes for the wide versions of these.
const NARROW_IN_LIBRARY: &str = "bits/basic_ios.tcc bits/basic_string.tcc bits/fstream.tcc bits/istream.tcc \
    bits/ostream.tcc bits/ostream_insert.h bits/sstream.tcc bits/streambuf.tcc";

/// Those of `constant_math.h` that `<cmath>` has overloads of.
const CONSTANT_FUNCTIONS: &str = "sqrt exp log log2 log10 floor ceil acos asin atan acosl atanl";

const PATCHES: &[(&str, &str, &str)] = &[
    ("bits/c++config.h", "#define _GLIBCXX_INLINE_VERSION", "#define _GLIBCXX_INLINE_VERSION 0"),
    // The library has every member of std::string, whatever the standard.
    ("bits/basic_string.tcc", "# if __cplusplus <= 201703L && ", "# if "),
    // On WebAssembly a destructor returns `this`, and a call must match the function's type.
    ("bits/exception_ptr.h", "void\n      __dest_thunk", "void*\n      __dest_thunk"),
    ("bits/exception_ptr.h", "->~_Ex(); }", "->~_Ex(); return __x; }"),
    ("bits/exception_ptr.h", "__exception_ptr::__dest_thunk<", "(void (*)(void*)) __exception_ptr::__dest_thunk<"),
    // See `lazy_facets.h`.
    (
        "bits/locale_classes.tcc",
        "#pragma GCC system_header",
        "#pragma GCC system_header\n#include <judge/lazy_facets.h>",
    ),
    (
        "bits/locale_classes.tcc",
        "\treturn static_cast<const _Facet*>(__facets[__i])\n",
        "\treturn __standard_facet<_Facet>(__facets[__i])\n",
    ),
    (
        "bits/locale_classes.tcc",
        "#undef _GLIBCXX_STD_FACET",
        "_GLIBCXX_STD_FACET(__timepunct<char>); _GLIBCXX_STD_FACET(__timepunct<wchar_t>);\n#undef _GLIBCXX_STD_FACET",
    ),
    ("bits/locale_classes.tcc", "_M_impl = new _Impl(", "std::__link_number_facets();\n      _M_impl = new _Impl("),
    (
        "cmath",
        "#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS",
        "#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS\n#include <judge/constant_math.h>",
    ),
    (
        "cmath",
        "return pow(__type(__x), __type(__y));",
        "if constexpr (__is_same(__type, double)) return __judge::__pow(__x, __y);\n      else return pow(__type(__x), __type(__y));",
    ),
    // With these inside them, `push_back` and its kin are too large for clang to inline.
    ("bits/stl_vector.h", "void\n\t_M_realloc_", "__attribute__((__noinline__)) void\n\t_M_realloc_"),
    ("bits/stl_deque.h", "void _M_push_back_aux(_Args", "__attribute__((__noinline__)) void _M_push_back_aux(_Args"),
    ("bits/stl_deque.h", "void _M_push_front_aux(_Args", "__attribute__((__noinline__)) void _M_push_front_aux(_Args"),
    // See `precompiled/stdc++.h`.
    ("format", "class _Seq_sink final", "struct _Seq_sink final"),
    // glibc's <stdlib.h> brings `uint` and its kin.
    ("cstdlib", "#include <bits/std_abs.h>", "#include <bits/std_abs.h>\n#include <sys/types.h>"),
];

/// See `preconditions.h`.
const CHECKS: &[(&str, &str, &str)] = &[
    ("debug/assertions.h", "requires_nonempty()\n", "requires_nonempty() __JUDGE_REQUIRE_ELEMENT()\n"),
    ("debug/assertions.h", "subscript(_N)\n", "subscript(_N) __JUDGE_REQUIRE_INDEX(_N, _N < this->size())\n"),
    ("bits/basic_string.h", "__glibcxx_assert(__pos <= size())", "__JUDGE_REQUIRE_INDEX(__pos, __pos <= size())"),
    ("bits/basic_string.h", "__glibcxx_assert(!empty())", "__JUDGE_REQUIRE_ELEMENT()"),
    ("bits/stl_vector.h", "ANNOTATE_SHRINK(n)\n", "ANNOTATE_SHRINK(n) __JUDGE_FORGET(this->_M_impl._M_finish, n)\n"),
    // The library's own copies of these have no checks.
    (
        "bits/basic_string.h",
        "\n      operator[]",
        "\n      __attribute__((__exclude_from_explicit_instantiation__)) operator[]",
    ),
    (
        "bits/basic_string.h",
        "\n      front()",
        "\n      __attribute__((__exclude_from_explicit_instantiation__)) front()",
    ),
    (
        "bits/basic_string.h",
        "\n      back()",
        "\n      __attribute__((__exclude_from_explicit_instantiation__)) back()",
    ),
    (
        "bits/basic_string.h",
        "\n      pop_back()",
        "\n      __attribute__((__exclude_from_explicit_instantiation__)) pop_back()",
    ),
    (
        "bits/stl_bvector.h",
        "{ return begin()[__n]; }",
        "{ __JUDGE_REQUIRE_INDEX(__n, __n < size()); return begin()[__n]; }",
    ),
    (
        "bits/stl_tree.h",
        "{ return *static_cast<_Link_type>(_M_node)",
        "{ __JUDGE_REQUIRE_NODE(_M_node); return *static_cast<_Link_type>(_M_node)",
    ),
    (
        "bits/stl_tree.h",
        "{ return static_cast<_Link_type> (_M_node)",
        "{ __JUDGE_REQUIRE_NODE(_M_node); return static_cast<_Link_type> (_M_node)",
    ),
    (
        "bits/stl_tree.h",
        "{ return static_cast<_Link_type>(_M_node)",
        "{ __JUDGE_REQUIRE_NODE(_M_node); return static_cast<_Link_type>(_M_node)",
    ),
];

/// Every header, and the flags that find them.
pub fn install(gcc: &Tree) -> Result<Tree, Fault> {
    let source = folder(gcc, "libstdc++-v3");
    let mut headers = Tree::default();
    for (from, to) in FOLDERS {
        let is_header =
            |path: &str| !path.ends_with(".cc") && !path.starts_with("opt/") && !path.contains("atomicity_");
        headers.overlay(&mounted(&filtered(&folder(&source, from), is_header), to));
    }
    for (from, names, to) in FILES {
        for name in names.split(' ') {
            headers.insert(&format!("{to}/{name}"), file(&source, &format!("{from}/{name}"))?);
        }
    }
    for (from, to) in RENAMED {
        headers.insert(to, file(gcc, from)?);
    }
    configure(&mut headers)?;
    adapt(&mut headers)?;
    let ours = assets!("cpp/include": "config.h", "constant_math.h", "gnu_habits.h", "is_checked.h", "lazy_facets.h", "preconditions.h");
    headers.overlay(&mounted(&ours, "judge"));
    headers.overlay(&assets!("cpp/include": "stdio.h"));
    let mut files = mounted(&headers, "usr/include/c++");
    files.overlay(&mounted(&assets!("cpp": "compile.flags"), "usr/share/c++"));
    Ok(files)
}

fn configure(headers: &mut Tree) -> Result<(), Fault> {
    const CONFIG: &str = "bits/c++config.h";
    for (name, value) in SETTINGS {
        patch(headers, CONFIG, &format!("\n#define {name}\n"), &format!("\n#define {name} {value}\n"))?;
    }
    headers.insert(
        CONFIG,
        [&file(headers, CONFIG)?[..], b"#include <judge/config.h>\n#include <judge/preconditions.h>\n#endif\n"]
            .concat(),
    );
    Ok(())
}

fn adapt(headers: &mut Tree) -> Result<(), Fault> {
    const INSTANCES: &str = "#if _GLIBCXX_EXTERN_TEMPLATE\n";
    for (path, old, new) in PATCHES.iter().chain(CHECKS) {
        patch(headers, path, old, new)?;
    }
    for path in NOT_IN_LIBRARY.split_whitespace() {
        patch(headers, path, INSTANCES, "#if 0\n")?;
    }
    for path in NARROW_IN_LIBRARY.split_whitespace() {
        let text = String::from_utf8_lossy(&file(headers, path)?).into_owned();
        let instances = text.rfind(INSTANCES).map_or("", |start| &text[start..]);
        patch(headers, path, instances, &instances.replace("#ifdef _GLIBCXX_USE_WCHAR_T", "#if 0"))?;
    }
    for name in CONSTANT_FUNCTIONS.split(' ') {
        patch(headers, "cmath", &format!("__builtin_{name}(__x)"), &format!("__judge::__{name}(__x)"))?;
    }
    Ok(())
}

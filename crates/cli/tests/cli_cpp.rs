//! What the corpus cannot show of C++: its standards, several files, and when a precompiled header is used.

mod support;

use support::Folder;
use wasmjudge_core::Language;
use wasmjudge_packs::languages;

fn expecting(answer: &str, files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("test/1.in", "5\n"), ("test/1.out", answer)], files].concat())
}

#[test]
fn each_standard_has_its_own_language_and_library() {
    let source = r#"#include <bits/stdc++.h>
        int main() {
            std::stringstream text;
            text << __cplusplus / 100;
        #if __cplusplus > 202002
            std::println("{} {:.2f}", text.view(), std::expected<double, int>(0.125).value());
        #else
            int concept = 17;
            std::cout << text.str() << ' ' << concept;
        #endif
        }"#;
    expecting("2017 17", &[("a.cpp", source)]).run("test a.cpp --language cpp17").exits(0);
    expecting("2023 0.12", &[("a.cpp", source)]).run("test a.cpp --language cpp23").exits(0);
}

#[test]
fn an_exception_runs_the_destructors_of_a_file_that_catches_nothing() {
    let main =
        "#include <cstdio>\n#include \"fail.hpp\"\nint main() { try { fail(); } catch (int n) { printf(\"%d\", n); } }";
    let fail = "#include <cstdio>\nstruct Last { ~Last() { puts(\"left\"); } };\nvoid fail() { Last last; throw 7; }";
    let files = [("program/main.cpp", main), ("program/fail.cc", fail), ("program/fail.hpp", "void fail();")];
    expecting("left\n7", &files).run("test program -d test").exits(0);
}

#[test]
fn a_line_is_repaired_in_a_file_as_windows_saves_it() {
    let folder = expecting("0", &[]);
    let source = b"#include <cstdio>\r\nvoid main() { // \xef\xf0\xe8\r\n int n; scanf(\"%d\", &n);\r\n \
        int a[n] = {0}; // \xe2\xe5\xf2\r\n printf(\"%d\", a[4]);\r\n}\r\n";
    folder.write("a.cpp", source).run("test a.cpp").exits(0);
    folder.write("a.cpp", "main() { return missing; }").run("test a.cpp").exits(1).says("'missing'");
}

#[test]
fn a_precompiled_header_is_used_only_where_nothing_could_change_it() {
    let extras = &Language::find(languages(), "cpp").unwrap().compile[0].extras;
    let is_used = |source: String| {
        let mut precompiled = extras.iter().filter(|extra| extra.args.contains(&"-include-pch".into()));
        precompiled.any(|extra| extra.when.occurs_in(source.as_bytes()))
    };
    let safe = [
        "",
        "// a note\n/* and ** another */\n",
        "#pragma GCC optimize(\"O3\")\n#include<vector>\nusing namespace std;\n",
        "#define _CRT_SECURE_NO_WARNINGS\n",
        "#ifndef LOCAL\n#pragma GCC target(\"avx2\")\n#endif\n",
    ];
    let unsafe_before = [
        "#define NDEBUG\n",
        "/* a */ #define int long long\n/* b */\n",
        "// ",
        "#ifdef LOCAL\n",
        "#ifndef LOCAL\n#define NDEBUG\n#endif\n",
        "#pragma pack(1)\n",
        "#pragma once // ",
        "#include \"mine.h\"\n",
        "int early;\n",
    ];
    for include in ["#include <bits/stdc++.h>\n", "# include<iostream>\n"] {
        safe.iter().for_each(|before| assert!(is_used(format!("{before}{include}")), "{before}"));
        unsafe_before.iter().for_each(|before| assert!(!is_used(format!("{before}{include}")), "{before}"));
    }
    assert!(!is_used("#include <vector>\n".into()));
}

#[test]
fn run_never_repeats_a_program_that_crashes() {
    let source = "#include <stdio.h>\nint *volatile p;\nint main() { puts(\"once\"); fflush(stdout); return *p; }";
    assert_eq!(Folder::with(&[("a.c", source)]).run("run a.c").exits(1).says("Bad address").stdout, "once\n");
}

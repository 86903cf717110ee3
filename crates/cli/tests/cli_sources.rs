//! The ways to name a program, and `run` and `--watch`.

mod support;

use std::io::BufReader;
use std::process::Stdio;

use support::programs::{Background, cat, printing, read_until, spinning};
use support::{Folder, Run};

const SEVEN: [(&str, &str); 2] = [("test/1.in", ""), ("test/1.out", "7\n")];

fn with_case(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&SEVEN, files].concat())
}

#[test]
fn a_source_may_be_several_files_or_a_folder() {
    let folder = with_case(&[
        (
            "program/start.c",
            "#include <stdio.h>\n#include \"lib/seven.h\"\nint main(void) { printf(\"%d\", seven()); }",
        ),
        ("program/lib/seven.h", "int seven(void);"),
        ("program/lib/seven.c", "#include <stdio.h>\nint seven(void) { return fopen(\"1.out\", \"r\") ? 0 : 7; }"),
        ("program/1.out", "no guest may see this"),
    ]);
    folder.run("test program -d test").exits(0);
    folder.run("test program/start.c program/lib/seven.c -d test").exits(0);
    folder.run("test program/start.c -d test").exits(1).says("seven").says("did not compile");
}

#[test]
fn the_language_may_be_named() {
    let folder = with_case(&[]);
    folder.write("program.bin", printing("7", "", 0));
    folder.run("test program.bin").exits(2).says("--language").says("-- COMMAND");
    folder.run("test program.bin --language wasm").exits(0);
    folder.run("test program.bin --language cobol").exits(2).says("there is no language \"cobol\"");
}

#[test]
fn a_source_brings_its_own_headers_and_a_profile_its_options() {
    let source = "#include <stdio.h>\r\n#include \"near.h\"\r\n#include \"../shared/far.c\"\r\n#include <kit/all>\r\n\
                  int main(void) { printf(\"%d\", NEAR + far() + KIT + EXTRA); }\r\n";
    let folder = with_case(&[
        ("contest/a.c", source),
        ("contest/near.h", "#pragma once\nenum { NEAR = 1 };"),
        ("shared/far.c", "#include \"../contest/near.h\"\nint far(void) { return NEAR; }"),
        ("library/kit/all", "#include \"kit/part.h\""),
        ("library/kit/part.h", "#define KIT 2"),
        (
            "wasmjudge.toml",
            "\u{feff}format = 1\r\n[profiles.near]\r\nc = [\"-DEXTRA=3\"]\r\ninclude = [\"library\", \"shared\"]\r\n",
        ),
        ("own-config.toml", "[profiles.own]\nc = [\"-DEXTRA=4\"]\ninclude = [\"library\", \"shared\"]\n"),
    ]);
    folder.run("test contest/a.c -d test -P near").exits(0);
    folder.run("test contest/a.c -d test --profile own").exits(1).says("found \"8\"");
    folder
        .run("test contest/a.c -d test")
        .exits(1)
        .says("a.c:3:10: fatal error")
        .says("far.c was kept from the compiler");
    folder.run("test contest/a.c -d test -P other").exits(2).says("there is near, own");
    folder
        .write("wasmjudge.toml", "[profiles.near]\ncxx = []")
        .run("test contest/a.c -P near")
        .exits(2)
        .says("\"cxx\"");
}

#[test]
fn a_source_cannot_include_an_answer_or_a_file_from_elsewhere() {
    let folder = Folder::with(&[("a/test/1.in", ""), ("a/test/1.out", "7"), ("elsewhere.h", "7")]);
    for path in ["test/1.out", "../elsewhere.h"] {
        folder.write("a/a.c", format!("int main(void) {{ return\n#include \"{path}\"\n; }}"));
        folder.run("test a/a.c").exits(1).says(&format!("{path} was kept from the compiler")).says("did not compile");
    }
}

#[test]
fn python_brings_the_modules_beside_it() {
    let folder = with_case(&[
        ("a.py", "import sys, three as t\nfrom four import FOUR\nprint(t.THREE + FOUR)\n"),
        ("three.py", "THREE = 3\n"),
        ("four.py", "from three import THREE\nFOUR = THREE + 1\n"),
        ("b.py", "another problem's solution, unfinished"),
    ]);
    folder.run("test a.py").exits(0);
    folder.run("test b.py").exits(1).says("File \"b.py\", line 1");
}

#[test]
fn a_checker_may_be_a_source() {
    let checker = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            for (int i = 1; i < argc; i++) {
                FILE *file = fopen(argv[i], "r");
                putchar(file ? fgetc(file) : argv[i][0]);
            }
            return 5;
        }"#;
    let folder = Folder::with(&[("check.c", checker), ("test/1.in", "i"), ("test/1.out", "a"), ("bad.c", "oops")]);
    folder.write("a.wasm", printing("o", "", 0));
    for (judge, message) in [("check.c", "ioa"), ("check.c x", "ioax"), ("check.c {test_output} x {test_input}", "axi")]
    {
        let report = folder.run(&format!("test a.wasm --format json -J '{judge}'")).exits(1).json();
        assert_eq!((&report["cases"][0]["message"], &report["provenance"]), (&message.into(), &"native".into()));
    }
    folder.run("test a.wasm -J bad.c").exits(2).says("the checker bad.c does not compile");
}

#[test]
fn rust_is_compiled_by_the_users_rustc_and_runs_in_the_sandbox() {
    let source = r#"mod deep;
        fn main() {
            let unused = 0;
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            match text.trim() {
                "deep" => println!("{}", deep::depth(1_000_000)),
                "large" => println!("{:?}", std::hint::black_box(vec![1u8; 1 << 30]).last()),
                other => println!("{}", [7][other.len()]),
            }
        }"#;
    let deep = "pub fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }";
    let folder = with_case(&[
        ("a.rs", source),
        ("deep.rs", deep),
        ("bad.rs", "fn main() { absent() }"),
        ("test/2.in", "deep"),
        ("test/2.out", "1000000"),
        ("test/3.in", "large"),
        ("test/4.in", "panic"),
    ]);
    let run = folder.run("test a.rs --format json").exits(1).says("unused variable");
    let report = run.json();
    assert_eq!((run.verdicts().as_str(), &report["provenance"]), ("AC AC MLE RE", &"native".into()));
    assert_eq!(report["cases"][3]["message"], "index out of bounds: the len is 1 but the index is 5");
    assert_eq!(report["cases"][3]["source_line"], 8);
    folder.run("test bad.rs").exits(1).says("cannot find function `absent`").says("did not compile");
}

#[test]
fn verify_compiles_a_packages_rust_only_when_asked() {
    let folder = Folder::with(&[
        ("p/1.in", ""),
        ("p/1.out", "7"),
        ("p/solutions/accepted/seven.rs", "fn main() { print!(\"7\") }"),
        ("p/solutions/accepted/unfinished.rs", "fn main() { absent() }"),
    ]);
    Run::of(folder.command("verify p").env("RUSTC", "absent")).exits(2).says("only with --rust");
    let results = folder.run("verify p --rust --format json").exits(1).says("cannot find function").json();
    assert_eq!((&results["totals"]["as_expected"], &results["totals"]["unexpected"]), (&1.into(), &1.into()));
}

#[test]
fn a_missing_rustc_or_target_is_explained() {
    let profile = "[profiles.bare]\nrust = [\"--sysroot\", \"test\"]";
    let folder = with_case(&[("a.rs", "fn main() {}"), ("wasmjudge.toml", profile)]);
    Run::of(folder.command("test a.rs").env_remove("RUSTC").env("PATH", "")).exits(2).says("https://rustup.rs");
    folder.run("test a.rs -P bare").exits(2).says("run `rustup target add wasm32-wasip1`");
}

#[test]
fn run_passes_the_streams_through() {
    let folder = Folder::with(&[("echo.c", "#include <stdio.h>\nint main(int n, char **args) { puts(args[2]); }")]);
    folder
        .write("cat.wasm", cat())
        .write("fail.wasm", printing("out\x1b[2J", "err\n", 3))
        .write("spin.wasm", spinning());
    let text = "raw \x1b[1m 日本語\r\n".repeat(1000);
    let run = folder.run_with_input("run cat.wasm", &text).exits(0);
    assert_eq!((run.stdout, run.stderr), (text, String::new()));
    assert_eq!(folder.run("run echo.c -- one -two").exits(0).stdout, "-two\n");
    assert_eq!(folder.run("run fail.wasm").exits(1).says("err\n").says("exit code 3").stdout, "out\x1b[2J");
    folder.run("run spin.wasm -t 10").exits(1).says("TLE");
    folder.run("run cat.wasm --stats").exits(0).says("128 KiB");
    #[cfg(unix)]
    assert_eq!(support::programs::on_terminal(folder.command("run fail.wasm")), "out\\x1B[2J");
}

#[test]
fn watch_judges_again_when_the_source_or_a_case_changes() {
    let folder = with_case(&[]);
    folder.write("a.wasm", printing("6", "", 0));
    let mut child =
        Background(folder.command("test a.wasm --watch").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut screen = BufReader::new(child.0.stdout.take().unwrap());
    read_until(&mut screen, "Passed 0 of 1");
    // As an editor saves.
    folder.write("draft", printing("7", "", 0));
    std::fs::rename(folder.path("draft"), folder.path("a.wasm")).unwrap();
    read_until(&mut screen, "Passed 1 case");
    folder.write("test/2.in", "");
    read_until(&mut screen, "Passed 1 of 2");
    #[cfg(unix)]
    assert_eq!(child.signal(libc::SIGINT), Some(130));
}

#[test]
fn imports_reach_packages_and_folders_beside_the_source() {
    let folder = Folder::with(&[
        ("test/1.in", "\n"),
        ("test/1.out", "42\n"),
        ("a.py", "import pkg.deep.value\nfrom other.half import HALF\nprint(pkg.deep.value.VALUE + HALF)"),
        ("pkg/__init__.py", ""),
        ("pkg/deep/value.py", "from ..base import BASE as VALUE"),
        ("pkg/base.py", "import beside\nBASE = beside.NUMBER"),
        ("beside.py", "NUMBER = 21"),
        ("other/half.py", "HALF = 21"),
        ("ts/main.ts", "import { value } from './lib';\nconsole.log(value);"),
        ("ts/lib/index.ts", "import { half } from '../half.js';\nexport const value: number = 2 * half;"),
        ("ts/half.ts", "export const half = 21;"),
    ]);
    for program in ["a.py", "ts/main.ts", "ts"] {
        folder.run(&format!("test {program} -d test")).exits(0);
    }
}

#[test]
fn a_traceback_has_the_name_of_the_users_file() {
    let folder = Folder::with(&[("a.py", "[][0]"), ("a.js", "null.x"), ("p/1.in", ""), ("p/1.out", "")]);
    folder.run("test a.py --problem p").exits(1).says("File \"a.py\", line 1");
    folder.run("test a.js --problem p").exits(1).says("(a.js:1");
}

//! `wasmjudge verify`, derived time limits, and packages that only show their faults when judged.

mod support;

use serde_json::{Value, json};
use support::{Folder, quoted, repository};

const DOUBLES: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
const CASE: [(&str, &str); 2] = [("p/1.in", "3\n"), ("p/1.out", "6\n")];

/// The clock follows fuel, so these take the same judge time on any machine.
fn spins_in_c(milliseconds: u32) -> String {
    let spin = format!("int n; while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)) {{}}");
    format!("#include <time.h>\n{}", DOUBLES.replace("int n;", &spin))
}

fn spins_in_python(milliseconds: u32) -> String {
    format!("import time\nwhile time.process_time() * 1000 < {milliseconds}: pass\nprint(2 * int(input()))\n")
}

fn with_a_case(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&CASE, files].concat())
}

fn solution<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["problems"][0]["solutions"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn each_language_gets_the_limit_of_its_own_solutions() {
    let folder = Folder::with(&[
        ("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.01}"),
        ("p/data/secret/1.in", "3"),
        ("p/data/secret/1.ans", "6"),
        ("p/submissions/accepted/a.c", &spins_in_c(7)),
        ("p/submissions/accepted/a.py", &spins_in_python(82)),
        ("p/submissions/time_limit_exceeded/barely.c", &spins_in_c(25)),
        ("p/submissions/time_limit_exceeded/slow.py", &spins_in_python(999)),
    ]);
    let results = folder.run("verify p --format json").exits(0).json();
    let limits = &results["problems"][0]["time_limits"];
    assert_eq!([&limits["c"], &limits["python"], &limits["wasm"]], [0.02, 0.17, 0.02]);
    let (barely, slow) =
        (solution(&results, "time_limit_exceeded/barely.c"), solution(&results, "time_limit_exceeded/slow.py"));
    assert_eq!([&barely["narrow"], &barely["stopped"], &slow["narrow"], &slow["stopped"]], [true, false, false, true]);

    let report =
        folder.run("test p/submissions/time_limit_exceeded/barely.c --problem p --format json").exits(1).json();
    assert_eq!((&report["verdict"], &report["limits"]["seconds"]), (&json!("TLE"), &json!(0.02)));

    // What was derived is not kept past a change.
    folder.write("p/submissions/accepted/a.c", DOUBLES);
    let report = folder.run("test p/submissions/accepted/a.c --problem p --format json").exits(0).json();
    assert_eq!(report["limits"]["seconds"], 0.01);
}

#[test]
fn a_quick_python_solution_does_not_give_other_languages_its_time_factor() {
    let folder = with_a_case(&[("p/solutions/accepted/a.py", "print(2 * int(input()))")]);
    let results = folder.run("verify p --format json").exits(0).json();
    let limits = &results["problems"][0]["time_limits"];
    assert_eq!(["c", "java", "python", "javascript"].map(|language| &limits[language]), [1.0, 2.0, 15.0, 30.0]);
}

#[test]
fn the_matrix_names_what_is_unexpected_and_what_is_skipped() {
    let folder = with_a_case(&[
        ("p/problem.toml", "time_limit = 1"),
        ("p/solutions/accepted/wrong.py", "print(7)"),
        ("p/solutions/accepted/old.py", "print 6"),
        ("p/solutions/accepted/Main.kt", ""),
        ("p/solutions/wrong_answer/broken.py", "print("),
        ("p/solutions/rejected/crash.py", "1 / 0"),
    ]);
    folder
        .run("verify .")
        .exits(1)
        .says("unexpected: accepted/wrong.py: expected AC, but got WA on case 1")
        .says("unexpected: wrong_answer/broken.py: it does not compile")
        .says("skipped: accepted/old.py: Python 2 is not one of our languages")
        .says("✓  rejected/crash.py")
        .says("1 of 3 solutions did as expected; 2 skipped.");
}

#[test]
fn nothing_to_verify_and_missing_data_are_no_pass() {
    with_a_case(&[]).run("verify p").exits(2).says("no solution to verify");
    let folder = with_a_case(&[("p/2.in", ""), ("p/solutions/wrong_answer/a.py", "print(7)")]);
    folder.run("verify p").exits(2).says("2.out is missing");
}

#[test]
fn scored_packages_verify() {
    let packages = ["kattis-legacy", "polygon"].map(|name| quoted(repository("tests/corpus").join(name)));
    Folder::new().run(&format!("verify {}", packages.join(" "))).exits(0).says("3 of 3 solutions");
}

#[test]
fn a_broken_checker_is_never_the_students_fault() {
    for (protocol, checker, words) in [
        ("simple", "print(", "the checker check.py does not compile"),
        ("command", "1 / 0", "the checker crashed with ZeroDivisionError"),
        ("simple", "import os\nos.abort()", "the checker crashed"),
        ("kattis", "", "the checker ended with exit code 0"),
        ("kattis", "with open('feedback/score.txt', 'w') as file: file.write('lots')\nexit(42)", "not a number"),
        ("testlib", "import sys\nprint('FAIL no answer', file=sys.stderr)\nexit(3)", "FAIL no answer"),
    ] {
        let manifest = format!("[checker]\nsource = 'check.py'\nprotocol = '{protocol}'");
        let folder = with_a_case(&[("p/problem.toml", &manifest), ("p/check.py", checker), ("a.c", DOUBLES)]);
        let run = folder.run("test a.c --problem p --format json").exits(2).says(words);
        assert_eq!(run.json()["verdict"], "SE");
    }
}

#[test]
fn a_polygon_checker_reads_what_the_interactor_wrote_down() {
    let package = "<problem><judging><testset name='tests'>
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
        <tests><test method='manual'/></tests></testset></judging><assets>
        <interactor><source path='talk.py' type='python.3'/></interactor>
        <checker><source path='check.py' type='python.3'/></checker>
        <solutions><solution tag='main'><source path='right.py' type='python.pypy3'/></solution>
        <solution tag='wrong-answer'><source path='wrong.py' type='python.3'/></solution></solutions></assets></problem>";
    let folder = Folder::with(&[
        ("problem.xml", package),
        ("1", "3"),
        (
            "talk.py",
            "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nwith open(sys.argv[2], 'w') as log: log.write('heard ' + input())",
        ),
        (
            "check.py",
            "import sys\noutput, answer = (open(name).read() for name in sys.argv[2:4])\nassert answer == 'heard 6'\nexit(output != answer)",
        ),
        ("right.py", "print(2 * int(input()))"),
        ("wrong.py", "print(input())"),
    ]);
    folder.run("verify .").exits(0).says("2 of 2 solutions");
}

#[test]
fn what_a_package_says_of_cpp_holds_for_its_variants() {
    let folder = Folder::with(&[
        ("p/problem.yaml", "problem_format_version: 2025-09\nlanguages: cpp\nlimits: {time_limit: 1}"),
        ("p/data/secret/1.in", "3"),
        ("p/data/secret/1.ans", "6"),
        ("p/include/cpp/driver.h", DOUBLES),
        ("a.cpp", "#include \"driver.h\""),
    ]);
    folder.run("test a.cpp --problem p --language cpp17").exits(0);
}

#[test]
fn a_python_driver_imports_the_submission_by_the_examples_name() {
    let folder = Folder::with(&[
        ("p/problem.yaml", "problem_format_version: 2025-09\nlanguages: python3\nlimits: {time_limit: 1, code: 1}"),
        ("p/data/secret/1.in", "3"),
        ("p/data/secret/1.ans", "6"),
        ("p/include/python3/__main__.py", "from doubling import twice\nprint(twice(int(input())))"),
        ("p/submissions/accepted/doubling.py", "def twice(n): return 2 * n"),
        ("mine.py", "def twice(n): return n + n"),
        ("long.py", &"#\n".repeat(513)),
        ("a.c", DOUBLES),
    ]);
    folder.run("test mine.py --problem p").exits(0);
    folder.run("test long.py --problem p").exits(1).says("this problem's limit is 1024");
    folder.run("test a.c --problem p").exits(1).says("may be solved only in python");
}

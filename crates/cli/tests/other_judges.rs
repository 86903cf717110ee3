//! Packages get the verdicts and scores that their own judges give.

mod support;

use serde_json::Value;
use support::{Folder, Run};

const ECHO: &str = "print(input())";

/// The run of `test` on the package made of these files, with a solution in Python.
fn judge(files: &[(&str, &str)], solution: &str) -> Run {
    package(files).write("a.py", solution).run("test a.py --problem p --format json")
}

fn package(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(path, contents)| _ = folder.write(&format!("p/{path}"), contents));
    folder
}

/// As in `WA 40`.
#[track_caller]
fn grade(run: &Run) -> String {
    let report = run.json();
    let score = report["score"].as_f64().map(|score| format!(" {score}")).unwrap_or_default();
    format!("{}{score}", report["verdict"].as_str().unwrap())
}

#[test]
fn dmoj_counts_right_lines() {
    let lone = "checker: linecount\ntest_cases: [{out: lines, points: 100}]";
    let batch = "checker: linecount\ntest_cases: [{batched: [{out: lines}, {out: lines}], points: 100}]";
    for (init, solution, expected) in [
        (lone, r"print(' a \n\nb\nc\nd  d')", "WA 75"),
        (lone, r"print('a\nb\nc\nd d\ne')", "WA 0"),
        (lone, r"print('a\n b\nc\nd d')", "AC 100"),
        (lone, "print('a'); exit(3)", "RE 25"),
        (batch, "print('a')", "WA 0"),
    ] {
        assert_eq!(grade(&judge(&[("init.yml", init), ("lines", "a\nb\nc\nd d")], solution)), expected, "{solution}");
    }
}

#[test]
fn dmoj_stops_at_a_failed_pretest() {
    let init = "pretest_test_cases: [{in: a, out: b, points: 5}]\ntest_cases: [{in: b, out: b, points: 100}]";
    let files = [("init.yml", init), ("a", "a"), ("b", "b")];
    assert_eq!([ECHO, "print('b')"].map(|solution| grade(&judge(&files, solution))), ["WA 0", "AC 100"]);
}

#[test]
fn dmoj_takes_partial_points_for_a_pass() {
    let init = "checker: {name: bridged, args: {files: check.py, type: testlib}}\n\
        test_cases: [{batched: [{in: a}], points: 10}, {batched: [{in: a}], points: 90, dependencies: [1]}]";
    let checker = "import sys\nprint('points 5', file=sys.stderr)\nexit(7)";
    assert_eq!(grade(&judge(&[("init.yml", init), ("a", "a"), ("check.py", checker)], ECHO)), "AC 10");
}

#[test]
fn dmoj_needs_no_flush_from_an_interactor_nor_from_an_unbuffered_submission() {
    let in_c = r#"#include <stdio.h>
        int main(void) { int n; printf("6\n"); scanf("%d", &n); printf("bye\n"); return n != 7; }"#;
    let in_python = "import sys\nprint(6)\nanswer = sys.stdin.readline()\nprint('bye')\nexit(answer != '7\\n')";
    let reply_in_c = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d\n", n + 1); scanf("%*s"); }"#;
    let reply_in_python = "from sys import stdin\nif __name__ == '__main__':\n \
        print(int(stdin.readline()) + 1); stdin.readline()";
    let solutions = [("a.c", reply_in_c), ("a.py", reply_in_python)];
    for (interactor, (name, solution)) in ["talk.py", "talk.c"].into_iter().zip(solutions) {
        for (unbuffered, expected) in [(true, "AC 1"), (false, "TLE 0")] {
            let init = format!("unbuffered: {unbuffered}\ninteractive: {{files: {interactor}}}\ntest_cases: [{{}}]");
            let folder = package(&[("init.yml", &init), ("talk.c", in_c), ("talk.py", in_python)]);
            let run = folder.write(name, solution).run(&format!("test {name} --problem p --format json"));
            assert_eq!(grade(&run), expected, "{name}: {}", run.stdout);
        }
    }
}

#[test]
fn hydro_reads_points_from_a_checker_in_its_own_way() {
    let checker = "import sys\ncode, words = open(sys.argv[1]).read().split(' ', 1)\n\
        print(words, file=sys.stderr)\nexit(int(code))";
    let cases = [
        ("7 points 0.5 half", "WA", 2.0),
        ("7 points 100 all", "AC", 5.0),
        ("50 partially correct (50) half", "WA", 2.0),
        ("1 wrong answer score(4) nearly", "WA", 4.0),
        ("1 wrong answer status(1) score(3)", "AC", 3.0),
        ("1 wrong answer found score(4)", "WA", 0.0),
        ("0 ok", "AC", 5.0),
    ];
    let listed = (0..cases.len()).map(|index| format!("{{input: '{index}', score: 5}},")).collect::<String>();
    let config = format!("checker_type: testlib\nchecker: check.py\ncases: [{listed}]");
    let folder = package(&[("config.yaml", &config), ("check.py", checker)]);
    cases.iter().enumerate().for_each(|(index, (said, ..))| _ = folder.write(&format!("p/{index}"), said));
    let report = folder.write("a.py", ECHO).run("test a.py --problem p --format json").json();
    for (index, (said, verdict, score)) in cases.into_iter().enumerate() {
        let case = &report["cases"][index];
        assert_eq!((&case["verdict"], &case["score"]), (&Value::from(verdict), &Value::from(score)), "{said}");
    }
}

#[test]
fn hydro_reads_a_score_file_only_after_a_rejection() {
    for (code, expected) in [(43, "WA 40"), (42, "AC 100")] {
        let checker = format!("import sys\nopen(sys.argv[3] + '/score.txt', 'w').write('40')\nexit({code})");
        let config = "checker_type: kattis\nchecker: check.py";
        let files = [("config.yaml", config), ("check.py", &checker), ("1.in", "1"), ("1.out", "1")];
        assert_eq!(grade(&judge(&files, ECHO)), expected);
    }
}

#[test]
fn hydro_caps_a_minimum_at_the_points_of_its_subtask() {
    let config = "subtasks:\n- {score: 30, cases: [{input: a, output: a, score: 100}]}\n\
        - {score: 70, cases: [{input: a, output: b, score: 100}]}";
    let run = judge(&[("config.yaml", config), ("a", "a"), ("b", "b")], ECHO);
    assert_eq!((grade(&run).as_str(), run.json()["max_score"].as_f64()), ("WA 30", Some(100.0)));
}

#[test]
fn a_checker_finds_testlib_though_the_package_lacks_it() {
    let checker = "#include \"testlib.h\"\nint main(int count, char **words) {\n\
        registerTestlibCmd(count, words); ouf.readInt(); quitp(0.25, \"some\"); }";
    let config = "checker_type: testlib\nchecker: check.cc";
    let files = [("config.yaml", config), ("check.cc", checker), ("1.in", "1"), ("1.out", "1")];
    assert_eq!(grade(&judge(&files, ECHO)), "WA 25");
}

#[test]
fn kattis_ignores_a_failed_sample_only_if_the_rest_is_judged() {
    for (on_reject, expected) in [("continue", "AC 100"), ("break", "WA 0")] {
        let files = [
            ("problem.yaml", "type: scoring"),
            ("data/testdata.yaml", &format!("on_reject: {on_reject}\ngrader_flags: ignore_sample\naccept_score: 100")),
            ("data/sample/1.in", "1"),
            ("data/sample/1.ans", "2"),
            ("data/secret/1.in", "1"),
            ("data/secret/1.ans", "1"),
        ];
        assert_eq!(grade(&judge(&files, ECHO)), expected);
    }
}

#[test]
fn kattis_data_need_not_be_utf_8_and_a_failure_brings_its_hint() {
    let folder = package(&[("problem.yaml", ""), ("data/secret/1.hint", "Mind the accents.")]);
    folder.write("p/data/secret/1.in", b"caf\xe9\n").write("p/data/secret/1.ans", b"caf\xe9\n");
    folder.write("right.py", "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())").write("wrong.py", "");
    folder.run("test right.py --problem p").exits(0).never_says("accents");
    folder.run("test wrong.py --problem p").exits(1).says("Mind the accents.");
}

#[test]
fn kattis_leaves_time_for_a_slow_wrong_answer() {
    let slow = "#include <time.h>\n\
        int main(void) { while (clock() < 0.13 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 9999; i++); }";
    let folder = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "3"),
        ("submissions/accepted/a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }"),
        ("submissions/wrong_answer/slow.c", slow),
        ("submissions/wrong_answer/quick.py", ""),
    ]);
    let results = folder.run("verify p --format json").exits(0).json();
    let limits = &results["problems"][0]["time_limits"];
    assert_eq!([limits["c"].as_f64(), limits["python"].as_f64()], [Some(0.3), Some(4.5)]);
}

#[test]
fn a_folder_without_cases_names_its_files() {
    judge(&[("q1.dat", ""), ("r1.dat", "")], ECHO).exits(2).says("among q1.dat, r1.dat");
}

#[test]
fn a_profile_takes_the_usual_options_of_gcc() {
    let options = r#"["-g", "-m64", "-ansi", "-fno-strict-aliasing", "-march=native", "-Wl,-z,stack-size=9", "-lm"]"#;
    let source = "#include <stdio.h>\n\
        int main(void) { int inline = __STRICT_ANSI__; return !printf(\"%d\", inline); }";
    let folder = Folder::with(&[("a.c", source), ("test/1.in", ""), ("test/1.out", "1")]);
    folder.write("wasmjudge.toml", format!("[profiles.old]\nc = {options}")).run("test a.c -P old").exits(0);
}

#[test]
fn a_header_may_forbid_rand_as_an_old_testlib_does() {
    let header = "#include <cstdio>\n#include <cstdlib>\n__attribute__ ((error(\"Use \"\n\"another\")))\nint rand() { return 4; }";
    let folder = Folder::with(&[("old.h", header), ("a.cpp", "#include \"old.h\"\nint main() {}"), ("test/1.in", "")]);
    folder.write("wasmjudge.toml", "[profiles.old]\ncpp = ['-std=c++11']").run("test a.cpp -P old").exits(0);
}

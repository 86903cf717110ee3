//! What the flags of `wasmjudge test` decide.

mod support;

use support::programs::{cat, growing, printing, spinning};
use support::{Folder, Run};

/// Cases for `cat.wasm`, each as the answer and the output.
fn cases(pairs: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("cat.wasm", cat());
    for (number, (answer, output)) in (1..).zip(pairs) {
        folder.write(&format!("test/{number}.in"), output).write(&format!("test/{number}.out"), answer);
    }
    folder
}

#[track_caller]
fn verdicts(folder: &Folder, flags: &str) -> String {
    folder.run(&format!("test cat.wasm --format json {flags}")).verdicts()
}

#[test]
fn cases_are_beside_the_source_unless_a_folder_is_named() {
    let folder =
        Folder::with(&[("a/test/1.in", "x\n"), ("a/test/1.out", "x\n"), ("more/2.in", "x"), ("more/2.ans", "y")]);
    folder.write("a/cat.wasm", cat()).write("cat.wasm", cat());
    folder.run("t a/cat.wasm").exits(0).says("Passed 1 case in the native sandbox");
    folder.run("test a/cat.wasm -d more").exits(1).says("Case 2 gave a wrong answer");
    folder.run("test a/cat.wasm --test-dir absent").exits(2).says("absent");
    folder.run("test cat.wasm").exits(2).says("there are no cases in test");
}

#[test]
fn a_case_without_an_answer_is_only_run_and_an_empty_answer_demands_silence() {
    let folder = cases(&[("", "x\n"), ("", "")]);
    folder.write("test/3.in", "unchecked words\n").write("fail.wasm", printing("", "", 3));
    assert_eq!(verdicts(&folder, ""), "WA AC AC");
    folder.run("test cat.wasm").says("Not compared").says("unchecked words");
    folder.run("test cat.wasm -v failure").says("Not compared").never_says("unchecked words");
    assert_eq!(folder.run("test fail.wasm --format json").verdicts(), "RE RE RE");
}

#[test]
fn white_space_matters_as_the_flags_say() {
    let folder = cases(&[
        ("a b\n", "a b\n"),
        ("a b\n", "a b"),
        ("a b\n", "a b \n\n"),
        ("a b\n", "a  b\n"),
        ("a b\n", "a\nb\n"),
        ("a\nb\n", "b\na\n"),
        ("a b\n", "A B\n"),
        ("a\r\nb\r\n", "a\nb\n"),
    ]);
    for (flags, expected) in [
        ("", "AC AC AC WA WA WA WA AC"),
        ("-s", "AC AC AC WA WA WA WA AC"),
        ("--compare lines", "AC AC AC WA WA WA WA AC"),
        ("-S", "AC AC WA WA WA WA WA AC"),
        ("-S --no-ignore-line-ending", "AC AC WA WA WA WA WA WA"),
        ("--compare exact", "AC WA WA WA WA WA WA AC"),
        ("--no-ignore-line-ending", "AC WA WA WA WA WA WA WA"),
        ("--compare exact --no-ignore-line-ending -l", "AC WA WA WA WA WA WA AC"),
        ("--compare tokens", "AC AC AC AC AC WA WA AC"),
        ("--compare tokens-by-line", "AC AC AC AC WA WA WA AC"),
        ("--compare unordered-lines", "AC AC AC WA WA AC WA AC"),
        ("--compare case-insensitive", "AC AC AC WA WA WA AC AC"),
        ("--compare tokens --ignore-case", "AC AC AC AC AC WA AC AC"),
    ] {
        assert_eq!(verdicts(&folder, flags), expected, "{flags}");
    }
}

#[test]
fn numbers_may_be_off_by_the_float_error() {
    let folder = cases(&[("0.001\n", "0.0015\n"), ("1000\n", "1000.5\n"), ("1\n", "1.1\n")]);
    assert_eq!(verdicts(&folder, ""), "WA WA WA");
    assert_eq!(verdicts(&folder, "-e 1e-3"), "AC AC WA");
    assert_eq!(verdicts(&folder, "--float-error 0.001 --float-error-type absolute"), "AC WA WA");
    assert_eq!(verdicts(&folder, "-e 1e-3 --float-error-type relative"), "WA AC WA");
    folder.run("test cat.wasm -e nan").exits(2).says("such as 1e-6");
}

#[test]
fn limits_are_in_milliseconds_and_mebibytes() {
    let folder = Folder::with(&[("test/1.in", "")]);
    folder.write("spin.wasm", spinning()).write("grow.wasm", growing(20));
    let report = folder.run("test spin.wasm -t 15 -m 16 --format json").exits(1).json();
    assert_eq!((&report["verdict"], &report["cases"][0]["time"]), (&"TLE".into(), &0.015.into()));
    assert_eq!(report["limits"]["memory"], 16 << 20);
    assert_eq!(folder.run("test grow.wasm --memory-limit 16 --format json").verdicts(), "MLE");
    folder.run("test grow.wasm -m 32").exits(0);
    folder.run("test grow.wasm --time-limit 0").exits(2);
}

#[test]
fn fast_fail_starts_nothing_after_a_failure() {
    let folder = cases(&[("a", "a"), ("a", "b"), ("a", "a"), ("a", "b")]);
    assert_eq!(verdicts(&folder, "-j 3"), "AC WA AC WA");
    for jobs in [1, 4] {
        let run = folder.run(&format!("test cat.wasm -f --jobs {jobs} --format json"));
        assert_eq!((run.verdicts(), &run.json()["skipped"]), ("AC WA".into(), &serde_json::json!(["3", "4"])));
    }
}

#[test]
fn cases_after_a_timeout_are_skipped_unless_all_are_asked_for() {
    let folder = cases(&[("a", "a"), ("b", "b"), ("c", "c")]);
    folder.write("loop.wasm", wat::parse_str(r#"(module (func (export "_start") (loop (br 0))))"#).unwrap());
    folder.run("test loop.wasm -t 10").exits(1).says("2 cases did not need to run");
    assert_eq!(folder.run("test loop.wasm -t 10 --all-cases --format json").verdicts(), "TLE TLE TLE");
}

#[test]
fn input_path_names_one_case() {
    let folder = cases(&[("a", "a"), ("a", "b")]);
    folder.write("lone.txt", "\u{feff}no answer\r\n");
    assert_eq!(verdicts(&folder, "-I test/1.in"), "AC");
    assert_eq!(verdicts(&folder, "--input-path test/2.in"), "WA");
    assert_eq!(
        folder.run("test cat.wasm -I lone.txt --format json").json()["cases"][0]["stdout"]["text"],
        "no answer\n"
    );
    folder.run_with_input("test cat.wasm -I -", "from a pipe\n").exits(0).says("Not compared").says("from a pipe");
    folder.run("test cat.wasm -I absent.in").exits(2).says("cannot read absent.in");
}

#[test]
fn flags_replace_only_what_they_name_in_a_problem() {
    let folder = Folder::with(&[
        ("sum/problem.toml", "time_limit = 3.0\nmemory_limit = 64\n[compare]\nmode = \"tokens\"\n"),
        ("sum/1.in", "1\n2\n"),
        ("sum/1.out", "1 2\n"),
    ]);
    folder.write("cat.wasm", cat());
    let report = folder.run("test cat.wasm --problem sum -t 500 --format json").exits(0).json();
    assert_eq!((&report["limits"]["seconds"], &report["limits"]["memory"]), (&0.5.into(), &(64 << 20).into()));
    assert_eq!(verdicts(&folder, "--problem sum -s"), "WA");
    assert_eq!(verdicts(&folder, "--problem sum -I sum/1.in"), "AC");
}

#[test]
fn what_cannot_be_judged_is_a_report_too() {
    let folder = cases(&[("a", "a")]);
    folder.write("broken/problem.toml", "time_limit = \"soon\"").write("junk.wasm", "not a module");
    for (args, cause) in [("cat.wasm --problem broken", "problem.toml"), ("absent.c", "absent.c")] {
        let report = folder.run(&format!("test {args} --format json")).exits(2).json();
        assert_eq!(report["verdict"], "SE");
        assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
        folder.run(&format!("test {args} --format junit")).exits(2).says("<error").says(cause);
    }
    assert_eq!(folder.run("test junk.wasm --format json").exits(1).json()["verdict"], "CE");
    folder.run("test junk.wasm --format junit").exits(1).says(r#"<testcase name="compile""#).says("<failure");
}

#[test]
fn junit_has_a_test_for_each_case() {
    let folder = cases(&[("a\n", "a\n"), ("a\n", "<b> & \x1b\0\n"), ("a\n", "a\n")]);
    let xml = folder.run("test cat.wasm -f --format junit").exits(1).stdout;
    insta::assert_snapshot!(regex_lite::Regex::new(r#" time="[\d.]+""#).unwrap().replace_all(&xml, ""));
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let folder = Folder::new();
    for command in ["", "test", "stress", "run", "completions"] {
        folder.run(&format!("{command} --help")).exits(0).says("Examples:\n  wasmjudge ");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder.run(&format!("completions {shell}")).exits(0).says("float-error-type").says("stress");
    }
}

#[test]
fn a_reader_that_leaves_changes_nothing() {
    let folder = cases(&[("a", "b")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(folder.command("test cat.wasm").stdout(writer)).exits(1).stderr, "");
}

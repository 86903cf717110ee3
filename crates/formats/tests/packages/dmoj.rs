use wasmjudge_core::scoring::Aggregate::{Min, Sum};

use crate::{Files, Saved, assert_says, groups, named, pairs};

fn with_archive(init: &str, data: Files) -> Saved {
    let saved = Saved::folder(&[("init.yml", &format!("archive: p.zip\n{init}"))]);
    std::fs::copy(&Saved::zip(data).path, saved.path.join("p.zip")).unwrap();
    saved
}

#[test]
fn batches_are_listed_or_found_in_file_names() {
    let batched = "d/p.1.1.in d/p.1.1.out d/p.1.2.in d/p.1.2.out d/p.2.1.in d/p.2.1.out";
    let listed = "points: 5\nout: d/p.1.1.out\ntest_cases: [{in: d/p.1.1.in}, {in: d/p.1.2.in}]";
    for (init, data, expected) in [
        ("points: [40, 60]", batched, vec![(Min, 40.0, 2), (Min, 60.0, 1)]),
        ("test_cases: {case_points: [1, 2, 3]}", batched, vec![(Min, 1.0, 2), (Min, 2.0, 1)]),
        (listed, batched, vec![(Sum, 10.0, 2)]),
        ("", "s1.1.in s1.1.out s1.2.in s1.2.out notes.in", vec![(Sum, 2.0, 2)]),
        ("", "p.in.1a2 p.out.1a2 p.in.1b3 p.out.1b3", vec![(Min, 1.0, 2)]),
        ("test_cases: [{points: 1, batched: [{out: a, points: 7}, {out: a, points: 7}]}]", "a", vec![(Min, 7.0, 2)]),
    ] {
        assert_eq!(groups(&with_archive(init, &named(data)).open()), expected, "{init} {data}");
    }
    let package = with_archive("", &named("in10.txt out10.txt in9.txt out9.txt")).open();
    assert_eq!(pairs(&package), "in9.txt>out9.txt in10.txt>out10.txt");
    assert_says(with_archive("", &named("s1.1.in s2.1.in")).refusal(), "s1.1.in and s2.1.in for the same case");
}

#[test]
fn every_line_of_data_ends_in_a_line_feed_unless_it_is_binary() {
    for (init, expected) in [("binary_data: no", ["1\n2\n3\n", ""]), ("binary_data: yes", ["1\r\n2\r3", ""])] {
        let package = with_archive(init, &[("1.in", "1\r\n2\r3"), ("1.out", "")]).open();
        assert_eq!(["p.zip/1.in", "p.zip/1.out"].map(|path| package.file(path).unwrap()), expected);
    }
}

#[test]
fn a_case_may_have_its_own_output_limit() {
    let package = with_archive("test_cases: [{out: a, output_limit_length: 9}, {out: a}]", &named("a")).open();
    let limits = package.problem.cases.iter().map(|case| case.limits.map(|limits| limits.output));
    assert_eq!(Vec::from_iter(limits), [Some(9), None]);
}

#[test]
fn what_we_cannot_honour_is_refused_by_name() {
    let bridged = |args: &str| format!("{{name: bridged, args: {{files: check.py, {args}}}}}");
    for (init, words) in [
        ("generator: gen.cpp", "`generator: gen.cpp`"),
        ("checker: check.py\ntest_cases: [{out: a}]", "the checker \"check.py\""),
        ("archive: check.py", "check.py: not a folder or a readable zip"),
        ("test_cases+: '[]'", "`test_cases+`, whose value is Python code"),
        ("test_cases: [{out: a, points++: node = 2}]", "`points++`"),
        ("binary-data: true", "`binary-data`"),
        ("test_cases: [{out: a, binary_data: true}]", "`binary_data` for only some cases"),
        ("test_cases: [{batched: [{out: a, points: 2}, {out: a}]}]", "different `points`"),
        ("test_cases: [{batched: [{batched: [{out: a}]}]}]", "another batch"),
        ("test_cases: [{batched: [{out: a}], dependencies: [2]}, {batched: [{out: a}]}]", "no earlier batch"),
        ("out: a\ntest_cases: [{batched: [{}]}, {batched: [{}], points: 0, dependencies: [1]}]", "without points"),
        (&format!("checker: {}", bridged("lang: PY2")), "`lang: PY2`"),
        (
            &format!("checker: {}\ntest_cases: [{{checker: {}}}]", bridged(""), bridged("type: testlib")),
            "another checker",
        ),
    ] {
        assert_says(Saved::folder(&[("init.yml", init), ("check.py", "")]).refusal(), words);
    }
}

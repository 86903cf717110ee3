use wasmjudge_core::compare::Mode;
use wasmjudge_core::scoring::Aggregate::{Min, Sum};
use wasmjudge_formats::{Format, Package};

use crate::{Saved, assert_says, groups, named, pairs};

fn open(file: &str, contents: &str, data: &str) -> Package {
    Saved::zip(&[named(data), vec![(file, contents)]].concat()).open()
}

#[test]
fn subtasks_are_found_in_file_names_and_share_out_the_points() {
    let config = "time: 1500ms\nmemory: 1g\nchecker_type: testlib\nchecker: wcmp";
    for file in ["config.yaml", "config.yml"] {
        let package = open(file, config, "a1-1.in a1-1.out a1-2.in a1-2.out a2-1.in a2-1.out a10-1.in a10-1.out");
        assert_eq!(groups(&package), [(Min, 33.0, 2), (Min, 33.0, 1), (Min, 34.0, 1)]);
        let (limits, comparison) = (package.problem.limits, package.problem.comparison);
        assert_eq!((limits.seconds, limits.memory, comparison.mode), (1.5, 1 << 30, Mode::Tokens));
        assert!(package.problem.published().cases.is_empty());
    }
}

#[test]
fn files_pair_up_by_its_rules_and_the_rest_are_no_cases() {
    for (data, expected) in [
        ("1.in 1.out old.in old.out 2.in 3.out extra/4.in extra/4.out", "1.in>1.out"),
        ("1.txt 1.out 2.in.txt 2.ans.txt 3.txt", "1.txt>1.out 2.in.txt>2.ans.txt"),
        ("input10.txt output10.txt input9.txt output9.txt", "input9.txt>output9.txt input10.txt>output10.txt"),
        ("sum.in1 sum.ou1 sum.in2 sum.out2", "sum.in1>sum.ou1 sum.in2>sum.out2"),
        ("b1.in b1.out a2.in a2.out 3-big.in 3-big.ans", "b1.in>b1.out a2.in>a2.out 3-big.in>3-big.ans"),
    ] {
        let package = open("config.yaml", "", data);
        assert_eq!(pairs(&package), expected);
        assert_eq!(groups(&package), [(Sum, 100.0, package.problem.cases.len())]);
    }
}

#[test]
fn config_ini_lists_cases_with_their_limits_and_points() {
    let package = open("config.ini", "2\r\na|b|2|30\r\nc|d|0.5|70|65536\r\n", "a b c d");
    assert_eq!((pairs(&package).as_str(), groups(&package)), ("a>b c>d", vec![(Min, 30.0, 1), (Min, 70.0, 1)]));
    let limits = package.problem.cases.iter().map(|case| case.limits.map(|it| (it.seconds, it.memory >> 20)).unwrap());
    assert_eq!(Vec::from_iter(limits), [(2.0, 256), (0.5, 64)]);
    assert_eq!(open("config.ini", "[editor]\ntabs = 4", "1.in 1.out").format, Format::Own);
}

#[test]
fn what_we_cannot_honour_is_refused_by_name() {
    for (config, words) in [
        ("type: submit_answer", "`type: submit_answer`"),
        ("checker_type: lemon", "`checker_type: lemon`"),
        ("checker_type: testlib\nchecker: caseicmp", "`checker: caseicmp`"),
        ("checker_type: testlib\nchecker: golf.cc", "checkers that read `user_code`"),
        ("checker_type: testlib\nchecker: {file: check.py, lang: py.py2}", "checkers in Python 2"),
        ("time: 1 hour", "`time` must be a number with a unit"),
        ("user_extra_files: [compile.sh]", "the script compile.sh"),
        ("user_extra_files: [golf.cc]", "the source golf.cc in `user_extra_files`"),
    ] {
        let files = [("config.yaml", config), ("golf.cc", "ifstream code(\"user_code\");"), ("check.py", "")];
        assert_says(Saved::folder(&files).refusal(), words);
    }
}

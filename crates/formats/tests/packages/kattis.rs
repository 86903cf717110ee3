use wasmjudge_core::Verdict::{AC, TLE};
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::Visibility;
use wasmjudge_core::solution::Scope;

use crate::{Files, Saved, assert_says, named, names};

const CURRENT: &str = "problem_format_version: 2025-09\n";

fn with_a_case(files: Files) -> Saved {
    Saved::folder(&[files, &[("data/secret/1.in", ""), ("data/secret/1.ans", "")]].concat())
}

#[test]
fn linked_cases_and_folders_are_read_in_name_order() {
    let files = [
        ("sum/problem.yaml", "# Nothing but defaults.\n"),
        ("sum/data/sample/1.in", "1"),
        ("sum/data/sample/1.ans", "2"),
        ("sum/data/secret/a/2.in", "-> ../../sample/1.in"),
        ("sum/data/secret/a/2.ans", "-> ../../sample/1.ans"),
        ("sum/data/secret/a/10.in", ""),
        ("sum/data/secret/a/10.ans", ""),
        ("sum/data/secret/a/-draft.in", ""),
        ("sum/data/secret/b", "-> a"),
        ("sum/data/invalid_input/1.in", ""),
    ];
    let unwrapped = files.map(|(path, contents)| (&path["sum/".len()..], contents));
    for saved in Saved::both(&unwrapped).chain([Saved::zip(&files)]) {
        let package = saved.open();
        assert_eq!(names(&package), ["sample/1", "secret/a/10", "secret/a/2", "secret/b/10", "secret/b/2"]);
        let [sample, .., last] = &package.problem.cases[..] else { panic!() };
        assert_eq!(
            (&sample.input, sample.visibility, last.visibility),
            (&last.input, Visibility::Sample, Visibility::Secret)
        );
        assert_eq!((package.timing.derived, package.timing.multiplier), (true, 5.0));
    }
}

#[test]
fn the_output_limit_for_files_does_not_cut_a_conversation_short() {
    let limit =
        |yaml| with_a_case(&[("problem.yaml", yaml), ("output_validators/a.py", "")]).open().problem.limits.output;
    assert_eq!(limit("validation: custom\n"), 8 << 20);
    assert_eq!(limit("validation: custom interactive\n"), 64 << 20);
    assert_eq!(limit("validation: custom interactive\nlimits:\n  output: 100\n"), 100 << 20);
}

#[test]
fn flags_become_a_comparison() {
    let package = with_a_case(&[
        ("problem.yaml", "\u{feff}name: 2048\r\nvalidator_flags: case_sensitive\r\nlimits:\r\n  memory: '512'\r\n"),
        ("data/testdata.yaml", "output_validator_flags: float_relative_tolerance 1E-3"),
        ("domjudge-problem.ini", "timelimit='2.5'\r\n"),
    ])
    .open();
    let tolerance = Some(Tolerance { absolute: None, relative: Some(1e-3) });
    assert_eq!(package.problem.comparison, Comparison { mode: Mode::Tokens, tolerance, ..Comparison::default() });
    let limits = package.problem.limits;
    assert_eq!(
        (package.title.as_str(), limits.memory, limits.seconds, package.timing.derived),
        ("2048", 512 << 20, 2.5, false)
    );
}

#[test]
fn what_we_cannot_honour_is_refused_by_name() {
    let scored = &*format!("{CURRENT}type: scoring");
    let refused: [(Files, &str); 17] = [
        (&[("domjudge-problem.ini", "special_compare='float'")], "`special_compare = float`"),
        (&[("domjudge-problem.ini", "special_run = talk"), ("output_validators/a.py", "")], "`special_run = talk`"),
        (&[("problem.yaml", "libraries: gmp")], "`libraries: gmp`"),
        (&[("problem.yaml", ""), ("problem.toml", "binary = true")], "cannot add to problem.yaml"),
        (&[("problem.yaml", "type: interactive")], "output_validators is missing"),
        (&[("problem.yaml", CURRENT), ("data/secret/test_group.yaml", "max_score: 9")], "needs `type: scoring`"),
        (&[("problem.yaml", "problem_format_version: 2031-01")], "`problem_format_version: 2031-01`"),
        (&[("problem.yaml", &format!("{CURRENT}type: [submit-answer]"))], "`type: submit-answer`"),
        (&[("problem.yaml", "type: scoring\ngrading: {objective: min}")], "`objective: min`"),
        (&[("problem.yaml", CURRENT), ("static_validator/a.py", "")], "static validators"),
        (&[("problem.yaml", CURRENT), ("output_validator/build", "")], "build or run scripts"),
        (&[("problem.yaml", "validation: custom"), ("output_validators/V.kt", "")], "validators in Kotlin"),
        (&[("problem.yaml", "validation: custom")], "output_validators is missing"),
        (&[("problem.yaml", "validator_flags: ignore_order")], "\"ignore_order\""),
        (&[("problem.yaml", ""), ("data/testdata.yaml", "grader_flags: always_accept")], "`always_accept`"),
        (
            &[("problem.yaml", scored), ("data/secret/test_group.yaml", "require_pass: secret/z")],
            "not an earlier group",
        ),
        (&[("problem.yaml", "name: [")], "problem.yaml: "),
    ];
    for (files, words) in refused {
        assert_says(with_a_case(files).refusal(), words);
    }
}

#[test]
fn statements_get_their_constants_and_sample_interactions() {
    let saved = with_a_case(&[
        (
            "problem.yaml",
            &format!("{CURRENT}name: {{sv: Summa, en: Sum}}\nconstants: {{most: {{value: 1000, words: a thousand}}}}"),
        ),
        ("statement/problem.sv.md", "Högst {{most}}."),
        ("statement/problem.en.tex", "At most \\constant{most.words}."),
        ("data/sample/1.interaction", "<3\n>6\n"),
    ]);
    let package = saved.open();
    assert_eq!(package.title, "Sum");
    assert_says(package.statement(None).unwrap().unwrap().html, "At most a thousand.");
    assert_says(package.statement(Some("sv")).unwrap().unwrap().html, "Högst 1000.");
    assert_says(package.statement(None).unwrap().unwrap().html, "&lt;3");
}

#[test]
fn submissions_yaml_replaces_and_adds_expectations() {
    let rules =
        "time_limit_exceeded: {permitted: [TLE]}\n'*/slow.{py,c}':\n  score: [1, 2]\n  secret/*: {permitted: [AC]}";
    let package = with_a_case(&[
        ("problem.yaml", CURRENT),
        ("submissions/submissions.yaml", rules),
        ("submissions/time_limit_exceeded/slow.py", ""),
    ])
    .open();
    let [default, added, part] = &package.solutions[0].expectations[..] else { panic!("{:?}", package.solutions) };
    assert_eq!((&default.permitted[..], &default.required[..]), (&[TLE][..], &[TLE][..]));
    assert_eq!(added.score, Some((1.0, 2.0)));
    assert_eq!(part.scope, Scope::Part { name: "secret/*".into(), cases: vec!["secret/1".into()] });
    assert_eq!(part.permitted, [AC]);
}

#[test]
fn a_validator_is_used_whether_or_not_it_is_declared() {
    let open = |yaml, ini| {
        with_a_case(&[("problem.yaml", yaml), ("domjudge-problem.ini", ini), ("output_validator/v.py", "")]).open()
    };
    assert_eq!(open("name: x", "special_compare='x_cmp'\nspecial_run=''").problem.checkers.len(), 1);
    assert!(open("type: pass-fail interactive", "special_run='x_cmp'").problem.interactor.is_some());
}

#[test]
fn arguments_and_hints_are_read_as_written() {
    let package = with_a_case(&[
        ("problem.yaml", CURRENT),
        ("data/secret/1.yaml", "args: []\nargs: [n, y, off, 007]\nhint: Mind zero."),
        ("data/secret/2.in", ""),
        ("data/secret/2.hint", "Mind one.\n"),
    ])
    .open();
    let [first, second] = &package.problem.cases[..] else { panic!() };
    assert_eq!(first.args, ["n", "y", "off", "007"]);
    assert_eq!([first, second].map(|case| case.hint.as_deref()), [Some("Mind zero."), Some("Mind one.")]);
}

#[test]
fn groups_cannot_earn_more_than_the_whole() {
    let with_second = |rules| {
        Saved::folder(&[
            ("problem.yaml", &format!("{CURRENT}type: scoring")),
            ("data/secret/a/test_group.yaml", "max_score: 60"),
            ("data/secret/a/1.in", ""),
            ("data/secret/b/test_group.yaml", rules),
            ("data/secret/b/1.in", ""),
        ])
    };
    assert_eq!(with_second("max_score: 40").open().problem.scoring.unwrap().points, Some(100.0));
    assert_says(
        with_second("max_score: 60").refusal(),
        "can earn 120 points, which is more than its `max_score` of 100",
    );
    assert_says(with_second("score_aggregation: sum").refusal(), "any number of points");
}

#[test]
fn a_statement_shows_the_files_that_are_meant_for_it() {
    let data = "data/sample/1.in data/sample/1.ans data/sample/1.out data/sample/2.in data/sample/2.ans \
        data/sample/2.in.statement data/sample/2.ans.statement statement/problem.md attachments/a&b.py";
    let saved = with_a_case(&[named(data), vec![("problem.yaml", CURRENT)]].concat());
    let package = saved.open();
    let shown = [0, 1].map(|index| package.as_shown(&package.problem.cases[index]));
    assert_eq!(
        shown.map(|case| [case.input.unwrap(), case.answer.unwrap()].join(" ").replace("data/sample/", "")),
        ["1.in 1.out", "2.in.statement 2.ans.statement"]
    );
    let statement = package.statement(None).unwrap().unwrap();
    assert_says(statement.html, r#"<a href="attachment-1" download="a&amp;b.py">a&amp;b.py</a>"#);
    assert_eq!(statement.assets, [("attachment-1".into(), "attachments/a&b.py".into())]);
}

#[test]
fn submissions_that_may_not_run_out_of_time_bound_the_limit() {
    let rules = "'wrong_answer/{ idle, other }.py': {use_for_time_limit: no}\n\
        time_limit_exceeded/part.py: {sample: {permitted: [AC]}}\n\
        brute_force/chosen.py: {use_for_time_limit: lower}";
    let files = "submissions/accepted/a.py submissions/brute_force/chosen.py submissions/rejected/r.py \
        submissions/time_limit_exceeded/part.py submissions/wrong_answer/other.py submissions/wrong_answer/w.py \
        data/sample/1.in";
    let configuration = vec![("problem.yaml", CURRENT), ("submissions/submissions.yaml", rules)];
    let package = with_a_case(&[named(files), configuration].concat()).open();
    let timely = package.solutions.iter().map(|solution| solution.timely_cases.join(" "));
    assert_eq!(Vec::from_iter(timely), ["", "sample/1 secret/1", "", "sample/1", "", "sample/1 secret/1"]);
    assert!(package.solutions[0].sets_time_limit);
}

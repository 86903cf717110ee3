use wasmjudge_core::problem::Visibility;
use wasmjudge_formats::{Package, discover};

use crate::{Saved, assert_says, names};

#[test]
fn cases_come_in_natural_order_whatever_their_spelling() {
    let files = [("10.in", ""), ("10.ans", ""), ("2.IN", ""), ("2.Out", ""), ("03.in.txt", ""), ("03.out.txt", "")];
    for saved in Saved::both(&files) {
        assert_eq!(names(&saved.open()), ["2", "03", "10"]);
    }
}

#[test]
fn litter_is_no_case() {
    let files =
        [("sum/1.in", "1"), ("sum/1.out", "2"), ("__MACOSX/sum/._1.in", "?"), (".DS_Store", "?"), ("sum/a.out", "")];
    let saved = Saved::zip(&files);
    assert_eq!(names(&saved.open()), ["1"]);
    assert_eq!(saved.open().problem.id, "sum");
}

#[test]
fn input_and_output_folders_pair_up() {
    let files = [
        ("input/input10.txt", "a"),
        ("output/output10.txt", "b"),
        ("input/input9.txt", ""),
        ("output/output9.txt", ""),
    ];
    for saved in Saved::both(&files) {
        let package = saved.open();
        assert_eq!(names(&package), ["9", "10"]);
        assert_eq!(package.file(package.problem.cases[1].answer.as_ref().unwrap()).unwrap(), "b");
    }
}

#[test]
fn half_a_case_is_never_skipped() {
    let saved =
        Saved::folder(&[("problem.toml", "cases = 3"), ("1.in", ""), ("1.out", ""), ("2.in", ""), ("3.out", "")]);
    let package = saved.open();
    let cases = &package.problem.cases;
    assert_says(package.file(cases[1].answer.as_ref().unwrap()).unwrap_err(), "2.out is missing");
    assert_says(package.file(cases[2].input.as_ref().unwrap()).unwrap_err(), "3.in is missing");
    assert_eq!(Package::open_loose(&saved.path).unwrap().problem.cases[1].answer, None);
}

#[test]
fn a_checker_has_answers_for_all_cases_or_for_none() {
    let files =
        [("problem.toml", "[checker]\nsource = 'c.py'"), ("c.py", ""), ("1.in", ""), ("2.in", ""), ("1.out", "")];
    let second_answer = |files| Saved::folder(files).open().problem.cases[1].answer.clone();
    assert_eq!((second_answer(&files[..4]), second_answer(&files)), (None, Some("2.out".into())));
}

#[test]
fn slips_in_the_manifest_are_named() {
    for (manifest, words) in [
        ("cases = 2", "declares 2 cases"),
        ("timelimit = 2", "unknown field `timelimit`"),
        ("time_limit = 0", "time_limit is 0"),
        ("time_limit = nan", "time_limit is NaN"),
        ("memory_limit = 268435456", "at most 4096 MiB"),
        ("secret = ['1.in']", "\"1.in\" in secret matches no case"),
        ("format = 2\nnew = 1", "is in format 2"),
        ("[checker]\nsource = 'check.c'", "check.c is missing"),
        ("[checker]\nsource = 'Check.kt'", "does not support checkers in Kotlin"),
        ("[[groups]]\nname = 'a'\ncases = ['1']\npoints = 1\nrequires = ['a']", "form a circle"),
        ("[[groups]]\nname = 'a'\ncases = ['1']\npoints = 1\nrequires = ['b']", "which is not a group"),
    ] {
        let files = [("problem.toml", manifest), ("1.in", ""), ("1.out", ""), ("Check.kt", "")];
        assert_says(Saved::folder(&files).refusal(), words);
    }
    assert_says(Saved::folder(&[("1.in", ""), ("1.out", "a"), ("1.ans", "b")]).refusal(), "for the same case");
}

#[test]
fn a_manifest_saved_on_windows_reads_alike() {
    let manifest = "\u{feff}format = 1\r\n\r\ntitle = \"Sum\"\r\ntime_limit = 3\r\n";
    let package = Saved::folder(&[("Problem.TOML", manifest)]).open();
    assert_eq!((package.title.as_str(), package.problem.limits.seconds), ("Sum", 3.0));
}

#[test]
fn what_is_published_has_no_secret_case_and_no_score() {
    let manifest = "[[groups]]\nname = 'all'\ncases = ['*']\npoints = 10";
    let files = [
        ("problem.toml", manifest),
        ("sample.in", ""),
        ("sample.out", ""),
        ("cases/Secret/1.in", ""),
        ("cases/Secret/1.out", ""),
    ];
    let problem = Saved::folder(&files).open().problem;
    assert_eq!(problem.cases[1].visibility, Visibility::Secret);
    let published = problem.published();
    assert_eq!(published.paths().collect::<Vec<_>>(), ["sample.in", "sample.out"]);
    assert_eq!((published.withheld_cases, published.scoring), (1, None));
}

#[test]
fn a_case_that_sounds_secret_is_withheld_unless_the_manifest_says_otherwise() {
    let names = ["05-secret", "big", "Hidden/1", "large/secret/1", "private_2", "sample", "secret/1"];
    let published = |manifest: &str| {
        let paths: Vec<_> =
            names.iter().flat_map(|name| ["in", "out"].map(|end| format!("cases/{name}.{end}"))).collect();
        let files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).chain([("problem.toml", manifest)]).collect();
        Vec::from_iter(Saved::folder(&files).open().problem.published().cases.into_iter().map(|case| case.name))
    };
    assert_eq!(published(""), ["big", "sample"]);
    assert_eq!(published("secret = ['big*']\nsamples = ['*']"), ["sample"]);
    assert_eq!(published("public = ['05-*']"), ["05-secret", "big", "sample"]);
    assert_eq!(published("secret = []"), names);
}

#[test]
fn links_are_followed_only_inside() {
    let files = [
        ("1.in", "one"),
        ("1.out", "-> cases/../1.in"),
        ("cases/up.in", "-> ../../outside"),
        ("cases/up.out", "-> /outside"),
        ("cases/round.in", "-> round.out"),
        ("cases/round.out", "-> round.in"),
    ];
    for saved in Saved::both(&files) {
        let package = saved.open();
        assert_eq!(package.file("1.out").unwrap(), "one");
        for path in ["cases/up.in", "cases/up.out", "../sum/1.in"] {
            assert_says(package.file(path).unwrap_err(), "leads outside");
        }
        assert_says(package.file("cases/round.in").unwrap_err(), "in a circle");
        assert_says(package.file("cases").unwrap_err(), "not a regular file");
    }
    for saved in Saved::both(&[("cases/1.in", ""), ("cases/a", "-> ."), ("cases/b", "-> .")]) {
        assert_says(saved.refusal(), "nested more than");
    }
    assert_says(Saved::zip(&[("../1.in", "")]).refusal(), "leads outside");
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let large = "0".repeat((1 << 20) + 1);
    for saved in Saved::both(&[("problem.toml", "file_limit = 1"), ("1.in", &large), ("1.out", &large[1..])]) {
        assert_says(saved.open().file("1.in").unwrap_err(), "1.in: has 1048577 bytes; the limit is 1 MiB");
        assert!(saved.open().file("1.out").is_ok());
    }
}

#[test]
fn problems_are_discovered_among_other_things() {
    let files = [
        ("p10/1.in", ""),
        ("p9/problem.toml", ""),
        ("test/statement.md", ""),
        ("test/1.in", ""),
        ("notes/a.txt", ""),
        ("site.toml", ""),
    ];
    let saved = Saved::folder(&files);
    assert_eq!(discover(&saved.path).unwrap(), ["p9", "p10", "test"].map(|name| saved.path.join(name)));
    assert_eq!(discover(&saved.path.join("p10")).unwrap(), [saved.path.join("p10")]);
}

#[test]
fn python_2_is_told_from_python_3() {
    for (source, language) in [
        ("print 1", "Python 2"),
        ("n = int(raw_input())\nprint(n)", "Python 2"),
        ("#!/usr/bin/env python2\nprint(1)", "Python 2"),
        ("# print the sum\n'''\nprint it\n'''\nprint (1, 'print x')", "python"),
    ] {
        let package = Saved::folder(&[("solutions/accepted/a.py", source)]).open();
        assert_eq!(package.solutions[0].program.language, language, "{source}");
    }
}

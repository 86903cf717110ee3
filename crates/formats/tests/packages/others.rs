//! Polygon, Hydro and DMOJ.

use wasmjudge_core::compare::Mode;
use wasmjudge_core::scoring::{Aggregate, Member};
use wasmjudge_formats::Package;

use crate::{Saved, assert_says, names};

fn groups(package: &Package) -> Vec<(Aggregate, f64, usize)> {
    let describe = |member: &Member| match member {
        Member::Group(group) => (group.aggregate.clone(), group.points.unwrap(), group.members.len()),
        Member::Case { name, .. } => panic!("{name} is in no group"),
    };
    package.problem.scoring.as_ref().unwrap().members.iter().map(describe).collect()
}

fn pairs(names: &[&str]) -> Vec<(String, &'static str)> {
    names.iter().flat_map(|name| [(format!("{name}.in"), "in"), (format!("{name}.out"), "out")]).collect()
}

fn borrowed<'a>(files: &'a [(String, &'a str)]) -> Vec<(&'a str, &'a str)> {
    files.iter().map(|(path, contents)| (path.as_str(), *contents)).collect()
}

#[test]
fn hydro_finds_subtasks_in_file_names_and_shares_out_the_points() {
    let mut files = pairs(&["a1-1", "a1-2", "a2-1", "a10-1"]);
    files.push(("config.yaml".into(), "time: 1500ms\nmemory: 1g\nchecker_type: testlib\nchecker: wcmp"));
    let package = Saved::zip(&borrowed(&files)).open();
    assert_eq!(groups(&package), [(Aggregate::Min, 33.0, 2), (Aggregate::Min, 33.0, 1), (Aggregate::Min, 34.0, 1)]);
    let problem = &package.problem;
    assert_eq!((problem.limits.seconds, problem.limits.memory, problem.comparison.mode), (1.5, 1 << 30, Mode::Tokens));
    assert!(problem.published().cases.is_empty());
}

#[test]
fn dmoj_reads_its_archive_in_place() {
    let archive = Saved::zip(&borrowed(&pairs(&["d/p.1.1", "d/p.1.2", "d/p.2.1"])));
    for (init, expected) in [
        ("archive: p.zip\npoints: [40, 60]", vec![(Aggregate::Min, 40.0, 2), (Aggregate::Min, 60.0, 1)]),
        (
            "archive: p.zip\npoints: 5\nout: d/p.1.1.out\ntest_cases: [{in: d/p.1.1.in}, {in: d/p.1.2.in}]",
            vec![(Aggregate::Sum, 10.0, 2)],
        ),
    ] {
        let saved = Saved::folder(&[("init.yml", init)]);
        std::fs::copy(&archive.path, saved.path.join("p.zip")).unwrap();
        let package = saved.open();
        assert_eq!((groups(&package), &names(&package)[..2]), (expected, &["p.1.1", "p.1.2"][..]));
        assert_eq!(package.file(package.problem.cases[1].answer.as_ref().unwrap()).unwrap(), "out");
    }
}

#[test]
fn what_we_cannot_honour_is_refused_by_name() {
    for (file, contents, words) in [
        ("config.yaml", "type: submit_answer", "`type: submit_answer`"),
        ("config.yaml", "checker_type: lemon", "`checker_type: lemon`"),
        ("config.yaml", "checker_type: testlib\nchecker: caseicmp", "`checker: caseicmp`"),
        ("config.yaml", "checker_type: testlib\nchecker: check.cc", "includes testlib.h; put that file beside it"),
        ("config.yaml", "time: 1 hour", "`time` must be a number with a unit"),
        ("config.yaml", "user_extra_files: [compile.sh]", "the script compile.sh"),
        ("init.yml", "generator: gen.cpp", "`generator: gen.cpp`"),
        ("init.yml", "checker: check.py\ntest_cases: [{in: 1.in, out: 1.out}]", "the checker \"check.py\""),
        ("init.yml", "archive: check.cc", "check.cc: not a folder or a readable zip"),
        ("problem.xml", "<problem><judging run-count='2'/></problem>", "`run-count` above 1"),
        ("problem.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><problem/>", "DTD"),
    ] {
        assert_says(Saved::folder(&[(file, contents), ("check.cc", "#include \"testlib.h\"")]).refusal(), words);
    }
}

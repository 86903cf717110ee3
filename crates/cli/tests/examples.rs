//! The problems in `examples/`.

mod support;

use support::{Folder, quoted, repository};
use wasmjudge_core::problem::Visibility;
use wasmjudge_formats::{Package, discover};

#[test]
fn every_solution_gets_its_expected_verdict() {
    let problems: Vec<_> = discover(&repository("examples")).unwrap().iter().map(quoted).collect();
    Folder::new().run(&format!("verify {}", problems.join(" "))).exits(0).says("lowest_copy.c").never_says("skipped");
}

#[test]
fn every_problem_has_a_clean_statement_and_a_sample() {
    let problems = discover(&repository("examples")).unwrap();
    assert!(problems.len() >= 10);
    for path in problems {
        let package = Package::open(&path).unwrap();
        let statement = package.statement(None).unwrap().unwrap();
        assert!(statement.warnings.is_empty(), "{path:?}: {statement:?}");
        assert!(statement.html.contains("<math>") || package.tags == ["first year"], "{path:?}: {statement:?}");
        // A suite's tests are not known until it has been listed.
        let names_samples = std::fs::read_to_string(path.join("problem.toml")).unwrap().contains("samples =");
        assert!(
            names_samples || package.problem.cases.iter().any(|case| case.visibility == Visibility::Sample),
            "{path:?}"
        );
    }
}

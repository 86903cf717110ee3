use crate::{Saved, assert_says, named, names, pairs};

#[test]
fn their_namings_are_read() {
    for (files, name, expected) in [
        ("Test01/SUM.INP Test01/SUM.OUT", "Test01", "Test01/SUM.INP>Test01/SUM.OUT"),
        ("1.inp 1.out", "1", "1.inp>1.out"),
        ("tests/01 tests/01.a Makefile", "01", "tests/01>tests/01.a"),
        ("sum.in.1a sum.out.1a", "sum.1a", "sum.in.1a>sum.out.1a"),
        ("I.1 O.1", "1", "I.1>O.1"),
        ("1.in 1.sol", "1", "1.in>1.sol"),
        ("1.in 1.out 1.sol 2 2.a", "1", "1.in>1.out"),
    ] {
        let saved = Saved::folder(&named(files));
        let package = saved.open();
        assert_eq!((names(&package), pairs(&package).as_str()), (vec![name], expected));
        assert_eq!(wasmjudge_formats::discover(&saved.path).unwrap(), std::slice::from_ref(&saved.path));
    }
}

#[test]
fn a_folder_without_cases_says_what_it_holds() {
    let saved = Saved::folder(&named("q1.dat r1.dat"));
    assert_says(
        saved.open().require_cases().unwrap_err(),
        "no test cases. No input and answer pair up among q1.dat, r1.dat",
    );
}

#[test]
fn problems_that_are_named_like_cases_stay_problems() {
    let saved = Saved::folder(&named("test1/1.in test1/1.out test2/1.in test2/1.out"));
    assert_eq!(wasmjudge_formats::discover(&saved.path).unwrap(), ["test1", "test2"].map(|name| saved.path.join(name)));
}

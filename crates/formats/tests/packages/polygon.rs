use crate::{Saved, assert_says, named};

/// A package of two tests, the first in a group, with these elements under `<assets>`.
fn package(assets: &str, checker: &str, second_test: &str) -> Saved {
    let xml = format!(
        r#"<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>9000000</memory-limit>
        <test-count>2</test-count><input-path-pattern>%d</input-path-pattern>
        <answer-path-pattern>%d.a</answer-path-pattern>
        <tests><test group="easy"/><test {second_test}/></tests></testset></judging>
        <files><executables><executable><source path="gen.cpp" type="cpp.g++17"/></executable></executables></files>
        <assets><checker type="testlib"><source path="check.cpp" type="cpp.g++17"/></checker>
        {assets}</assets></problem>"#
    );
    let data = if second_test.is_empty() { "1 1.a 2 2.a" } else { "1 1.a 2.a" };
    Saved::folder(&[named(data), vec![("problem.xml", &xml), ("check.cpp", checker)]].concat())
}

fn main_solution(compiler: &str) -> String {
    format!(r#"<solutions><solution tag="main"><source path="a.cpp" type="{compiler}"/></solution></solutions>"#)
}

#[test]
fn only_a_checker_that_asks_is_told_the_testset_and_group() {
    let args = |checker| {
        Vec::from_iter(package("", checker, "").open().problem.cases.iter().map(|case| case.checker_args.join(" ")))
    };
    assert_eq!(args("if (checker.group() == \"easy\")"), ["--testset tests --group easy", "--testset tests"]);
    assert_eq!(args("int main() {}"), ["", ""]);
    let interactor = r#"<interactor><source path="check.cpp" type="cpp.g++17"/></interactor>"#;
    assert_says(package(interactor, "checker.group()", "").refusal(), "in the checker of an interactive problem");
}

#[test]
fn a_program_gets_the_standard_that_it_declares() {
    for (compiler, language) in [
        ("cpp.gcc14-64-msys2-g++23", "cpp23"),
        ("cpp.gcc11-64-winlibs-g++20", "cpp"),
        ("cpp.g++11", "cpp17"),
        ("cpp.ms2017", "cpp17"),
    ] {
        assert_eq!(package(&main_solution(compiler), "", "").open().solutions[0].program.language, language);
    }
}

#[test]
fn a_generated_input_comes_with_a_note_and_never_with_a_stored_answer() {
    let solution = main_solution("cpp.g++17");
    assert!(package(&solution, "", "").open().notes.is_empty());
    assert_says(&package(&solution, "", "cmd='gen 1'").open().notes[0], "may differ from Polygon's");
    assert_says(package("", "", "cmd='gen 1'").refusal(), "no solution is the main one");
}

#[test]
fn what_we_cannot_honour_is_refused_by_name() {
    for (xml, words) in [
        ("<problem><judging run-count='2'/></problem>", "`run-count` above 1"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><problem/>", "DTD"),
    ] {
        assert_says(Saved::folder(&[("problem.xml", xml)]).refusal(), words);
    }
}

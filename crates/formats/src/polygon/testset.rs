//! The tests of a Polygon package, their groups, and how to make those that it lacks.

use roxmltree::Node;
use wasmjudge_core::Problem;
use wasmjudge_core::problem::{Case, Visibility};
use wasmjudge_core::scoring::{Aggregate, Group, Member, Worth};

use super::FILE;
use super::programs::Programs;
use super::xml::{self, all, attribute};
use crate::error::{FormatError, Result};
use crate::recipe::{Recipe, Work};
use crate::{config, groups, program};

pub(super) fn read(programs: &Programs, testset: Node, problem: &mut Problem) -> Result<Vec<Recipe>> {
    let tests = all(testset, "tests/test");
    let declared = xml::text(testset, "test-count")?;
    if declared != tests.len().to_string() {
        return Err(FormatError::invalid(FILE, format!("declares {declared} tests, but lists {}", tests.len())));
    }
    let (inputs, answers) = (xml::text(testset, "input-path-pattern")?, xml::text(testset, "answer-path-pattern")?);
    let (mut recipes, asks_for_group) = (Vec::new(), asks_for_group(programs, problem)?);
    for (test, number) in tests.iter().zip(1..) {
        let (input, answer) = (fill(inputs, number)?, fill(answers, number)?);
        let command = attribute(*test, "cmd").filter(|_| !programs.store.is_file(&input));
        if let Some(command) = command {
            let words = shlex::split(command).unwrap_or_default();
            let unreadable = || FormatError::invalid(FILE, format!("cannot read the command {command:?}"));
            let (name, args) = words.split_first().ok_or_else(unreadable)?;
            let work = Work::Input { args: args.into(), from_file: attribute(*test, "from-file").map(String::from) };
            recipes.push(Recipe { path: input.clone(), program: programs.generator(name)?, work });
        }
        // A stored answer is for the input that Polygon generated, which need not be ours.
        if command.is_some() || !programs.store.is_file(&answer) {
            let work = Work::Answer { input: input.clone() };
            recipes.push(Recipe { path: answer.clone(), program: programs.main_solution()?, work });
        }
        problem.cases.push(Case {
            name: number.to_string(),
            input: Some(input),
            answer: Some(answer),
            visibility: if test.attribute("sample") == Some("true") { Visibility::Sample } else { Visibility::Secret },
            checker_args: if asks_for_group { group_args(*test) } else { Vec::new() },
            ..Case::default()
        });
    }
    if tests.iter().chain(&all(testset, "groups/group")).any(|node| attribute(*node, "points").is_some()) {
        problem.scoring = Some(scoring(testset, &tests, &mut problem.cases)?);
    }
    Ok(recipes)
}

/// Only a checker that asks is told, since one on an older testlib would take the words for files.
fn asks_for_group(programs: &Programs, problem: &Problem) -> Result<bool> {
    const QUESTIONS: [&str; 4] = ["checker.group", "checker.testset", "--group", "--testset"];
    let Some(checker) = problem.checkers.first() else { return Ok(false) };
    match program::first_mentioned(programs.store, &checker.program, &QUESTIONS)? {
        Some(question) if problem.interactor.is_some() => {
            Err(FormatError::unsupported(FILE, format!("`{question}` in the checker of an interactive problem")))
        }
        question => Ok(question.is_some()),
    }
}

fn group_args(test: Node) -> Vec<String> {
    let group = attribute(test, "group").into_iter().flat_map(|name| ["--group", name]);
    ["--testset", "tests"].into_iter().chain(group).map(String::from).collect()
}

/// Puts a number in place of `%d` or `%02d`.
fn fill(pattern: &str, number: usize) -> Result<String> {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| FormatError::unsupported(FILE, format!("the path pattern {pattern:?}")))
}

fn points(node: Node) -> Result<Option<f64>> {
    attribute(node, "points").map(|text| config::amount(FILE, "points", xml::number("points", text)?)).transpose()
}

fn scoring(testset: Node, tests: &[Node], cases: &mut [Case]) -> Result<Group> {
    const UNGROUPED: &str = "tests";
    let mut by_group: Vec<(&str, Vec<usize>)> = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        let name = attribute(*test, "group").unwrap_or(UNGROUPED);
        match by_group.iter_mut().rfind(|(known, _)| *known == name) {
            Some((_, indices)) => indices.push(index),
            None => by_group.push((name, vec![index])),
        }
    }
    let declarations = all(testset, "groups/group");
    let mut groups = Vec::new();
    for (name, indices) in by_group {
        let declared = declarations.iter().copied().find(|group| group.attribute("name") == Some(name));
        let aggregate = match declared.and_then(|group| attribute(group, "points-policy")) {
            None | Some("each-test") => Aggregate::Sum,
            Some("complete-group") => Aggregate::AllOrNothing,
            Some(other) => return Err(FormatError::unsupported(FILE, format!("the points policy {other:?}"))),
        };
        let (mut total, mut members) = (0.0, Vec::new());
        for index in indices {
            let own = points(tests[index])?.unwrap_or(0.0);
            total += own;
            cases[index].worth =
                (aggregate == Aggregate::Sum).then_some(Worth { unbounded: true, ..Worth::up_to(own) });
            members.push(Member::case(&cases[index].name));
        }
        let stated = declared.map(points).transpose()?.flatten().filter(|_| aggregate == Aggregate::AllOrNothing);
        let dependencies = declared.map(|group| all(group, "dependencies/dependency")).unwrap_or_default();
        let requires = dependencies.iter().filter_map(|it| it.attribute("group")).map(String::from).collect();
        groups.push(Group { requires, ..groups::group(name, aggregate, stated.unwrap_or(total), members) });
    }
    groups::total(FILE, groups)
}

//! Packages from Polygon, full or not.

mod programs;
mod testset;
mod xml;

use programs::Programs;
use roxmltree::{Document, Node};
use wasmjudge_core::Language;
use wasmjudge_core::scoring::Scale;
use wasmjudge_languages::languages;
use xml::{all, attribute, first};

use crate::error::{FormatError, Result};
use crate::recipe::Work;
use crate::{Package, StatementFile, config};

const FILE: &str = "problem.xml";
const GENERATOR_NOTE: &str = "its generated cases may differ from Polygon's, because the arguments in a call like \
    f(rnd.next(), rnd.next()) are evaluated from the left here and from the right by g++. \
    A full package has the same cases.";
/// The types of statements, the one that shows best first.
const STATEMENT_TYPES: [&str; 3] = ["application/x-tex", "text/html", "application/pdf"];
const LANGUAGE_CODES: [(&str, &str); 14] = [
    ("arabic", "ar"),
    ("chinese", "zh"),
    ("english", "en"),
    ("french", "fr"),
    ("german", "de"),
    ("italian", "it"),
    ("japanese", "ja"),
    ("korean", "ko"),
    ("polish", "pl"),
    ("portuguese", "pt"),
    ("russian", "ru"),
    ("spanish", "es"),
    ("ukrainian", "uk"),
    ("vietnamese", "vi"),
];

pub(crate) fn read(package: &mut Package) -> Result<()> {
    let text = package.store.text(FILE)?;
    let document = Document::parse(&text).map_err(|error| FormatError::invalid(FILE, error))?;
    let root = document.root_element();
    let judging = first(root, "judging").ok_or_else(|| FormatError::invalid(FILE, "<judging> is missing"))?;
    if attribute(judging, "run-count").is_some_and(|count| count != "1") {
        return Err(FormatError::unsupported(FILE, "`run-count` above 1"));
    }
    if first(root, "assets/scorer").is_some() {
        return Err(FormatError::unsupported(FILE, "scorers"));
    }
    let testset = all(judging, "testset").into_iter().find(|set| set.attribute("name") == Some("tests"));
    let testset = testset.ok_or_else(|| FormatError::invalid(FILE, "there is no testset named \"tests\""))?;

    let Package { store, problem, .. } = package;
    let limit = |name| xml::number(name, xml::text(testset, name)?);
    problem.limits.seconds = config::seconds(FILE, "time-limit", limit("time-limit")? / 1000.0)?;
    problem.limits.memory = config::mebibytes(FILE, "memory-limit", limit("memory-limit")? / f64::from(1 << 20))?;
    let file = |name, standard| attribute(judging, name).filter(|file| *file != standard).map(String::from);
    (problem.input_file, problem.output_file) = (file("input-file", "stdin"), file("output-file", "stdout"));

    let programs = Programs { store, root };
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let scale = if is_percent { Scale::Percent } else { Scale::Points };
    problem.interactor = programs.referee("interactor", scale)?;
    problem.checkers.extend(programs.referee("checker", scale)?);
    if problem.checkers.is_empty() && problem.interactor.is_none() {
        return Err(FormatError::invalid(FILE, "there is no checker"));
    }
    programs.add_graders(problem)?;
    package.solutions = programs.solutions()?;
    package.recipes = testset::read(&programs, testset, problem)?;
    let is_linked = |id: &str| Language::find(languages(), id).is_ok_and(Language::is_linked);
    if package.recipes.iter().any(|it| matches!(it.work, Work::Input { .. }) && is_linked(&it.program.language)) {
        package.notes.push(GENERATOR_NOTE.into());
    }
    describe(package, root);
    Ok(())
}

fn describe(package: &mut Package, root: Node) {
    let names = all(root, "names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    package.title = name.and_then(|name| name.attribute("value")).unwrap_or_default().into();
    package.tags = all(root, "tags/tag").iter().filter_map(|tag| tag.attribute("value")).map(String::from).collect();
    for kind in STATEMENT_TYPES {
        for statement in all(root, "statements/statement").iter().filter(|it| it.attribute("type") == Some(kind)) {
            let code = |name| -> &str {
                LANGUAGE_CODES.iter().find(|(known, _)| *known == name).map_or(name, |(_, code)| *code)
            };
            let language = statement.attribute("language").map(|name| code(name).into());
            let is_readable = statement.attribute("charset").is_none_or(|it| it.eq_ignore_ascii_case("utf-8"));
            let path = statement.attribute("path").filter(|path| is_readable && package.store.is_file(path));
            package.statements.extend(path.map(|path| StatementFile { language, path: path.into() }));
        }
    }
}

//! DMOJ's built-in checkers, and a problem's own checker or interactor.

use wasmjudge_core::Problem;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{Checker, Protocol};
use wasmjudge_core::scoring::Scale;

use super::FILE;
use crate::error::{FormatError, Result};
use crate::program;
use crate::store::Store;
use crate::yaml::Yaml;

pub(super) fn add_referee(store: &Store, yaml: &Yaml, problem: &mut Problem) -> Result<()> {
    if yaml.get("interactive").exists() {
        problem.interactor = Some(referee(store, "interactor", &yaml.get("interactive"))?);
    } else if checker_name(yaml)? == "bridged" {
        problem.checkers.push(referee(store, "checker", &yaml.get("checker").get("args"))?);
    }
    Ok(())
}

/// The comparison for a case, unless a program of the problem decides. `outer` is the whole file.
pub(super) fn comparison(case: &Yaml, outer: &Yaml, problem: &Problem) -> Result<Option<Comparison>> {
    if problem.interactor.is_none() && problem.checkers.is_empty() {
        return built_in(case).map(Some);
    }
    if problem.interactor.is_none() && !case.get("checker").is_same_as(&outer.get("checker")) {
        return Err(FormatError::unsupported(FILE, "another checker for some cases beside a bridged one"));
    }
    Ok(None)
}

fn checker_name(yaml: &Yaml) -> Result<String> {
    let checker = yaml.get("checker");
    Ok(checker.get("name").or(checker).text()?.unwrap_or("standard".into()))
}

fn built_in(yaml: &Yaml) -> Result<Comparison> {
    let (name, args) = (checker_name(yaml)?, yaml.get("checker").get("args"));
    let standard = Comparison { mode: Mode::TokensByLine, ..Comparison::default() };
    let error = Some(10f64.powf(-args.get("precision").number()?.unwrap_or(6.0).trunc()));
    let within = |absolute, relative| Comparison { tolerance: Some(Tolerance { absolute, relative }), ..standard };
    Ok(match (name.as_str(), args.get("error_mode").text()?.as_deref()) {
        ("standard", _) => standard,
        ("linecount", _) => Comparison { mode: Mode::TrimmedLines, scores_each_line: true, ..standard },
        ("identical", _) => Comparison { mode: Mode::Exact, strict_line_endings: true, ..standard },
        ("floats", None | Some("default")) => within(error, error),
        ("floatsabs", _) | ("floats", Some("absolute")) => within(error, None),
        ("floatsrel", _) | ("floats", Some("relative")) => within(None, error),
        ("floats", _) => return Err(args.get("error_mode").unsupported()),
        ("bridged", _) => return Err(FormatError::unsupported(FILE, "a bridged checker for only some cases")),
        _ => return Err(FormatError::unsupported(FILE, format!("the checker {name:?}"))),
    })
}

fn referee(store: &Store, role: &str, yaml: &Yaml) -> Result<Checker> {
    yaml.refuse(&["args_format_string", "flags"])?;
    let protocol = match yaml.get("type").text()?.as_deref() {
        None | Some("default") => Protocol::Dmoj,
        Some("testlib") => Protocol::DmojTestlib,
        Some(_) => return Err(yaml.get("type").unsupported()),
    };
    let mut files = yaml.get("files").texts()?;
    let main = files.iter().position(|name| program::language_of(name).is_some());
    let main = files.remove(main.ok_or_else(|| yaml.get("files").invalid(&format!("must name the {role}'s source")))?);
    let mut program = program::tool(store, role, &main, &files)?;
    let declared = yaml.get("lang").text()?.unwrap_or_default();
    if ["PY2", "PYPY", "PYPY2"].contains(&declared.as_str()) {
        return Err(yaml.get("lang").unsupported());
    }
    let standard = declared.strip_prefix("CPP").and_then(|year| year.parse().ok());
    if let Some(standard) = standard.filter(|_| program.language == "cpp") {
        program.language = program::cpp_of(standard).into();
    }
    let scale = if yaml.get("treat_checker_points_as_percentage").is_set() { Scale::Percent } else { Scale::Points };
    Ok(Checker { program, protocol, args: Vec::new(), scale })
}

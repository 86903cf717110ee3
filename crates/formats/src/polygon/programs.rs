//! The checker, interactor, generators and solutions of a Polygon package.

use roxmltree::Node;
use wasmjudge_core::Language;
use wasmjudge_core::Problem;
use wasmjudge_core::Verdict::{self, AC, MLE, PE, RE, TLE, WA};
use wasmjudge_core::problem::{Bundle, Checker, Include, Protocol};
use wasmjudge_core::scoring::Scale;
use wasmjudge_core::solution::{Expectation, Scope, Solution};
use wasmjudge_languages::languages;

use super::FILE;
use super::xml::{all, attribute, first};
use crate::error::{FormatError, Result};
use crate::program;
use crate::solutions::FAILED;
use crate::store::{Store, file_name, split_extension};

/// For each tag, the verdicts of which the solution must get one.
const TAGS: [(&str, &[Verdict]); 10] = [
    ("main", &[AC]),
    ("accepted", &[AC]),
    ("wrong-answer", &[WA]),
    ("presentation-error", &[PE]),
    ("time-limit-exceeded", &[TLE]),
    ("memory-limit-exceeded", &[MLE]),
    ("time-limit-exceeded-or-accepted", &[TLE, AC]),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[TLE, MLE]),
    ("runtime-error", &[RE]),
    ("rejected", FAILED),
];

pub(super) struct Programs<'a> {
    pub store: &'a Store,
    pub root: Node<'a, 'a>,
}

impl Programs<'_> {
    /// The program that an element's `<source>` names, in whatever language.
    fn source(&self, owner: Node) -> Result<Option<Bundle>> {
        let Some((source, path)) = first(owner, "source").and_then(|it| Some((it, it.attribute("path")?))) else {
            return Ok(None);
        };
        let kind = source.attribute("type").unwrap_or_default();
        let language = match kind.split_once('.').unwrap_or((kind, "")) {
            ("python", version) if version.trim_start_matches("pypy").starts_with('3') => "python",
            ("python", _) => program::PYTHON_2,
            ("cpp", compiler) => program::cpp_of(standard_of(compiler)),
            _ => program::language_of(path).unwrap_or(kind),
        };
        let main = file_name(path).to_owned();
        Ok(Some(Bundle {
            language: language.into(),
            files: [(main.clone(), path.into())].into(),
            main,
            compiled: false,
        }))
    }

    /// A program that judging needs, with the headers or modules among the package's resources.
    fn tool(&self, role: &str, owner: Node) -> Result<Bundle> {
        let bundle =
            self.source(owner)?.ok_or_else(|| FormatError::invalid(FILE, format!("the {role} has no source")))?;
        let mut bundle = program::require_ours(role, FILE, bundle)?;
        let language = Language::find(languages(), &bundle.language).ok();
        let resources = all(self.root, "files/resources/file");
        for path in resources.iter().filter_map(|file| file.attribute("path")) {
            if language.is_some_and(|language| is_library(language, path)) && self.store.is_file(path) {
                bundle.files.entry(file_name(path).into()).or_insert(path.into());
            }
        }
        Ok(bundle)
    }

    pub fn referee(&self, role: &str, scale: Scale) -> Result<Option<Checker>> {
        let Some(owner) = first(self.root, &format!("assets/{role}")) else { return Ok(None) };
        if let Some(kind) = attribute(owner, "type").filter(|kind| *kind != "testlib") {
            return Err(FormatError::unsupported(FILE, format!("{role}s of the type {kind:?}")));
        }
        Ok(Some(Checker { program: self.tool(role, owner)?, protocol: Protocol::Testlib, args: Vec::new(), scale }))
    }

    pub fn generator(&self, name: &str) -> Result<Bundle> {
        let is_it = |owner: &Node| {
            first(*owner, "source")
                .and_then(|it| it.attribute("path"))
                .is_some_and(|it| split_extension(file_name(it)).0 == name)
        };
        let owner = all(self.root, "files/executables/executable").into_iter().find(is_it);
        self.tool(
            "generator",
            owner.ok_or_else(|| FormatError::invalid(FILE, format!("there is no generator {name:?}")))?,
        )
    }

    /// The solution whose output is the answer.
    pub fn main_solution(&self) -> Result<Bundle> {
        let owner =
            all(self.root, "assets/solutions/solution").into_iter().find(|it| it.attribute("tag") == Some("main"));
        let main = owner.map(|owner| self.source(owner)).transpose()?.flatten();
        let main =
            main.ok_or_else(|| FormatError::invalid(FILE, "answers are missing, and no solution is the main one"))?;
        program::require_ours("main solution", FILE, main)
    }

    pub fn solutions(&self) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        for owner in all(self.root, "assets/solutions/solution") {
            let Some(program) = self.source(owner)? else { continue };
            let label = owner.attribute("tag").unwrap_or_default();
            let expect = |(_, verdicts): &(_, &[Verdict])| Expectation {
                scope: Scope::Report,
                required: verdicts.to_vec(),
                ..Expectation::default()
            };
            solutions.push(Solution {
                name: program.main.clone(),
                label: label.into(),
                program,
                expectations: TAGS.iter().filter(|(tag, _)| *tag == label).map(expect).collect(),
                sets_time_limit: ["main", "accepted"].contains(&label),
                timely_cases: Vec::new(),
            });
        }
        Ok(solutions)
    }

    /// Resources that are compiled with solutions. Only C and C++ have a known way of using them.
    pub fn add_graders(&self, problem: &mut Problem) -> Result<()> {
        let is_for_solutions =
            |file: &Node| all(*file, "assets/asset").iter().any(|it| it.attribute("name") == Some("solution"));
        let graders: Vec<_> = all(self.root, "files/resources/file").into_iter().filter(is_for_solutions).collect();
        for (file, path) in graders.iter().filter_map(|file| Some((file, file.attribute("path")?))) {
            let types = file.attribute("for-types").unwrap_or_default().split([';', ',']);
            for id in types.filter_map(|it| it.trim().split('.').next()).filter(|id| ["c", "cpp"].contains(id)) {
                let include = || Include { submission: Some(format!("solution.{id}")), ..Include::default() };
                problem
                    .includes
                    .entry(id.into())
                    .or_insert_with(include)
                    .files
                    .insert(file_name(path).into(), path.into());
            }
        }
        match (graders.is_empty(), problem.includes.is_empty()) {
            (true, _) => {}
            (false, true) => return Err(FormatError::unsupported(FILE, "graders for languages other than C and C++")),
            (false, false) => problem.languages = Some(problem.includes.keys().cloned().collect()),
        }
        Ok(())
    }
}

/// The year in a compiler's name such as `gcc14-64-msys2-g++23`. Those that have none are older than C++20.
fn standard_of(compiler: &str) -> u32 {
    compiler.rsplit_once("++").and_then(|(_, rest)| rest.get(..2)?.parse().ok()).unwrap_or(17)
}

/// Whether a program may use this resource: as a header if it is linked, and otherwise as a module.
fn is_library(language: &Language, path: &str) -> bool {
    if language.is_linked() { language.is_code(path) && !language.is_source(path) } else { language.is_source(path) }
}

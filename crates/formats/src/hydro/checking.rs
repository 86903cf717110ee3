//! How a problem from Hydro decides what is right.

use wasmjudge_core::Problem;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{Checker, Protocol};

use super::{Reader, language_id};
use crate::error::{FormatError, Result};
use crate::program;
use crate::store::join;

/// What Hydro gives a checker and we do not: the submission's source, and variables on the run.
const NOT_GIVEN: [&str; 2] = ["user_code", "HYDRO_"];

/// The standard testlib checkers that accept just what one of our comparisons does.
fn standard_checker(name: &str) -> Option<Comparison> {
    let tokens = Comparison { mode: Mode::Tokens, ..Comparison::default() };
    let within = |error: f64| Comparison { tolerance: Some(Tolerance::either(error + 1e-15)), ..tokens };
    Some(match name {
        "wcmp" | "ncmp" => tokens,
        "yesno" | "nyesno" => Comparison { ignore_case: true, ..tokens },
        "rcmp4" => within(1e-4),
        "rcmp6" => within(1e-6),
        "rcmp9" => within(1e-9),
        _ => return None,
    })
}

impl Reader<'_> {
    fn program_name(&self, role: &str) -> Result<String> {
        let entry = self.yaml.get(role);
        entry.get("file").or(entry.clone()).text()?.ok_or_else(|| entry.invalid("is missing"))
    }

    fn referee(&self, role: &str, protocol: Protocol) -> Result<Checker> {
        let extras: Vec<_> = self.extra_files("judge_extra_files")?.into_values().collect();
        let path = join(self.folder, &self.program_name(role)?);
        let mut program = program::tool(self.store, role, &path, &extras)?;
        let declared = self.yaml.get(role).get("lang").text()?.filter(|code| code != "auto");
        if let Some(code) = declared {
            let standard = code.strip_prefix("cc.cc").and_then(|rest| rest.get(..2)?.parse().ok());
            program.language = standard.map_or_else(|| language_id(&code), |year| program::cpp_of(year).into());
        }
        if let Some(word) = program::first_mentioned(self.store, &program, &NOT_GIVEN)? {
            return Err(FormatError::unsupported(path, format!("{role}s that read `{word}`")));
        }
        Ok(Checker { program: program::require_ours(role, &path, program)?, protocol, ..Checker::default() })
    }

    pub(super) fn checking(&self, problem: &mut Problem) -> Result<()> {
        let (kind, checker) = (self.yaml.get("type"), self.yaml.get("checker_type"));
        match (kind.text()?.as_deref().unwrap_or("default"), checker.text()?.as_deref().unwrap_or("default")) {
            ("interactive", _) => problem.interactor = Some(self.referee("interactor", Protocol::HydroTestlib)?),
            ("default", "default") => {}
            ("default", "strict") => problem.comparison.mode = Mode::ExactButFinalNewlines,
            ("default", "testlib") => match self.program_name("checker")? {
                name if name.contains('.') => problem.checkers.push(self.referee("checker", Protocol::HydroTestlib)?),
                name => {
                    problem.comparison =
                        standard_checker(&name).ok_or_else(|| self.yaml.get("checker").unsupported())?
                }
            },
            ("default", "kattis") => problem.checkers.push(self.referee("checker", Protocol::HydroKattis)?),
            ("default", _) => return Err(checker.unsupported()),
            _ => return Err(kind.unsupported()),
        }
        Ok(())
    }
}

//! The flags that say what is right, which `test` and `stress` share.

mod comparison;
mod limits;
mod setting;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use comparison::ComparisonFlags;
pub use limits::LimitFlags;
pub use setting::Setting;
use wasmjudge_core::problem::{self, Checker};
use wasmjudge_core::{Judge, Language, Problem};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;

use crate::local::PLACEHOLDERS;
use crate::program::{Compiler, Plan};
use crate::terminal;

#[derive(clap::Args)]
pub struct Rules {
    /// The folder of cases [default: test/ beside the source]
    #[arg(short = 'd', long, value_name = "DIR", help_heading = "Cases")]
    test_dir: Option<PathBuf>,
    /// A problem's folder or zip, in any format, with its own cases, limits and checker
    #[arg(long, value_name = "PATH", help_heading = "Cases")]
    pub problem: Option<PathBuf>,
    /// How many cases run at once [default: all cores in the sandbox, one for a command]
    #[arg(short, long, value_name = "N", help_heading = "Cases")]
    pub jobs: Option<NonZero<u16>>,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    comparison: ComparisonFlags,
    /// A checker: a source file or a command, in quotes if it has arguments. Exit status 0 is AC
    ///
    /// {test_input}, {solution_output} and {test_output} stand for its files. Without them, the
    /// files are appended in that order.
    #[arg(short = 'J', long, value_name = "CHECKER", help_heading = "Checking")]
    pub judge: Option<String>,
    /// How the checker is called, and how it answers
    #[arg(long, value_name = "NAME", default_value = "command", requires = "judge", help_heading = "Checking")]
    protocol: Protocol,
    /// Make --judge an interactor, which gets {test_input} and {test_output} and talks to the solution
    #[arg(short, long, help_heading = "Checking")]
    pub interactive: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Command,
    Simple,
    Testlib,
    Kattis,
}

impl Rules {
    pub fn test_dir(&self, source_folder: &Path) -> PathBuf {
        self.test_dir.clone().unwrap_or_else(|| source_folder.join("test"))
    }

    pub fn names_test_dir(&self) -> bool {
        self.test_dir.is_some()
    }

    /// The package, if there is one. A test folder whose cases are not wanted counts only for its `problem.toml`.
    pub fn open(&self, source_folder: &Path, wants_cases: bool) -> anyhow::Result<Option<Package>> {
        let folder = self.test_dir(source_folder);
        let is_named = self.test_dir.is_some();
        Ok(match &self.problem {
            Some(path) => Some(Package::open(path)?),
            None if wants_cases && (is_named || folder.exists()) => Some(Package::open_loose(&folder)?),
            None if folder.join("problem.toml").exists() => Some(Package::open_loose(&folder)?),
            None => None,
        })
    }

    pub async fn setting(
        &self,
        host: &NativeHost,
        mut package: Option<Package>,
        solution: &Plan,
        compiler: &Compiler,
    ) -> anyhow::Result<Setting> {
        let mut problem = Problem::default();
        if let Some(package) = &mut package {
            package.notes.iter().for_each(|note| terminal::note(&package.problem.id, note));
            package.timing.derived &= !self.limits.has_time_limit();
            let asked_for = package.languages_asked_for().chain([solution.language()]);
            let judge = Judge { host, languages: crate::host::store()?.languages(asked_for) };
            problem = package.ready_for(&judge, solution.language()).await?;
        }
        if let Ok(language) = Language::find(wasmjudge_packs::languages(), solution.language())
            && problem.allows(language)
        {
            problem = problem.in_language(language).into_owned();
        }
        self.limits.impose(&mut problem, solution.language());
        let of_cases = problem.cases.iter_mut().filter_map(|case| case.comparison.as_mut());
        of_cases.chain([&mut problem.comparison]).for_each(|comparison| self.comparison.impose(comparison));

        let mut setting = Setting { problem, package, ..Setting::default() };
        if let Some(text) = &self.judge {
            let (plan, problem) = (compiler.plan_tool(text).context("--judge")?, &mut setting.problem);
            problem.checkers.clear();
            problem.cases.iter_mut().for_each(|case| case.checker_args.clear());
            if self.interactive {
                (problem.interactor, setting.interactor) = (Some(self.checker(&plan)?), Some(plan));
            } else {
                (problem.checkers, setting.checker) = (vec![self.checker(&plan)?], Some(plan));
            }
        }
        Ok(setting)
    }

    fn checker(&self, plan: &Plan) -> anyhow::Result<Checker> {
        let words = if let Plan::Command(words) = plan { words } else { plan.args() };
        let mentions = |mark: &str| words.iter().any(|word| word.contains(mark));
        ensure!(
            !(self.interactive && mentions("{solution_output}") && !matches!(self.protocol, Protocol::Testlib)),
            "an interactor reads the solution's output from its standard input, so it has no {{solution_output}}"
        );
        let protocol = match self.protocol {
            Protocol::Command => problem::Protocol::Command,
            Protocol::Simple => problem::Protocol::Simple,
            Protocol::Testlib => problem::Protocol::Testlib,
            Protocol::Kattis => problem::Protocol::Kattis,
        };
        let args = match plan {
            Plan::Command(_) if PLACEHOLDERS.into_iter().any(mentions) => PLACEHOLDERS.map(Into::into).into(),
            _ => plan.args().into(),
        };
        Ok(Checker { protocol, args, ..Checker::default() })
    }
}

//! The flags that say what is right, which `test` and `stress` share, and the problem that they make.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bytes::Bytes;
use clap::ValueEnum;
use futures::future::LocalBoxFuture;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};
use wasmjudge_core::problem::{self, Case, Checker, Limits};
use wasmjudge_core::{Fault, Files, Judge, Prepared, Problem};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;

use crate::local::{LocalHost, PLACEHOLDERS};
use crate::program::{Compiler, Plan};

/// A day, and a tebibyte: far above real use, and far below what would overflow.
const MOST_MILLISECONDS: u64 = 86_400_000;
const MOST_MEBIBYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Milliseconds for each case: judge time in the sandbox, wall time for a command
    #[arg(short, long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MOST_MILLISECONDS))]
    time_limit: Option<u64>,
    /// Mebibytes of memory for each case
    #[arg(short, long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEBIBYTES))]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// A time limit from the command line stands as given, with no factor for the language.
    pub fn impose(&self, problem: &mut Problem, language: &str) {
        let of_cases = problem.cases.iter_mut().filter_map(|case| case.limits.as_mut());
        for limits in of_cases.chain([&mut problem.limits]) {
            *limits = Limits { memory: self.memory_limit.map_or(limits.memory, |size| size << 20), ..*limits };
        }
        if let Some(milliseconds) = self.time_limit {
            problem.seconds_by_language.insert(language.into(), milliseconds as f64 / 1e3);
        }
    }

    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }
}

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

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing")]
struct ComparisonFlags {
    /// Which white space matters [default: lines]
    #[arg(long, value_name = "MODE", conflicts_with_all = ["strip", "strip_trailing_newline"])]
    compare: Option<Compare>,
    /// Ignore blanks at line ends and empty lines at the end, as is the default
    #[arg(short, long)]
    strip: bool,
    /// Compare exactly, but for line breaks at the very end
    #[arg(short = 'S', long)]
    strip_trailing_newline: bool,
    /// Take CRLF for LF, as is the default
    #[arg(short = 'l', long, overrides_with = "no_ignore_line_ending")]
    ignore_line_ending: bool,
    /// Tell CRLF from LF. Alone, it compares exactly
    #[arg(long)]
    no_ignore_line_ending: bool,
    /// Take letters in either case
    #[arg(long)]
    ignore_case: bool,
    /// Accept numbers that are off by this much, such as 1e-6
    #[arg(short = 'e', long, value_name = "ERROR", value_parser = parse_error)]
    float_error: Option<f64>,
    /// Which kind of error that is; with `both`, either suffices
    #[arg(long, value_name = "TYPE", default_value = "both", requires = "float_error")]
    float_error_type: ErrorType,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Compare {
    Lines,
    Exact,
    ExactButFinalNewlines,
    Tokens,
    TokensByLine,
    UnorderedLines,
    CaseInsensitive,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ErrorType {
    Both,
    Absolute,
    Relative,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Command,
    Simple,
    Testlib,
    Kattis,
}

fn parse_error(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("expected a number that is not negative, such as 1e-6")
}

impl ComparisonFlags {
    /// What the flags do not mention stays as the problem has it.
    fn impose(&self, comparison: &mut Comparison) {
        comparison.mode = match self.compare {
            Some(Compare::Lines) => Mode::Lines,
            Some(Compare::Exact) => Mode::Exact,
            Some(Compare::ExactButFinalNewlines) => Mode::ExactButFinalNewlines,
            Some(Compare::Tokens) => Mode::Tokens,
            Some(Compare::TokensByLine) => Mode::TokensByLine,
            Some(Compare::UnorderedLines) => Mode::UnorderedLines,
            None if self.strip => Mode::Lines,
            None if self.strip_trailing_newline => Mode::ExactButFinalNewlines,
            None if self.no_ignore_line_ending => Mode::Exact,
            Some(Compare::CaseInsensitive) | None => comparison.mode,
        };
        // A mode that the user names is the whole rule: `exact` is not to inherit Kattis's blindness to case.
        if self.compare.is_some() || self.strip || self.strip_trailing_newline {
            comparison.ignore_case = false;
        }
        comparison.ignore_case |= self.ignore_case || self.compare == Some(Compare::CaseInsensitive);
        comparison.strict_line_endings &= !self.ignore_line_ending;
        comparison.strict_line_endings |= self.no_ignore_line_ending;
        if let Some(error) = self.float_error {
            let unless = |other| (self.float_error_type != other).then_some(error);
            let (absolute, relative) = (unless(ErrorType::Relative), unless(ErrorType::Absolute));
            comparison.tolerance = Some(Tolerance { absolute, relative });
        }
    }
}

/// A problem as the command line has it, with all that is needed to judge on it.
pub struct Setting {
    pub problem: Problem,
    /// Files from outside the package, by their paths in the problem.
    pub loose_files: BTreeMap<String, Bytes>,
    package: Option<Package>,
    /// The problem's own checkers and interactor, as far as they are still used.
    own_referees: Problem,
    /// The program that `--judge` names, and whether it is an interactor.
    referee: Option<(Plan, bool)>,
}

impl Files for Setting {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        match &self.package {
            Some(package) if !self.loose_files.contains_key(path) => package.read(path),
            _ => self.loose_files.read(path),
        }
    }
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
            package.timing.derived &= !self.limits.has_time_limit();
            let judge = Judge { host, languages: wasmjudge_packs::languages() };
            problem = package.ready_for(&judge, solution.language()).await?;
        }
        self.limits.impose(&mut problem, solution.language());
        let of_cases = problem.cases.iter_mut().filter_map(|case| case.comparison.as_mut());
        of_cases.chain([&mut problem.comparison]).for_each(|comparison| self.comparison.impose(comparison));

        let referee = self.judge.as_ref().map(|text| compiler.plan_tool(text).context("--judge")).transpose()?;
        if referee.is_some() {
            problem.checkers.clear();
            problem.interactor.take_if(|_| self.interactive);
            problem.cases.iter_mut().for_each(|case| case.checker_args.clear());
        }
        let (checkers, interactor, grader) =
            (problem.checkers.clone(), problem.interactor.clone(), problem.grader.clone());
        let own_referees = Problem { checkers, interactor, grader, ..Problem::default() };
        match &referee {
            Some(plan) if self.interactive => problem.interactor = Some(self.checker(plan)?),
            Some(plan) => problem.checkers = vec![self.checker(plan)?],
            None => {}
        }
        let referee = referee.map(|plan| (plan, self.interactive));
        Ok(Setting { problem, loose_files: BTreeMap::new(), package, own_referees, referee })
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

impl Setting {
    /// A case with no data, for input from outside the problem. A package may give its checker's
    /// arguments and its tolerance case by case, so those of its first case stand in.
    pub fn model_case(&self) -> Case {
        let first = self.problem.cases.first().cloned().unwrap_or_default();
        Case { comparison: first.comparison, checker_args: first.checker_args, ..Case::default() }
    }

    /// The same, for a problem whose checkers and interactor have been taken away.
    pub fn without_referees(self) -> Self {
        Self { own_referees: Problem::default(), referee: None, ..self }
    }

    /// Builds the checkers and the interactor.
    pub async fn prepare<'a>(&'a self, host: &'a LocalHost) -> Result<Prepared<'a, LocalHost>, Fault> {
        let judge = Judge { host, languages: wasmjudge_packs::languages() };
        let mut prepared = judge.prepare(&self.own_referees, self).await?;
        prepared.problem = &self.problem;
        if let Some((plan, is_interactor)) = &self.referee {
            let program = plan.build_tool(host, if *is_interactor { "interactor" } else { "checker" }).await?;
            if *is_interactor { prepared.interactor = Some(program) } else { prepared.checkers = vec![program] }
        }
        Ok(prepared)
    }
}

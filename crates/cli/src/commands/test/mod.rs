//! `wasmjudge test`.

mod subject;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use subject::Subject;
use wasmjudge_core::problem::{Case, CaseSet, ExtraCase};
use wasmjudge_core::report::{CaseReport, Provenance};
use wasmjudge_core::{BuildError, Event, Judge, Options, Prepared, Problem, Report, Verdict};
use wasmjudge_native::NativeHost;
use wasmjudge_native::threads::wait_for_both;
use wasmjudge_packs::with_local_compilers;

use crate::files::read_file;
use crate::local::{Audience, LocalHost};
use crate::program::{Plan, Solution};
use crate::rules::{Rules, Setting};
use crate::view::{Layout, ShowIo, View, junit};
use crate::{Status, interrupt, terminal};

const EXAMPLES: &str = "\
Examples:
  wasmjudge test a.cpp                         the cases in test/ beside a.cpp
  wasmjudge test a.cpp -p 3 -H word -n         in three columns, wrong words picked out
  wasmjudge test a.py -e 1e-6 -t 5000          with a tolerance, and five seconds a case
  wasmjudge test a.c --problem sum.zip         a Kattis, Polygon or other package
  wasmjudge test a.cpp -J check.py             with a checker
  wasmjudge test a.cpp -i -J judge.py -p 2     against an interactor
  wasmjudge test a.cpp -i -I -                 be the interactor yourself
  wasmjudge test a.cpp --watch                 again on every save
  wasmjudge test -j 4 -- java -jar a.jar       a local command, not sandboxed";

const FLUSH_HINT: &str = "If the program was waiting for the interactor, flush its output after every query.";

const PROMPTS_HINT: &str =
    "Only the sandbox can tell prompts from output, so all that this command printed was compared.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    solution: Solution,
    /// Judge on this file alone, with its .out if there is one. `-` is standard input; with -i, you type as it runs
    #[arg(short = 'I', long, value_name = "FILE", help_heading = "Cases")]
    input_path: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Start no new case after one has failed
    #[arg(short, long, help_heading = "Cases")]
    fast_fail: bool,
    /// Go on after a case has run out of time, though the result is then settled
    #[arg(long, conflicts_with = "fast_fail", help_heading = "Cases")]
    all_cases: bool,
    /// Judge again whenever the source, the checker or a case changes
    #[arg(short, long, help_heading = "Cases")]
    watch: bool,
    #[command(flatten)]
    layout: Layout,
    /// Add where and why it failed to a JSON report, from a second run. The text format does so unasked
    #[arg(long, help_heading = "Display")]
    explain: bool,
    /// Give the verdict alone, with no second run
    #[arg(long, conflicts_with = "explain", help_heading = "Display")]
    no_explain: bool,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "text", help_heading = "Display")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
}

pub async fn run(args: Args) -> anyhow::Result<Status> {
    if args.watch { watch::run(&args).await } else { args.judge_and_report().await }
}

impl Args {
    fn reads_standard_input(&self) -> bool {
        self.input_path.as_ref().is_some_and(|path| path == "-")
    }

    /// Whether a person plays the interactor.
    fn is_attended(&self) -> bool {
        self.rules.interactive && self.rules.judge.is_none() && self.reads_standard_input()
    }

    fn explains(&self) -> bool {
        let is_wanted = self.explain || self.format == Format::Text && !self.no_explain;
        is_wanted && !self.is_attended()
    }

    async fn judge_and_report(&self) -> anyhow::Result<Status> {
        let judged = self.judge().await;
        interrupt::finish_if_requested();
        let (mut report, subject) = match judged {
            Ok((report, subject)) => (report, Some(subject)),
            Err(error) if self.format == Format::Text => return Err(error),
            // Whoever asked for a report gets one.
            Err(error) => {
                let mut report =
                    Report { format: Report::FORMAT, error: Some(format!("{error:#}")), ..Report::default() };
                report.attribute_to(if self.solution.files.is_empty() {
                    Provenance::Process
                } else {
                    Provenance::Native
                });
                (report, None)
            }
        };
        let no_problem = Problem::default();
        let view = View::new(self.layout, subject.as_ref().map_or(&no_problem, |subject| &subject.setting.problem));
        if self.format == Format::Text {
            terminal::print(view.conclusion(&report));
        }
        let mut explained = String::new();
        if let Some(subject) = subject.as_ref().filter(|_| self.explains()) {
            report.explanation = subject.explain(&report).await;
            explained.extend(report.explanation.as_ref().map(|explanation| subject.plan.show_explanation(explanation)));
        }
        terminal::print(match self.format {
            Format::Text => explained,
            Format::Json => terminal::json(&report)?,
            Format::Junit => junit::render(&self.solution.name(), &report, &view)?,
        });
        Ok(report.verdict.into())
    }

    /// In text, it prints each case as soon as those before it are done.
    async fn judge(&self) -> anyhow::Result<(Report, Subject)> {
        let (host, plan) = (LocalHost::open()?, self.solution.plan()?);
        let setting = self.setting(&host.native, &plan).await?;
        let problem = &setting.problem;
        let say = |text: &dyn Fn() -> String| (self.format == Format::Text).then(|| terminal::print(text()));

        let (built, referees) = wait_for_both(
            async || plan.build(&host, problem, &setting).await,
            async || setting.build_referees(&host).await,
        );
        let (built, referees) = match (built, referees, plan.source()) {
            (Ok(built), Ok(referees), _) => (built, referees),
            (Err(BuildError::Rejected(said)), _, Some(source)) => {
                say(&|| plan.show_diagnostics(&said));
                let judge = Judge { host: &host, languages: with_local_compilers() };
                let report = judge.report_unbuilt(problem, source, BuildError::Rejected(said))?;
                return Ok((
                    report,
                    Subject { source: Some(source.clone()), host, plan, setting, referees: Default::default() },
                ));
            }
            (Err(error), ..) => bail!(error),
            (_, Err(fault), _) => bail!(fault),
        };
        say(&|| plan.show_diagnostics(&built.warnings));

        let (mut host, mut layout) = (host, self.layout);
        if self.is_attended() {
            (host, layout.show_io) = (host.attended(Audience::Person), Some(ShowIo::Never));
            terminal::ask_for_input();
        }
        let view = View::new(layout, problem);
        let observer = |event: Event| match event {
            // A person has seen standard error already.
            Event::Case(case) if self.is_attended() => {
                _ = say(&|| view.case(&CaseReport { stderr: None, ..case.clone() }))
            }
            Event::Case(case) => _ = say(&|| view.case(&plan.show_case(case))),
            _ => {}
        };
        let cores = if plan.source().is_some() { NativeHost::cores() } else { 1 };
        let jobs = self.rules.jobs.map_or(cores, |jobs| jobs.get().into());
        let Self { fast_fail, all_cases, .. } = *self;
        let options = Options { jobs: Some(jobs), fast_fail, all_cases, observer: Some(&observer) };
        let mut report =
            Prepared::new(&host, problem, &setting, referees.clone()).judge(&built.program, options).await?;
        report.diagnostics = Some(built.warnings).filter(|said| !said.is_empty());
        if plan.source().is_none() && problem.interactor.is_some() && report.verdict == Verdict::TLE {
            report.hints.push(FLUSH_HINT.into());
        }
        if plan.source().is_none() && problem.prompts.is_some() && report.verdict == Verdict::WA {
            report.hints.push(PROMPTS_HINT.into());
        }
        Ok((report, Subject { source: built.source, host, plan, setting, referees }))
    }

    async fn setting(&self, host: &NativeHost, plan: &Plan) -> anyhow::Result<Setting> {
        let (rules, folder) = (&self.rules, self.solution.folder());
        ensure!(rules.problem.is_none() || !rules.names_test_dir(), "give either --problem or --test-dir, not both");
        ensure!(
            !self.is_attended() || self.format == Format::Text,
            "a person cannot type while a report is being written"
        );
        let package = rules.open(folder, self.input_path.is_none())?;
        let mut setting = rules.setting(host, package, plan, &self.solution.compiler).await?;
        let problem = &mut setting.problem;
        if self.is_attended() {
            *problem = problem.free_run("stdin");
            return Ok(setting);
        }
        ensure!(
            !rules.interactive || problem.interactor.is_some(),
            "--interactive needs an interactor (--judge), or `--input-path -` for you to type"
        );
        match &self.input_path {
            Some(path) => use_one_case(&mut setting, path)?,
            None if !problem.cases.is_empty() => {}
            None if let Some(package) = setting.package.as_ref().filter(|_| rules.problem.is_some()) => {
                package.require_cases()?
            }
            None if problem.interactor.is_some() => problem.cases.push(Case { name: "1".into(), ..Case::default() }),
            None => bail!(
                "there are no cases in {}. {}Put NAME.in and NAME.out there, or name them with -d, -I or --problem",
                rules.test_dir(folder).display(),
                setting.package.as_ref().map(|package| package.describe_files() + ". ").unwrap_or_default()
            ),
        }
        Ok(setting)
    }
}

fn answer_for(input: &Path) -> Option<PathBuf> {
    let answers = ["out", "ans", "OUT", "ANS"].map(|extension| input.with_extension(extension));
    answers.into_iter().find(|answer| input != "-" && answer != input && answer.is_file())
}

fn use_one_case(setting: &mut Setting, input: &Path) -> anyhow::Result<()> {
    let name = if input == "-" { "stdin".into() } else { input.file_stem().unwrap_or_default().to_string_lossy() };
    let mut take = |path: &Path| {
        setting.loose_files.insert(path.display().to_string(), read_file(path)?);
        anyhow::Ok(path.display().to_string())
    };
    let (input, answer) = (Some(take(input)?), answer_for(input).map(|answer| take(&answer)).transpose()?);
    setting.problem = setting.problem.narrowed(CaseSet::None, vec![ExtraCase { name: name.into(), input, answer }]);
    Ok(())
}

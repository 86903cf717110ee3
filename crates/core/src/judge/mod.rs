//! The way of a submission: compile, run each case, check, report.

mod batch;
mod case;
mod checker;
mod classes;
mod compile;
mod driver;
mod example;
mod failure;
mod feedback;
mod grader;
mod lanes;
mod points;
mod program;
mod prompts;
mod rerun;
mod schedule;
mod source;
mod step;
mod suite;
mod time_limits;
mod trial;
mod verify;

use std::borrow::Cow;

pub use case::Judged;
pub use compile::Artifact;
pub(crate) use driver::without_token;
pub use example::{Finding, Verified};
pub use failure::of_tool as describe_ending;
use lanes::Lanes;
pub use program::Program;
pub use source::Source;
pub use suite::{ListedSuite, ListedTest, Suite};

use crate::problem::{Bundle, Files, Problem};
use crate::report::{Basis, CaseReport, Report, Verdict};
use crate::{BuildError, Cancelled, Fault, Host, Language, Shared};

/// A host, and the languages that it may be asked for.
pub struct Judge<'a, H> {
    /// Runs the guests.
    pub host: &'a H,
    /// For solutions, checkers and interactors.
    pub languages: &'a [Language],
}

/// Something that has happened while judging.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The source compiled, and this many cases are about to run.
    Running(usize),
    /// The next case, in order, has its result.
    Case(&'a CaseReport),
}

/// Told of each [`Event`].
pub trait Observer: Fn(Event) + Shared {}
impl<T: Fn(Event) + Shared> Observer for T {}

/// How to go through the cases.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The most cases to run at once; by default, one for each core.
    pub jobs: Option<usize>,
    /// Skip every case after the first that fails.
    pub fast_fail: bool,
    /// After a TLE, run even the cases that can change neither the verdict nor the score.
    pub all_cases: bool,
    /// Told of progress.
    pub observer: Option<&'a dyn Observer>,
}

impl Options<'_> {
    fn tell(&self, event: Event) {
        self.observer.inspect(|observer| observer(event));
    }
}

/// The programs that come with a problem, ready to run.
#[derive(Clone)]
pub struct Referees<M> {
    /// One for each of the problem's checkers.
    pub checkers: Vec<Program<M>>,
    /// For the problem's interactor.
    pub interactor: Option<Program<M>>,
    /// For the problem's grader.
    pub grader: Option<Program<M>>,
}

impl<M> Default for Referees<M> {
    fn default() -> Self {
        Self { checkers: Vec::new(), interactor: None, grader: None }
    }
}

/// A problem with all that it takes to judge programs on it.
pub struct Prepared<'a, H: Host> {
    host: &'a H,
    problem: &'a Problem,
    files: &'a dyn Files,
    referees: Referees<H::Module>,
}

impl<'a, H: Host> Judge<'a, H> {
    /// Judges a source from start to finish. Whatever goes wrong is in the report, as CE or SE.
    pub async fn judge(
        &self,
        problem: &'a Problem,
        files: &'a dyn Files,
        source: &Source,
        options: Options<'_>,
    ) -> Result<Report, Cancelled> {
        let built = async {
            require_cases(problem)?;
            let program = self.build_for(problem, files, source).await?;
            Ok((self.prepare(problem, files).await?, program))
        };
        match built.await {
            Ok((prepared, program)) => prepared.judge(&program, options).await,
            Err(error) => self.report_unbuilt(problem, source, error),
        }
    }

    /// The CE or SE report for a source that could not be run.
    pub fn report_unbuilt(&self, problem: &Problem, source: &Source, error: BuildError) -> Result<Report, Cancelled> {
        let language = Language::find(self.languages, &source.language).ok();
        let problem = &*language.map_or(Cow::Borrowed(problem), |language| problem.in_language(language));
        let mut report = blank_report(problem, source.basis(language));
        match error {
            BuildError::Rejected(diagnostics) => {
                (report.verdict, report.diagnostics) = (Verdict::CE, Some(diagnostics));
                if let Some(root) = &problem.scoring {
                    (report.score, report.max_score) = (Some(0.0), root.points);
                }
                report.hints = feedback::on(&report, problem);
                report.hints.extend(language.into_iter().flat_map(|language| source.hints(language)));
            }
            BuildError::Fault(Fault::Failed(cause)) => report.error = Some(cause),
            BuildError::Fault(Fault::Cancelled(cancelled)) => return Err(cancelled),
        }
        report.attribute_to(self.host.provenance(None));
        Ok(report)
    }

    /// Gets a problem ready for any number of submissions.
    pub async fn prepare(&self, problem: &'a Problem, files: &'a dyn Files) -> Result<Prepared<'a, H>, Fault> {
        Ok(Prepared::new(self.host, problem, files, self.build_referees(problem, files).await?))
    }

    /// Builds a problem's checkers, interactor and grader.
    pub async fn build_referees(&self, problem: &Problem, files: &dyn Files) -> Result<Referees<H::Module>, Fault> {
        let mut referees = Referees::default();
        for checker in &problem.checkers {
            referees.checkers.push(self.build_tool("checker", &checker.program, files).await?);
        }
        if let Some(interactor) = &problem.interactor {
            referees.interactor = Some(self.build_tool("interactor", &interactor.program, files).await?);
        }
        if let Some(grader) = &problem.grader {
            referees.grader = Some(self.build_tool("grader", grader, files).await?);
        }
        Ok(referees)
    }

    /// Builds a program that a problem relies on, so that its failure to compile is a fault.
    pub async fn build_tool(
        &self,
        role: &str,
        bundle: &Bundle,
        files: &dyn Files,
    ) -> Result<Program<H::Module>, Fault> {
        let built = async { self.load(&self.compile_bundle(bundle, files).await?).await };
        built.await.map_err(|error| error.into_fault(format_args!("the {role} {}", bundle.main)))
    }

    /// Compiles a program that comes with a problem, unless it came compiled.
    pub async fn compile_bundle(&self, bundle: &Bundle, files: &dyn Files) -> Result<Artifact, BuildError> {
        let language = Language::find(self.languages, &bundle.language)?;
        if bundle.compiled {
            let (language, main) = (language.id.clone(), bundle.main.clone());
            return Ok(Artifact { language, main, files: bundle.read(files).await?, diagnostics: String::new() });
        }
        self.compile(&Source::several(language, &bundle.main, bundle.read(files).await?)).await
    }
}

impl<'a, H: Host> Prepared<'a, H> {
    /// For referees that were built earlier, or by another handle of the same host.
    pub fn new(host: &'a H, problem: &'a Problem, files: &'a dyn Files, referees: Referees<H::Module>) -> Self {
        Self { host, problem, files, referees }
    }

    /// Judges a program on every case, several at a time.
    pub async fn judge(&self, program: &Program<H::Module>, options: Options<'_>) -> Result<Report, Cancelled> {
        self.on(&self.problem.in_language(&program.language)).judge_cases(program, options).await
    }

    /// The same, for another form of the problem.
    pub(super) fn on<'b>(&'b self, problem: &'b Problem) -> Prepared<'b, H> {
        Prepared::new(self.host, problem, self.files, self.referees.clone())
    }

    async fn judge_cases(&self, program: &Program<H::Module>, options: Options<'_>) -> Result<Report, Cancelled> {
        options.tell(Event::Running(self.problem.cases.len()));
        let schedule = Lanes::run(self, program, options).await;

        let mut report = blank_report(self.problem, program.basis.clone());
        report.limits = Some(self.limits(program, None));
        report.diagnostics = Some(program.diagnostics.clone()).filter(|said| !said.is_empty());
        schedule.conclude(&mut report)?;
        self.score(&mut report).await?;
        if !matches!(report.verdict, Verdict::AC | Verdict::SE) {
            report.hints = feedback::on(&report, self.problem).into_iter().chain(program.hints()).collect();
        }
        report.attribute_to(self.host.provenance(Some(&program.module)));
        Ok(report)
    }
}

fn require_cases(problem: &Problem) -> Result<(), Fault> {
    if problem.cases.is_empty() { Err(Fault::new("the problem has no test cases")) } else { Ok(()) }
}

fn blank_report(problem: &Problem, basis: Basis) -> Report {
    let basis = Basis { problem_sha256: problem.sha256, ..basis };
    Report { format: Report::FORMAT, basis, unchecked: problem.withheld_cases, ..Report::default() }
}

//! Chooses the case to run again, and what to watch it for.

use std::borrow::Cow;
use std::cell::OnceCell;

use wasmjudge_inspect::{Finding, Goal, MOST_STEPS};
use wasmjudge_wasi::Ending;

use super::replay::{Replay, Watched};
use super::stepper::Cursor;
use super::{Explanation, Stepper, mistakes, reading, trace};
use crate::problem::{Case, Visibility};
use crate::report::{CaseReport, Cause};
use crate::{
    BuildError, FUEL_PER_SECOND, Fault, Files, Host, Judge, Judged, Language, Prepared, Problem, Program, Referees,
    Report, Source, Verdict,
};

/// Of a program that passes, this many samples and own cases are checked.
const MOST_PASSING_CASES: usize = 8;
/// Findings that say where a failure shows, and not why.
const SYMPTOMS: [&str; 2] = ["wrong_output", "crash"];
/// Enough for the most steps that can be listed, unless they call much.
const STEPPING_FUEL: u64 = 20 * FUEL_PER_SECOND;
/// For the profile of a run that was out of time. A language's time factor can make the limit itself very long.
const MOST_PROFILE_FUEL: u64 = 5 * FUEL_PER_SECOND;

/// A submission and all that it was judged with.
pub struct Explainer<'a, H: Host> {
    judge: Judge<'a, H>,
    language: &'a Language,
    problem: Cow<'a, Problem>,
    files: &'a dyn Files,
    source: &'a Source,
    referees: Option<Referees<H::Module>>,
    /// The build that can be watched, once it has been tried.
    watched: OnceCell<Option<Program<H::Module>>>,
}

impl<'a, H: Host> Judge<'a, H> {
    /// Gets ready to explain a submission's results. Nothing is built or run until it is needed.
    pub fn explainer(
        &self,
        problem: &'a Problem,
        files: &'a dyn Files,
        source: &'a Source,
    ) -> Result<Explainer<'a, H>, Fault> {
        let language = Language::find(self.languages, &source.language)?;
        Ok(Explainer {
            judge: Judge { ..*self },
            language,
            problem: problem.in_language(language),
            files,
            source,
            referees: None,
            watched: OnceCell::new(),
        })
    }
}

impl<H: Host> Explainer<'_, H> {
    /// The same, with referees that stand in for the problem's own.
    pub fn with_referees(self, referees: Referees<H::Module>) -> Self {
        Self { referees: Some(referees), ..self }
    }

    /// Explains a report's compile error or first public failure. If all passed, it looks for a fault in the samples.
    pub async fn report(&self, report: &Report) -> Result<Option<Explanation>, Fault> {
        let Self { language, problem, source, .. } = self;
        if let (Verdict::CE, Some(said), []) = (report.verdict, &report.diagnostics, &report.cases[..]) {
            return Ok(source
                .listing(problem, language)
                .and_then(|listing| mistakes::explain(language, &listing, said)));
        }
        let public = || report.cases.iter().filter(|case| !case.secret);
        if let Some(failed) = public().find(|case| case.verdict != Verdict::AC) {
            let found = self.case(failed).await?;
            let names_cause = found.as_ref().is_some_and(|found| !SYMPTOMS.contains(&found.finding.kind.as_str()));
            let warned = report.diagnostics.as_ref().filter(|_| !names_cause && failed.verdict != Verdict::SE);
            let warning =
                warned.and_then(|said| mistakes::explain_warning(language, &*source.listing(problem, language)?, said));
            return Ok(warning.map(|warning| Explanation { case: Some(failed.name.clone()), ..warning }).or(found));
        }
        if report.verdict == Verdict::SE || !language.has_checked_build() || problem.checked {
            return Ok(None);
        }
        let is_sample = |case: &&Case| matches!(case.visibility, Visibility::Sample | Visibility::Own);
        let samples: Vec<_> = problem.cases.iter().filter(is_sample).map(|case| &case.name).collect();
        for passed in
            public().filter(|case| samples.is_empty() || samples.contains(&&case.name)).take(MOST_PASSING_CASES)
        {
            if let Some(warning) = self.case(passed).await? {
                return Ok(Some(warning));
            }
        }
        Ok(None)
    }

    /// Explains one case of a report. That of a secret case tells of its input, and is for staff alone.
    pub async fn case(&self, case: &CaseReport) -> Result<Option<Explanation>, Fault> {
        let about_case =
            |it| Explanation { case: Some(case.name.clone()), is_warning: case.verdict == Verdict::AC, ..it };
        match self.explain(case).await {
            Ok(explanation) => Ok(explanation.map(about_case)),
            Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Fault(fault)) => Err(fault),
        }
    }

    async fn explain(&self, report: &CaseReport) -> Result<Option<Explanation>, BuildError> {
        let (case, host) = (self.case_named(&report.name)?, self.judge.host);
        let is_watchable = self.language.has_checked_build() || self.language.runtime().is_some();
        if matches!(report.verdict, Verdict::SE | Verdict::CE) || !is_watchable {
            return Ok(None);
        }
        // Classes can report their lines, but no states.
        if self.language.has_classes() && !matches!(report.verdict, Verdict::TLE | Verdict::MLE | Verdict::OLE) {
            let has_thrown = matches!(report.cause, Some(Cause::Uncaught { .. } | Cause::StackOverflow));
            return if has_thrown { self.by_stack_trace(case).await } else { Ok(None) };
        }
        let differs = matches!(report.cause, Some(Cause::Differs { .. } | Cause::OnlyPrompts));
        let judged = if differs || self.has_written_input() { Some(self.judge_again(case).await?) } else { None };
        let Some(replay) = self.replay(case, judged.as_ref()).await? else { return Ok(None) };
        let replay = Replay { keeps_memory_limit: report.verdict == Verdict::MLE, ..replay };

        let wrong_byte = judged.as_ref().and_then(|judged| judged.wrong_byte).map(|byte| byte as u64);
        let most_fuel = if report.verdict == Verdict::TLE { MOST_PROFILE_FUEL } else { u64::MAX };
        let fuel = replay.fuel_to_end(report.verdict, report.fuel).min(most_fuel);
        let (goal, fuel) = match (report.verdict, &report.cause) {
            (_, Some(Cause::Deadlock)) => return Ok(None),
            // The rest is for reaching the slowest line once more.
            (Verdict::TLE | Verdict::MLE | Verdict::OLE, _) => (Goal::Profile(fuel), fuel + fuel / 4),
            (Verdict::RE, Some(Cause::Exit { .. })) => (Goal::Steps { wrong_byte, stops: false }, fuel),
            (Verdict::RE, _) => (Goal::Failure, fuel),
            // A long run is not followed to its end, or the explanation would take many times as long as the verdict.
            _ if wrong_byte.is_some() => (Goal::Steps { wrong_byte, stops: false }, fuel.min(replay.limit())),
            _ if replay.symbols.is_some() => (Goal::Failure, fuel.min(replay.limit())),
            _ => return Ok(None),
        };
        let (watched, listing) = (replay.run(host, goal, fuel).await?, &*replay.listing);
        let explanation = match (watched.fault(listing), report.verdict, &report.cause) {
            (Some(fault), ..) => Some(fault),
            (None, Verdict::TLE | Verdict::MLE | Verdict::OLE, _) => {
                watched.excess(report.verdict, &self.language.failures, replay.input.len(), listing)
            }
            (None, Verdict::RE, Some(Cause::Exit { code })) if watched.outcome.ending == Ending::Exit(*code as i32) => {
                let finding = Finding::new("exit").with("code", code);
                self.at_step(&replay, last_statement(&watched, &replay), finding).await?
            }
            (None, Verdict::RE, cause) => watched.crash(cause.as_ref(), listing),
            _ => self.at_step(&replay, watched.seen.wrong_step, Finding::new("wrong_output")).await?,
        };
        Ok(explanation.map(|explanation| Explanation { profile: watched.profile(listing), ..explanation }))
    }

    /// A report has only a part of the trace, so the ordinary build runs once more.
    async fn by_stack_trace(&self, case: &Case) -> Result<Option<Explanation>, BuildError> {
        let Self { judge, problem, files, source, .. } = self;
        let judged = if self.has_written_input() { Some(self.judge_again(case).await?) } else { None };
        let program = judge.build_submission(problem, *files, source).await?;
        let prepared = Prepared::new(judge.host, problem, *files, Referees::default());
        let Some(replay) = prepared.replay(&program, case, judged.as_ref()).await? else { return Ok(None) };
        Ok(trace::explain(&judge.host.run(replay.guest, None).await?.stderr, &replay.listing))
    }

    /// Whether an interactor or a checker writes what the program reads.
    fn has_written_input(&self) -> bool {
        self.problem.interactor.is_some() || self.problem.extra_passes > 0
    }

    async fn at_step(
        &self,
        replay: &Replay<H::Module>,
        step: Option<u32>,
        finding: Finding,
    ) -> Result<Option<Explanation>, Fault> {
        let Some(step) = step else { return Ok(None) };
        let watched = replay.run_to_steps(self.judge.host, vec![step]).await?;
        Ok(watched.get(&step).and_then(|moment| reading::in_state(&moment.state, finding, &replay.listing)))
    }

    /// Runs the case of this name, to be stepped through.
    pub async fn stepper(&self, name: &str) -> Result<Stepper<H::Module>, BuildError> {
        if !self.language.has_stepper {
            return Err(Fault::new(format!("there is no stepper for {}", self.language.name)).into());
        }
        let case = self.case_named(name)?;
        let judged = self.judge_again(case).await?;
        let replay = self.replay(case, Some(&judged)).await?;
        let replay = replay.ok_or_else(|| Fault::new("this program cannot be stepped through"))?;
        let goal = Goal::Steps { wrong_byte: judged.wrong_byte.map(|byte| byte as u64), stops: true };
        let watched = replay.run(self.judge.host, goal, STEPPING_FUEL).await?;
        let crash =
            watched.fault(&replay.listing).or_else(|| watched.crash(judged.report.cause.as_ref(), &replay.listing));
        let Watched { outcome, seen } = watched;
        let mut end = seen.end;
        if let Some(failure) =
            seen.failure.filter(|failure| crash.as_ref().is_some_and(|it| it.stack == failure.frames))
        {
            end.state = failure;
        }
        Ok(Stepper {
            replay,
            steps: seen.steps,
            wrong_step: seen.wrong_step,
            is_cut: crash.is_none() && !matches!(outcome.ending, Ending::Exit(_)),
            crash,
            end,
            output: outcome.stdout,
            cursor: Cursor::default(),
        })
    }

    fn case_named(&self, name: &str) -> Result<&Case, Fault> {
        let case = self.problem.cases.iter().find(|case| case.name == name);
        case.ok_or_else(|| Fault::new(format!("the problem has no case {name:?} here")))
    }

    async fn judge_again(&self, case: &Case) -> Result<Judged, BuildError> {
        let Self { judge, problem, files, source, .. } = self;
        let program = judge.build_submission(problem, *files, source).await?;
        let referees = match &self.referees {
            Some(referees) => referees.clone(),
            None => judge.build_referees(problem, *files).await?,
        };
        Ok(Prepared::new(judge.host, problem, *files, referees).judge_again(&program, case).await?)
    }

    async fn replay(&self, case: &Case, judged: Option<&Judged>) -> Result<Option<Replay<H::Module>>, BuildError> {
        let Self { judge, problem, files, source, .. } = self;
        let program = match self.watched.get() {
            Some(built) => built,
            None if !self.language.is_interpreted() => self.keep(judge.build_watched(problem, *files, source).await?),
            None => self.keep(Some(judge.build_submission(problem, *files, source).await?)),
        };
        let Some(program) = program else { return Ok(None) };
        Ok(Prepared::new(judge.host, problem, *files, Referees::default()).replay(program, case, judged).await?)
    }

    fn keep(&self, program: Option<Program<H::Module>>) -> &Option<Program<H::Module>> {
        self.watched.get_or_init(|| program)
    }
}

/// The last step of a run that is not a closing brace.
fn last_statement<M>(watched: &Watched, replay: &Replay<M>) -> Option<u32> {
    let steps = &watched.seen.steps;
    let is_statement = |step: &u32| steps.site(*step).is_some_and(|site| replay.listing.code(site).trim() != "}");
    (0..steps.count()).rfind(is_statement).filter(|_| steps.count() < MOST_STEPS)
}

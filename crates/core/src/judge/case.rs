//! Judges one case.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_wasi::{Ending, Outcome, Side};

use super::checker::{ACTUAL, CheckerInput, NEXT_PASS, Referee};
use super::driver::Job;
use super::failure::{self, Ruling};
use super::trial::Trial;
use super::{Prepared, Program};
use crate::problem::{Case, Limits, Visibility};
use crate::report::{CaseReport, Cause, Preview, Transcript, Verdict};
use crate::scoring::{self, Award};
use crate::{BuildError, Conversation, Digest, FUEL_PER_SECOND, Fault, Guest, Host, text};

/// A case's report, with all that the program read and wrote.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The report.
    pub report: CaseReport,
    /// Its input; for an interactive case, what the interactor sent, so it can be replayed.
    pub input: Bytes,
    /// Its output, or what a call returned.
    pub output: Bytes,
    /// What it wrote to standard error.
    pub errors: Bytes,
    /// How its last run ended.
    pub ending: Ending,
    /// The number of that run, from 0.
    pub pass: u32,
    /// Where in its standard output the first difference from the answer is, if it is in there.
    pub wrong_byte: Option<usize>,
}

/// A case and its data.
pub(super) struct Data<'a> {
    pub case: &'a Case,
    pub input: Bytes,
    pub answer: Option<Bytes>,
    pub limits: Limits,
    pub job: Option<Job<'a>>,
    /// How many runs of the solution on this case have ended.
    pub pass: u32,
    /// What the checker left on earlier passes.
    feedback: BTreeMap<String, Bytes>,
}

impl<H: Host> Prepared<'_, H> {
    /// Judges a program on a case, which need not be one of the problem's own.
    pub async fn case(&self, program: &Program<H::Module>, case: &Case) -> Result<Judged, Fault> {
        self.credited(case, self.attempt(program, case).await?)
    }

    /// As [`Prepared::case`], with the input and answer given instead of read.
    pub async fn case_with(
        &self,
        program: &Program<H::Module>,
        case: &Case,
        input: Bytes,
        answer: Option<Bytes>,
    ) -> Result<Judged, Fault> {
        self.credited(case, self.attempt_with(program, case, input, answer).await?)
    }

    fn credited(&self, case: &Case, (judged, award): (Judged, Option<Award>)) -> Result<Judged, Fault> {
        Ok(Judged { report: scoring::credit(self.problem, case, judged.report, award)?, ..judged })
    }

    /// The part of judging a case that does not depend on what the case is worth.
    pub(super) async fn attempt(
        &self,
        program: &Program<H::Module>,
        case: &Case,
    ) -> Result<(Judged, Option<Award>), Fault> {
        let (input, answer) = self.read_case(case).await?;
        self.attempt_with(program, case, input, answer).await
    }

    /// A case's input and answer.
    pub(super) async fn read_case(&self, case: &Case) -> Result<(Bytes, Option<Bytes>), Fault> {
        Ok((self.read(&case.input).await?.unwrap_or_default(), self.read(&case.answer).await?))
    }

    pub(super) async fn attempt_with(
        &self,
        program: &Program<H::Module>,
        case: &Case,
        input: Bytes,
        answer: Option<Bytes>,
    ) -> Result<(Judged, Option<Award>), Fault> {
        let mut data = self.data(program, case, input, answer).await?;
        let mut trial = self.drive(program, &mut data).await?;
        if let Some(checked) = &program.checked {
            self.hold_to_checks(&mut trial, checked, &data).await?;
        }
        let wrong_byte = trial.wrong_byte();
        let Trial { outcome, output, returned, ruling, focus, record } = trial;
        let has_input = case.script.is_none() || case.input.is_some();
        let shown = |value: &Bytes| data.job.as_ref().map_or_else(|| value.clone(), |job| job.shown(value));
        let report = CaseReport {
            name: case.name.clone(),
            verdict: ruling.verdict,
            cause: ruling.cause,
            message: ruling.message,
            staff_message: ruling.staff_message,
            source_line: ruling.source_line,
            score: None,
            secret: case.visibility == Visibility::Secret,
            fuel: outcome.fuel,
            time: outcome.fuel.map(|fuel| fuel as f64 / FUEL_PER_SECOND as f64),
            wall_time: outcome.wall.map(|wall| wall.as_secs_f64()),
            memory: outcome.memory,
            stdout_sha256: Some(Digest::of(&output)),
            code: data.job.as_ref().map(|job| Preview::head(&job.code)),
            returned: returned.as_ref().map(|returned| Preview::head(&shown(returned))),
            input: has_input.then(|| Preview::head(&data.input)),
            expected: data.answer.as_ref().map(|answer| Preview::around(&shown(answer), focus.0)),
            stdout: Some(Preview::around(&output, focus.1)),
            stderr: (!outcome.stderr.is_empty()).then(|| Preview::tail(&outcome.stderr)),
            transcript: record.as_ref().map(Transcript::from),
        };
        let input = record.map_or(data.input, |record| record.judge);
        let output = returned.unwrap_or(output);
        let Outcome { stderr: errors, ending, .. } = outcome;
        Ok((Judged { report, input, output, errors, ending, pass: data.pass, wrong_byte }, ruling.award))
    }

    pub(super) async fn data<'b>(
        &'b self,
        program: &Program<H::Module>,
        case: &'b Case,
        input: Bytes,
        answer: Option<Bytes>,
    ) -> Result<Data<'b>, Fault> {
        let (input, limits) = (self.uniform(&input), self.limits(program, Some(case)));
        let job = self.job(program, case, &input).await?;
        Ok(Data { case, input, answer, limits, job, pass: 0, feedback: BTreeMap::new() })
    }

    /// A run of the solution that has all but its input.
    pub(super) async fn solution(
        &self,
        program: &Program<H::Module>,
        data: &Data<'_>,
    ) -> Result<Guest<H::Module>, Fault> {
        let mut guest = program.guest(&data.case.args, data.limits);
        for (name, path) in &data.case.files {
            guest.request.files.insert(name, self.files.read(path).await?);
        }
        // The input has no part in this, or a solution could work a secret one out from its random bytes.
        guest.request.seed = Digest::of_value(&("solution", &data.case.name, data.pass)).to_seed();
        Ok(guest)
    }

    /// Runs the program itself, or with its driver if the case has a job.
    async fn drive(&self, program: &Program<H::Module>, data: &mut Data<'_>) -> Result<Trial, Fault> {
        let Some(job) = &data.job else { return self.passes(program, data).await };
        match self.program_for(job, program).await {
            Ok(driven) => self.passes(&driven, data).await,
            Err(BuildError::Fault(fault)) => Err(fault),
            Err(BuildError::Rejected(said)) => {
                let outcome = Outcome { stderr: said.into(), ..Ending::Exit(1).into() };
                Ok(Trial::new(outcome, Bytes::new(), job.ruling_when_rejected()))
            }
        }
    }

    /// The last run of the solution, with the most fuel and memory that any run used.
    async fn passes(&self, program: &Program<H::Module>, data: &mut Data<'_>) -> Result<Trial, Fault> {
        let (mut fuel, mut memory) = (None, None);
        for pass in 0..=self.problem.extra_passes {
            data.pass = pass;
            let guest = self.solution(program, data).await?;
            let mut trial = self.trial(program, guest.clone(), data).await?;
            if trial.ruling.cause == Some(Cause::BadAddress) && !self.host.is_attended() {
                self.name_bad_address(&mut trial, program, &guest, data).await?;
            }
            (fuel, memory) = (fuel.max(trial.outcome.fuel), memory.max(trial.outcome.memory));
            (trial.outcome.fuel, trial.outcome.memory) = (fuel, memory);
            match trial.ruling.feedback.remove(NEXT_PASS) {
                Some(input) if trial.ruling.verdict == Verdict::AC => data.input = input,
                _ => return Ok(trial),
            }
            data.feedback.append(&mut trial.ruling.feedback);
        }
        Err(Fault::new(format!("the checker asked for more than {} runs", self.problem.extra_passes + 1)))
    }

    async fn trial(
        &self,
        program: &Program<H::Module>,
        guest: Guest<H::Module>,
        data: &Data<'_>,
    ) -> Result<Trial, Fault> {
        match self.problem.interactor.as_ref().zip(self.referees.interactor.as_ref()) {
            Some((checker, interactor)) => {
                self.interact(program, guest, Referee { role: "interactor", checker, program: interactor }, data).await
            }
            None => self.run(program, guest, data).await,
        }
    }

    /// An engine does not say which address it trapped on, so the run is repeated with checks that do.
    async fn name_bad_address(
        &self,
        trial: &mut Trial,
        program: &Program<H::Module>,
        guest: &Guest<H::Module>,
        data: &Data<'_>,
    ) -> Result<(), Fault> {
        let Some(module) = program.with_checks(self.host).await? else { return Ok(()) };
        let checked = self.trial(program, Guest { module, ..guest.clone() }, data).await?;
        if matches!(checked.ruling.cause, Some(Cause::NullPointer | Cause::ReadOnly)) {
            (trial.ruling, trial.outcome.ending) = (checked.ruling, checked.outcome.ending);
        }
        Ok(())
    }

    /// The limits for a program, on one case or in general.
    pub fn limits(&self, program: &Program<H::Module>, case: Option<&Case>) -> Limits {
        self.problem.limits_for(&program.language, case)
    }

    async fn interact(
        &self,
        program: &Program<H::Module>,
        guest: Guest<H::Module>,
        interactor: Referee<'_, H::Module>,
        data: &Data<'_>,
    ) -> Result<Trial, Fault> {
        let Conversation { judge, solution, record } =
            self.host.converse(interactor.guest(&self.given(data), None), guest).await?;
        let failure = failure::of_solution(&solution, &program.language.failures, data.limits);
        let ruling = match (interactor.ruling(&judge), failure) {
            // A rejection that owes nothing to the solution's end stands, whatever the solution did next.
            (Ok(ruling), _) if ruling.verdict != Verdict::AC && ruling.award.is_none() && !record.judge_met_end => {
                ruling
            }
            (Ok(_), Some(failure)) => failure,
            // An interactor that trips over the silence of a dead solution is not at fault.
            (Err(_), Some(failure))
                if judge.ending == Ending::Deadlock || record.first_to_end == Some(Side::Solution) =>
            {
                failure
            }
            (Err(fault), _) => return Err(fault),
            (Ok(ruling), None)
                if ruling.verdict == Verdict::AC && ruling.award.is_none() && !self.referees.checkers.is_empty() =>
            {
                self.check(data, judge.files.get(ACTUAL).unwrap_or(&record.solution)).await?
            }
            (Ok(ruling), None) => ruling,
        };
        let trial = Trial::new(solution, record.solution.clone(), ruling);
        Ok(Trial { record: Some(record), ..trial })
    }

    /// The ruling of the first checker that rejects, or else of the last.
    pub(super) async fn check(&self, data: &Data<'_>, output: &Bytes) -> Result<Ruling, Fault> {
        let given = self.given(data);
        let mut ruling = Ruling::default();
        for (checker, program) in self.problem.checkers.iter().zip(&self.referees.checkers) {
            let checker = Referee { role: "checker", checker, program };
            let latest = checker.ruling(&self.host.run(checker.guest(&given, Some(output)), None).await?)?;
            let earlier_award = ruling.award.filter(|_| latest.verdict == Verdict::AC);
            ruling = Ruling { award: latest.award.or(earlier_award), ..latest };
            if ruling.verdict != Verdict::AC {
                break;
            }
        }
        Ok(ruling)
    }

    fn given<'a>(&self, data: &'a Data) -> CheckerInput<'a> {
        let answer = self.uniform(&data.answer.clone().unwrap_or_default());
        CheckerInput { case: data.case, input: data.input.clone(), answer, pass: data.pass, feedback: &data.feedback }
    }

    pub(super) async fn read(&self, path: &Option<String>) -> Result<Option<Bytes>, Fault> {
        let Some(path) = path else { return Ok(None) };
        let contents = self.files.read(path).await?;
        if self.problem.binary {
            return Ok(Some(contents));
        }
        let invalid =
            || Fault::new(format!("{path} is not valid text: save it as UTF-8, or mark the problem as binary"));
        let as_stored = self.problem.allows_any_encoding.then(|| contents.clone());
        text::decode(&contents).or(as_stored).ok_or_else(invalid).map(Some)
    }

    /// Data as programs expect it, however it was saved.
    fn uniform(&self, contents: &Bytes) -> Bytes {
        if self.problem.binary { contents.clone() } else { text::unix_newlines(contents) }
    }
}

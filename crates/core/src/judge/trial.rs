//! One run of a solution that is not interactive, and the ruling on what it produced.

use bytes::Bytes;
use wasmjudge_wasi::{Outcome, Record};

use super::case::Data;
use super::driver::{self, Job, Reported, Task};
use super::failure::{self, Ruling};
use super::prompts::{Dialogue, may_have_prompts};
use super::{Prepared, Program};
use crate::compare::Comparison;
use crate::exercise::Prompts;
use crate::report::{Cause, Verdict};
use crate::scoring::{Amount, Award};
use crate::{Fault, Guest, Host};

const ONLY_PROMPTS: &str = "The output is right, apart from the prompts with which the program asks for input. \
                            Print nothing before reading.";

/// A finished run and the ruling on it.
pub(super) struct Trial {
    pub outcome: Outcome,
    /// What it printed or wrote.
    pub output: Bytes,
    /// What a call returned.
    pub returned: Option<Bytes>,
    pub ruling: Ruling,
    /// The offsets of the first difference in the answer and the output.
    pub focus: (usize, usize),
    pub record: Option<Record>,
}

impl Trial {
    pub fn new(outcome: Outcome, output: Bytes, ruling: Ruling) -> Self {
        Self { outcome, output, returned: None, ruling, focus: (0, 0), record: None }
    }

    /// Where the first difference is in standard output, if what was compared is the end of that and has one.
    pub fn wrong_byte(&self) -> Option<usize> {
        let differs = matches!(self.ruling.cause, Some(Cause::Differs { .. } | Cause::OnlyPrompts));
        let before = self.outcome.stdout.strip_suffix(&self.output[..])?;
        let is_only_missing = self.output.get(self.focus.1..)?.trim_ascii().is_empty();
        (differs && !is_only_missing).then(|| before.len() + self.focus.1)
    }
}

impl<H: Host> Prepared<'_, H> {
    pub(super) async fn run(
        &self,
        program: &Program<H::Module>,
        guest: Guest<H::Module>,
        data: &Data<'_>,
    ) -> Result<Trial, Fault> {
        if let Some(job) = data.job.as_ref().filter(|job| !job.compares_output()) {
            return self.run_job(program, guest, job, data).await;
        }
        let mut trial = self.run_for_output(program, guest.clone(), data, self.problem.prompts).await?;
        if self.suspects_prompts(&trial, data) {
            let typed = self.run_for_output(program, guest, data, Some(Prompts::Ignore)).await?;
            if typed.ruling.verdict == Verdict::AC {
                trial.ruling = Ruling { cause: Some(Cause::OnlyPrompts), message: ONLY_PROMPTS.into(), ..trial.ruling };
            }
        }
        Ok(trial)
    }

    fn suspects_prompts(&self, trial: &Trial, data: &Data<'_>) -> bool {
        let is_plain = self.problem.prompts.is_none() && self.problem.output_file.is_none() && !self.host.is_attended();
        let is_wrong = matches!(trial.ruling.verdict, Verdict::WA | Verdict::PE) && !trial.outcome.reads.is_empty();
        is_plain && is_wrong && data.answer.as_ref().is_some_and(|answer| may_have_prompts(answer, &trial.output))
    }

    /// Gives the input as the guest will get it.
    pub(super) fn give_input(&self, guest: &mut Guest<H::Module>, input: &Bytes, is_typed: bool) -> Bytes {
        let lacks_enter = is_typed && input.last().is_some_and(|last| *last != b'\n');
        let input = if lacks_enter { [&input[..], b"\n"].concat().into() } else { input.clone() };
        match &self.problem.input_file {
            Some(name) => guest.request.files.insert(name, input.clone()),
            None => (guest.request.stdin, guest.request.types_input) = (input.clone(), is_typed),
        }
        input
    }

    async fn run_for_output(
        &self,
        program: &Program<H::Module>,
        mut guest: Guest<H::Module>,
        data: &Data<'_>,
        prompts: Option<Prompts>,
    ) -> Result<Trial, Fault> {
        let input = self.give_input(&mut guest, &data.input, prompts.is_some());
        let outcome = self.host.run(guest, None).await?;
        let readings = match &self.problem.output_file {
            Some(name) => Vec::from_iter(outcome.files.get(name).cloned()),
            None => {
                let loaded = data.job.as_ref().and_then(|job| job.end_of_loading(&outcome.stdout));
                let reads = if self.problem.input_file.is_none() { outcome.reads.clone() } else { Vec::new() };
                let dialogue = Dialogue { output: outcome.stdout.clone(), input: &input, reads };
                dialogue.skipping(loaded.map_or(0, |(_, end)| end)).readings(prompts)
            }
        };
        let first = readings.first().cloned();
        let mut trial = match (self.failure(program, &outcome, data), first) {
            (Some(failure), output) => Trial::new(outcome, output.unwrap_or_default(), failure),
            (None, None) => {
                let message =
                    format!("Did not write the file {}", self.problem.output_file.as_deref().unwrap_or_default());
                Trial::new(outcome, Bytes::new(), Ruling::new(Verdict::WA, Some(Cause::NoOutputFile), message))
            }
            (None, Some(_)) => self.rule_on_best(outcome, readings, data).await?,
        };
        // As on DMOJ, the lines that a program printed count even if it then crashed or ran out of time.
        if let Some(answer) =
            data.answer.as_ref().filter(|_| !self.is_checked(data) && trial.ruling.verdict != Verdict::AC)
        {
            let share = self.comparison(data).share_earned(answer, &trial.output);
            trial.ruling.award = share.map(|share| Award::with_verdict(Amount::Share(share), trial.ruling.verdict));
        }
        Ok(trial)
    }

    /// The first of the outputs that is right, or else the first that gets furthest.
    async fn rule_on_best(&self, outcome: Outcome, outputs: Vec<Bytes>, data: &Data<'_>) -> Result<Trial, Fault> {
        let mut best = Trial::new(outcome, Bytes::new(), Ruling::default());
        for (index, output) in outputs.into_iter().enumerate() {
            let (ruling, focus) = self.rule_on(&output, data).await?;
            if index == 0 || ruling.verdict == Verdict::AC || focus.0 > best.focus.0 {
                (best.output, best.ruling, best.focus) = (output, ruling, focus);
            }
            if best.ruling.verdict == Verdict::AC {
                break;
            }
        }
        Ok(best)
    }

    async fn rule_on(&self, output: &Bytes, data: &Data<'_>) -> Result<(Ruling, (usize, usize)), Fault> {
        if self.is_checked(data) {
            return Ok((self.check(data, output).await?, (0, 0)));
        }
        let Some(answer) = &data.answer else { return Ok((not_compared(), (0, 0))) };
        let comparison = self.comparison(data);
        let Some(difference) = comparison.compare(answer, output) else {
            return Ok((Ruling::new(Verdict::AC, None, ""), (0, 0)));
        };
        comparison.check_answer(answer).map_err(|mistake| mistake.in_file(data.case.answer_name()))?;
        let ruling = Ruling::new(Verdict::WA, Some(Cause::Differs { line: difference.line }), difference.message);
        Ok((ruling, (difference.expected_at, difference.actual_at)))
    }

    /// A call or a test, whose output is shown and not compared.
    async fn run_job(
        &self,
        program: &Program<H::Module>,
        guest: Guest<H::Module>,
        job: &Job<'_>,
        data: &Data<'_>,
    ) -> Result<Trial, Fault> {
        let outcome = self.host.run(guest, None).await?;
        let (ruling, returned) = match (self.failure(program, &outcome, data), job.reported(&outcome), &job.task) {
            (Some(failure), ..) => (failure, None),
            (None, Some(Reported::Returned(raw)), Task::Call { function, .. }) => {
                let returned = driver::as_answer(function, &raw);
                let ruling = match &data.answer {
                    _ if self.is_checked(data) => self.check(data, &returned).await?,
                    None => not_compared(),
                    Some(answer) => {
                        let expected = function.result(answer).map_err(|it| it.in_file(data.case.answer_name()))?;
                        job.compare(&expected, &returned, &outcome.stdout, &self.comparison(data))
                    }
                };
                (ruling, Some(returned))
            }
            (None, reported, _) => (job.ruling_without_value(reported), None),
        };
        let printed = job.printed(&outcome.stdout);
        Ok(Trial { returned, ..Trial::new(outcome, printed, ruling) })
    }

    fn failure(&self, program: &Program<H::Module>, outcome: &Outcome, data: &Data<'_>) -> Option<Ruling> {
        let failure = failure::of_solution(outcome, &program.language.failures, data.limits)?;
        Some(match &data.job {
            Some(job) if !job.compares_output() || data.input.is_empty() => job.explain(failure, outcome, program),
            _ => failure,
        })
    }

    fn is_checked(&self, data: &Data<'_>) -> bool {
        !self.referees.checkers.is_empty() && self.problem.can_check(data.case)
    }

    fn comparison(&self, data: &Data<'_>) -> Comparison {
        data.case.comparison.unwrap_or(self.problem.comparison)
    }
}

fn not_compared() -> Ruling {
    Ruling::new(Verdict::AC, Some(Cause::NotCompared), "Not compared: the case has no answer")
}

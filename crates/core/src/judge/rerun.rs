//! Sets up the last run of a case again, so that it can be watched.

use bytes::Bytes;
use wasmjudge_inspect::Goal;
use wasmjudge_wasi::Ending;

use super::case::Data;
use super::failure::Ruling;
use super::trial::Trial;
use super::{Judged, Prepared, Program};
use crate::explain::Replay;
use crate::problem::Case;
use crate::report::{Cause, Verdict};
use crate::{BuildError, Fault, Host, Problem};

impl<H: Host> Prepared<'_, H> {
    /// A case's result, without its score.
    pub(crate) async fn judge_again(&self, program: &Program<H::Module>, case: &Case) -> Result<Judged, Fault> {
        let (judged, _) = self.attempt(program, case).await?;
        let wrong_byte = match judged.wrong_byte {
            None => self.wrong_byte_before_failure(case, &judged).await?,
            found => found,
        };
        Ok(Judged { wrong_byte, ..judged })
    }

    /// A run that crashes or passes a limit is not compared, but may already have printed a wrong line.
    async fn wrong_byte_before_failure(&self, case: &Case, judged: &Judged) -> Result<Option<usize>, Fault> {
        let Problem { checkers, interactor, prompts, output_file, .. } = self.problem;
        let is_plain = checkers.is_empty() && interactor.is_none() && prompts.is_none() && output_file.is_none();
        if !is_plain || judged.report.code.is_some() || judged.ending == Ending::Exit(0) {
            return Ok(None);
        }
        let Some(answer) = self.read(&case.answer).await? else { return Ok(None) };
        let difference = case.comparison.unwrap_or(self.problem.comparison).compare(&answer, &judged.output);
        let is_in_whole_line =
            |byte: &usize| judged.output.get(*byte..).is_some_and(|rest| rest.trim_ascii_start().contains(&b'\n'));
        Ok(difference.map(|difference| difference.actual_at).filter(is_in_whole_line))
    }

    /// The run of a case. If an interactor or a checker wrote its input, that must have been `judged`.
    pub(crate) async fn replay(
        &self,
        program: &Program<H::Module>,
        case: &Case,
        judged: Option<&Judged>,
    ) -> Result<Option<Replay<H::Module>>, Fault> {
        let input = self.read(&case.input).await?.unwrap_or_default();
        let mut data = self.data(program, case, input, None).await?;
        data.pass = judged.map_or(0, |judged| judged.pass);
        self.replay_with(program, &data, judged.map_or(&data.input, |judged| &judged.input)).await
    }

    async fn replay_with(
        &self,
        program: &Program<H::Module>,
        data: &Data<'_>,
        input: &Bytes,
    ) -> Result<Option<Replay<H::Module>>, Fault> {
        let Some(listing) = program.source.as_ref().and_then(|source| source.listing(self.problem, &program.language))
        else {
            return Ok(None);
        };
        let driven = match &data.job {
            None => program.clone(),
            Some(job) => match self.program_for(job, program).await {
                Ok(driven) => driven,
                Err(BuildError::Rejected(_)) => return Ok(None),
                Err(BuildError::Fault(fault)) => return Err(fault),
            },
        };
        let mut guest = self.solution(&driven, data).await?;
        let input = match &data.job {
            Some(job) if !job.compares_output() => Bytes::new(),
            _ => self.give_input(&mut guest, input, self.problem.prompts.is_some()),
        };
        let token_line = data.job.as_ref().map(|job| job.token_line());
        Ok(Some(Replay {
            guest,
            listing,
            symbols: driven.symbols,
            is_interpreted: driven.language.is_interpreted(),
            input,
            token_line,
            finds_leaks: self.problem.leaks,
            keeps_memory_limit: false,
        }))
    }

    /// Makes a fault that the checked build finds the ruling, unless the run crashed by itself.
    pub(super) async fn hold_to_checks(
        &self,
        trial: &mut Trial,
        checked: &Program<H::Module>,
        data: &Data<'_>,
    ) -> Result<(), Fault> {
        if matches!(trial.ruling.verdict, Verdict::RE | Verdict::CE) {
            return Ok(());
        }
        let input = trial.record.as_ref().map_or(&data.input, |record| &record.judge);
        let Some(replay) = self.replay_with(checked, data, input).await? else { return Ok(()) };
        let fuel = replay.fuel_to_end(trial.ruling.verdict, trial.outcome.fuel);
        if let Some(fault) = replay.run(self.host, Goal::Failure, fuel).await?.fault(&replay.listing) {
            let cause = Cause::Checked { message: fault.message.clone(), finding: fault.finding };
            trial.ruling = Ruling::new(Verdict::RE, Some(cause), fault.message);
        }
        Ok(())
    }
}

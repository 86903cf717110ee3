//! What one case earns.

use super::{Scale, Worth, rounded};
use crate::problem::{Case, Visibility};
use crate::report::{CaseReport, Cause};
use crate::{Fault, Problem, Verdict};

/// A score that a checker gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Award {
    pub amount: Amount,
    /// The verdict, whatever the amount. Without one, only the case's whole worth is accepted, as with testlib.
    pub verdict: Option<Verdict>,
}

impl Award {
    pub fn with_verdict(amount: Amount, verdict: Verdict) -> Self {
        Self { amount, verdict: Some(verdict) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    /// Of the case's worth.
    Share(f64),
    /// The same, in whole points unless it is all of it.
    ShareRoundedDown(f64),
    Points(f64),
}

impl Amount {
    pub fn on(scale: Scale, number: f64) -> Self {
        match scale {
            Scale::Points => Self::Points(number),
            Scale::Share if number <= 1.0 => Self::Share(number),
            Scale::Share | Scale::Percent => Self::Share(number / 100.0),
        }
    }
}

/// A case's report with its score, and with the verdict that follows from a partial one.
pub(crate) fn credit(
    problem: &Problem,
    case: &Case,
    mut report: CaseReport,
    award: Option<Award>,
) -> Result<CaseReport, Fault> {
    let is_scored = problem.scoring.is_some();
    let Some(worth) = case.worth else {
        return match award {
            Some(award) if award.verdict.is_none() => credit_without_worth(report, award),
            Some(_) if is_scored && case.visibility == Visibility::Secret => {
                Err(checker_fault("gave a score in a group that is all or nothing"))
            }
            _ => Ok(report),
        };
    };
    let mut score = worth.rejected;
    if report.verdict == Verdict::AC || award.is_some() {
        score = points_for(award.map(|award| award.amount), worth)?;
    }
    match award {
        Some(Award { amount, verdict: None }) => reject_if_partial(&mut report, amount, worth),
        Some(_) if report.verdict == Verdict::WA && score > 0.0 => report.cause = Some(Cause::PartlyRight),
        _ => {}
    }
    report.score = is_scored.then_some(score);
    Ok(report)
}

/// A case that has no points is still wrong if the checker gives it less than all.
fn credit_without_worth(mut report: CaseReport, award: Award) -> Result<CaseReport, Fault> {
    let share = match award.amount {
        Amount::Points(number) => Amount::on(Scale::Share, number),
        share => share,
    };
    if report.verdict == Verdict::AC {
        points_for(Some(share), Worth::up_to(1.0))?;
        reject_if_partial(&mut report, share, Worth::up_to(1.0));
    }
    Ok(report)
}

/// What a case earns if it is accepted or has an award. An amount that the case cannot have is the checker's fault.
fn points_for(amount: Option<Amount>, worth: Worth) -> Result<f64, Fault> {
    match (amount, worth.accepted) {
        (None, Some(whole)) => Ok(whole),
        (Some(Amount::Points(points)), None) => Ok(points),
        (_, None) => Err(checker_fault("accepted the output without giving its points")),
        (Some(Amount::ShareRoundedDown(share)), _) => points_for(Some(Amount::Share(share)), worth)
            .map(|points| if share < 1.0 { points.floor() } else { points }),
        (Some(Amount::Share(share)), Some(whole)) => {
            let fault = || checker_fault(&format!("gave {} % of the points", share * 100.0));
            (0.0..=1.0).contains(&share).then_some(share * whole).ok_or_else(fault)
        }
        (Some(Amount::Points(points)), Some(whole)) => {
            let is_in_range = worth.unbounded || (0.0..=rounded(whole)).contains(&rounded(points));
            let fault = || checker_fault(&format!("gave {points} points for a case that is worth {}", rounded(whole)));
            is_in_range.then_some(points).ok_or_else(fault)
        }
    }
}

fn reject_if_partial(report: &mut CaseReport, amount: Amount, worth: Worth) {
    let (is_whole, is_something) = match amount {
        Amount::Share(share) | Amount::ShareRoundedDown(share) => (share >= 1.0, share > 0.0),
        Amount::Points(points) => (worth.accepted.is_none_or(|whole| rounded(points) >= rounded(whole)), points > 0.0),
    };
    if !is_whole {
        let cause = if is_something { Cause::PartlyRight } else { Cause::Rejected };
        (report.verdict, report.cause) = (Verdict::WA, Some(cause));
    }
}

fn checker_fault(what: &str) -> Fault {
    Fault::new(format!("the checker {what}"))
}

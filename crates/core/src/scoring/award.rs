//! What one case earns.

use super::{Scale, rounded};
use crate::problem::{Case, Visibility};
use crate::report::{CaseReport, Cause};
use crate::{Fault, Problem, Verdict};

/// A score that a checker gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Award {
    pub amount: Amount,
    /// Less than the case's whole worth is not accepted, as with testlib. Kattis accepts any score.
    pub decides_verdict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    /// Of the case's worth.
    Share(f64),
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
    let fault = |what: String| Err(Fault::new(format!("the checker {what}")));
    let is_scored = problem.scoring.is_some();
    let (whole, unbounded) = match (case.worth, award) {
        (Some(worth), _) => (worth.accepted, worth.unbounded || worth.accepted.is_none()),
        (None, Some(Award { decides_verdict: false, .. })) if is_scored && case.visibility == Visibility::Secret => {
            return fault("gave a score in a group that is all or nothing".into());
        }
        (None, None | Some(Award { decides_verdict: false, .. })) => return Ok(report),
        (None, Some(_)) => (Some(1.0), false),
    };
    let amount = award.map(|award| match award.amount {
        Amount::Points(number) if case.worth.is_none() => Amount::on(Scale::Share, number),
        amount => amount,
    });
    let score = match (amount, whole) {
        _ if report.verdict != Verdict::AC => case.worth.unwrap_or_default().rejected,
        (Some(Amount::Share(share)), Some(whole)) if (0.0..=1.0).contains(&share) => share * whole,
        (Some(Amount::Share(share)), Some(_)) => return fault(format!("gave {} % of the points", share * 100.0)),
        (Some(Amount::Points(points)), Some(whole))
            if !unbounded && !(0.0..=rounded(whole)).contains(&rounded(points)) =>
        {
            return fault(format!("gave {points} points for a case that is worth {}", rounded(whole)));
        }
        (Some(Amount::Points(points)), _) => points,
        (None, Some(whole)) => whole,
        (_, None) => return fault("accepted the output without giving its points".into()),
    };
    let (is_whole, is_something) = match amount {
        Some(Amount::Share(share)) => (share >= 1.0, share > 0.0),
        _ => (whole.is_none_or(|whole| rounded(score) >= rounded(whole)), score > 0.0),
    };
    if award.is_some_and(|award| award.decides_verdict) && report.verdict == Verdict::AC && !is_whole {
        let cause = if is_something { Cause::PartlyRight } else { Cause::Rejected };
        (report.verdict, report.cause) = (Verdict::WA, Some(cause));
    }
    report.score = (is_scored && case.worth.is_some()).then_some(score);
    Ok(report)
}

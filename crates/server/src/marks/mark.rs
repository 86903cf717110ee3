//! The rule for one student's mark on one problem.

use wasmjudge_site::course::Terms;

use crate::db::improvements::Improvements;

#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// The override or else what was earned, if there is either.
    pub points: Option<f64>,
    pub is_overridden: bool,
    /// The submission that earns most, after the penalty.
    pub counted: Option<Counted>,
}

#[derive(Clone, Copy)]
pub struct Counted {
    pub submitted_at: i64,
    pub points: f64,
    pub is_late: bool,
    pub is_after_close: bool,
    /// In per cent.
    pub penalty: f64,
}

impl Mark {
    pub fn new(improvements: &Improvements, terms: &Terms, out_of: f64, overridden: Option<f64>) -> Self {
        let worth = improvements.tries().iter().map(|one| {
            let (submitted_at, penalty) = (one.submitted_at, terms.penalty(one.submitted_at));
            let points = rounded(out_of * one.share * (100.0 - penalty) / 100.0);
            let (is_late, is_after_close) = (terms.is_late(submitted_at), terms.is_closed_at(submitted_at));
            Counted { submitted_at, points, is_late, is_after_close, penalty }
        });
        // Among equals this is the latest, whose penalty explains why a better result earned no more.
        let counted = worth.max_by(|one, other| one.points.total_cmp(&other.points));
        // The problem may be worth less now than when its mark was set.
        let points = overridden.map(|mark| mark.min(rounded(out_of))).or(counted.map(|counted| counted.points));
        Self { points, is_overridden: overridden.is_some(), counted }
    }

    pub fn is_late(&self) -> bool {
        self.counted.is_some_and(|counted| counted.is_late)
    }
}

/// To the two decimals that course platforms show, so that a total is the sum of what is seen.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

/// There is no sum without a mark.
pub fn sum(marks: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    marks.into_iter().flatten().reduce(|sum, mark| sum + mark).map(rounded)
}

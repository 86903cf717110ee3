//! Counts how often each line runs, and estimates its share of the fuel.
//!
//! The guest counts by itself, down from a budget for each line. When a budget runs out, that one run of the line is
//! measured, and stands for all the runs of the budget.

use serde::{Deserialize, Serialize};

use crate::Site;

/// A line's next budget is this part of its count so far.
const SAMPLES_TO_DOUBLE: u64 = 64;

/// What one line did in a run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SiteProfile {
    /// How many times it began.
    pub count: u64,
    /// About how much fuel it took, with the library functions that it called.
    pub fuel: u64,
}

/// A run of a line that is being measured.
struct Sample {
    site: Site,
    weight: u64,
}

pub(crate) struct Profiler {
    sites: Vec<SiteProfile>,
    budgets: Vec<i32>,
    sample: Option<Sample>,
    /// The fuel that had been used when the guest last reported.
    fuel: u64,
}

impl Profiler {
    pub const FIRST_BUDGET: i32 = 1;

    pub fn new(sites: usize) -> Self {
        Self {
            sites: vec![SiteProfile::default(); sites],
            budgets: vec![Self::FIRST_BUDGET; sites],
            sample: None,
            fuel: 0,
        }
    }

    /// Ends the measuring of the line before.
    pub fn end_sample(&mut self, fuel: u64) {
        if let Some(Sample { site, weight }) = self.sample.take() {
            self.sites[usize::from(site)].fuel += (fuel - self.fuel) * weight;
        }
        self.fuel = fuel;
    }

    /// Begins to measure a line whose budget has run out, and gives its next budget.
    pub fn begin_sample(&mut self, site: Site) -> i32 {
        let (line, budget) = (&mut self.sites[usize::from(site)], &mut self.budgets[usize::from(site)]);
        line.count += *budget as u64;
        self.sample = Some(Sample { site, weight: *budget as u64 });
        *budget = (line.count / SAMPLES_TO_DOUBLE).clamp(1, i32::MAX as u64) as i32;
        *budget
    }

    pub fn is_slowest(&self, site: Site) -> bool {
        self.sites.iter().all(|other| other.fuel <= self.sites[usize::from(site)].fuel)
    }

    /// The line at which a run was stopped may have been running for long, unmeasured.
    pub fn finish(mut self, last: Site, fuel: u64, budget_left: impl Fn(usize) -> i32) -> Vec<SiteProfile> {
        if let Some(line) = self.sites.get_mut(usize::from(last)) {
            line.fuel += fuel.saturating_sub(self.fuel);
        }
        for (site, (line, budget)) in self.sites.iter_mut().zip(self.budgets).enumerate() {
            line.count += u64::try_from(budget.saturating_sub(budget_left(site))).unwrap_or(0);
        }
        self.sites
    }
}

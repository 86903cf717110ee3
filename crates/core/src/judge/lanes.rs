//! Runs a problem's cases side by side, in the order that the schedule gives.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use futures::future::join_all;

use super::schedule::Schedule;
use super::{Event, Judged, Options, Prepared, Program};
use crate::scoring::Award;
use crate::{Fault, Host};

/// With fewer cases than this, groups would save less than one wasted try costs.
const LEAST_FOR_GROUPS: usize = 16;
/// A lane's groups double in size up to this many cases.
const MOST_IN_GROUP: usize = 32;
/// The most input and answer that a case in a group may have.
const MOST_BYTES_IN_GROUPED_CASE: usize = 32 << 10;

/// A case's position, input and answer.
type SmallCase = (usize, Bytes, Option<Bytes>);

pub(super) struct Lanes<'a, H: Host> {
    prepared: &'a Prepared<'a, H>,
    program: &'a Program<H::Module>,
    options: Options<'a>,
    schedule: Mutex<Schedule<'a>>,
    /// No case has yet been too large or too slow for a group.
    is_grouping: AtomicBool,
}

impl<'a, H: Host> Lanes<'a, H> {
    /// Runs every case that is due, and gives the schedule with their results.
    pub async fn run(
        prepared: &'a Prepared<'a, H>,
        program: &'a Program<H::Module>,
        options: Options<'a>,
    ) -> Schedule<'a> {
        let Prepared { host, problem, .. } = prepared;
        let schedule = Mutex::new(Schedule::new(problem, options));
        let lanes = Self { prepared, program, options, schedule, is_grouping: true.into() };
        let most = options.jobs.unwrap_or(usize::MAX).min(problem.cases.len());
        if problem.cases.len() >= LEAST_FOR_GROUPS && host.for_short_runs().is_some() {
            host.in_parallel(most, async || lanes.in_groups().await).await;
        }
        host.in_parallel(most, async || lanes.one_by_one().await).await;
        lanes.schedule.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    async fn one_by_one(&self) {
        while let Some(index) = self.next() {
            let case = self.schedule().case_to_run(index);
            self.record(index, self.prepared.attempt(self.program, case).await);
        }
    }

    /// Only short runs go into a group, so no time is lost on a case that an earlier one's result lets us skip.
    async fn in_groups(&self) {
        let Some(host) = self.prepared.host.for_short_runs() else { return };
        let Prepared { problem, files, referees, .. } = self.prepared;
        let prepared = Prepared::new(&host, problem, *files, referees.clone());
        let attempt = async |(index, input, answer): SmallCase| {
            let case = self.schedule().case_to_run(index);
            match prepared.attempt_with(self.program, case, input, answer).await {
                Err(Fault::Cancelled(_)) => self.stop_grouping_at(index),
                result => self.record(index, result),
            }
        };
        let mut size = 1;
        loop {
            let mut group = Vec::new();
            while group.len() < size
                && let Some(case) = self.next_if_small().await
            {
                group.push(case);
            }
            if group.is_empty() {
                return;
            }
            join_all(group.into_iter().map(&attempt)).await;
            size = MOST_IN_GROUP.min(2 * size);
        }
    }

    async fn next_if_small(&self) -> Option<SmallCase> {
        let index = self.is_grouping.load(Ordering::Relaxed).then(|| self.next())??;
        let case = self.schedule().case_to_run(index);
        let is_small = |(input, answer): &(Bytes, Option<Bytes>)| {
            input.len() + answer.as_ref().map_or(0, Bytes::len) <= MOST_BYTES_IN_GROUPED_CASE
        };
        let Some((input, answer)) = self.prepared.read_case(case).await.ok().filter(is_small) else {
            self.stop_grouping_at(index);
            return None;
        };
        Some((index, input, answer))
    }

    fn stop_grouping_at(&self, index: usize) {
        self.is_grouping.store(false, Ordering::Relaxed);
        self.schedule().put_back(index);
    }

    fn next(&self) -> Option<usize> {
        self.schedule().next()
    }

    fn record(&self, index: usize, result: Result<(Judged, Option<Award>), Fault>) {
        let result = result.map(|(judged, award)| (judged.report, award));
        self.schedule().record(index, result, |case| self.options.tell(Event::Case(case)));
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule<'a>> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

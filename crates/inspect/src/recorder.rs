//! The judge's side of `crates/packs/recipes/probe.h`. Nothing that a guest says here is trusted.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::compiled::Inspector;
use crate::profile::Profiler;
use crate::steps::STEP_BYTES;
use crate::{Listing, MOST_STEPS, Memory, Site, SiteProfile, State, Steps, Symbols};

const START: u32 = 0;
const LINE: u32 = 1;
const STATE: u32 = 2;
const FAILURE: u32 = 3;
const END: u32 = 4;

const WANTS_LINES: u16 = 1;
const WANTS_STREAMS: u16 = 2;
pub(crate) const WANTS_UNSET: u16 = 4;
const WANTS_LEAKS: u16 = 8;

/// The fields of a `Probe`.
const COUNTDOWN: u64 = 0;
const SITE: u64 = 4;
const DEPTH: u64 = 8;
const BUDGETS: u64 = 12;

const NEVER: i32 = i32::MAX;
const MOST_STATE_BYTES: u32 = 1 << 20;
/// A program may throw and catch all the time, so later failures are noted without their variables.
const MOST_FAILURES_IN_FULL: u32 = 200;

/// What to keep of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch {
    /// The student's code.
    pub listing: Arc<Listing>,
    /// For C and C++.
    pub symbols: Option<Arc<Symbols>>,
    /// What is wanted beside the state of a failure.
    pub goal: Goal,
    /// A checked build fails on a value that was never set.
    pub finds_unset: bool,
    /// It fails on memory that is never freed.
    pub finds_leaks: bool,
}

/// What a run is watched for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Goal {
    /// Only the state of a failure.
    Failure,
    /// A profile. Once this much fuel is used, the run is stopped on its slowest line.
    Profile(u64),
    /// The list of steps.
    Steps {
        /// The byte of the output whose step is wanted.
        wrong_byte: Option<u64>,
        /// The run is stopped when the list is full.
        stops: bool,
    },
    /// The states before these steps, which are in order. The run is stopped at the last.
    States(Vec<u32>),
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// Fuel used.
    pub fuel: u64,
    /// Bytes of standard input read.
    pub input: u64,
    /// Bytes of standard output written.
    pub output: u64,
}

/// A run at one point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Moment {
    /// Its calls and variables.
    pub state: State,
    /// Its input and output.
    pub progress: Progress,
}

/// What was kept of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Observations {
    /// The last error that the guest reported, which it may have gone on to catch.
    pub failure: Option<State>,
    /// Where the run ended. An interpreter that fails has no state here.
    pub end: Moment,
    /// The last line that began.
    pub last_site: Site,
    /// By site.
    pub profile: Vec<SiteProfile>,
    /// For [`Goal::Steps`].
    pub steps: Steps,
    /// The step that wrote the wrong byte.
    pub wrong_step: Option<u32>,
    /// For [`Goal::States`].
    pub moments: BTreeMap<u32, Moment>,
}

/// What becomes of a guest's report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The guest goes on with this result.
    Continue(u16),
    /// All that was wanted has been seen.
    Stop,
}

/// Keeps what a [`Watch`] asks for.
pub struct Recorder {
    watch: Watch,
    /// The addresses of the guest's `Probe`, and of the state of C's runtime.
    probe: u64,
    runtime: u64,
    profiler: Option<Profiler>,
    steps: Vec<u8>,
    /// How many steps had begun when the wrong byte was written, and how deep its writer was.
    wrong_write: Option<(u32, u32)>,
    failures: u32,
    seen: Observations,
}

impl Recorder {
    /// One for a run that has not begun.
    pub fn new(watch: Watch) -> Self {
        let profiler = matches!(watch.goal, Goal::Profile(_)).then(|| Profiler::new(watch.listing.site_count()));
        let (steps, seen) = Default::default();
        Self { watch, probe: 0, runtime: 0, profiler, steps, wrong_write: None, failures: 0, seen }
    }

    /// Whether other runs must take the same steps as this one, though they use other amounts of fuel.
    pub fn is_replayed(&self) -> bool {
        matches!(self.watch.goal, Goal::Steps { .. } | Goal::States(_))
    }

    /// Serves one call of `judge_probe`.
    pub fn report(&mut self, memory: &mut dyn Memory, arguments: [u32; 4], progress: Progress) -> Reply {
        match arguments {
            [START, probe, runtime, _] => self.start(memory, probe.into(), runtime.into()),
            [LINE, site, depth, budget] if (site as usize) < self.watch.listing.site_count() => {
                self.line(memory, site as Site, depth, budget.cast_signed() <= 0, progress.fuel)
            }
            [STATE, text, length, _] => {
                let moment = self.moment(memory, text, length, progress);
                self.keep(memory, moment)
            }
            [FAILURE, text, length, _] => {
                self.failures += 1;
                self.seen.failure = Some(match self.inspector(memory) {
                    Some(inspector) if self.failures > MOST_FAILURES_IN_FULL => inspector.calls(),
                    Some(inspector) => inspector.state_within_line(),
                    None => described(memory, text, length),
                });
                Reply::Continue(0)
            }
            [END, text, length, _] => {
                self.seen.end.state = described(memory, text, length);
                Reply::Continue(0)
            }
            _ => Reply::Continue(0),
        }
    }

    /// Is told how long the output is, after each write.
    pub fn wrote(&mut self, memory: &dyn Memory, output: u64) {
        if let Goal::Steps { wrong_byte: Some(wrong), .. } = self.watch.goal
            && output > wrong
        {
            let (begun, depth) = (self.steps.len() / STEP_BYTES, memory.u32(self.probe + DEPTH).unwrap_or(0));
            self.wrong_write.get_or_insert((begun as u32, depth));
        }
    }

    /// What was seen, once the run has ended.
    pub fn finish(mut self, memory: &dyn Memory, progress: Progress) -> Observations {
        let field = |offset: u64| memory.u32(self.probe + offset).filter(|_| self.probe != 0).unwrap_or(0);
        self.seen.last_site = field(SITE) as Site;
        if let Some(profiler) = self.profiler.take().filter(|_| self.probe != 0) {
            let budget_left = |site: usize| field(BUDGETS + 4 * site as u64).cast_signed();
            self.seen.profile = profiler.finish(self.seen.last_site, progress.fuel, budget_left);
        }
        self.seen.end.progress = progress;
        if let Some(inspector) = self.inspector(memory).filter(|_| !matches!(self.watch.goal, Goal::States(_))) {
            let end = Moment { state: inspector.state_at_end(), progress: inspector.without_unread(progress) };
            self.seen.end = end;
        }
        let steps = Steps::new(self.steps);
        // The last step to begin may have been in a call that has returned since.
        let writer = |(begun, depth): (u32, u32)| (0..begun).rfind(|step| steps.depth(*step) <= Some(depth));
        let wrong_step = self.wrong_write.filter(|(begun, _)| *begun < MOST_STEPS).and_then(writer);
        Observations { steps, wrong_step, ..self.seen }
    }

    fn start(&mut self, memory: &mut dyn Memory, probe: u64, runtime: u64) -> Reply {
        (self.probe, self.runtime) = (probe, runtime);
        let (countdown, budget, flags) = match &self.watch.goal {
            Goal::Failure => (NEVER, NEVER, 0),
            Goal::Profile(_) => (NEVER, Profiler::FIRST_BUDGET, WANTS_LINES),
            Goal::Steps { .. } => (0, NEVER, WANTS_LINES | WANTS_STREAMS),
            Goal::States(wanted) => {
                (wanted.first().map_or(NEVER, |step| *step as i32 + 1), NEVER, WANTS_LINES | WANTS_STREAMS)
            }
        };
        memory.put(probe + BUDGETS, &budget.to_le_bytes().repeat(self.watch.listing.site_count()));
        self.count_down(memory, countdown);
        let unset = if self.watch.finds_unset { WANTS_UNSET } else { 0 };
        let leaks = if self.watch.finds_leaks { WANTS_LEAKS } else { 0 };
        Reply::Continue(flags | unset | leaks)
    }

    fn line(&mut self, memory: &mut dyn Memory, site: Site, depth: u32, is_spent: bool, fuel: u64) -> Reply {
        match (&self.watch.goal, &mut self.profiler) {
            (&Goal::Profile(most_fuel), Some(profiler)) => {
                profiler.end_sample(fuel);
                if is_spent {
                    memory.put(self.probe + BUDGETS + 4 * u64::from(site), &profiler.begin_sample(site).to_le_bytes());
                }
                let is_last = fuel > most_fuel && profiler.is_slowest(site);
                self.count_down(memory, if is_spent { 1 } else { NEVER });
                Reply::Continue(is_last.into())
            }
            // The countdown stays spent, so that every line is reported.
            (Goal::Steps { .. }, _) if self.steps.len() < MOST_STEPS as usize * STEP_BYTES => {
                self.steps.extend_from_slice(&Steps::encode(site, depth));
                Reply::Continue(0)
            }
            (Goal::Steps { stops: true, .. }, _) => Reply::Continue(1),
            (Goal::States(_), _) => Reply::Continue(1),
            _ => {
                self.count_down(memory, NEVER);
                Reply::Continue(0)
            }
        }
    }

    fn keep(&mut self, memory: &mut dyn Memory, moment: Moment) -> Reply {
        let Goal::States(wanted) = &self.watch.goal else {
            self.seen.end = moment;
            return Reply::Stop;
        };
        let [step, later @ ..] = &wanted[self.seen.moments.len().min(wanted.len())..] else { return Reply::Stop };
        self.seen.moments.insert(*step, moment);
        let Some(next) = later.first() else { return Reply::Stop };
        self.count_down(memory, (next - step) as i32);
        Reply::Continue(0)
    }

    fn moment(&self, memory: &dyn Memory, text: u32, length: u32, progress: Progress) -> Moment {
        match self.inspector(memory) {
            Some(inspector) => {
                Moment { state: inspector.state_before_line(), progress: inspector.without_unread(progress) }
            }
            None => Moment { state: described(memory, text, length), progress },
        }
    }

    fn inspector<'a>(&'a self, memory: &'a dyn Memory) -> Option<Inspector<'a>> {
        let symbols = self.watch.symbols.as_deref().filter(|_| self.runtime != 0)?;
        let depth = memory.u32(self.probe + DEPTH)?;
        Some(Inspector { symbols, listing: &self.watch.listing, memory, runtime: self.runtime, depth })
    }

    fn count_down(&self, memory: &mut dyn Memory, lines: i32) {
        memory.put(self.probe + COUNTDOWN, &lines.to_le_bytes());
    }
}

/// The state that an interpreter has written down.
fn described(memory: &dyn Memory, text: u32, length: u32) -> State {
    let json = memory.bytes(text.into(), length.min(MOST_STATE_BYTES).into()).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

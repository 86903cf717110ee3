//! Steps through a run in both directions.
//!
//! One run lists the steps. Their states come from replays, each of which records all the steps that the next few moves
//! could lead to, so that few moves wait for one.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use futures::lock::Mutex;
use serde::Serialize;
use ts_rs::TS;
use wasmjudge_inspect::{Moment, State, Steps, Variable};

use super::replay::Replay;
use super::{Explanation, Move};
use crate::report::Preview;
use crate::{Fault, Host};

/// About how many variables and parts one replay may record.
const VARIABLES_AT_ONCE: usize = 60_000;
const FEWEST_NEIGHBOURS: u32 = 16;
const MOST_NEIGHBOURS: u32 = 300;

/// What a stepper shows: the program just before it runs a line, or at its end.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct Step {
    /// Its number, from 0.
    pub number: u32,
    /// The number of the last, which is the end of the run.
    pub last: u32,
    /// The run went on for longer than can be followed, so the last step is not its end.
    pub is_cut: bool,
    /// The step that prints the first wrong character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_step: Option<u32>,
    /// The fault in which the run ends, at the last step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<Explanation>,
    /// The calls and variables. At the end of a run that does not crash, there may be none.
    pub state: State,
    /// The end of the input that has been read.
    pub read: Preview,
    /// The start of the rest.
    pub unread: Preview,
    /// The end of the output so far.
    pub output: Preview,
}

/// One run of a program on a case, and the step that is shown.
pub struct Stepper<M> {
    pub(super) replay: Replay<M>,
    pub(super) steps: Steps,
    pub(super) wrong_step: Option<u32>,
    pub(super) crash: Option<Explanation>,
    pub(super) is_cut: bool,
    pub(super) end: Moment,
    pub(super) output: Bytes,
    pub(super) cursor: Cursor,
}

#[derive(Default)]
pub(super) struct Cursor {
    number: Cell<u32>,
    shown: RefCell<Option<State>>,
    /// The last move to a breakpoint, which is likely to be made again.
    breakpoint: RefCell<Option<Move>>,
    moments: RefCell<BTreeMap<u32, Moment>>,
    replaying: Mutex<()>,
}

impl<M: Clone> Stepper<M> {
    /// Makes a move, and gives the step that it leads to.
    pub async fn go(&self, host: &impl Host<Module = M>, how: &Move) -> Result<Step, Fault> {
        let number = how.target(self.cursor.number.get(), &self.steps, &self.replay.listing);
        self.cursor.number.set(number);
        if matches!(how, Move::Breakpoint { .. }) {
            self.cursor.breakpoint.replace(Some(how.clone()));
        }
        let Moment { mut state, progress } = self.moment(host, number).await?;
        if let Some(before) = self.cursor.shown.replace(Some(state.clone())) {
            mark_changes(&mut state, &before);
        }
        let input = &self.replay.input;
        let (read, unread) = input.split_at(input.len().min(progress.input as usize));
        Ok(Step {
            number,
            last: self.steps.count(),
            is_cut: self.is_cut,
            wrong_step: self.wrong_step,
            crash: self.crash.clone(),
            state,
            read: Preview::tail(read),
            unread: Preview::head(unread),
            output: Preview::tail(
                &self.replay.printed(self.output.slice(..self.output.len().min(progress.output as usize))),
            ),
        })
    }

    /// Records the steps that the next moves may lead to, if they are running out. Moves can be made meanwhile.
    pub async fn look_ahead(&self, host: &impl Host<Module = M>) -> Result<(), Fault> {
        let Some(_replaying) = self.cursor.replaying.try_lock() else { return Ok(()) };
        let number = self.cursor.number.get();
        let wanted = |neighbours| &self.within_reach(number, neighbours) | &self.near_failure();
        if wanted(self.neighbours() / 2).iter().all(|step| self.has(*step)) {
            return Ok(());
        }
        self.record(host, wanted(self.neighbours())).await
    }

    async fn moment(&self, host: &impl Host<Module = M>, number: u32) -> Result<Moment, Fault> {
        if number == self.steps.count() {
            return Ok(self.end.clone());
        }
        if !self.has(number) {
            let _replaying = self.cursor.replaying.lock().await;
            if !self.has(number) {
                // Somebody is waiting, and the states there may be far larger than the last.
                self.record(host, self.within_reach(number, FEWEST_NEIGHBOURS)).await?;
            }
        }
        let moment = self.cursor.moments.borrow().get(&number).cloned();
        moment.ok_or_else(|| Fault::new("the program took other steps when it was run again"))
    }

    fn has(&self, step: u32) -> bool {
        self.cursor.moments.borrow().contains_key(&step)
    }

    /// Other steps are forgotten, so that memory is bounded.
    async fn record(&self, host: &impl Host<Module = M>, wanted: BTreeSet<u32>) -> Result<(), Fault> {
        let missing = wanted.iter().copied().filter(|step| !self.has(*step)).collect();
        let mut recorded = self.replay.run_to_steps(host, missing).await?;
        let (mut moments, kept) = (self.cursor.moments.borrow_mut(), &wanted | &self.near_failure());
        moments.retain(|step, _| kept.contains(step));
        moments.append(&mut recorded);
        Ok(())
    }

    /// How many steps to record on each side, which is fewer if states are large.
    fn neighbours(&self) -> u32 {
        let Some(shown) = &*self.cursor.shown.borrow() else { return FEWEST_NEIGHBOURS };
        let variables = shown.frames.iter().flat_map(|frame| &frame.variables).chain(&shown.globals);
        let steps = VARIABLES_AT_ONCE / (1 + variables.map(size).sum::<usize>());
        (steps as u32 / 4).clamp(FEWEST_NEIGHBOURS, MOST_NEIGHBOURS)
    }

    /// The steps around the end and the wrong character, where a student is likely to go first.
    fn near_failure(&self) -> BTreeSet<u32> {
        let places = [self.steps.count()].into_iter().chain(self.wrong_step);
        let around = places.flat_map(|step| step.saturating_sub(FEWEST_NEIGHBOURS)..step + FEWEST_NEIGHBOURS);
        around.filter(|step| *step < self.steps.count()).collect()
    }

    /// The steps that one kind of move leads to if it is made again and again.
    fn within_reach(&self, number: u32, neighbours: u32) -> BTreeSet<u32> {
        let last = self.steps.count();
        let mut reached: BTreeSet<_> = (number.saturating_sub(neighbours)..=number + neighbours).collect();
        let breakpoint = self.cursor.breakpoint.borrow();
        for backward in [false, true] {
            let mut moves = vec![(Move::Over { backward }, neighbours / 2), (Move::Out { backward }, 2)];
            if let Some(Move::Breakpoint { lines, .. }) = &*breakpoint {
                moves.push((Move::Breakpoint { backward, lines: lines.clone() }, neighbours / 4));
            }
            for (how, times) in moves {
                let next = |from: &u32| Some(how.target(*from, &self.steps, &self.replay.listing));
                reached.extend(std::iter::successors(Some(number), next).take(times as usize + 1));
            }
        }
        reached.retain(|step| *step < last);
        reached
    }
}

fn size(variable: &Variable) -> usize {
    1 + variable.parts.iter().map(size).sum::<usize>()
}

/// Calls are matched by their depth, so that a return shows what the call changed in its caller.
fn mark_changes(state: &mut State, before: &State) {
    mark_variables(&mut state.globals, &before.globals);
    let deeper = i64::from(state.depth) - i64::from(before.depth);
    for (frame, index) in state.frames.iter_mut().zip(0..) {
        let same = usize::try_from(index - deeper).ok().map(|index| before.frames.get(index));
        match same {
            Some(Some(earlier)) if earlier.function == frame.function => {
                mark_variables(&mut frame.variables, &earlier.variables)
            }
            // It was too far out to be shown.
            Some(None) => {}
            _ => mark_variables(&mut frame.variables, &[]),
        }
    }
}

fn mark_variables(variables: &mut [Variable], before: &[Variable]) {
    for variable in variables {
        match before.iter().find(|earlier| earlier.name == variable.name) {
            Some(earlier) => {
                variable.is_changed = earlier != variable;
                mark_variables(&mut variable.parts, &earlier.parts);
            }
            None => variable.is_changed = true,
        }
    }
}

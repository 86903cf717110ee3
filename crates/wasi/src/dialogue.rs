//! Two parties joined by a bounded pipe each way.
//!
//! In lockstep, one guest runs until it blocks or ends, and only then the other. What each reads,
//! and which ends first, is therefore the same on every host, and a deadlock is seen at once.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// Unread bytes past which a writer blocks. It is the most that Linux lets a pipe hold.
const PIPE_BYTES: usize = 1 << 20;

/// One of the two parties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The interactor, or the person. In lockstep it runs first.
    Judge,
    /// The program being judged.
    Solution,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Judge { Self::Solution } else { Self::Judge }
    }
}

/// All that was said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// What the judge wrote: the solution's input.
    pub judge: Bytes,
    /// What the solution wrote.
    pub solution: Bytes,
    /// Who wrote how many bytes, in order.
    pub turns: Vec<(Side, u32)>,
    /// Who ended first.
    pub first_to_end: Option<Side>,
    /// Whether the judge read past all that the solution would ever write.
    pub judge_met_end: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Input,
    Room,
}

#[derive(Default)]
struct Party {
    sent: Vec<u8>,
    /// How much of `sent` the other party has read.
    delivered: usize,
    stopped_writing: bool,
    ended: bool,
    need: Option<Need>,
    /// One for each [`Need`].
    wakers: [Option<Waker>; 2],
}

#[derive(Default)]
struct State {
    parties: [Party; 2],
    turns: Vec<(Side, u32)>,
    first_to_end: Option<Side>,
    judge_met_end: bool,
    /// In lockstep, who may run.
    running: Option<Side>,
    deadlocked: bool,
}

impl State {
    fn party(&mut self, side: Side) -> &mut Party {
        &mut self.parties[side as usize]
    }

    fn room(&self, side: Side) -> usize {
        let (own, other) = (&self.parties[side as usize], &self.parties[side.other() as usize]);
        // What is written to a party that has ended is recorded, and blocks nobody.
        // Nor does an interactor wait for a solution that is itself waiting to write: natively it may have a thread for this.
        let is_unbounded =
            other.ended || (side == Side::Judge && self.running.is_some() && other.need == Some(Need::Room));
        if is_unbounded { PIPE_BYTES } else { PIPE_BYTES.saturating_sub(own.sent.len() - own.delivered) }
    }

    fn has(&self, side: Side, need: Need) -> bool {
        let other = &self.parties[side.other() as usize];
        match need {
            Need::Input => other.delivered < other.sent.len() || other.stopped_writing,
            Need::Room => self.room(side) > 0,
        }
    }

    fn wake(&mut self, side: Side) {
        self.party(side).wakers.iter_mut().filter_map(Option::take).for_each(Waker::wake);
    }

    fn notify(&mut self, side: Side) {
        if self.running.is_none() {
            self.wake(side);
        }
    }

    fn poll(&mut self, side: Side, need: Option<Need>, context: &Context) -> Poll<()> {
        let is_met = |state: &Self, side, need: Option<Need>| need.is_none_or(|need| state.has(side, need));
        if self.deadlocked || (self.running.is_none_or(|running| running == side) && is_met(self, side, need)) {
            return Poll::Ready(());
        }
        if self.running == Some(side) {
            let other = side.other();
            self.deadlocked = !is_met(self, other, self.parties[other as usize].need);
            // This party then ends first, and that wakes the other.
            if self.deadlocked {
                return Poll::Ready(());
            }
            self.running = Some(other);
            self.wake(other);
        }
        self.party(side).wakers[need.unwrap_or(Need::Input) as usize] = Some(context.waker().clone());
        Poll::Pending
    }
}

/// A conversation, kept so that it can be read back.
#[derive(Clone)]
pub struct Dialogue(Arc<Mutex<State>>);

impl Dialogue {
    /// For two guests. Gives the judge's pipe, then the solution's.
    pub fn lockstep() -> (Self, PipeEnd, PipeEnd) {
        Self::open(Some(Side::Judge))
    }

    /// For a person or a process, which cannot be made to take turns.
    pub fn free() -> (Self, PipeEnd, PipeEnd) {
        Self::open(None)
    }

    fn open(running: Option<Side>) -> (Self, PipeEnd, PipeEnd) {
        let dialogue = Self(Arc::new(Mutex::new(State { running, ..State::default() })));
        let pipe = |side| PipeEnd { dialogue: dialogue.clone(), side };
        (dialogue.clone(), pipe(Side::Judge), pipe(Side::Solution))
    }

    /// Takes the record, once both lines are dropped.
    pub fn finish(self) -> Record {
        let State { parties: [judge, solution], turns, first_to_end, judge_met_end, .. } =
            std::mem::take(&mut *self.state());
        Record { judge: judge.sent.into(), solution: solution.sent.into(), turns, first_to_end, judge_met_end }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One party's standard input and output. Dropping it ends that party.
pub struct PipeEnd {
    dialogue: Dialogue,
    side: Side,
}

impl PipeEnd {
    /// Waits for the other party's next bytes. They are empty once it has stopped writing.
    pub async fn receive(&self) -> Vec<u8> {
        poll_fn(|context| self.dialogue.state().poll(self.side, Some(Need::Input), context)).await;
        let mut received = Vec::new();
        self.try_read(|bytes| {
            received.extend_from_slice(bytes);
            bytes.len()
        });
        received
    }

    /// Sends all of `bytes`, waiting for room as needed.
    pub async fn send(&self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            poll_fn(|context| self.dialogue.state().poll(self.side, Some(Need::Room), context)).await;
            let fill = |into: &mut [u8]| into.copy_from_slice(&bytes[..into.len()]);
            let Some(sent) = self.try_write(bytes.len(), fill) else { return };
            bytes = &bytes[sent..];
        }
    }

    /// Lets the other party read to the end of its input.
    pub fn stop_writing(&self) {
        let mut state = self.dialogue.state();
        state.party(self.side).stopped_writing = true;
        state.notify(self.side.other());
    }

    /// Ends this party now, for an owner that shares the pipe and cannot drop it yet.
    pub fn hang_up(&self) {
        let mut state = self.dialogue.state();
        state.first_to_end.get_or_insert(self.side);
        let party = state.party(self.side);
        (party.ended, party.stopped_writing) = (true, true);
        state.running = state.running.and(Some(self.side.other()));
        state.wake(self.side.other());
    }

    /// Offers the unread input to `take`, which says how much it took. `None` if it would block.
    pub(crate) fn try_read(&self, take: impl FnOnce(&[u8]) -> usize) -> Option<usize> {
        let mut state = self.claim(Need::Input)?;
        let other = state.party(self.side.other());
        let is_at_end = other.delivered == other.sent.len();
        let taken = take(&other.sent[other.delivered..]);
        other.delivered += taken;
        state.judge_met_end |= is_at_end && self.side == Side::Judge;
        state.notify(self.side.other());
        Some(taken)
    }

    /// Has `fill` write up to `length` bytes, and says how many. `None` if it would block.
    pub(crate) fn try_write(&self, length: usize, fill: impl FnOnce(&mut [u8])) -> Option<usize> {
        let mut state = self.claim(Need::Room)?;
        let length = length.min(state.room(self.side));
        let sent = &mut state.party(self.side).sent;
        let start = sent.len();
        sent.resize(start + length, 0);
        fill(&mut sent[start..]);
        match state.turns.last_mut() {
            Some((side, said)) if *side == self.side => *said = said.saturating_add(length as u32),
            _ => state.turns.push((self.side, length as u32)),
        }
        state.notify(self.side.other());
        Some(length)
    }

    pub(crate) fn is_deadlocked(&self) -> bool {
        self.dialogue.state().deadlocked
    }

    /// Ready when it is this party's turn and its blocked call, if any, can go on.
    pub(crate) fn poll_turn(&self, context: &Context) -> Poll<()> {
        let mut state = self.dialogue.state();
        let need = state.party(self.side).need;
        state.poll(self.side, need, context)
    }

    fn claim(&self, need: Need) -> Option<MutexGuard<'_, State>> {
        let mut state = self.dialogue.state();
        let is_met = !state.deadlocked && state.has(self.side, need);
        state.party(self.side).need = (!is_met).then_some(need);
        is_met.then_some(state)
    }
}

impl Drop for PipeEnd {
    fn drop(&mut self) {
        self.hang_up();
    }
}

//! Reads what the checking runtime keeps in memory. `crates/packs/recipes/c/checks/state.h` must agree.

use std::cmp::Ordering;

use super::describe::Describer;
use super::symbols::{Place, Symbol, Symbols};
use super::values::Object;
use crate::recorder::WANTS_UNSET;
use crate::{Frame, Listing, Memory, Progress, Site, State};

pub(super) const NULL_END: u64 = 16 << 20;
pub(super) const CONSTANTS_END: u64 = 32 << 20;
/// Between the constants and the shadow, each of the latest calls has slots for the addresses of a few variables.
pub(super) const SLOTS: u64 = CONSTANTS_END;
pub(super) const MOST_SLOTS: usize = 16;
pub(super) const CALLS_WITH_SLOTS: u32 = 1 << 13;
const SHADOW: u64 = 31 << 20;
const CALLS: u64 = 35 << 20;
const CALL_BYTES: u64 = 16;
pub(super) const VARIABLES: std::ops::Range<u64> = 160 << 20..1 << 30;

pub(super) const UNSET: u8 = 0xaa;
pub(super) const FREED: u8 = 0xfd;
pub(super) const RETURNED: u8 = 0xf5;
pub(super) const OUT_OF_SCOPE: u8 = 0xf8;

/// Where the runtime's state has `stdin` and its flags, after its fault, and where `stdin` has the unread part of its buffer.
const INPUT: u64 = 64;
const FLAGS: u64 = 72;
const NEXT_IN: u64 = 8;
const END_IN: u64 = 16;
/// How far a pointer is followed to find the end of what it points into.
const LONGEST_EXTENT: u64 = 8 << 20;

/// A checked program at one moment.
pub(crate) struct Inspector<'a> {
    pub symbols: &'a Symbols,
    pub listing: &'a Listing,
    pub memory: &'a dyn Memory,
    /// The address of the runtime's state.
    pub runtime: u64,
    pub depth: u32,
}

/// One call of the student's.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub place: Place,
    /// This is 0 until it is ready.
    frame: u64,
    depth: u32,
}

/// What the runtime wrote down before it trapped.
pub(super) struct Fault {
    pub kind: String,
    pub address: u64,
    pub first: u64,
    pub second: u64,
    pub block: Option<Block>,
}

/// A block of the heap.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub start: u64,
    pub size: u64,
    pub allocated: Site,
    pub freed: Site,
}

impl<'a> Inspector<'a> {
    /// Just before the innermost call runs its line.
    pub fn state_before_line(&self) -> State {
        self.state(true, true)
    }

    pub fn state_within_line(&self) -> State {
        self.state(true, false)
    }

    /// With no variables.
    pub fn calls(&self) -> State {
        self.state(false, false)
    }

    pub fn state_at_end(&self) -> State {
        State { finding: self.fault().map(|fault| self.finding(&fault)), ..self.state_within_line() }
    }

    /// What `stdin` has only buffered has not been read.
    pub fn without_unread(&self, progress: Progress) -> Progress {
        let field = |offset| self.memory.u64(self.memory.u64(self.runtime + INPUT)?.checked_add(offset)?);
        let unread = field(END_IN).zip(field(NEXT_IN)).map_or(0, |(end, next)| end.saturating_sub(next));
        Progress { input: progress.input.saturating_sub(unread), ..progress }
    }

    fn state(&self, has_variables: bool, is_before_line: bool) -> State {
        let describe = |objects: Vec<(&str, Object)>| {
            let wanted = objects.into_iter().filter(|_| has_variables);
            wanted.map(|(name, object)| Describer::new(self).variable(name.into(), object)).collect()
        };
        let frame = |(index, call): (usize, Call)| {
            let (file, line) = self.listing.place(call.place.site).unwrap_or_default();
            let function = self.symbols.scopes[call.place.scope].function.clone();
            Frame {
                function,
                file: file.into(),
                line,
                variables: describe(self.locals(call, is_before_line && index == 0)),
            }
        };
        let frames = self.innermost_calls().enumerate().map(frame).collect();
        State { frames, depth: self.depth, globals: describe(self.globals()), finding: None }
    }

    pub(super) fn innermost_calls(&self) -> impl Iterator<Item = Call> {
        let call = |depth: u32| {
            let address = CALLS + u64::from(depth) * CALL_BYTES;
            let place = *self.symbols.places.get(self.memory.u32(address + 4)? as usize)?;
            Some(Call { place, frame: self.memory.u32(address)?.into(), depth })
        };
        (1..=self.depth).rev().take(State::MOST_FRAMES).map_while(call)
    }

    /// Those that have been declared by now, the outermost first, less any that another hides.
    pub(super) fn locals(&self, Call { place, frame, depth }: Call, is_before_line: bool) -> Vec<(&'a str, Object)> {
        let scopes = &self.symbols.scopes;
        let code = self.listing.code(place.site);
        let is_initialising = |name: &str| {
            let first_variable = code.split_once('=').map(|(before, _)| before.trim_end());
            code.matches(';').count() <= 1
                && first_variable.is_some_and(|it| it.ends_with(name))
                && !code.contains("for")
        };
        let is_made = |symbol: &&Symbol| match symbol.site.cmp(&place.site) {
            Ordering::Equal => !(is_before_line && place.starts_line || is_initialising(&symbol.name)),
            order => order == Ordering::Less,
        };
        let mut visible: Vec<&Symbol> = Vec::new();
        for scope in std::iter::successors(scopes.get(place.scope), |scope| scopes.get(scope.parent?)) {
            for symbol in scope.variables.iter().rev().filter(is_made).filter(|_| frame != 0) {
                if visible.iter().all(|inner| inner.name != symbol.name) {
                    visible.push(symbol);
                }
            }
        }
        visible.into_iter().rev().filter_map(|symbol| self.locate(symbol, frame, depth)).collect()
    }

    pub(super) fn globals(&self) -> Vec<(&'a str, Object)> {
        self.symbols.globals.iter().filter_map(|symbol| self.locate(symbol, 0, 0)).collect()
    }

    fn locate(&self, symbol: &'a Symbol, frame: u64, depth: u32) -> Option<(&'a str, Object)> {
        let slots = SLOTS + u64::from(depth % CALLS_WITH_SLOTS) * MOST_SLOTS as u64 * 8;
        let address = self.address(&symbol.location, frame, slots)?;
        Some((&symbol.name, Object { address, ty: symbol.ty, frame, bits: None }))
    }

    fn fault(&self) -> Option<Fault> {
        let [kind, address, first, second, start, size, allocated, freed] =
            std::array::from_fn(|word| self.memory.u64(self.runtime + 8 * word as u64).unwrap_or(0));
        let block = (start != 0).then_some(Block { start, size, allocated: allocated as Site, freed: freed as Site });
        Some(Fault { kind: self.c_text(kind)?, address, first, second, block })
    }

    /// Whether the pattern of values that were never set means that in this run.
    pub(super) fn finds_unset(&self) -> bool {
        self.memory.u32(self.runtime + FLAGS).is_some_and(|flags| flags & u32::from(WANTS_UNSET) != 0)
    }

    /// Why a byte may not be used, or 0 if it may.
    pub(super) fn mark_at(&self, address: u64) -> u8 {
        match self.memory.number(SHADOW + address / 8, 1).unwrap_or(0) as u8 {
            usable @ 1..8 if address % 8 < usable.into() => 0,
            mark => mark,
        }
    }

    /// How many bytes from here on may be used, if they end nearby.
    pub(super) fn extent(&self, address: u64) -> Option<u64> {
        let mut lengths =
            std::iter::successors(Some(64), |length| Some(length * 16).filter(|it| it * 8 <= LONGEST_EXTENT));
        lengths.find_map(|length| {
            let marks = self.memory.bytes(SHADOW + address / 8, length)?;
            let (index, mark) = marks.into_iter().enumerate().find(|(_, mark)| *mark != 0)?;
            let end = (address / 8 + index as u64) * 8 + if mark < 8 { mark.into() } else { 0 };
            Some(end.saturating_sub(address))
        })
    }
}

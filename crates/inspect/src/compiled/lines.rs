//! Has one function of the student's say which line and scope it has reached.

use std::collections::HashSet;

use wasm_encoder::MemArg;
use wasmparser::Operator;

use super::analysis::STACK_POINTER;
use super::dwarf::{Debugging, Function};
use super::runtime::{CALLS_WITH_SLOTS, MOST_SLOTS, SLOTS};
use super::symbols::Place;
use super::writer::Writer;
use crate::{Listing, Site};

pub(super) struct Lines<'a> {
    debugging: &'a Debugging,
    function: &'a Function,
    listing: &'a Listing,
    /// The functions before this one are the runtime's.
    first_checked: u32,
    places: &'a mut Vec<Place>,
    code: std::ops::Range<u64>,
    /// Until here the frame is not ready.
    prologue_end: u64,
    /// What the call is known to have noted, on every path to here.
    noted: Option<(Site, usize)>,
    begins_loop: bool,
    seen: HashSet<Site>,
}

impl<'a> Lines<'a> {
    pub fn new(
        debugging: &'a Debugging,
        function: &'a Function,
        listing: &'a Listing,
        first_checked: u32,
        places: &'a mut Vec<Place>,
    ) -> Self {
        let code = function.scopes.first().map_or(0..0, |(range, _)| range.clone());
        let prologue_end = debugging.prologue_ends.range(code.clone()).next().copied().unwrap_or(code.start);
        let (noted, begins_loop, seen) = Default::default();
        Self { debugging, function, listing, first_checked, places, code, prologue_end, noted, begins_loop, seen }
    }

    pub fn enter(&mut self, writer: &mut Writer) {
        let site = self.function.site;
        let place = self.add(Place { site, scope: self.scope_at(self.code.start), starts_line: true });
        let (hook, depth) = (writer.hooks.enter, writer.depth_local());
        writer.sink().i32_const(site.into()).i32_const(place).call(hook).local_set(depth);
        self.function.slots.iter().for_each(|local| self.fill_slots(writer, *local));
    }

    pub fn after(&self, writer: &mut Writer, operator: &Operator) {
        if let Operator::LocalSet { local_index } | Operator::LocalTee { local_index } = operator {
            self.fill_slots(writer, *local_index);
        }
    }

    fn fill_slots(&self, writer: &mut Writer, local: u32) {
        for (slot, _) in (0..).zip(&self.function.slots).filter(|(_, known)| **known == local) {
            let depth = writer.depth_local();
            let mut code = writer.sink();
            code.local_get(depth).i32_const(CALLS_WITH_SLOTS as i32).i32_rem_u();
            code.i32_const(8 * MOST_SLOTS as i32).i32_mul().i64_extend_i32_u();
            code.local_get(local).i64_store(MemArg { offset: SLOTS + 8 * slot, align: 3, memory_index: 0 });
        }
    }

    pub fn before(&mut self, writer: &mut Writer, address: u64, operator: &Operator) {
        use Operator::*;
        match operator {
            Loop { .. } => (self.noted, self.begins_loop) = (None, true),
            End | Else => self.noted = None,
            Block { .. } | TryTable { .. } => {}
            _ => self.note_line(writer, address, operator),
        }
        if matches!(operator, Return) || address + 1 == self.code.end {
            let (hook, depth) = (writer.hooks.leave, writer.depth_local());
            writer.sink().local_get(depth).call(hook);
        }
    }

    fn note_line(&mut self, writer: &mut Writer, address: u64, operator: &Operator) {
        let Some(site) = self.debugging.site_at(address).filter(|_| address >= self.prologue_end) else { return };
        let scope = self.scope_at(address);
        if self.noted == Some((site, scope)) || self.is_idle(site, operator) {
            return;
        }
        self.noted = Some((site, scope));
        let starts_line = self.seen.insert(site);
        let place = self.add(Place { site, scope, starts_line });
        let hook = if std::mem::take(&mut self.begins_loop) { writer.hooks.round } else { writer.hooks.line };
        let depth = writer.depth_local();
        let mut code = writer.sink();
        code.local_get(depth);
        match self.function.frame {
            Some(local) => code.local_get(local),
            None => code.global_get(STACK_POINTER),
        };
        code.i32_const(site.into()).i32_const(place).call(hook);
    }

    /// A closing brace is worth a step only where it runs a destructor or ends the function.
    fn is_idle(&self, site: Site, operator: &Operator) -> bool {
        let calls = matches!(operator, Operator::Call { function_index } if *function_index >= self.first_checked);
        let ends_function = self.listing.code(site).trim_end() == "}";
        self.listing.code(site).trim() == "}" && !calls && !ends_function
    }

    fn scope_at(&self, address: u64) -> usize {
        self.function.scopes.iter().rfind(|(range, _)| range.contains(&address)).map_or(0, |(_, scope)| *scope)
    }

    fn add(&mut self, place: Place) -> i32 {
        self.places.push(place);
        self.places.len() as i32 - 1
    }
}

//! Names the array and the index of an access that is out of bounds.

use regex_lite::Regex;

use super::naming::{Named, last_name};
use super::runtime::{Block, Inspector};
use super::values::{Contents, Run};
use crate::Finding;

impl Inspector<'_> {
    pub(super) fn outside_block(&self, address: u64, is_write: bool, block: Block) -> Finding {
        let as_array = |named: Named| match self.contents(named.object, 0) {
            Contents::Run(run) if run.first.address == block.start && run.end() <= block.start + block.size => {
                Some((named.name, run))
            }
            Contents::Pointer(first) if first.address == block.start => {
                let stride = self.size(first);
                Some((named.name, Run { first, stride, length: block.size.checked_div(stride).filter(|it| *it > 0)? }))
            }
            _ => None,
        };
        match self.reachable(address).find_map(as_array) {
            Some((name, run)) => self.outside_run(&name, run, address, is_write),
            None => self.about(if is_write { "write_outside_block" } else { "read_outside_block" }, block),
        }
    }

    pub(super) fn outside_variable(&self, address: u64, is_write: bool) -> Option<Finding> {
        let distance = |named: &Named| match address.checked_sub(named.object.address) {
            Some(into) => into.saturating_sub(self.size(named.object)),
            None => named.object.address - address,
        };
        // A pointer on the line says which of two neighbours was meant.
        let pointers: Vec<_> = self.pointers().collect();
        let pointer_to = |named: &Named| pointers.iter().find(|(_, target)| target.address == named.object.address);
        let nearest = self.variables().min_by_key(distance)?;
        let meant = self.variables().filter(|named| pointer_to(named).is_some()).min_by_key(distance);
        let array = meant.filter(|meant| distance(meant) < distance(&nearest) + 64).unwrap_or(nearest);
        let array = self.text_field_of(&array).unwrap_or(array);
        let Contents::Run(run) = self.contents(array.object, 0) else {
            let is_overfilled =
                is_write && self.is_number(array.object) && self.listing.code(self.site()).contains("scanf");
            return is_overfilled.then(|| Finding::new("too_wide").with("name", array.name));
        };
        let name = pointer_to(&array).map_or(&array.name, |(pointer, _)| &pointer.name);
        (distance(&array) < 1 << 18).then(|| self.outside_run(name, run, address, is_write))
    }

    /// The array of characters in a struct that the line mentions, which a library function may have overrun.
    fn text_field_of(&self, whole: &Named) -> Option<Named> {
        let is_text = |field: &Named| matches!(self.contents(field.object, 0), Contents::Run(run) if self.is_character(run.first.ty));
        self.reachable(0).find(|field| field.name.starts_with(&format!("{}.", whole.name)) && is_text(field))
    }

    /// The room that a vector has reserved holds no elements.
    pub(super) fn past_last_element(&self, address: u64) -> Option<Finding> {
        self.mentioned().into_iter().chain(self.variables()).find_map(|Named { name, object }| {
            let (run, room_end) = self.vector_with_room(self.referent(object)?)?;
            let finding = Finding::new("past_last").with("name", name).with("length", run.length);
            (run.end()..room_end).contains(&address).then_some(finding)
        })
    }

    fn outside_run(&self, name: &str, run: Run, address: u64, is_write: bool) -> Finding {
        let index = (i128::from(address) - i128::from(run.first.address)).div_euclid(run.stride.max(1).into());
        let is_subscripted = self.listing.code(self.site()).contains(&format!("{}[", last_name(name)));
        if self.is_character(run.first.ty) && index >= 0 && !is_subscripted {
            let kind = if is_write { "text_too_long" } else { "text_unterminated" };
            return Finding::new(kind).with("name", name).with("length", run.length);
        }
        index_finding(name, index, run.length, is_write)
    }

    /// An index that a container or an array has refused, before anything was read or written.
    pub(super) fn bad_index(&self, name: &str, index: i128, length: u64) -> Finding {
        index_finding(name, index, length, self.writes_element(name, index))
    }

    /// Whether the line writes to the array, and either has no other use of it or has this index in that place.
    fn writes_element(&self, name: &str, index: i128) -> bool {
        let (code, base) =
            (self.listing.code(self.site()), regex_lite::escape(last_name(name.split('[').next().unwrap_or(name))));
        let element = format!(r"\b{base}(?:\[(?:[^\[\]]|\[[^\]]*\])*\]|\.\w+)+");
        let written = format!(r"(?:>>|[,(]\s*&|\+\+|--)\s*[\w.]*{element}|{element}\s*(?:[-+*/%|&^]?=[^=]|\+\+|--)");
        let (Ok(element), Ok(written)) = (Regex::new(&element), Regex::new(&written)) else { return false };
        let Some(write) = written.find(code) else { return false };
        let is_its_index = |named: &Named| {
            let has_value =
                matches!(self.contents(named.object, 0), Contents::Plain(value) if value == index.to_string());
            has_value && write.as_str().contains(&format!("[{}]", named.name))
        };
        element.find_iter(code).count() == 1 || self.mentioned().iter().any(is_its_index)
    }
}

fn index_finding(name: &str, index: i128, length: u64, is_write: bool) -> Finding {
    let kind = format!("{}_{}", if is_write { "write" } else { "read" }, if index < 0 { "before" } else { "index" });
    Finding::new(&kind).with("name", name).with("index", index).with("length", length)
}

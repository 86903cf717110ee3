//! Reads what clang's UndefinedBehaviorSanitizer says of an operation that it refused.

use super::runtime::{Fault, Inspector};
use super::values::{Contents, Object, Run, signed};
use crate::Finding;

/// Clang's data about a check begins with a file's name, a line and a column, and then points to the types.
const COLUMN: u64 = 12;
const TYPES: u64 = 16;

/// An integer type.
struct Integer {
    name: String,
    width: u32,
    is_signed: bool,
}

impl Inspector<'_> {
    pub(super) fn bad_operation(&self, fault: &Fault) -> Option<Finding> {
        if fault.kind == "no return" {
            let call = self.innermost_calls().next()?;
            return Some(Finding::new("no_return").with("function", &self.symbols.scopes[call.place.scope].function));
        }
        let ty = self.integer_type(fault.address, 0)?;
        let overflow = |operation: String| Finding::new("overflow").with("operation", operation).with("type", &ty.name);
        let (left, right) = (self.operand(fault.first, &ty), self.operand(fault.second, &ty));
        Some(match fault.kind.as_str() {
            "array index" => {
                let index = self.operand(fault.first, &self.integer_type(fault.address, 1)?)?;
                self.outside_array(self.memory.u32(fault.address + COLUMN)?, &ty.name, index)?
            }
            "array length" => Finding::new("bad_length").with("length", left?),
            "negation" => overflow(format!("-({})", left?)),
            "/" if right? == 0 => Finding::new("division_by_zero"),
            "<<" => match self.operand(fault.second, &self.integer_type(fault.address, 1)?)? {
                count if (0..ty.width.into()).contains(&count) => overflow(format!("{} << {count}", left?)),
                count => {
                    Finding::new("bad_shift").with("bits", count).with("type", &ty.name).with("most", ty.width - 1)
                }
            },
            operator => overflow(format!("{} {operator} {}", left?, right?)),
        })
    }

    fn integer_type(&self, about: u64, index: u64) -> Option<Integer> {
        let descriptor = self.memory.u64(about + TYPES + 8 * index)?;
        let details = self.memory.number(descriptor + 2, 2)? as u32;
        // Such as `'ll' (aka 'long long')`.
        let name = self.c_text(descriptor + 4)?.rsplit('\'').nth(1)?.to_owned();
        Some(Integer { name, width: 1 << (details / 2).min(7), is_signed: details % 2 == 1 })
    }

    /// A wide one is given by its address.
    fn operand(&self, handle: u64, ty: &Integer) -> Option<i128> {
        let bits = if ty.width > 64 { self.memory.number(handle, 16)? } else { handle.into() };
        Some(if ty.is_signed { signed(bits, ty.width) } else { bits.cast_signed() })
    }

    /// The expression begins at the column. The array's type, such as `int[3][4]`, says which of its indexes is bad.
    fn outside_array(&self, column: u32, array_type: &str, index: i128) -> Option<Finding> {
        let code = self.listing.code(self.site()).get(column.saturating_sub(1) as usize..).unwrap_or_default();
        let subscripts = subscripts_of(code);
        let dimensions = array_type.matches('[').count();
        let name = match subscripts.get(subscripts.len().saturating_sub(dimensions)) {
            Some(end) => &code[..*end],
            None => code.split(|it: char| !it.is_alphanumeric() && it != '_').next().filter(|name| !name.is_empty())?,
        };
        let written = array_type.split(['[', ']']).nth(1)?.parse().ok();
        let length = written.or_else(|| self.length_of(name));
        Some(length.map_or(Finding::new("outside_array"), |length| self.bad_index(name, index, length)))
    }

    /// That of an array whose length is known only at run time, or of one of its rows.
    fn length_of(&self, name: &str) -> Option<u64> {
        let variable = self.mentioned().into_iter().find(|named| name.split('[').next() == Some(&named.name))?;
        let as_run = |object: Object| match self.contents(object, 0) {
            Contents::Run(run) => Some(run),
            _ => None,
        };
        let row = |run: Run, _| as_run(run.first);
        Some(subscripts_of(name).into_iter().try_fold(as_run(variable.object)?, row)?.length)
    }
}

/// Where each subscript opens in the expression with which a text begins, such as `a.rows[i][b[j]]`.
fn subscripts_of(code: &str) -> Vec<usize> {
    let (mut openings, mut depth) = (Vec::new(), 0);
    for (position, character) in code.char_indices() {
        let is_arrow = code[position..].starts_with("->") || character == '>' && code[..position].ends_with('-');
        match character {
            '[' => {
                openings.extend((depth == 0).then_some(position));
                depth += 1;
            }
            ']' if depth > 0 => depth -= 1,
            _ if depth > 0 || is_arrow || character.is_alphanumeric() || "_.".contains(character) => {}
            _ => break,
        }
    }
    openings
}

//! Turns an object into a value that a student can read, of a bounded size.

use super::runtime::{CONSTANTS_END, FREED, Inspector, NULL_END, RETURNED, UNSET, VARIABLES};
use super::symbols::Type;
use super::values::{Contents, LONGEST_STRING, Object, Run};
use crate::{Shape, Variable};

const MOST_PARTS: usize = 100;
/// Of a table, so that it has rows enough.
const MOST_IN_A_ROW: usize = 24;
/// For one variable with all of its parts.
const MOST_VALUES: usize = 600;
const DEEPEST: usize = 12;
const LONGEST_TEXT: usize = 80;

pub(super) struct Describer<'a, 'b> {
    inspector: &'b Inspector<'a>,
    values_left: usize,
    /// The objects that lead to the one being described.
    path: Vec<Object>,
    /// How many of those are lists.
    lists: usize,
}

impl<'a, 'b> Describer<'a, 'b> {
    pub fn new(inspector: &'b Inspector<'a>) -> Self {
        Self { inspector, values_left: MOST_VALUES, path: Vec::new(), lists: 0 }
    }

    pub fn variable(&mut self, name: String, object: Object) -> Variable {
        self.values_left = self.values_left.saturating_sub(1);
        self.path.push(object);
        let value = self.value(self.inspector.contents(object, self.room()));
        self.path.pop();
        Variable { name, text: shortened(&value.text), ..value }
    }

    fn value(&mut self, contents: Contents) -> Variable {
        let numbered = |(index, object): (usize, Object)| (index.to_string(), object);
        match contents {
            Contents::Unset => plain("?"),
            Contents::Plain(text) => plain(&text),
            Contents::Pointer(target) => self.pointer(target),
            Contents::Run(run) => self.run(run),
            Contents::Items(length, items) => {
                self.compound(Shape::List, length, items.into_iter().enumerate().map(numbered))
            }
            Contents::Fields(fields) => self.compound(Shape::Record, fields.len() as u64, fields.into_iter()),
            Contents::Entries(length, entries) => {
                let key = |key| Self::new(self.inspector).variable(String::new(), key).text;
                let entries: Vec<_> = entries.into_iter().map(|(name, value)| (key(name), value)).collect();
                self.compound(Shape::Map, length, entries.into_iter())
            }
        }
    }

    fn run(&mut self, run: Run) -> Variable {
        let elements = (0..run.length).map(|index| (index.to_string(), run.element(index)));
        let list = self.compound(Shape::List, run.length, elements);
        let bytes = self.inspector.memory.bytes(run.first.address, run.length.min(LONGEST_STRING));
        match bytes.filter(|bytes| self.inspector.is_character(run.first.ty) && !bytes.is_empty()) {
            Some(bytes) if bytes[0] == UNSET => Variable { text: "?".into(), ..list },
            Some(bytes) => {
                let text = String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default());
                Variable { text: format!("{:?}", text.trim_end_matches(char::REPLACEMENT_CHARACTER)), ..list }
            }
            None => list,
        }
    }

    fn pointer(&mut self, target: Object) -> Variable {
        let (inspector, address) = (self.inspector, target.address);
        let is_inside = VARIABLES.contains(&address) || (NULL_END..CONSTANTS_END).contains(&address);
        let is_shown = |outer: &Object| (outer.address, outer.ty) == (address, target.ty);
        let (size, is_opaque) = (inspector.size(target), matches!(inspector.ty(target.ty), Type::Opaque));
        let value = match inspector.mark_at(address) {
            _ if address == 0 => return plain(if inspector.symbols.is_cpp { "nullptr" } else { "NULL" }),
            _ if !is_inside || is_opaque => return plain(&format!("{address:#x}")),
            FREED => plain("(freed)"),
            RETURNED => plain("(a variable that has ended)"),
            1.. => plain("(outside its array)"),
            0 if self.path.iter().any(is_shown) => plain("(shown above)"),
            // What a pointer leads to is an array if there is room for more than one.
            0 if let Some(length @ 2..) = inspector.extent(address).and_then(|bytes| bytes.checked_div(size)) => {
                self.run(Run { first: target, stride: size, length })
            }
            0 => self.variable(String::new(), target),
        };
        Variable { text: format!("→ {}", value.text), ..value }
    }

    fn compound(&mut self, shape: Shape, length: u64, objects: impl Iterator<Item = (String, Object)>) -> Variable {
        let (room, is_list) = (self.room(), shape == Shape::List);
        let mut parts = Vec::new();
        self.lists += usize::from(is_list);
        for (name, object) in objects.take(room) {
            if self.values_left > 0 {
                parts.push(self.variable(name, object));
            }
        }
        self.lists -= usize::from(is_list);
        let part = |part: &Variable| if is_list { part.text.clone() } else { format!("{}: {}", part.name, part.text) };
        let rest = (length > parts.len() as u64).then(|| "…".into());
        let inside = Vec::from_iter(parts.iter().take(LONGEST_TEXT).map(part).chain(rest)).join(", ");
        let text = if is_list { format!("[{inside}]") } else { format!("{{{inside}}}") };
        Variable { text, shape, length: length.try_into().unwrap_or(u32::MAX), parts, ..Variable::default() }
    }

    /// How many parts the value that is being described may have.
    fn room(&self) -> usize {
        match self.lists {
            _ if self.path.len() > 2 * DEEPEST => 0,
            0 => MOST_PARTS,
            _ => MOST_IN_A_ROW,
        }
    }
}

fn plain(text: &str) -> Variable {
    Variable { text: text.into(), ..Variable::default() }
}

fn shortened(text: &str) -> String {
    if text.chars().count() > LONGEST_TEXT { format!("{text:.*}…", LONGEST_TEXT - 1) } else { text.into() }
}

//! Finds what the student calls an object: `total`, `grid[2]` or `node->next`.

use std::collections::VecDeque;

use super::runtime::Inspector;
use super::symbols::Type;
use super::values::{Contents, Object};
use crate::Site;

/// A search gives up after this many objects.
const MOST_VISITS: usize = 50_000;
const MOST_ELEMENTS: usize = 5000;
const DEEPEST: usize = 5;

/// An object, and an expression that stands for it.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub object: Object,
}

impl<'a> Inspector<'a> {
    /// The line that the innermost call has reached.
    pub(super) fn site(&self) -> Site {
        self.innermost_calls().next().map_or(0, |call| call.place.site)
    }

    /// The variables that the line mentions, in its order, and the fields of `this` that it does.
    pub(super) fn mentioned(&self) -> Vec<Named> {
        let locals = self.innermost_calls().next().map(|call| self.locals(call, false)).unwrap_or_default();
        let mut visible: Vec<_> = locals.iter().map(|(name, object)| (name.to_string(), *object)).collect();
        if let Some((_, this)) = locals.iter().find(|(name, _)| *name == "this")
            && let Contents::Pointer(object) = self.contents(*this, 0)
            && let Contents::Fields(fields) = self.contents(object, 0)
        {
            visible.extend(fields);
        }
        visible.extend(self.globals().into_iter().map(|(name, object)| (name.into(), object)));
        let named = |name: &str| {
            let (name, object) = visible.iter().find(|(known, _)| known == name)?;
            Some(Named { name: name.clone(), object: self.referent(*object)? })
        };
        self.listing.names(self.site()).into_iter().filter_map(named).collect()
    }

    /// Every variable of the innermost calls, and every global.
    pub(super) fn variables(&self) -> impl Iterator<Item = Named> {
        let locals = self.innermost_calls().flat_map(|call| self.locals(call, false));
        locals.chain(self.globals()).map(|(name, object)| Named { name: name.into(), object })
    }

    /// What the line's variables lead to by the fields that it mentions, the shortest names first.
    ///
    /// Of an array that holds `address`, only the element there is looked at.
    pub(super) fn reachable(&self, address: u64) -> impl Iterator<Item = Named> {
        let names = self.listing.names(self.site());
        let mut waiting: VecDeque<_> = self.mentioned().into_iter().map(|named| (named, 0)).collect();
        let next = move || {
            let (named, depth) = waiting.pop_front()?;
            if depth < DEEPEST && waiting.len() < MOST_VISITS {
                waiting.extend(self.parts(&named, address, &names).into_iter().map(|part| (part, depth + 1)));
            }
            Some(named)
        };
        std::iter::from_fn(next).take(MOST_VISITS)
    }

    fn parts(&self, Named { name, object }: &Named, address: u64, names: &[&str]) -> Vec<Named> {
        let indexed = |index: u64, object| Named { name: format!("{name}[{index}]"), object };
        let fields = |fields: Vec<(String, Object)>, joint: &str| {
            let used = fields.into_iter().filter(|(field, _)| names.contains(&field.as_str()));
            used.map(|(field, object)| Named { name: format!("{name}{joint}{field}"), object }).collect()
        };
        let is_subscripted = self.listing.code(self.site()).contains(&format!("{}[", last_name(name)));
        let contents = match self.contents(*object, MOST_ELEMENTS) {
            Contents::Pointer(target) if is_subscripted || name.ends_with(']') && !self.is_record(target) => self.run(
                target,
                self.extent(target.address).and_then(|bytes| bytes.checked_div(self.size(target))).unwrap_or(0),
            ),
            contents => contents,
        };
        match contents {
            Contents::Fields(all) => fields(all, "."),
            Contents::Pointer(target) if let Contents::Fields(all) = self.contents(target, 0) => fields(all, "->"),
            Contents::Pointer(object) => vec![Named { name: format!("*{name}"), object }],
            Contents::Run(run) if (run.first.address..run.end()).contains(&address) => {
                let index = (address - run.first.address) / run.stride;
                vec![indexed(index, run.element(index))]
            }
            Contents::Run(run) if !self.is_number(run.first) => {
                (0..run.length).take(MOST_ELEMENTS).map(|index| indexed(index, run.element(index))).collect()
            }
            Contents::Entries(_, entries) => {
                let entry = |(key, object)| match self.contents(key, 0) {
                    Contents::Plain(key) => Some(Named { name: format!("{name}[{key}]"), object }),
                    _ => None,
                };
                entries.into_iter().filter_map(entry).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn is_number(&self, object: Object) -> bool {
        matches!(self.ty(object.ty), Type::Number { .. } | Type::Enum { .. })
    }

    fn is_record(&self, object: Object) -> bool {
        matches!(self.ty(object.ty), Type::Record(_))
    }
}

/// The field or variable with which an expression ends.
pub(super) fn last_name(expression: &str) -> &str {
    expression.rsplit(['.', '>', '*']).next().unwrap_or(expression)
}

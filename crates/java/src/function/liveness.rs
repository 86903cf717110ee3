//! Which variables may still be read.

use std::collections::BTreeSet;

use super::{Block, Function, Statement, Variable};

pub type Variables = BTreeSet<Variable>;

/// The variables that are live at the start of each block.
pub struct Liveness(pub Vec<Variables>);

impl Liveness {
    pub fn of(function: &Function) -> Self {
        let mut liveness = Self(vec![Variables::new(); function.blocks.len()]);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (id, block) in function.blocks.iter().enumerate().rev() {
                let live = liveness.walk_back(block, |_, _| ());
                has_changed |= live.len() != liveness.0[id].len();
                liveness.0[id] = live;
            }
        }
        liveness
    }

    /// Shows each statement that matters, from the last, with what must outlast it. Gives what is live at the start.
    pub fn walk_back<'a>(&self, block: &'a Block, mut visit: impl FnMut(&'a Statement, &Variables)) -> Variables {
        let mut live: Variables = block.exit.targets().iter().flat_map(|target| &self.0[*target]).copied().collect();
        block.exit.each_use(&mut |variable| _ = live.insert(variable));
        for statement in block.statements.iter().rev() {
            let is_read = statement.assigned().is_some_and(|variable| live.remove(&variable));
            if matches!(statement, Statement::Set(..)) && !is_read {
                continue;
            }
            if statement.may_throw() {
                live.extend(self.in_handler(block));
            }
            visit(statement, &live);
            statement.each_use(&mut |variable| _ = live.insert(variable));
        }
        live
    }

    pub fn in_handler(&self, block: &Block) -> impl Iterator<Item = Variable> {
        block.handler.into_iter().flat_map(|handler| &self.0[handler]).copied()
    }
}

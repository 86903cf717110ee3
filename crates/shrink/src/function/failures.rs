//! Takes away the branches that lead to a failed assertion.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use super::{Callees, Function, Step};

impl Function<'_> {
    /// Replaces the calls that report a failure, and gives the constants that were passed to them.
    pub fn mark_failures(&mut self, assertions: &BTreeSet<u32>, callees: &Callees) -> Vec<u32> {
        let (mut marked, mut arguments) = (Vec::with_capacity(self.steps.len()), Vec::new());
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::Call(callee) if assertions.contains(&callee) => {
                    let takes = callees.signatures[callee as usize].takes;
                    arguments.extend(marked.iter().rev().take(takes).map_while(Step::constant));
                    marked.extend(repeat_n(Step::Drop, takes).chain([Step::Failure]));
                }
                other => marked.push(other),
            }
        }
        self.steps = marked;
        arguments
    }

    /// Where one way of a branch is sure to fail, the other is always taken.
    pub(super) fn avoid_failures(&mut self, callees: &Callees) {
        let (mut fails, mut fails_at) = (false, vec![false; self.is_loop.len()]);
        let mut reversed = Vec::with_capacity(self.steps.len());
        for step in self.steps.drain(..).rev() {
            match step {
                Step::JumpIf(label) if fails_at[label] => {
                    reversed.push(Step::Drop);
                    continue;
                }
                Step::JumpIf(label) if fails => {
                    reversed.extend([Step::Jump(label), Step::Drop]);
                    fails = false;
                    continue;
                }
                Step::End(label) => fails_at[label] = fails && !self.is_loop[label],
                Step::Jump(label) => fails = fails_at[label],
                Step::Failure => fails = true,
                Step::Switch(_) | Step::Return | Step::Trap => fails = false,
                // These might end the program in a proper way first.
                Step::Call(callee) => fails &= callees.is_pure[callee as usize],
                Step::Effect(..) => fails = false,
                _ => {}
            }
            reversed.push(step);
        }
        self.steps.extend(reversed.into_iter().rev());
    }
}

//! Removes work whose result nothing uses, by reading the function backwards.

use std::iter::repeat_n;

use fixedbitset::FixedBitSet;

use super::{Callees, Function, Label, Signature, Step};

/// A block or a loop whose end has been read, and whose start has not.
struct Region {
    /// How many steps had been kept at its end.
    kept: usize,
    live_after: FixedBitSet,
    assigned: FixedBitSet,
    has_effect: bool,
    outermost_target: Label,
}

struct Scan<'a, 'b> {
    function: &'b Function<'a>,
    callees: &'b Callees<'b>,
    /// The locals whose values are used after each label.
    live_at: &'b mut [FixedBitSet],
    live: FixedBitSet,
    /// For each operand, whether it is used.
    operands: Vec<bool>,
    regions: Vec<Region>,
    reversed: Vec<Step<'a>>,
    /// No loop has turned out to use more locals than the jumps back to it assumed.
    is_settled: bool,
}

impl Function<'_> {
    pub(super) fn remove_unused_values(&mut self, callees: &Callees) {
        let none = FixedBitSet::with_capacity(self.local_count);
        let mut live_at = vec![none.clone(); self.is_loop.len()];
        loop {
            let mut scan = Scan {
                function: self,
                callees,
                live_at: &mut live_at,
                live: none.clone(),
                operands: Vec::new(),
                regions: Vec::new(),
                reversed: Vec::with_capacity(self.steps.len()),
                is_settled: true,
            };
            self.steps.iter().rev().for_each(|step| scan.read(step));
            if scan.is_settled {
                self.steps = scan.reversed.into_iter().rev().collect();
                return;
            }
        }
    }
}

impl<'a> Scan<'a, '_> {
    fn read(&mut self, step: &Step<'a>) {
        match *step {
            Step::Open(label) => self.open(label),
            Step::End(label) => self.end(label),
            Step::Jump(label) => {
                self.live.clear();
                self.jump(step, &[label], 0);
            }
            Step::JumpIf(label) => self.jump(step, &[label], 1),
            Step::Switch(ref labels) => {
                self.live.clear();
                self.jump(step, labels, 1);
            }
            Step::Return | Step::Trap | Step::Failure => {
                self.live.clear();
                let takes = usize::from(matches!(step, Step::Return) && self.function.has_result);
                self.effect(step, Signature { takes, gives: false });
            }
            Step::Get(local) => {
                if self.is_result_used() {
                    self.live.insert(local as usize);
                    self.keep(step.clone(), 0);
                }
            }
            Step::Set(local) => self.assign(local, false),
            Step::Tee(local) => {
                let is_used = self.is_result_used();
                self.assign(local, is_used);
            }
            Step::Drop => self.operands.push(false),
            Step::Call(callee) if self.callees.is_pure[callee as usize] => {
                self.pure(step, self.callees.signatures[callee as usize]);
            }
            Step::Call(callee) => self.effect(step, self.callees.signatures[callee as usize]),
            Step::Pure(_, signature) => self.pure(step, signature),
            Step::Effect(_, signature) => self.effect(step, signature),
        }
    }

    fn is_result_used(&mut self) -> bool {
        self.operands.pop().unwrap_or(false)
    }

    fn keep(&mut self, step: Step<'a>, takes: usize) {
        self.reversed.push(step);
        self.operands.extend(repeat_n(true, takes));
    }

    fn pure(&mut self, step: &Step<'a>, Signature { takes, gives }: Signature) {
        if gives && self.is_result_used() {
            self.keep(step.clone(), takes);
        } else {
            self.operands.extend(repeat_n(false, takes));
        }
    }

    fn effect(&mut self, step: &Step<'a>, Signature { takes, gives }: Signature) {
        if gives && !self.is_result_used() {
            self.reversed.push(Step::Drop);
        }
        if let Some(region) = self.regions.last_mut() {
            region.has_effect = true;
        }
        self.keep(step.clone(), takes);
    }

    fn assign(&mut self, local: u32, is_also_operand: bool) {
        if !self.live.contains(local as usize) {
            return self.operands.push(is_also_operand);
        }
        self.live.remove(local as usize);
        if let Some(region) = self.regions.last_mut() {
            region.assigned.insert(local as usize);
        }
        self.keep(if is_also_operand { Step::Tee(local) } else { Step::Set(local) }, 1);
    }

    fn jump(&mut self, step: &Step<'a>, labels: &[Label], takes: usize) {
        let region = self.regions.last_mut().expect("a jump is inside its label");
        for label in labels {
            self.live.union_with(&self.live_at[*label]);
            region.outermost_target = region.outermost_target.min(*label);
        }
        self.keep(step.clone(), takes);
    }

    fn end(&mut self, label: Label) {
        if !self.function.is_loop[label] {
            self.live_at[label].clone_from(&self.live);
        }
        self.regions.push(Region {
            kept: self.reversed.len(),
            live_after: self.live.clone(),
            assigned: FixedBitSet::with_capacity(self.function.local_count),
            has_effect: false,
            outermost_target: label,
        });
        self.reversed.push(Step::End(label));
    }

    fn open(&mut self, label: Label) {
        if self.function.is_loop[label] {
            self.is_settled &= self.live.is_subset(&self.live_at[label]);
            self.live_at[label].union_with(&self.live);
        }
        let region = self.regions.pop().expect("each label has an end");
        if !region.has_effect && region.outermost_target == label && region.assigned.is_disjoint(&region.live_after) {
            self.reversed.truncate(region.kept);
            self.live = region.live_after;
            return;
        }
        if let Some(outer) = self.regions.last_mut() {
            outer.assigned.union_with(&region.assigned);
            outer.has_effect |= region.has_effect;
            outer.outermost_target = outer.outermost_target.min(region.outermost_target);
        }
        self.reversed.push(Step::Open(label));
    }
}

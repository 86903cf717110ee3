//! Sorts the accesses and branches of a lowered or managed program by how long a processor is likely to wait for them.
//!
//! An address or a condition *depends* on memory if it is computed from a load in the same loop, in this round or the
//! last. Such a load often misses the cache, and such a branch is often mispredicted. Instructions are read in order,
//! as if no branch were taken.

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{FuncValidator, Operator, ValidatorResources};

use crate::cost::Class;
use crate::lower::is_guarded;
use crate::managed::{Origin, SHADOW_STACK};
use crate::operators::{memory_offset, opens_label};

/// A loop, by the number of the step that opens it. The function's own label counts as one.
type LoopId = usize;

enum Kind {
    Open {
        is_loop: bool,
    },
    /// It opens a label, and is a branch.
    If,
    Close,
    Get(u32),
    Set(u32),
    FixedAccess,
    Load,
    Store,
    Branch,
    Call,
    Other,
}

struct Step {
    kind: Kind,
    offset: usize,
    taken: usize,
    made: usize,
    height: usize,
}

/// The instructions of one function.
pub(crate) struct Classifier {
    origin: Origin,
    steps: Vec<Step>,
    /// For each operand, whether it is a constant or the pointer to the shadow stack.
    fixed_operands: Vec<bool>,
}

impl Classifier {
    pub fn new(origin: Origin) -> Self {
        Self { origin, steps: Vec::new(), fixed_operands: Vec::new() }
    }

    /// Takes the next instruction, with its arity, once the validator has passed it.
    pub fn step(
        &mut self,
        operator: &Operator,
        offset: usize,
        (taken, made): (u32, u32),
        validator: &FuncValidator<ValidatorResources>,
    ) {
        let kind = match *operator {
            Operator::If { .. } if self.origin.has_marks() => Kind::If,
            _ if opens_label(operator) => Kind::Open { is_loop: matches!(operator, Operator::Loop { .. }) },
            Operator::End => Kind::Close,
            Operator::LocalGet { local_index } => Kind::Get(local_index),
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => Kind::Set(local_index),
            Operator::BrIf { .. } => Kind::Branch,
            Operator::Call { .. } | Operator::CallIndirect { .. } => Kind::Call,
            Operator::I32Load { memarg } | Operator::I64Load { memarg } if self.origin.marks_as_cached(memarg) => {
                Kind::FixedAccess
            }
            _ => match memory_offset(operator).map(|offset| self.is_through_pointer(offset, taken)) {
                None => Kind::Other,
                Some(false) => Kind::FixedAccess,
                Some(true) if made > 0 => Kind::Load,
                Some(true) => Kind::Store,
            },
        };
        let height = validator.operand_stack_height() as usize;
        self.steps.push(Step { kind, offset, taken: taken as usize, made: made as usize, height });
        let is_fixed = matches!(operator, Operator::I32Const { .. } | Operator::LocalGet { local_index: SHADOW_STACK });
        self.fixed_operands.truncate(height.saturating_sub(made as usize));
        self.fixed_operands.resize(height, is_fixed);
    }

    /// For an access with this offset and this many operands, of which the address is the first.
    fn is_through_pointer(&self, offset: u64, operands: u32) -> bool {
        if !self.origin.has_marks() {
            return is_guarded(offset);
        }
        self.fixed_operands.iter().rev().nth(operands as usize - 1) != Some(&true)
    }

    /// The byte offsets, ascending, of the instructions that have a class.
    pub fn finish(self) -> Vec<(usize, Class)> {
        let mut carried = BTreeSet::new();
        self.read(&mut carried);
        self.read(&mut carried)
    }

    /// `carried` has the locals that a loop sets from its own loads. A first reading finds them for the second.
    fn read(&self, carried: &mut BTreeSet<(LoopId, u32)>) -> Vec<(usize, Class)> {
        // For each value, the loop of the latest load that went into it.
        let (mut operands, mut locals) = (Vec::<Option<LoopId>>::new(), BTreeMap::new());
        let (mut loops, mut classes) = (vec![0], Vec::new());
        for (number, step) in (1..).zip(&self.steps) {
            let here = loops.last().copied().unwrap_or_default();
            let inputs = &operands[operands.len().saturating_sub(step.taken)..];
            let depends = inputs.contains(&Some(here));
            let mut result = if depends { Some(here) } else { inputs.iter().copied().max().flatten() };
            let mut class = None;
            let branch = if depends { Class::DependentBranch } else { Class::Branch };
            match step.kind {
                Kind::Open { is_loop } => {
                    loops.push(if is_loop { number } else { here });
                    let own = carried.range((number, 0)..=(number, u32::MAX));
                    locals.extend(own.map(|(_, local)| (*local, Some(number))));
                }
                Kind::If => {
                    loops.push(here);
                    class = Some(branch);
                }
                Kind::Close => _ = loops.pop(),
                Kind::Get(local) => result = locals.get(&local).copied().flatten(),
                Kind::Set(local) => {
                    locals.insert(local, result);
                    if depends {
                        carried.insert((here, local))
                    } else {
                        carried.remove(&(here, local))
                    };
                }
                Kind::FixedAccess => class = Some(Class::FixedAccess),
                Kind::Load => {
                    (class, result) = (Some(if depends { Class::DependentLoad } else { Class::Load }), Some(here))
                }
                Kind::Store => class = Some(Class::Store),
                Kind::Branch => class = Some(branch),
                Kind::Call => result = None,
                Kind::Other => {}
            }
            classes.extend(class.map(|class| (step.offset, class)));
            operands.truncate(step.height.saturating_sub(step.made));
            operands.resize(step.height, result);
        }
        classes
    }
}

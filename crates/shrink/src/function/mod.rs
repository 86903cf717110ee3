//! One function, in a form that is easy to take steps out of.

mod decode;
mod encode;
mod failures;
mod jumps;
mod values;

use std::collections::BTreeSet;

pub(crate) use encode::Encoded;
use wasmparser::{FuncType, Operator, ValType};

use crate::Error;

/// Labels are numbered in order of opening, so one that surrounds another has the lower number.
type Label = usize;

/// How many operands something takes, and whether it gives one.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    takes: usize,
    gives: bool,
}

impl Signature {
    pub fn of(ty: &FuncType) -> Result<Self, Error> {
        match ty.results().len() {
            results @ (0 | 1) => Ok(Self { takes: ty.params().len(), gives: results == 1 }),
            _ => Err(Error::Unsupported("a function with several results")),
        }
    }
}

/// What is known of each function of the module.
pub(crate) struct Callees<'a> {
    pub signatures: &'a [Signature],
    pub is_pure: &'a [bool],
}

/// No operand lies on the stack at a label or under a jump's own, which is how LLVM writes code.
#[derive(Clone)]
enum Step<'a> {
    Open(Label),
    End(Label),
    Jump(Label),
    JumpIf(Label),
    /// The default is last.
    Switch(Box<[Label]>),
    Return,
    Trap,
    /// Where an assertion has failed.
    Failure,
    Get(u32),
    Set(u32),
    Tee(u32),
    Drop,
    Call(u32),
    /// It only works out a value.
    Pure(Operator<'a>, Signature),
    Effect(Operator<'a>, Signature),
}

#[derive(Default)]
pub(crate) struct Function<'a> {
    locals: Vec<(u32, ValType)>,
    /// With its parameters.
    local_count: usize,
    has_result: bool,
    /// For each label.
    is_loop: Vec<bool>,
    steps: Vec<Step<'a>>,
}

impl Function<'_> {
    pub fn trap() -> Self {
        Self { steps: vec![Step::Trap], ..Self::default() }
    }

    /// Each removal can make another possible, so they are repeated.
    pub fn simplify(&mut self, callees: &Callees) {
        loop {
            let before = self.steps.len();
            self.avoid_failures(callees);
            self.remove_needless_jumps();
            self.remove_unused_values(callees);
            if self.steps.len() >= before {
                return;
            }
        }
    }

    /// The functions that it calls, or nothing if it has an effect of its own. A failed assertion does not count.
    pub fn callees_if_pure(&self, assertions: &BTreeSet<u32>) -> Option<Vec<u32>> {
        let (mut callees, mut has_failed) = (Vec::new(), false);
        for step in &self.steps {
            match step {
                Step::Effect(..) => return None,
                Step::Trap if !has_failed => return None,
                Step::Call(callee) if !assertions.contains(callee) => callees.push(*callee),
                _ => {}
            }
            has_failed = matches!(step, Step::Call(callee) if assertions.contains(callee));
        }
        Some(callees)
    }

    /// Every constant and offset that could be an address, in ascending order.
    pub fn constants(&self) -> Vec<u32> {
        let mut constants: Vec<_> = self.steps.iter().filter_map(Step::constant).collect();
        constants.sort_unstable();
        constants.dedup();
        constants
    }
}

impl Step<'_> {
    fn constant(&self) -> Option<u32> {
        use Operator::*;
        match self {
            Self::Pure(I32Const { value }, _) => Some(value.cast_unsigned()),
            Self::Pure(I32Load { memarg } | I64Load { memarg } | I32Load8U { memarg } | I32Load8S { memarg }, _)
            | Self::Pure(I32Load16U { memarg } | I32Load16S { memarg }, _) => Some(memarg.offset as u32),
            _ => None,
        }
    }
}

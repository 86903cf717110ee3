//! Finds the float results whose NaN bits could be seen.
//!
//! An engine may give a computed NaN any sign and payload. The rewritten module behaves as if
//! every such NaN were the positive canonical one, but most results only feed more arithmetic or
//! a comparison and need no fixing. NaNs that are merely loaded and stored keep their bits.

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{FuncValidator, Operator, ValidatorResources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    F32,
    F64,
    F32x4,
    F64x2,
}

/// An operand on the stack that may be a computed NaN, or is known to be no NaN.
#[derive(Clone, Copy)]
enum Value {
    /// An index into `sources`.
    Source(usize),
    Number,
}

struct Source {
    offset: usize,
    shape: Shape,
    /// The local that it reads, if it is not arithmetic.
    from: Option<u32>,
    sink: Sink,
}

#[derive(Clone, Copy, PartialEq)]
enum Sink {
    Visible,
    Blind,
    Local(u32),
}

pub(crate) struct NanSources {
    sources: Vec<Source>,
    /// Known operands with their positions on the stack. Any other has bits that must be kept.
    stack: Vec<(u32, Value)>,
    /// Locals that may hold bits to keep, so a computed NaN is fixed before it goes in.
    exact_locals: BTreeSet<u32>,
    parameters: usize,
    height: u32,
}

impl NanSources {
    pub fn new(parameters: usize) -> Self {
        Self { sources: Vec::new(), stack: Vec::new(), exact_locals: BTreeSet::new(), parameters, height: 0 }
    }

    /// Follows one instruction, which `validator` has just seen.
    pub fn step(&mut self, operator: &Operator, offset: usize, validator: &FuncValidator<ValidatorResources>) {
        use Operator::*;
        let before = std::mem::replace(&mut self.height, validator.operand_stack_height());
        let top = self.height.saturating_sub(1);
        let local_shape = |local: u32| match validator.get_local_type(local) {
            Some(wasmparser::ValType::F32) => Some(Shape::F32),
            Some(wasmparser::ValType::F64) => Some(Shape::F64),
            _ => None,
        };
        match *operator {
            LocalGet { local_index } => {
                if let Some(shape) = local_shape(local_index) {
                    self.push_source(top, offset, shape, Some(local_index));
                }
            }
            LocalSet { local_index } | LocalTee { local_index } => {
                let value = self.pop(before.saturating_sub(1));
                let Some(shape) = local_shape(local_index) else { return };
                match value {
                    Some(Value::Source(source)) => self.sources[source].sink = Sink::Local(local_index),
                    Some(Value::Number) => {}
                    None => _ = self.exact_locals.insert(local_index),
                }
                if matches!(operator, LocalTee { .. }) {
                    self.push_source(top, offset, shape, Some(local_index));
                }
            }
            F32Const { value } if !f32::from(value).is_nan() => self.stack.push((top, Value::Number)),
            F64Const { value } if !f64::from(value).is_nan() => self.stack.push((top, Value::Number)),
            F32ConvertI32S | F32ConvertI32U | F32ConvertI64S | F32ConvertI64U | F64ConvertI32S | F64ConvertI32U
            | F64ConvertI64S | F64ConvertI64U => self.stack.push((top, Value::Number)),
            // The canonical NaN is positive, so it makes no difference which comes first.
            F32Abs | F64Abs => {
                if let Some(&(position, Value::Source(source))) = self.stack.last()
                    && position == top
                {
                    self.sources[source].offset = offset;
                }
            }
            _ => match blind_operator(operator) {
                Some((operand, result)) => {
                    while let Some(value) = self.pop(top) {
                        if let Value::Source(source) = value
                            && self.sources[source].shape == operand
                        {
                            self.sources[source].sink = Sink::Blind;
                        }
                    }
                    if let Some(shape) = result {
                        self.push_source(top, offset, shape, None);
                    }
                }
                None if self.stack.is_empty() => {}
                None => {
                    let touched = if is_control(operator) { 0 } else { top };
                    while self.pop(touched).is_some() {}
                }
            },
        }
    }

    /// The offsets of the instructions whose result must be made canonical.
    pub fn finish(mut self) -> Vec<(usize, Shape)> {
        let mut copies: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for source in &self.sources {
            if let (Some(from), Sink::Local(to)) = (source.from, source.sink) {
                copies.entry(from).or_default().push(to);
            }
        }
        if !self.sources.is_empty() {
            self.exact_locals.extend(0..self.parameters as u32);
        }
        let mut pending: Vec<u32> = self.exact_locals.iter().copied().collect();
        while let Some(local) = pending.pop() {
            let targets = copies.remove(&local).unwrap_or_default();
            pending.extend(targets.into_iter().filter(|target| self.exact_locals.insert(*target)));
        }
        let is_exact = |local: u32| self.exact_locals.contains(&local);
        let needs_fixing = |source: &&Source| {
            !source.from.is_some_and(is_exact)
                && match source.sink {
                    Sink::Visible => true,
                    Sink::Blind => false,
                    Sink::Local(local) => is_exact(local),
                }
        };
        let mut found: Vec<_> = self.sources.iter().filter(needs_fixing).map(|s| (s.offset, s.shape)).collect();
        found.sort_unstable_by_key(|(offset, _)| *offset);
        found
    }

    fn push_source(&mut self, position: u32, offset: usize, shape: Shape, from: Option<u32>) {
        self.stack.push((position, Value::Source(self.sources.len())));
        self.sources.push(Source { offset, shape, from, sink: Sink::Visible });
    }

    /// Takes the topmost known operand, if it is at `position` or above.
    fn pop(&mut self, position: u32) -> Option<Value> {
        self.stack.pop_if(|(at, _)| *at >= position).map(|(_, value)| value)
    }
}

/// Whether an instruction may pass on or replace operands below the one that it leaves on top.
fn is_control(operator: &Operator) -> bool {
    use Operator::*;
    crate::operators::opens_label(operator)
        || matches!(operator, Else | End | Br { .. } | BrIf { .. } | BrTable { .. } | Call { .. } | CallIndirect { .. })
}

/// For an instruction that treats all NaNs alike: its operands' shape, and that of a float result.
fn blind_operator(operator: &Operator) -> Option<(Shape, Option<Shape>)> {
    use Operator::*;
    use Shape::*;
    Some(match operator {
        F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max | F32Sqrt | F32Ceil | F32Floor | F32Trunc | F32Nearest => {
            (F32, Some(F32))
        }
        F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max | F64Sqrt | F64Ceil | F64Floor | F64Trunc | F64Nearest => {
            (F64, Some(F64))
        }
        F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Min | F32x4Max | F32x4Sqrt | F32x4Ceil | F32x4Floor
        | F32x4Trunc | F32x4Nearest => (F32x4, Some(F32x4)),
        F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Min | F64x2Max | F64x2Sqrt | F64x2Ceil | F64x2Floor
        | F64x2Trunc | F64x2Nearest => (F64x2, Some(F64x2)),
        F64PromoteF32 => (F32, Some(F64)),
        F32DemoteF64 => (F64, Some(F32)),
        F64x2PromoteLowF32x4 => (F32x4, Some(F64x2)),
        F32x4DemoteF64x2Zero => (F64x2, Some(F32x4)),
        F32Eq | F32Ne | F32Lt | F32Gt | F32Le | F32Ge => (F32, None),
        F64Eq | F64Ne | F64Lt | F64Gt | F64Le | F64Ge => (F64, None),
        I32TruncSatF32S | I32TruncSatF32U | I64TruncSatF32S | I64TruncSatF32U => (F32, None),
        I32TruncSatF64S | I32TruncSatF64U | I64TruncSatF64S | I64TruncSatF64U => (F64, None),
        _ => return None,
    })
}

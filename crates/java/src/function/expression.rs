//! Trees of WebAssembly instructions. Whatever could make one trap has been checked before.

use std::rc::Rc;

use wasm_encoder::Instruction::{self, *};
use wasm_encoder::MemArg;

use super::Variable;
use crate::class::{Kind, Storage};

#[derive(Clone)]
pub enum Expression {
    Variable(Variable),
    Int(i32),
    /// The function's pointer to the shadow stack.
    StackPointer,
    Apply(Rc<Operation>),
}

pub struct Operation {
    pub instruction: Instruction<'static>,
    pub operands: Vec<Expression>,
    reads_memory: bool,
    depth: u32,
}

impl Expression {
    pub fn apply(instruction: Instruction<'static>, operands: impl Into<Vec<Self>>) -> Self {
        let operands = operands.into();
        fold(&instruction, &operands).unwrap_or_else(|| Self::operation(instruction, operands, false))
    }

    fn operation(instruction: Instruction<'static>, operands: Vec<Self>, reads_memory: bool) -> Self {
        let reads_memory = reads_memory || operands.iter().any(Self::reads_memory);
        let depth = 1 + operands.iter().map(Self::depth).max().unwrap_or(0);
        Self::Apply(Rc::new(Operation { instruction, operands, reads_memory, depth }))
    }

    pub fn address(address: u32) -> Self {
        Self::Int(address.cast_signed())
    }

    pub fn zero(kind: Kind) -> Self {
        match kind {
            Kind::Int | Kind::Reference => Self::Int(0),
            Kind::Long => Self::apply(I64Const(0), []),
            Kind::Float => Self::apply(F32Const(0.0.into()), []),
            Kind::Double => Self::apply(F64Const(0.0.into()), []),
        }
    }

    pub fn load(self, storage: Storage, offset: u32) -> Self {
        let instruction = match storage {
            Storage::Byte => I32Load8S,
            Storage::Char => I32Load16U,
            Storage::Short => I32Load16S,
            Storage::Whole(Kind::Int | Kind::Reference) => I32Load,
            Storage::Whole(Kind::Long) => I64Load,
            Storage::Whole(Kind::Float) => F32Load,
            Storage::Whole(Kind::Double) => F64Load,
        };
        Self::operation(instruction(at(offset)), vec![self], true)
    }

    /// Loads a header, a length or a part of a class.
    pub fn word(self, offset: u32) -> Self {
        self.load(Storage::INT, offset).cached()
    }

    /// If this is a load, marks it as one that seldom misses the cache. The meter tells that by its alignment.
    pub fn cached(self) -> Self {
        let Self::Apply(load) = &self else { return self };
        let aligned = match load.instruction {
            I32Load(access) => I32Load(MemArg { align: 2, ..access }),
            I64Load(access) => I64Load(MemArg { align: 3, ..access }),
            _ => return self,
        };
        Self::operation(aligned, load.operands.clone(), true)
    }

    pub fn store(self, storage: Storage, offset: u32, value: Self) -> Self {
        let instruction = match storage {
            Storage::Byte => I32Store8,
            Storage::Char | Storage::Short => I32Store16,
            Storage::Whole(Kind::Int | Kind::Reference) => I32Store,
            Storage::Whole(Kind::Long) => I64Store,
            Storage::Whole(Kind::Float) => F32Store,
            Storage::Whole(Kind::Double) => F64Store,
        };
        Self::apply(instruction(at(offset)), [self, value])
    }

    pub fn equals_zero(self) -> Self {
        Self::apply(I32Eqz, [self])
    }

    /// What this tests for being zero.
    pub fn tested_for_zero(&self) -> Option<&Self> {
        match self {
            Self::Apply(operation) if matches!(operation.instruction, I32Eqz) => operation.operands.first(),
            _ => None,
        }
    }

    /// An expression that is zero when this is, and may be shorter.
    pub fn as_condition(&self) -> &Self {
        self.tested_for_zero().and_then(Self::tested_for_zero).map_or(self, Self::as_condition)
    }

    pub fn as_variable(&self) -> Option<Variable> {
        if let Self::Variable(variable) = self { Some(*variable) } else { None }
    }

    /// Its value, if it is a constant `int` or `long`.
    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some((*value).into()),
            Self::Apply(operation) if let I64Const(value) = operation.instruction => Some(value),
            _ => None,
        }
    }

    /// Whether it costs nothing to work out twice.
    pub fn is_simple(&self) -> bool {
        !matches!(self, Self::Apply(operation) if !operation.operands.is_empty())
    }

    pub fn reads_memory(&self) -> bool {
        matches!(self, Self::Apply(operation) if operation.reads_memory)
    }

    pub fn depth(&self) -> u32 {
        if let Self::Apply(operation) = self { operation.depth } else { 0 }
    }

    pub fn each_variable(&self, visit: &mut impl FnMut(Variable)) {
        match self {
            Self::Variable(variable) => visit(*variable),
            Self::Apply(operation) => operation.operands.iter().for_each(|operand| operand.each_variable(visit)),
            Self::Int(_) | Self::StackPointer => {}
        }
    }

    pub fn uses(&self, variable: Variable) -> bool {
        let mut is_used = false;
        self.each_variable(&mut |used| is_used |= used == variable);
        is_used
    }
}

pub fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 0, memory_index: 0 }
}

/// Engines fold constants too, but the meter would charge for them, and a constant condition prunes code.
fn fold(instruction: &Instruction<'static>, operands: &[Expression]) -> Option<Expression> {
    use Expression::Int;
    Some(match (instruction, operands) {
        (I32Add | I32Shl, [value, Int(0)]) => value.clone(),
        (I32Eqz, [Int(value)]) => Int((*value == 0).into()),
        (I32Eqz, [Expression::Apply(comparison)]) => {
            Expression::apply(opposite(&comparison.instruction)?, comparison.operands.clone())
        }
        (I64ExtendI32S, [Int(value)]) => Expression::apply(I64Const((*value).into()), []),
        (I32WrapI64, [value]) => Int(value.as_integer()? as i32),
        (_, [Int(left), Int(right)]) => Int(match instruction {
            I32Add => left.wrapping_add(*right),
            I32Sub => left.wrapping_sub(*right),
            I32Mul => left.wrapping_mul(*right),
            I32And => left & right,
            I32Shl => left.wrapping_shl(right.cast_unsigned()),
            I32Eq => (left == right).into(),
            I32Ne => (left != right).into(),
            I32LtS => (left < right).into(),
            I32LeS => (left <= right).into(),
            I32GtS => (left > right).into(),
            I32GeS => (left >= right).into(),
            _ => return None,
        }),
        _ => return None,
    })
}

fn opposite(comparison: &Instruction) -> Option<Instruction<'static>> {
    Some(match comparison {
        I32Eq => I32Ne,
        I32Ne => I32Eq,
        I32LtS => I32GeS,
        I32GeS => I32LtS,
        I32GtS => I32LeS,
        I32LeS => I32GtS,
        _ => return None,
    })
}

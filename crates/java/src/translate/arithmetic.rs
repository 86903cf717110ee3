//! Arithmetic, conversions and comparisons.

use wasm_encoder::Instruction::*;

use super::{Translator, Value};
use crate::class::{Kind, Operands, Operator, Relation, Storage};
use crate::function::Expression;
use crate::{Result, runtime};

impl Translator<'_, '_> {
    pub(super) fn arithmetic(&mut self, operator: Operator) -> Result<()> {
        let right = self.pop();
        if operator == Operator::Negate {
            self.push(Value::new(negated(right.expression, right.kind), right.kind));
            return Ok(());
        }
        let left = self.pop();
        let kind = left.kind;
        let result = match (operator, kind) {
            (Operator::Remainder, Kind::Float | Kind::Double) => {
                let operands = [left, right].map(|value| converted(value, Storage::Whole(Kind::Double)));
                let remainder = self.call_helper(runtime::REMAINDER, operands.into())?;
                remainder.map_or(Expression::zero(kind), |value| converted(value, Storage::Whole(kind)).expression)
            }
            (Operator::Divide | Operator::Remainder, Kind::Int | Kind::Long) => self.divide(operator, left, right)?,
            // The count of a shift is always an `int`.
            _ => binary(operator, kind, left.expression, converted(right, Storage::Whole(kind)).expression),
        };
        self.push(Value::new(result, kind));
        Ok(())
    }

    fn divide(&mut self, operator: Operator, dividend: Value, divisor: Value) -> Result<Expression> {
        let kind = dividend.kind;
        if divisor.expression.as_integer().is_some_and(|divisor| divisor > 0) {
            return Ok(binary(operator, kind, dividend.expression, divisor.expression));
        }
        let (dividend, divisor) = (self.simple(dividend).expression, self.simple(divisor).expression);
        let number = |value| converted(Value::int(Expression::Int(value)), Storage::Whole(kind)).expression;
        let is = |value| compare(Relation::Equal, kind, divisor.clone(), number(value));
        self.check(is(0), runtime::DIVISION_BY_ZERO, Vec::new(), None)?;
        if operator == Operator::Remainder {
            return Ok(binary(operator, kind, dividend, divisor));
        }
        // WebAssembly traps on the least value divided by -1, where Java wraps.
        let safe_divisor = Expression::apply(Select, [number(1), divisor.clone(), is(-1)]);
        let quotient = binary(operator, kind, dividend.clone(), safe_divisor);
        Ok(Expression::apply(Select, [negated(dividend, kind), quotient, is(-1)]))
    }

    pub(super) fn convert(&mut self, to: Storage) {
        let value = self.pop();
        self.push(converted(value, to));
    }

    /// Pops a jump's operands, and gives 1 if it is taken and 0 if not.
    pub(super) fn comparison(&mut self, relation: Relation, operands: Operands) -> Expression {
        use Relation::*;
        let right = if matches!(operands, Operands::WithZero) { Expression::Int(0) } else { self.pop().expression };
        let Value { expression: left, kind, .. } = self.pop();
        let opposite = match (operands, relation) {
            (Operands::WithZero, Equal) => return left.equals_zero(),
            (Operands::WithZero, Unequal) => return left.equals_zero().equals_zero(),
            (Operands::Floating { nan_is_greater: true }, Greater) => LessOrEqual,
            (Operands::Floating { nan_is_greater: true }, GreaterOrEqual) => Less,
            (Operands::Floating { nan_is_greater: false }, Less) => GreaterOrEqual,
            (Operands::Floating { nan_is_greater: false }, LessOrEqual) => Greater,
            _ => return compare(relation, kind, left, right),
        };
        compare(opposite, kind, left, right).equals_zero()
    }
}

fn compare(relation: Relation, kind: Kind, left: Expression, right: Expression) -> Expression {
    let instructions = match kind {
        Kind::Int | Kind::Reference => [I32Eq, I32Ne, I32LtS, I32GeS, I32GtS, I32LeS],
        Kind::Long => [I64Eq, I64Ne, I64LtS, I64GeS, I64GtS, I64LeS],
        Kind::Float => [F32Eq, F32Ne, F32Lt, F32Ge, F32Gt, F32Le],
        Kind::Double => [F64Eq, F64Ne, F64Lt, F64Ge, F64Gt, F64Le],
    };
    Expression::apply(instructions[relation as usize].clone(), [left, right])
}

fn binary(operator: Operator, kind: Kind, left: Expression, right: Expression) -> Expression {
    // In the order of `Kind`.
    let instructions: &[_] = match operator {
        Operator::Add => &[I32Add, I64Add, F32Add, F64Add],
        Operator::Subtract | Operator::Negate => &[I32Sub, I64Sub, F32Sub, F64Sub],
        Operator::Multiply => &[I32Mul, I64Mul, F32Mul, F64Mul],
        Operator::Divide => &[I32DivS, I64DivS, F32Div, F64Div],
        Operator::Remainder => &[I32RemS, I64RemS],
        Operator::ShiftLeft => &[I32Shl, I64Shl],
        Operator::ShiftRight => &[I32ShrS, I64ShrS],
        Operator::ShiftRightUnsigned => &[I32ShrU, I64ShrU],
        Operator::And => &[I32And, I64And],
        Operator::Or => &[I32Or, I64Or],
        Operator::Xor => &[I32Xor, I64Xor],
    };
    Expression::apply(instructions[kind as usize].clone(), [left, right])
}

fn negated(value: Expression, kind: Kind) -> Expression {
    match kind {
        Kind::Float => Expression::apply(F32Neg, [value]),
        Kind::Double => Expression::apply(F64Neg, [value]),
        _ => binary(Operator::Negate, kind, Expression::zero(kind), value),
    }
}

fn converted(value: Value, to: Storage) -> Value {
    use Kind::*;
    let instruction = match (value.kind, to) {
        (_, Storage::Byte) => I32Extend8S,
        (_, Storage::Short) => I32Extend16S,
        (_, Storage::Char) => {
            return Value::int(Expression::apply(I32And, [value.expression, Expression::Int(0xffff)]));
        }
        (from, Storage::Whole(to)) => match (from, to) {
            (Int, Long) => I64ExtendI32S,
            (Int, Float) => F32ConvertI32S,
            (Int, Double) => F64ConvertI32S,
            (Long, Int) => I32WrapI64,
            (Long, Float) => F32ConvertI64S,
            (Long, Double) => F64ConvertI64S,
            (Float, Int) => I32TruncSatF32S,
            (Float, Long) => I64TruncSatF32S,
            (Float, Double) => F64PromoteF32,
            (Double, Int) => I32TruncSatF64S,
            (Double, Long) => I64TruncSatF64S,
            (Double, Float) => F32DemoteF64,
            _ => return value,
        },
    };
    Value::new(Expression::apply(instruction, [value.expression]), to.kind())
}

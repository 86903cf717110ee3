//! Decodes the opcodes of chapter 6 of the JVM specification, as javac uses them.

use std::rc::Rc;

use bytes::Buf;

use super::Instruction::{self, *};
use super::pool::{Pool, malformed, take};
use super::{Constant, Dispatch, Kind, Operands, Operator, Relation, Storage, descriptor};
use crate::Result;

const RELATIONS: [Relation; 6] = {
    use Relation::*;
    [Equal, Unequal, Less, GreaterOrEqual, Greater, LessOrEqual]
};
const ELEMENTS: [&str; 8] = ["I", "J", "F", "D", "L", "B", "C", "S"];
const CONVERSIONS: [&str; 15] = ["J", "F", "D", "I", "F", "D", "I", "J", "D", "I", "J", "F", "B", "C", "S"];
/// By the operand of `newarray`, from 4.
const NEW_ARRAYS: [&str; 8] = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];
/// Assertions are off, as they are under a plain `java`.
const ASSERTIONS_DISABLED: &str = "$assertionsDisabled";

/// The instructions, and the offset at which each starts.
pub fn decode(code: &[u8], pool: &Pool) -> Result<(Vec<Instruction>, Vec<usize>)> {
    let mut decoder = Decoder { pool, input: code, length: code.len(), start: 0 };
    let (mut instructions, mut offsets) = (Vec::new(), Vec::new());
    while !decoder.input.is_empty() {
        decoder.start = code.len() - decoder.input.len();
        offsets.push(decoder.start);
        instructions.push(decoder.instruction()?);
    }
    let index_of = |offset: usize| offsets.partition_point(|start| *start < offset);
    for instruction in &mut instructions {
        match instruction {
            If(.., target) | Goto(target) => *target = index_of(*target),
            Switch(cases, default) => {
                *cases = cases.iter().map(|(value, target)| (*value, index_of(*target))).collect();
                *default = index_of(*default);
            }
            _ => {}
        }
    }
    Ok((instructions, offsets))
}

struct Decoder<'a> {
    pool: &'a Pool<'a>,
    input: &'a [u8],
    length: usize,
    /// The offset of the current instruction.
    start: usize,
}

impl Decoder<'_> {
    fn instruction(&mut self) -> Result<Instruction> {
        use Operator::*;
        let (pool, opcode) = (self.pool, self.input.try_get_u8()?);
        let after = |first: u8| usize::from(opcode - first);
        Ok(match opcode {
            0x00 => Nop,
            0x01 => Push(Constant::NULL),
            0x02..=0x08 => Push(Constant::Int(i32::from(opcode) - 3)),
            0x09..=0x0a => Push(Constant::Long((opcode - 0x09).into())),
            0x0b..=0x0d => Push(Constant::Float((opcode - 0x0b).into())),
            0x0e..=0x0f => Push(Constant::Double((opcode - 0x0e).into())),
            0x10 => Push(Constant::Int(self.input.try_get_i8()?.into())),
            0x11 => Push(Constant::Int(self.input.try_get_i16()?.into())),
            0x12 => Push(pool.constant(self.input.try_get_u8()?.into())?),
            0x13..=0x14 => Push(pool.constant(self.index()?)?),
            0x15..=0x19 => Load(Kind::ALL[after(0x15)], self.input.try_get_u8()?.into()),
            0x1a..=0x2d => Load(Kind::ALL[after(0x1a) / 4], after(0x1a) as u16 % 4),
            0x2e..=0x35 => LoadElement(Storage::of(ELEMENTS[after(0x2e)])),
            0x36..=0x3a => Store(Kind::ALL[after(0x36)], self.input.try_get_u8()?.into()),
            0x3b..=0x4e => Store(Kind::ALL[after(0x3b) / 4], after(0x3b) as u16 % 4),
            0x4f..=0x56 => StoreElement(Storage::of(ELEMENTS[after(0x4f)])),
            0x57..=0x58 => Pop(after(0x56) as u16),
            0x59..=0x5e => Duplicate { width: after(0x59) as u16 / 3 + 1, skip: after(0x59) as u16 % 3 },
            0x5f => Swap,
            0x60..=0x77 => Arithmetic([Add, Subtract, Multiply, Divide, Remainder, Negate][after(0x60) / 4]),
            0x78..=0x83 => Arithmetic([ShiftLeft, ShiftRight, ShiftRightUnsigned, And, Or, Xor][after(0x78) / 2]),
            0x84 => Increment(self.input.try_get_u8()?.into(), self.input.try_get_i8()?.into()),
            0x85..=0x93 => Convert(Storage::of(CONVERSIONS[after(0x85)])),
            0x94 => self.comparison(Operands::Two)?,
            0x95..=0x98 => self.comparison(Operands::Floating { nan_is_greater: after(0x95) % 2 == 1 })?,
            0x99..=0x9e => If(RELATIONS[after(0x99)], Operands::WithZero, self.near_target()?),
            0x9f..=0xa6 => If(RELATIONS[after(0x9f) % 6], Operands::Two, self.near_target()?),
            0xa7 => Goto(self.near_target()?),
            0xaa..=0xab => self.switch(opcode == 0xaa)?,
            0xac..=0xb1 => Return,
            0xb2 => self.get_static()?,
            0xb3 => PutStatic(pool.member(self.index()?)?),
            0xb4 => GetField(pool.member(self.index()?)?),
            0xb5 => PutField(pool.member(self.index()?)?),
            0xb6 => Invoke(Dispatch::Virtual, pool.member(self.index()?)?),
            0xb7 => Invoke(Dispatch::Special, pool.member(self.index()?)?),
            0xb8 => Invoke(Dispatch::Static, pool.member(self.index()?)?),
            0xb9 => Invoke(Dispatch::Virtual, pool.member(self.padded_index()?)?),
            0xba => InvokeDynamic(Rc::new(pool.call_site(self.padded_index()?)?)),
            0xbb => New(pool.class(self.index()?)?),
            0xbc => {
                let class = NEW_ARRAYS.get(usize::from(self.input.try_get_u8()?.wrapping_sub(4)));
                NewArray((*class.ok_or_else(malformed)?).into(), 1)
            }
            0xbd => NewArray(format!("[{}", descriptor::of_class(&pool.class(self.index()?)?)).into(), 1),
            0xbe => Length,
            0xbf => Throw,
            0xc0 => Cast(pool.class(self.index()?)?),
            0xc1 => InstanceOf(pool.class(self.index()?)?),
            0xc2 => Lock,
            // Only one thread runs at a time, so there is nothing to unlock.
            0xc3 => Pop(1),
            0xc4 => self.wide()?,
            0xc5 => NewArray(pool.class(self.index()?)?, self.input.try_get_u8()?),
            0xc6..=0xc7 => If(RELATIONS[after(0xc6)], Operands::WithZero, self.near_target()?),
            0xc8 => Goto(self.far_target()?),
            _ => return Err(malformed()),
        })
    }

    fn index(&mut self) -> Result<u16> {
        Ok(self.input.try_get_u16()?)
    }

    fn padded_index(&mut self) -> Result<u16> {
        Ok((self.input.try_get_u32()? >> 16) as u16)
    }

    fn near_target(&mut self) -> Result<usize> {
        Ok(self.start.wrapping_add_signed(self.input.try_get_i16()?.into()))
    }

    fn far_target(&mut self) -> Result<usize> {
        Ok(self.start.wrapping_add_signed(self.input.try_get_i32()? as isize))
    }

    /// Javac follows each three-way comparison with a jump, and the two become one instruction.
    fn comparison(&mut self, operands: Operands) -> Result<Instruction> {
        self.start += 1;
        let If(relation, Operands::WithZero, target) = self.instruction()? else { return Err(malformed()) };
        Ok(If(relation, operands, target))
    }

    fn get_static(&mut self) -> Result<Instruction> {
        const IF_NOT_ZERO: u8 = 0x9a;
        let field = self.pool.member(self.index()?)?;
        if *field.name != *ASSERTIONS_DISABLED || self.input.first() != Some(&IF_NOT_ZERO) {
            return Ok(GetStatic(field));
        }
        self.start = self.length - self.input.len();
        self.input.advance(1);
        Ok(Goto(self.near_target()?))
    }

    fn switch(&mut self, is_table: bool) -> Result<Instruction> {
        take(&mut self.input, 3 - self.start % 4)?;
        let default = self.far_target()?;
        let cases = if is_table {
            let values = self.input.try_get_i32()?..=self.input.try_get_i32()?;
            values.map(|value| Ok((value, self.far_target()?))).collect::<Result<_>>()?
        } else {
            let count = self.input.try_get_u32()?;
            (0..count).map(|_| Ok((self.input.try_get_i32()?, self.far_target()?))).collect::<Result<_>>()?
        };
        Ok(Switch(cases, default))
    }

    fn wide(&mut self) -> Result<Instruction> {
        Ok(match (self.input.try_get_u8()?, self.index()?) {
            (opcode @ 0x15..=0x19, slot) => Load(Kind::ALL[usize::from(opcode - 0x15)], slot),
            (opcode @ 0x36..=0x3a, slot) => Store(Kind::ALL[usize::from(opcode - 0x36)], slot),
            (0x84, slot) => Increment(slot, self.input.try_get_i16()?.into()),
            _ => return Err(malformed()),
        })
    }
}

//! Rewrites the instructions that compute an address, so that they do it in 32 bits.
//!
//! The constants in a sum are gathered and joined to the guard, so that guarding an array's element costs nothing, and
//! the accesses through one pointer share one subtraction.

use wasm_encoder::Function;
use wasm_encoder::Instruction::{self, *};

use super::layout::{NEAR_BYTES, NULL_BYTES};
use crate::Rejection;

/// Address arithmetic is shallow. What lies deeper in an expression is left in 64 bits.
const MOST_DEPTH: u32 = 8;
/// Accesses at a large constant share their base with those in the same block of this size.
const SHARED_BYTES: i64 = 4 << 10;

/// The functions that tell one bad access from another.
#[derive(Clone, Copy)]
pub(super) struct Checks {
    pub null: u32,
    pub read_only: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Guards {
    pub store: u32,
    pub checks: Option<Checks>,
}

/// A value on the operand stack.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    /// The first step after which it is on top, which is where it can be changed.
    pub on_top_after: Option<usize>,
    /// That step made it and nothing else.
    pub is_sole_result: bool,
}

/// One instruction of the guest's, as it will be written.
pub(super) struct Step<'a> {
    pub instruction: Option<Instruction<'a>>,
    /// Its result has 32 bits now, and must be extended unless it is wanted so.
    pub is_extended: bool,
    pub after: Vec<Instruction<'a>>,
    inputs: [Option<Operand>; 2],
    is_frame: bool,
}

impl<'a> Step<'a> {
    pub fn new(instruction: Instruction<'a>, inputs: [Option<Operand>; 2]) -> Self {
        Self { instruction: Some(instruction), is_extended: false, after: Vec::new(), inputs, is_frame: false }
    }

    /// One that gives the address of the function's frame.
    pub fn frame(instruction: Instruction<'a>) -> Self {
        Self { is_extended: true, is_frame: true, ..Self::new(instruction, [None; 2]) }
    }
}

/// What is left on the stack of a sum, once its constants are taken out.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Nothing,
    Frame,
    Unknown,
}

#[derive(Default)]
pub(super) struct Code<'a> {
    pub steps: Vec<Step<'a>>,
}

impl<'a> Code<'a> {
    pub fn write(&self, function: &mut Function) {
        for step in &self.steps {
            let extension = step.is_extended.then_some(&I64ExtendI32U);
            step.instruction.iter().chain(extension).chain(&step.after).for_each(|next| _ = function.instruction(next));
        }
    }

    /// Makes a 32-bit address of an operand, and returns the offset that its access must then have.
    pub fn address(
        &mut self,
        operand: Operand,
        offset: u64,
        guards: Option<Guards>,
        is_store: bool,
    ) -> Result<u32, Rejection> {
        let (rest, constant) = self.split_sum(operand, MOST_DEPTH)?;
        let constant = constant.wrapping_add_unsigned(offset);
        let guard = guards.map_or(0, |guards| if is_store { guards.store } else { NULL_BYTES });
        let after = &mut self.step_before_use(operand)?.after;
        let is_near = constant.unsigned_abs() < NEAR_BYTES.into();
        match (rest, u32::try_from(constant)) {
            (Rest::Nothing, Ok(place)) if place >= guard => {
                after.push(I32Const(place.cast_signed()));
                return Ok(0);
            }
            (Rest::Frame, Ok(offset)) if is_near => return Ok(offset),
            (Rest::Unknown, Ok(offset)) if is_near && guards.is_none() => return Ok(offset),
            (Rest::Nothing, _) => after.push(I32Const(0)),
            _ => {}
        }
        let Some(Guards { checks, .. }) = guards else {
            after.extend([I32Const(constant as i32), I32Add]);
            return Ok(0);
        };
        let near = if is_near { constant } else { constant.rem_euclid(SHARED_BYTES) } as i32;
        let offset = guard.wrapping_add_signed(near);
        after.extend([I32Const((constant as i32).wrapping_sub_unsigned(offset)), I32Add]);
        if let Some(Checks { null, read_only }) = checks {
            let check = |limit: u32, function| [I32Const(offset as i32), I32Const(limit as i32), Call(function)];
            after.extend(check(NULL_BYTES, null));
            after.extend(check(guard, read_only).into_iter().filter(|_| is_store));
        }
        Ok(offset)
    }

    /// Makes a new stack pointer of an operand. One that has gone below zero stays there, however far it went.
    pub fn stack_pointer(&mut self, operand: Operand, scratch: u32) -> Result<(), Rejection> {
        let is_in_range = |step: &Step| step.is_frame || matches!(step.instruction, Some(I64Add));
        if self.maker(operand).is_some_and(|step| is_in_range(step)) {
            return self.narrow(operand);
        }
        let at_least_minus_one = [LocalTee(scratch), I64Const(-1), LocalGet(scratch), I64Const(0), I64GeS, Select];
        self.step_before_use(operand)?.after.extend(at_least_minus_one.into_iter().chain([I32WrapI64]));
        Ok(())
    }

    /// Gives an operand its low 32 bits.
    pub fn narrow(&mut self, operand: Operand) -> Result<(), Rejection> {
        self.narrow_within(operand, MOST_DEPTH)
    }

    fn narrow_within(&mut self, operand: Operand, depth: u32) -> Result<(), Rejection> {
        if let Some(step) = self.maker(operand).filter(|step| step.is_extended) {
            step.is_extended = false;
            return Ok(());
        }
        let Some((narrow, inputs)) = self.narrow_form(operand).filter(|_| depth > 0) else {
            self.step_before_use(operand)?.after.push(I32WrapI64);
            return Ok(());
        };
        self.step_before_use(operand)?.instruction = narrow;
        inputs.into_iter().flatten().try_for_each(|input| self.narrow_within(input, depth - 1))
    }

    /// What makes just the low 32 bits of an operand, if anything need, and the inputs that it takes in 32 bits.
    fn narrow_form(&mut self, operand: Operand) -> Option<(Option<Instruction<'a>>, [Option<Operand>; 2])> {
        let inputs = self.maker(operand)?.inputs;
        let right = inputs[1].and_then(|right| self.maker(right)?.instruction.clone());
        let of_both = |narrow| inputs.iter().all(Option::is_some).then_some((Some(narrow), inputs));
        let alone = |narrow| Some((narrow, [None; 2]));
        match *self.maker(operand)?.instruction.as_ref()? {
            I64Add => of_both(I32Add),
            I64Sub => of_both(I32Sub),
            I64Mul => of_both(I32Mul),
            I64And => of_both(I32And),
            I64Or => of_both(I32Or),
            I64Xor => of_both(I32Xor),
            I64Shl if matches!(right, Some(I64Const(0..32))) => of_both(I32Shl),
            I64Const(value) => alone(Some(I32Const(value as i32))),
            I64Load32S(place) | I64Load32U(place) => alone(Some(I32Load(place))),
            I64ExtendI32S | I64ExtendI32U => alone(None),
            _ => None,
        }
    }

    /// Narrows an operand and takes out the constants that are added to it. Returns their sum too.
    fn split_sum(&mut self, operand: Operand, depth: u32) -> Result<(Rest, i64), Rejection> {
        let maker = self.maker(operand).map(|step| (step.instruction.clone(), step.inputs, step.is_frame));
        match maker {
            Some((Some(I64Const(value)), ..)) => {
                self.step_before_use(operand)?.instruction = None;
                Ok((Rest::Nothing, value))
            }
            Some((Some(I64Add), [Some(left), Some(right)], _)) if depth > 0 => {
                let (left, right) = (self.split_sum(left, depth - 1)?, self.split_sum(right, depth - 1)?);
                let (rest, instruction) = match (left.0, right.0) {
                    (Rest::Nothing, only) | (only, Rest::Nothing) => (only, None),
                    _ => (Rest::Unknown, Some(I32Add)),
                };
                self.step_before_use(operand)?.instruction = instruction;
                Ok((rest, left.1.wrapping_add(right.1)))
            }
            _ => {
                self.narrow(operand)?;
                Ok((if matches!(maker, Some((.., true))) { Rest::Frame } else { Rest::Unknown }, 0))
            }
        }
    }

    fn maker(&mut self, operand: Operand) -> Option<&mut Step<'a>> {
        self.steps.get_mut(operand.on_top_after.filter(|_| operand.is_sole_result)?)
    }

    fn step_before_use(&mut self, operand: Operand) -> Result<&mut Step<'a>, Rejection> {
        let step = operand.on_top_after.and_then(|index| self.steps.get_mut(index));
        step.ok_or(Rejection::Feature("an address that is one of several results"))
    }
}

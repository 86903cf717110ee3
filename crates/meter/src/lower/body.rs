//! Lowers one function: finds the operands that must have 32 bits, and the instructions that made them.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{Function, Instruction, ValType};
use wasmparser::{FuncValidator, FunctionBody, Operator, OperatorsReader, ValidatorResources};

use super::addresses::{Code, Guards, Operand, Step};
use crate::Rejection;
use crate::input::STACK_POINTER;
use crate::operators::MemoryAccess;

/// The locals that lowering adds.
#[derive(Clone, Copy)]
struct Locals {
    /// Takes the place of the local that holds the function's frame.
    frame: u32,
    scratch: u32,
}

struct Body<'a> {
    code: Code<'a>,
    operands: Vec<Operand>,
    guards: Option<Guards>,
    /// The guest's own local for its frame.
    frame: Option<u32>,
    locals: Locals,
}

pub(super) fn lower_body(
    mut validator: FuncValidator<ValidatorResources>,
    body: &FunctionBody,
    guards: Option<Guards>,
) -> Result<Function, Rejection> {
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let operators: Vec<_> = OperatorsReader::new(reader).into_iter_with_offsets().collect::<Result<_, _>>()?;
    let locals = Locals { frame: validator.len_locals(), scratch: validator.len_locals() + 1 };
    let frame = frame_local(&operators);
    let mut this = Body { code: Code::default(), operands: Vec::new(), guards, frame, locals };
    for (operator, offset) in operators {
        let (taken, made) = operator.operator_arity(&validator).unwrap_or_default();
        // Unreachable code may take operands that are not there.
        let base = validator.get_control_frame(0).map_or(0, |frame| frame.height);
        let inputs = this.operands.split_off(this.operands.len().saturating_sub(taken as usize).max(base));
        validator.op(offset, &operator)?;
        this.step(operator, &inputs, taken as usize, made > 0)?;
        this.note_results(validator.operand_stack_height() as usize, made as usize);
    }

    let mut groups = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        groups.push((count, RoundtripReencoder.val_type(ty)?));
    }
    groups.extend([(1, ValType::I32), (1, ValType::I64)]);
    let mut function = Function::new(groups);
    this.code.write(&mut function);
    Ok(function)
}

/// The local that is given the stack pointer less a frame's size, and is never changed.
fn frame_local(operators: &[(Operator, usize)]) -> Option<u32> {
    use Operator::*;
    let frame = operators.windows(4).find_map(|prologue| match prologue {
        [
            (GlobalGet { global_index: STACK_POINTER }, _),
            (I64Const { value: 0..0x4000_0000 }, _),
            (I64Sub, _),
            (LocalTee { local_index } | LocalSet { local_index }, _),
        ] => Some(*local_index),
        _ => None,
    })?;
    let sets_frame = |operator: &Operator| match operator {
        LocalTee { local_index } | LocalSet { local_index } => *local_index == frame,
        _ => false,
    };
    // The compiler may put the frame in a parameter that it has read and no longer needs.
    let mut uses = operators.iter().map(|(operator, _)| operator);
    let first_use = uses.find(|operator| sets_frame(operator) || **operator == LocalGet { local_index: frame })?;
    (sets_frame(first_use) && !uses.any(sets_frame)).then_some(frame)
}

impl<'a> Body<'a> {
    fn step(
        &mut self,
        operator: Operator<'a>,
        inputs: &[Operand],
        taken: usize,
        has_result: bool,
    ) -> Result<(), Rejection> {
        use Operator::*;
        let input = |position: usize| inputs.get((position + inputs.len()).checked_sub(taken)?).copied();
        let mut access = MemoryAccess::default();
        let mut step = Step::new(access.instruction(operator.clone())?, [input(0), input(1)]);
        let mut narrowed = 0..0;
        match operator {
            _ if let (Some(offset), Some(address)) = (access.offset, input(0)) => {
                access.new_offset = self.code.address(address, offset, self.guards, !has_result)?;
                step.instruction = Some(access.instruction(operator)?);
            }
            LocalGet { local_index } if Some(local_index) == self.frame => {
                step = Step::frame(Instruction::LocalGet(self.locals.frame));
            }
            LocalTee { local_index } if Some(local_index) == self.frame => {
                (step, narrowed) = (Step::frame(Instruction::LocalTee(self.locals.frame)), 0..1);
            }
            LocalSet { local_index } if Some(local_index) == self.frame => {
                (step.instruction, narrowed) = (Some(Instruction::LocalSet(self.locals.frame)), 0..1);
            }
            GlobalSet { global_index: STACK_POINTER } if let Some(value) = input(0) => {
                self.code.stack_pointer(value, self.locals.scratch)?;
            }
            GlobalGet { global_index: STACK_POINTER } | MemorySize { .. } => step.is_extended = true,
            MemoryGrow { .. } => (step.after, narrowed) = (vec![Instruction::I64ExtendI32S], 0..1),
            CallIndirect { .. } | ReturnCallIndirect { .. } => narrowed = taken - 1..taken,
            MemoryCopy { .. } => narrowed = 0..3,
            MemoryFill { .. } => {
                input(2).map(|length| self.code.narrow(length)).transpose()?;
                narrowed = 0..1;
            }
            _ => {}
        }
        narrowed.filter_map(input).try_for_each(|operand| self.code.narrow(operand))?;
        self.code.steps.push(step);
        Ok(())
    }

    fn note_results(&mut self, height: usize, made: usize) {
        let latest = self.code.steps.len() - 1;
        self.operands.truncate(height.saturating_sub(made));
        self.operands.resize(height, Operand { on_top_after: None, is_sole_result: made == 1 });
        if let Some(top) = self.operands.last_mut() {
            top.on_top_after.get_or_insert(latest);
        }
    }
}

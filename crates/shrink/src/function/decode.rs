//! Reads a function's body.

use wasmparser::{BlockType, ContType, FrameKind, FuncType, FunctionBody, ModuleArity, Operator, RefType, SubType};

use super::{Function, Label, Signature, Step};
use crate::Error;

impl<'a> Function<'a> {
    pub fn decode(body: &FunctionBody<'a>, own: Signature, types: &[Signature]) -> Result<Self, Error> {
        let locals: Vec<_> = body.get_locals_reader()?.into_iter().collect::<Result<_, _>>()?;
        let local_count = own.takes + locals.iter().map(|(count, _)| *count as usize).sum::<usize>();
        let mut function = Self { locals, local_count, has_result: own.gives, ..Self::default() };
        let mut open = Vec::new();
        for operator in body.get_operators_reader()? {
            function.add(operator?, &mut open, types)?;
        }
        Ok(function)
    }

    /// `open` has the surrounding labels, and whether each has a type.
    fn add(&mut self, operator: Operator<'a>, open: &mut Vec<(Label, bool)>, types: &[Signature]) -> Result<(), Error> {
        let label = |depth: u32| match open.iter().rev().nth(depth as usize) {
            Some((label, has_type)) if !has_type || self.is_loop[*label] => Ok(*label),
            _ => Err(Error::Unsupported("a jump that leaves a function or carries a value")),
        };
        let step = match operator {
            Operator::Block { blockty } | Operator::Loop { blockty } => {
                open.push((self.is_loop.len(), blockty != BlockType::Empty));
                self.is_loop.push(matches!(operator, Operator::Loop { .. }));
                Step::Open(self.is_loop.len() - 1)
            }
            Operator::End => match open.pop() {
                Some((label, false)) => Step::End(label),
                // LLVM gives a label a type only where its end is never reached.
                Some((label, true)) => {
                    self.steps.push(Step::End(label));
                    Step::Trap
                }
                None => Step::Return,
            },
            Operator::Br { relative_depth } => Step::Jump(label(relative_depth)?),
            Operator::BrIf { relative_depth } => Step::JumpIf(label(relative_depth)?),
            Operator::BrTable { targets } => {
                let depths = targets.targets().chain([Ok(targets.default())]);
                Step::Switch(depths.map(|depth| label(depth?)).collect::<Result<_, _>>()?)
            }
            Operator::Return => Step::Return,
            Operator::Unreachable => Step::Trap,
            Operator::LocalGet { local_index } => Step::Get(local_index),
            Operator::LocalSet { local_index } => Step::Set(local_index),
            Operator::LocalTee { local_index } => Step::Tee(local_index),
            Operator::Drop => Step::Drop,
            Operator::Call { function_index } => Step::Call(function_index),
            Operator::CallIndirect { type_index, .. } => {
                let callee = types[type_index as usize];
                Step::Effect(operator, Signature { takes: callee.takes + 1, ..callee })
            }
            _ => plain(operator)?,
        };
        self.steps.push(step);
        Ok(())
    }
}

fn plain(operator: Operator) -> Result<Step, Error> {
    let unsupported = || Error::Unsupported("an instruction that LLVM does not write");
    let (takes, gives) = operator.operator_arity(&NoContext).ok_or_else(unsupported)?;
    let signature = Signature { takes: takes as usize, gives: gives == 1 };
    match operator {
        Operator::If { .. } | Operator::RefFunc { .. } | Operator::TryTable { .. } => Err(unsupported()),
        Operator::MemoryGrow { .. } | Operator::TableGrow { .. } => Ok(Step::Effect(operator, signature)),
        _ if signature.gives => Ok(Step::Pure(operator, signature)),
        _ => Ok(Step::Effect(operator, signature)),
    }
}

/// Enough for the instructions whose arity is always the same.
struct NoContext;

impl ModuleArity for NoContext {
    fn sub_type_at(&self, _: u32) -> Option<&SubType> {
        None
    }

    fn tag_type_arity(&self, _: u32) -> Option<(u32, u32)> {
        None
    }

    fn type_index_of_function(&self, _: u32) -> Option<u32> {
        None
    }

    fn func_type_of_cont_type(&self, _: &ContType) -> Option<&FuncType> {
        None
    }

    fn sub_type_of_ref_type(&self, _: &RefType) -> Option<&SubType> {
        None
    }

    fn control_stack_height(&self) -> u32 {
        0
    }

    fn label_block(&self, _: u32) -> Option<(BlockType, FrameKind)> {
        None
    }
}

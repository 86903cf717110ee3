//! Works out which accesses of a function need a check. It reads the code once from top to bottom, whatever its branches.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasmparser::{FuncValidator, FunctionBody, Operator, OperatorsReader, ValType, ValidatorResources};

use super::Unreadable;

/// Linkers put the stack pointer in the first global.
pub(super) const STACK_POINTER: u32 = 0;

pub(super) struct Instruction<'a> {
    pub operator: Operator<'a>,
    /// Where it is in the module.
    pub bytes: std::ops::Range<usize>,
    pub access: Option<Access>,
}

/// A load or a store.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub offset: u64,
    pub size: u32,
    pub is_store: bool,
    /// The type of what is loaded or stored.
    pub value: ValType,
    /// It is at a fixed place in the function's own frame, and so cannot go wrong.
    pub is_in_frame: bool,
    /// A load that may only be copying a struct for a call, with whatever parts of it are not set.
    pub is_copy: bool,
    /// A store of what was just worked out.
    pub is_computed: bool,
}

/// Where a value came from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Frame,
    Constant,
    Load(usize),
    Computed,
    Other,
}

/// What a function is to its callers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    /// It gives a frame.
    FrameMaker,
    /// It was compiled beforehand, and takes no struct by value.
    Library,
    Other,
}

pub(super) fn analyse<'a>(
    validator: &mut FuncValidator<ValidatorResources>,
    body: &FunctionBody<'a>,
    callee: impl Fn(u32) -> Callee,
) -> Result<Vec<Instruction<'a>>, Unreadable> {
    use Operator::*;
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let mut operators = OperatorsReader::new(reader);
    let (mut code, mut stack, mut locals) = (Vec::<Instruction>::new(), Vec::new(), HashMap::new());
    let mut copied_to_frame = Vec::new();
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        let (taken, made) = operator.operator_arity(&*validator).unwrap_or_default();
        let top_type = |validator: &FuncValidator<_>| validator.get_operand_type(0).flatten();
        let given = top_type(validator);
        validator.op(start, &operator)?;
        let inputs = stack.split_off(stack.len().saturating_sub(taken as usize));
        let [first, second] = [0, 1].map(|index| inputs.get(index).copied().unwrap_or(Origin::Other));

        let is_store = made == 0;
        let value = if is_store { given } else { top_type(validator) };
        // A lane is loaded into a vector that is given, which only the library's own optimised code does.
        let is_plain = taken == 1 || is_store;
        let access = memory_argument(&operator).zip(value).filter(|_| is_plain).map(|(argument, value)| Access {
            offset: argument.offset,
            size: 1 << argument.max_align,
            is_store,
            value,
            is_in_frame: first == Origin::Frame,
            is_copy: false,
            is_computed: second == Origin::Computed,
        });
        if let (Some(_), Origin::Frame, Origin::Load(load)) = (access, first, second) {
            copied_to_frame.push(load);
        }
        let called = match operator {
            Call { function_index } => Some(callee(function_index)),
            CallIndirect { .. } => Some(Callee::Other),
            _ => None,
        };
        // The copy is made just before its call.
        if matches!(operator, BrIf { .. } | Br { .. } | End) {
            copied_to_frame.clear();
        }
        for load in called.iter().flat_map(|_| std::mem::take(&mut copied_to_frame)) {
            code[load].access.iter_mut().for_each(|access| access.is_copy = called == Some(Callee::Other));
        }

        let origin = match operator {
            _ if access.is_some() => Origin::Load(code.len()),
            _ if called == Some(Callee::FrameMaker) => Origin::Frame,
            GlobalGet { global_index: STACK_POINTER } => Origin::Frame,
            I32Const { .. } | I64Const { .. } | F32Const { .. } | F64Const { .. } => Origin::Constant,
            I64Add | I64Sub | I64And if (first, second) == (Origin::Frame, Origin::Constant) => Origin::Frame,
            LocalGet { local_index } => locals.get(&local_index).copied().unwrap_or(Origin::Other),
            LocalSet { local_index } | LocalTee { local_index } => {
                locals.insert(local_index, first);
                first
            }
            _ => Origin::Computed,
        };
        let height = validator.operand_stack_height() as usize;
        stack.resize(height.saturating_sub(made as usize), Origin::Other);
        stack.resize(height, origin);
        code.push(Instruction { operator, bytes: start..operators.original_position(), access });
    }
    Ok(code)
}

fn memory_argument(operator: &Operator) -> Option<wasmparser::MemArg> {
    struct Finder(Option<wasmparser::MemArg>);
    impl Reencode for Finder {
        type Error = Infallible;

        fn mem_arg(&mut self, argument: wasmparser::MemArg) -> Result<wasm_encoder::MemArg, reencode::Error> {
            self.0 = Some(argument);
            reencode::utils::mem_arg(self, argument)
        }
    }
    let mut finder = Finder(None);
    finder.instruction(operator.clone()).ok().and(finder.0)
}

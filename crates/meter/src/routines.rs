//! Functions that stand for one x86 instruction or a few, and are charged that and not what they take here.
//!
//! A routine runs unmetered, so only the judge's own C library may have one. It may hold no loop, and may call only
//! other routines, to a small depth.

use std::collections::BTreeMap;

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{Function, ValType};
use wasmparser::{FunctionBody, Operator};

use crate::abi::Signal;
use crate::body::Context;
use crate::runtime::Runtime;
use crate::{Engine, Rejection, cost};

const MOST_CALL_DEPTH: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Routine {
    /// That of a call, with all that it does.
    pub price: u64,
    /// What its `unreachable` means.
    signal: Signal,
    /// It gives the high half of the product of two `u64`s.
    is_high_product: bool,
}

impl Routine {
    /// The one that the C library exports by this name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "bad free" => Some(Self::stopping_with(Signal::BadFree)),
            _ => Some(Self {
                price: cost::routine(name)?,
                signal: Signal::Abort,
                is_high_product: name == "high product",
            }),
        }
    }

    /// One that does nothing but check, and costs nothing.
    pub fn stopping_with(signal: Signal) -> Self {
        Self { price: 0, signal, is_high_product: false }
    }
}

/// By the index of the function.
pub(crate) type Routines = BTreeMap<u32, Routine>;

/// The unmetered copy of a routine, which is added when it is first called.
pub(crate) fn unmetered(context: &Context, runtime: &mut Runtime, index: u32) -> Result<u32, Rejection> {
    if let Some(copy) = runtime.routines.get(&index) {
        return Ok(*copy);
    }
    let body =
        bounded_body(context, index, MOST_CALL_DEPTH).ok_or(Rejection::Feature("a routine that could run for long"))?;
    let copy = copy(context, runtime, index, body)?;
    let copy = runtime.push(context.input.function_types[index as usize], copy);
    runtime.routines.insert(index, copy);
    Ok(copy)
}

/// What takes a routine's own place, where only a call through a pointer could arrive.
pub(crate) fn placeholder(context: &Context, runtime: &Runtime, index: u32) -> Function {
    let fuel = context.input.function_type(index).params().len() as u32 + 1;
    let mut function = Function::new([]);
    function.instructions().local_get(fuel).i32_const(Signal::Abort as i32).call(runtime.stop).unreachable().end();
    function
}

/// The body of a routine that has no loop, and calls only such routines, at most `depth` deep.
fn bounded_body<'a>(context: &Context<'a>, index: u32, depth: u32) -> Option<&'a FunctionBody<'a>> {
    let (body, facts) = context.input.bodies.get((index as usize).checked_sub(context.input.imported_functions())?)?;
    let is_straight = context.routines.contains_key(&index) && !facts.calls_indirectly && !facts.labels[0].holds_loop;
    let is_bounded = |callee: &u32| depth > 0 && bounded_body(context, *callee, depth - 1).is_some();
    (is_straight && facts.callees.iter().all(is_bounded)).then_some(body)
}

fn copy(context: &Context, runtime: &mut Runtime, index: u32, body: &FunctionBody) -> Result<Function, Rejection> {
    let (mut groups, mut scratch) = (Vec::new(), context.input.function_type(index).params().len() as u32);
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        groups.push((count, RoundtripReencoder.val_type(ty)?));
        scratch += count;
    }
    groups.push((1, ValType::I64));
    let (mut copy, mut operators) = (Function::new(groups), body.get_operators_reader()?);
    while !operators.eof() {
        match operators.read_with_offset()? {
            (Operator::Unreachable, _) => {
                let signal = context.routines[&index].signal as i32;
                copy.instructions().i32_const(signal).global_set(runtime.globals.signal).unreachable();
            }
            // Our clang could write this instruction itself, but then miscompiles what is around it.
            (Operator::Call { function_index }, _)
                if runtime.engine == Engine::Wasmtime && context.routines[&function_index].is_high_product =>
            {
                copy.instructions().i64_mul_wide_u().local_set(scratch).drop().local_get(scratch);
            }
            (Operator::Call { function_index }, _) => {
                _ = copy.instructions().call(unmetered(context, runtime, function_index)?)
            }
            (_, offset) => _ = copy.raw(context.input.wasm[offset..operators.original_position()].iter().copied()),
        }
    }
    Ok(copy)
}

//! Where a metered function keeps the meter's own values.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{Function, ValType};
use wasmparser::FunctionBody;

use crate::Rejection;
use crate::facts::Facts;
use crate::nan::Shape;

/// The locals that the meter adds.
#[derive(Clone, Copy)]
pub(crate) struct Locals {
    /// The guest's own locals start here, and move up past the two new parameters.
    pub parameters: u32,
    pub caller_stack: u32,
    pub fuel: u32,
    pub stack: u32,
    pub scratch_i32: u32,
    pub scratch_f32: u32,
    pub scratch_f64: u32,
    pub scratch_v128: u32,
    /// How many rounds the latest loop that follows a chain has begun.
    pub rounds: u32,
}

pub(crate) fn declare_locals(
    parameters: u32,
    body: &FunctionBody,
    facts: &Facts,
) -> Result<(Function, Locals), Rejection> {
    let mut groups = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        groups.push((count, RoundtripReencoder.val_type(ty)?));
    }
    let mut next = parameters + 2 + groups.iter().map(|(count, _)| count).sum::<u32>();
    // Baseline compilers give every declared local a slot, so unused ones are left out.
    let mut add = |ty: ValType, is_used: bool| {
        if is_used {
            groups.push((1, ty));
            next += 1;
        }
        next - 1
    };
    let fixes = |shape: Shape| facts.nan_sources.iter().any(|(_, source)| *source == shape);
    let locals = Locals {
        parameters,
        caller_stack: parameters,
        fuel: parameters + 1,
        stack: add(ValType::I32, true),
        scratch_i32: add(ValType::I32, true),
        scratch_f32: add(ValType::F32, fixes(Shape::F32)),
        scratch_f64: add(ValType::F64, fixes(Shape::F64)),
        scratch_v128: add(ValType::V128, fixes(Shape::F32x4) || fixes(Shape::F64x2)),
        rounds: add(ValType::I32, !facts.chain_loads.is_empty()),
    };
    Ok((Function::new(groups), locals))
}

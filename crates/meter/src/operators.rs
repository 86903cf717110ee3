//! Kinds of instruction that several passes ask about.

use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasmparser::Operator;

/// Copies an instruction. If that is a load or store of any kind, this notes its offset and gives it a new one.
#[derive(Default)]
pub(crate) struct MemoryAccess {
    pub offset: Option<u64>,
    pub new_offset: u32,
}

impl Reencode for MemoryAccess {
    type Error = Infallible;

    fn mem_arg(&mut self, argument: wasmparser::MemArg) -> Result<wasm_encoder::MemArg, reencode::Error> {
        self.offset = Some(argument.offset);
        Ok(wasm_encoder::MemArg { offset: self.new_offset.into(), ..reencode::utils::mem_arg(self, argument)? })
    }
}

/// The offset of a load or store.
pub(crate) fn memory_offset(operator: &Operator) -> Option<u64> {
    let mut access = MemoryAccess::default();
    access.instruction(operator.clone()).ok().and(access.offset)
}

pub(crate) fn opens_label(operator: &Operator) -> bool {
    matches!(operator, Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::TryTable { .. })
}

/// Whether it is of the fixed-width SIMD proposal, which is finished. None of those branches, calls or takes a length.
pub(crate) fn is_simd(operator: &Operator) -> bool {
    macro_rules! by_proposal {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            match operator {
                $(Operator::$name { .. } => stringify!($proposal) == "simd",)*
                _ => false,
            }
        };
    }
    wasmparser::for_each_visit_simd_operator!(by_proposal)
}

//! Kinds of instruction that several passes ask about.

use wasmparser::Operator;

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

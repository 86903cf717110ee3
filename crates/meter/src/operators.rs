//! Kinds of instruction that several passes ask about.

use wasmparser::Operator;

pub(crate) fn opens_label(operator: &Operator) -> bool {
    matches!(operator, Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::TryTable { .. })
}

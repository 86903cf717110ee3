//! Finds the loads that follow a chain, as `x = next[x]` does in a loop.
//!
//! The address of such a load comes from its own result in an earlier round, so a processor cannot
//! overlap one cache miss with the next. Only innermost loops are searched, and their instructions are
//! read in order, as if no branch were taken.

use std::collections::BTreeMap;

use wasmparser::{FuncValidator, Operator, ValidatorResources};

/// The most loads that are found in one loop. Compilers unroll a loop up to this many times.
pub(crate) const MOST_LOADS: usize = 8;

/// What a value was computed from: one bit for each [`Origin`] of the loop.
type Origins = u64;

enum Origin {
    /// The value that a local has when a round begins.
    Local(u32),
    /// The result of the load at this byte offset.
    Load { offset: usize, address: Origins },
}

/// A loop that is being read.
pub(crate) struct LoopFlow {
    /// How many labels are open inside it, its own among them.
    depth: u32,
    origins: Vec<Origin>,
    locals: BTreeMap<u32, Origins>,
    operands: Vec<Origins>,
}

impl LoopFlow {
    pub fn new(validator: &FuncValidator<ValidatorResources>) -> Self {
        let operands = vec![0; validator.operand_stack_height() as usize];
        Self { depth: validator.control_stack_height(), origins: Vec::new(), locals: BTreeMap::new(), operands }
    }

    pub fn has_ended(&self, validator: &FuncValidator<ValidatorResources>) -> bool {
        validator.control_stack_height() < self.depth
    }

    /// Takes the next instruction, which the validator has just passed.
    pub fn step(&mut self, operator: &Operator, offset: usize, validator: &FuncValidator<ValidatorResources>) {
        let height = validator.operand_stack_height() as usize;
        let top = self.operands.last().copied().unwrap_or(0);
        let result = match *operator {
            Operator::LocalGet { local_index } => Some(self.local(local_index)),
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                self.locals.insert(local_index, top);
                None
            }
            Operator::Call { .. } | Operator::CallIndirect { .. } => Some(0),
            _ if is_integer_load(operator) => Some(self.add(Origin::Load { offset, address: top })),
            _ if is_arithmetic(operator) => {
                Some(self.operands.iter().skip(height.saturating_sub(1)).fold(0, |all, operand| all | operand))
            }
            _ if is_comparison(operator) => Some(0),
            _ => None,
        };
        self.operands.resize(height, 0);
        if let Some((top, result)) = self.operands.last_mut().zip(result) {
            *top = result;
        }
    }

    /// The byte offsets of the loads that follow a chain.
    pub fn chain_loads(&self) -> impl Iterator<Item = usize> {
        let on_chain = |(index, origin): (usize, &Origin)| match *origin {
            Origin::Load { offset, address } if self.ancestors(address) & (1 << index) != 0 => Some(offset),
            _ => None,
        };
        self.origins.iter().enumerate().filter_map(on_chain).take(MOST_LOADS)
    }

    /// All that a value comes from, in this round and in earlier ones.
    fn ancestors(&self, value: Origins) -> Origins {
        let (mut found, mut pending) = (0, value);
        while pending != 0 {
            let index = pending.trailing_zeros();
            found |= 1 << index;
            let parents = match &self.origins[index as usize] {
                Origin::Local(local) => self.locals[local],
                Origin::Load { address, .. } => *address,
            };
            pending = (pending | parents) & !found;
        }
        found
    }

    fn local(&mut self, index: u32) -> Origins {
        if let Some(known) = self.locals.get(&index) {
            return *known;
        }
        let origin = self.add(Origin::Local(index));
        self.locals.insert(index, origin);
        origin
    }

    /// A loop with more origins than there are bits does enough other work to pay for its misses.
    fn add(&mut self, origin: Origin) -> Origins {
        let Some(bit) = Origins::checked_shl(1, self.origins.len() as u32) else { return 0 };
        self.origins.push(origin);
        bit
    }
}

fn is_integer_load(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, I32Load { .. } | I32Load8S { .. } | I32Load8U { .. } | I32Load16S { .. } | I32Load16U { .. })
        || matches!(operator, I64Load { .. } | I64Load32S { .. } | I64Load32U { .. })
        || matches!(operator, I64Load8S { .. } | I64Load8U { .. } | I64Load16S { .. } | I64Load16U { .. })
}

fn is_arithmetic(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, I32Add | I32Sub | I32Mul | I32DivS | I32DivU | I32RemS | I32RemU)
        || matches!(operator, I64Add | I64Sub | I64Mul | I64DivS | I64DivU | I64RemS | I64RemU)
        || matches!(operator, I32And | I32Or | I32Xor | I32Shl | I32ShrS | I32ShrU | I32Rotl | I32Rotr)
        || matches!(operator, I64And | I64Or | I64Xor | I64Shl | I64ShrS | I64ShrU | I64Rotl | I64Rotr)
        || matches!(operator, I32WrapI64 | I64ExtendI32S | I64ExtendI32U | Select | TypedSelect { .. })
}

/// A processor may guess the result of these, and so need not wait for it.
fn is_comparison(operator: &Operator) -> bool {
    use Operator::*;
    matches!(operator, I32Eqz | I32Eq | I32Ne | I32LtS | I32LtU | I32GtS | I32GtU | I32LeS | I32LeU | I32GeS | I32GeU)
        || matches!(operator, I64Eqz | I64Eq | I64Ne | I64LtS | I64LtU | I64GtS | I64GtU | I64LeS | I64LeU)
        || matches!(operator, I64GeS | I64GeU)
}

//! The first pass over a function: validates it and notes what the second must know in advance.

use wasmparser::{Catch, FuncValidator, FunctionBody, Operator, OperatorsReader, ValType, ValidatorResources};

use crate::Rejection;
use crate::chains::LoopFlow;
use crate::classes::Classifier;
use crate::cost::{self, Class};
use crate::managed::Origin;
use crate::nan::{NanSources, Shape};
use crate::operators::opens_label;
use crate::rejection::at_most;

/// Engines allow 50,000, and the meter adds its own.
const MOST_LOCALS: u64 = 49_990;
/// V8's limit, which is the lowest.
const MOST_BRANCH_TARGETS: u64 = 65_520;
/// Return address, saved registers and the meter's own values.
const FRAME_OVERHEAD: u32 = 64;

/// What is known of one block, loop or function label.
#[derive(Clone, Copy, Default)]
pub(crate) struct LabelFacts {
    /// Reached by a `br_table` or an exception, which cannot settle fuel edge by edge.
    pub settled: bool,
    /// Reached by an exception, so the fuel arrives in the global.
    pub caught: bool,
    pub holds_loop: bool,
    pub holds_switch: bool,
    /// It has a call, or catches exceptions.
    pub holds_call: bool,
    /// The number of instructions inside it.
    pub length: u32,
    /// A loop with a load that follows a chain.
    pub follows_chain: bool,
}

#[derive(Default)]
pub(crate) struct Facts {
    /// An estimate of the engine's frame, the same for every engine.
    pub frame_bytes: u32,
    /// The price of executing every instruction once.
    pub cost: u64,
    pub callees: Vec<u32>,
    pub calls_indirectly: bool,
    /// In order of opening, the function's own label first.
    pub labels: Vec<LabelFacts>,
    /// Byte offsets, ascending, of the instructions whose result must be made canonical.
    pub nan_sources: Vec<(usize, Shape)>,
    /// Byte offsets, ascending, of the loads that follow a chain, each with its number within its loop.
    pub chain_loads: Vec<(usize, usize)>,
    /// In a lowered or managed module, the byte offsets, ascending, of the instructions that are priced by their class.
    pub classes: Vec<(usize, Class)>,
}

impl Facts {
    pub fn gather(
        parameters: usize,
        body: &FunctionBody,
        validator: &mut FuncValidator<ValidatorResources>,
        origin: Origin,
    ) -> Result<Self, Rejection> {
        let mut reader = body.get_binary_reader();
        validator.read_locals(&mut reader)?;
        let locals = validator.len_locals();
        at_most(locals.into(), MOST_LOCALS, "locals in one function")?;

        let mut facts = Self { labels: vec![LabelFacts::default()], ..Self::default() };
        let mut nans = NanSources::new(parameters);
        let mut classifier = Classifier::new(origin);
        let mut open = vec![0];
        let mut tallest = 0;
        let mut innermost_loop = None;
        let mut operators = OperatorsReader::new(reader);
        while !operators.eof() {
            let (operator, offset) = operators.read_with_offset()?;
            let arity = origin.has_classes().then(|| operator.operator_arity(validator)).flatten();
            validator.op(offset, &operator)?;
            arity.inspect(|arity| classifier.step(&operator, offset, *arity, validator));
            tallest = tallest.max(validator.operand_stack_height());
            nans.step(&operator, offset, validator);
            facts.step(&operator, &mut open)?;
            facts.trace(&operator, offset, validator, &mut innermost_loop);
        }
        operators.finish()?;

        let local_bytes: u32 = (0..locals).filter_map(|local| validator.get_local_type(local)).map(slot_bytes).sum();
        facts.frame_bytes = FRAME_OVERHEAD + local_bytes + 4 * tallest;
        facts.nan_sources = nans.finish();
        facts.classes = classifier.finish();
        Ok(facts)
    }

    /// Follows the values in the latest loop, given with its label, and notes its chains when it ends.
    fn trace(
        &mut self,
        operator: &Operator,
        offset: usize,
        validator: &FuncValidator<ValidatorResources>,
        innermost_loop: &mut Option<(usize, LoopFlow)>,
    ) {
        match (operator, &mut *innermost_loop) {
            (Operator::Loop { .. }, _) => *innermost_loop = Some((self.labels.len() - 1, LoopFlow::new(validator))),
            // The cases of a switch cannot be read as one run of instructions.
            (Operator::BrTable { .. }, _) => *innermost_loop = None,
            (_, Some((label, flow))) if flow.has_ended(validator) => {
                self.labels[*label].follows_chain = flow.chain_loads().next().is_some();
                self.chain_loads.extend(flow.chain_loads().zip(0..));
                *innermost_loop = None;
            }
            (_, Some((_, flow))) => flow.step(operator, offset, validator),
            (_, None) => {}
        }
    }

    fn step(&mut self, operator: &Operator, open: &mut Vec<usize>) -> Result<(), Rejection> {
        self.cost += price(operator)?;
        let label = |open: &[usize], depth: u32| open[open.len() - 1 - depth as usize];
        let here = &mut self.labels[label(open, 0)];
        here.length += u32::from(*operator != Operator::End);
        here.holds_call |=
            matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. } | Operator::TryTable { .. });
        match operator {
            Operator::Call { function_index } | Operator::ReturnCall { function_index } => {
                self.callees.push(*function_index);
            }
            Operator::CallIndirect { .. } | Operator::ReturnCallIndirect { .. } => self.calls_indirectly = true,
            Operator::BrTable { targets } => {
                at_most(targets.len().into(), MOST_BRANCH_TARGETS, "targets in one `br_table`")?;
                for depth in targets.targets().chain([Ok(targets.default())]) {
                    self.labels[label(open, depth?)].settled = true;
                }
                self.labels[label(open, 0)].holds_switch = true;
            }
            Operator::TryTable { try_table } => {
                for catch in &try_table.catches {
                    let (Catch::One { label: depth, .. }
                    | Catch::OneRef { label: depth, .. }
                    | Catch::All { label: depth }
                    | Catch::AllRef { label: depth }) = catch;
                    let target = &mut self.labels[label(open, *depth)];
                    (target.settled, target.caught) = (true, true);
                }
            }
            Operator::Loop { .. } => self.labels[label(open, 0)].holds_loop = true,
            Operator::End => {
                if let (Some(inner), Some(&outer)) = (open.pop(), open.last()) {
                    let inner = self.labels[inner];
                    self.labels[outer].holds_loop |= inner.holds_loop;
                    self.labels[outer].holds_switch |= inner.holds_switch;
                    self.labels[outer].holds_call |= inner.holds_call;
                    self.labels[outer].length += inner.length + 1;
                }
            }
            _ => {}
        }
        if opens_label(operator) {
            open.push(self.labels.len());
            self.labels.push(LabelFacts::default());
        }
        Ok(())
    }
}

/// The validator should let no unknown instruction through. If it does, copying that could open a way round the meter.
pub(crate) fn price(operator: &Operator) -> Result<u64, Rejection> {
    cost::instruction(operator).ok_or(Rejection::Feature("an instruction that has no price"))
}

fn slot_bytes(ty: ValType) -> u32 {
    match ty {
        ValType::I32 | ValType::F32 => 4,
        ValType::I64 | ValType::F64 | ValType::Ref(_) => 8,
        ValType::V128 => 16,
    }
}

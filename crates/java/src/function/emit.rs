//! Writes a function as WebAssembly.

use wasm_encoder::{BlockType, Catch, Encode, InstructionSink, ValType};

use super::expression::at;
use super::liveness::Liveness;
use super::locals::{Locals, STACK_POINTER};
use super::order::{self, Step};
use super::{BlockId, Call, Exit, Expression, Function, Signature, Statement, Target, Variable, null_checks, simplify};
use crate::class::Kind;
use crate::link::world::MethodId;
use crate::runtime::{COUNT_BITS, FRAME_RATIO};
use crate::{Error, Result};

/// Every exception has this tag. The `Throwable` itself is in a static field.
pub const TAG: u32 = 0;
/// What the meter counts for any frame, before four bytes or more for each local.
const METER_FRAME_BYTES: u32 = 64;

/// The module that a function is in.
pub trait Context {
    fn function_index(&mut self, method: MethodId) -> u32;
    fn type_index(&mut self, signature: &Signature) -> u32;
}

pub fn emit(mut function: Function, context: &mut dyn Context) -> Result<wasm_encoder::Function> {
    simplify::simplify(&mut function);
    let liveness = Liveness::of(&function);
    null_checks::remove(&mut function, &liveness);
    let predecessors = function.predecessors();
    let is_inlined = inlined_blocks(&function, &predecessors);
    let steps = order::steps(&function, &predecessors, &is_inlined)?;
    let mut writer = Writer {
        locals: Locals::assign(&function, &liveness),
        label_levels: vec![0; function.blocks.len()],
        function: &function,
        liveness,
        is_inlined,
        context,
        out: Vec::new(),
        level: 0,
        saved: Vec::new(),
        most_saved: 0,
    };
    writer.steps(&steps);
    writer.finish()
}

/// The cold blocks that are written inside the branch to them, so that engines move them out of the way.
fn inlined_blocks(function: &Function, predecessors: &[Vec<BlockId>]) -> Vec<bool> {
    let is_inlined = |(id, block): (BlockId, &super::Block)| {
        let [source] = predecessors[id][..] else { return false };
        let source = &function.blocks[source];
        let Exit::Branch(_, targets) = source.exit else { return false };
        let is_rare_side =
            targets.contains(&id) && targets.iter().all(|it| function.blocks[*it].is_cold == (*it == id));
        is_rare_side && matches!(block.exit, Exit::Goto(_) | Exit::Unreachable)
    };
    function.blocks.iter().enumerate().map(is_inlined).collect()
}

struct Writer<'a> {
    function: &'a Function,
    context: &'a mut dyn Context,
    liveness: Liveness,
    locals: Locals,
    is_inlined: Vec<bool>,
    out: Vec<u8>,
    /// How many labels are open.
    level: u32,
    /// For each block, how many were open inside the label that leads to it.
    label_levels: Vec<u32>,
    /// The variables that the shadow frame is known to hold, in order.
    saved: Vec<Option<Variable>>,
    most_saved: usize,
}

impl<'a> Writer<'a> {
    fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.out)
    }

    fn finish(mut self) -> Result<wasm_encoder::Function> {
        if self.most_saved >= 1 << COUNT_BITS {
            return Err(Error::Unavailable("error: a method has too many variables".into()));
        }
        self.code().unreachable().end();
        let shadow_bytes = 4 * (self.most_saved as u32 + 1);
        let needed = (FRAME_RATIO * shadow_bytes).saturating_sub(METER_FRAME_BYTES).div_ceil(4) as usize;
        let mut types = self.locals.types;
        types.resize(types.len().max(needed.saturating_sub(1 + self.function.parameters)), ValType::I32);
        let mut function = wasm_encoder::Function::new_with_locals_types(types);
        function.raw(self.out);
        Ok(function)
    }

    fn steps(&mut self, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            match *step {
                Step::OpenLabel(id) => {
                    self.code().block(BlockType::Empty);
                    self.label_levels[id] = self.open();
                }
                Step::OpenLoop(id) => {
                    self.code().loop_(BlockType::Empty);
                    self.label_levels[id] = self.open();
                    self.saved.clear();
                }
                Step::CloseLabel | Step::CloseLoop => {
                    self.close();
                    self.saved.clear();
                }
                Step::Block(id) => {
                    let block_of = |step: &Step| if let Step::Block(next) = step { Some(*next) } else { None };
                    self.block(id, steps[index + 1..].iter().find_map(block_of));
                }
            }
        }
    }

    fn open(&mut self) -> u32 {
        self.level += 1;
        self.level
    }

    fn close(&mut self) {
        self.level -= 1;
        self.code().end();
    }

    fn depth(&self, target: BlockId) -> u32 {
        self.level - self.label_levels[target]
    }

    /// The meter takes an `if` that starts with `nop` for a rare one.
    fn rarely(&mut self, condition: &Expression, write: impl FnOnce(&mut Self)) {
        self.expression(condition.as_condition());
        self.code().if_(BlockType::Empty).nop();
        self.open();
        write(self);
        self.close();
    }

    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        let block = &self.function.blocks[id];
        let is_reference = |variable: &Variable| self.function.variables[*variable] == Kind::Reference;
        let mut statements = Vec::new();
        self.liveness.walk_back(block, |statement, live| {
            let references = match statement {
                Statement::Call(..) => live.iter().copied().filter(is_reference).collect(),
                Statement::Check(_) => self.liveness.in_handler(block).filter(is_reference).collect(),
                _ => Vec::new(),
            };
            statements.push((statement, references));
        });
        if let Some(handler) = block.handler {
            let label = self.depth(handler);
            self.code().try_table(BlockType::Empty, [Catch::One { tag: TAG, label }]);
        }
        statements.iter().rev().for_each(|(statement, references)| self.statement(statement, references));
        if block.handler.is_some() {
            self.code().end();
        }
        self.exit(&block.exit, next);
    }

    fn statement(&mut self, statement: &Statement, references: &[Variable]) {
        match statement {
            Statement::Set(_, value) | Statement::Effect(value) => self.expression(value),
            Statement::Call(call, _) => self.call(call, references),
            Statement::Check(check) => {
                let saved = self.saved.clone();
                self.rarely(&check.fails, |this| {
                    this.call(&check.failure, references);
                    this.code().unreachable();
                });
                self.saved = saved;
            }
            Statement::NotNull(_) => {}
        }
        if let Some(variable) = statement.assigned() {
            self.saved.iter_mut().for_each(|saved| _ = saved.take_if(|saved| *saved == variable));
            match self.locals.index(variable) {
                Some(local) => self.code().local_set(local),
                None => self.code().drop(),
            };
        }
    }

    fn call(&mut self, Call { target, arguments, site }: &Call, references: &[Variable]) {
        if !matches!(target, Target::Import(_)) {
            self.write_frame(references, *site);
        }
        arguments.iter().for_each(|argument| self.expression(argument));
        match target {
            Target::Method(method) | Target::Import(method) => {
                let index = self.context.function_index(*method);
                self.code().call(index);
            }
            Target::Indirect(index, signature) => {
                self.expression(index);
                let ty = self.context.type_index(signature);
                self.code().call_indirect(0, ty);
            }
        }
    }

    /// Puts the references and the site on the shadow stack, and pushes the callee's pointer to it.
    fn write_frame(&mut self, references: &[Variable], site: u32) {
        for (position, variable) in references.iter().enumerate() {
            if self.saved.get(position) != Some(&Some(*variable)) {
                self.code().local_get(STACK_POINTER);
                self.expression(&Expression::Variable(*variable));
                self.code().i32_store(at(4 * position as u32));
            }
        }
        self.saved = references.iter().copied().map(Some).collect();
        self.most_saved = self.most_saved.max(references.len());
        let count = references.len() as u32;
        self.code()
            .local_get(STACK_POINTER)
            .i32_const((site << COUNT_BITS | count).cast_signed())
            .i32_store(at(4 * count));
        self.code().local_get(STACK_POINTER).i32_const(4 * count.cast_signed() + 4).i32_add();
    }

    fn exit(&mut self, exit: &Exit, next: Option<BlockId>) {
        match exit {
            Exit::Goto(target) => self.goto(*target, next),
            Exit::Branch(condition, [taken, other]) => {
                let is_cold = |id: &BlockId| self.function.blocks[*id].is_cold;
                let is_turned = if is_cold(taken) == is_cold(other) { next == Some(*taken) } else { is_cold(other) };
                let is_rare = is_cold(taken) != is_cold(other);
                match is_turned {
                    true => self.branch(&condition.clone().equals_zero(), *other, is_rare),
                    false => self.branch(condition, *taken, is_rare),
                }
                self.goto(if is_turned { *taken } else { *other }, next);
            }
            Exit::Table(index, targets) => {
                self.expression(index);
                let mut depths: Vec<_> = targets.iter().map(|target| self.depth(*target)).collect();
                let default = depths.pop().unwrap_or_default();
                self.code().br_table(depths, default);
            }
            Exit::Return(value) => {
                value.iter().for_each(|value| self.expression(value));
                self.code().return_();
            }
            Exit::Unreachable => _ = self.code().unreachable(),
        }
    }

    fn branch(&mut self, condition: &Expression, target: BlockId, is_rare: bool) {
        if is_rare {
            let saved = self.saved.clone();
            self.rarely(condition, |this| {
                if this.is_inlined[target] { this.block(target, None) } else { this.goto(target, None) }
            });
            self.saved = saved;
        } else {
            self.expression(condition.as_condition());
            let depth = self.depth(target);
            self.code().br_if(depth);
        }
    }

    fn goto(&mut self, target: BlockId, next: Option<BlockId>) {
        if next != Some(target) {
            let depth = self.depth(target);
            self.code().br(depth);
        }
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Variable(variable) => {
                let local = self.locals.index(*variable).expect("a variable that is read has a local");
                self.code().local_get(local);
            }
            Expression::Int(value) => _ = self.code().i32_const(*value),
            Expression::StackPointer => _ = self.code().local_get(STACK_POINTER),
            Expression::Apply(operation) => {
                operation.operands.iter().for_each(|operand| self.expression(operand));
                operation.instruction.encode(&mut self.out);
            }
        }
    }
}

//! Jumps, switches, returns and exception handlers.

use wasm_encoder::Instruction::{I32Eq, I32LtS, I32Sub};

use super::{Translator, Value};
use crate::class::{Constant, Handler, Instruction, Kind, Operands, Relation};
use crate::function::{BlockId, Exit, Expression, Statement};
use crate::link::Stage;
use crate::{Result, runtime};

/// A switch gets a table if it has at most this many entries for each case.
const TABLE_SPARSENESS: i64 = 4;

impl Translator<'_, '_> {
    /// Reads the frame's code, from the current block on. It gives the blocks that return, which are left open.
    pub(super) fn body(&mut self, arguments: Vec<Value>) -> Result<Vec<(BlockId, Option<Value>)>> {
        self.bind(arguments);
        self.jump(0)?;
        while let Some((block, start, stack)) = self.frame.pending.pop() {
            (self.block, self.frame.stack) = (block, stack);
            self.stretch(start)?;
        }
        Ok(std::mem::take(&mut self.frame.returns))
    }

    /// Reads up to a jump, or to where paths meet or a handler's range starts or ends.
    fn stretch(&mut self, start: usize) -> Result<()> {
        let code = self.frame.code.clone();
        for (index, instruction) in code.instructions.iter().enumerate().skip(start) {
            let is_boundary = code.handlers.iter().any(|it| it.range.start == index || it.range.end == index);
            if index > start && (is_boundary || self.frame.outline.edges[index] > 1) {
                return self.jump(index);
            }
            self.frame.index = index;
            self.report_line(instruction)?;
            self.instruction(instruction)?;
            if !instruction.falls_through() || matches!(instruction, Instruction::If(..)) {
                break;
            }
        }
        Ok(())
    }

    /// In a watched program, tells the judge of each line that starts, and of each round of a loop that has only one.
    fn report_line(&mut self, instruction: &Instruction) -> Result<()> {
        let Stage::Program { first_sites, .. } = &self.linker.stage else { return Ok(()) };
        let Some(first) = first_sites.get(&self.linker.world[self.frame.method.0].name) else { return Ok(()) };
        let index = self.frame.index;
        let Some(&(start, line)) = self.frame.code.lines.iter().rfind(|(start, _)| *start <= index) else {
            return Ok(());
        };
        let loops_within = |target: usize| (start + 1..=index).contains(&target);
        if start == index || matches!(*instruction, Instruction::Goto(to) | Instruction::If(.., to) if loops_within(to))
        {
            let site = Expression::Int(i32::from(*first) + i32::from(line));
            self.call_helper(runtime::LINE, vec![Value::int(site)])?;
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, target: usize) -> Result<()> {
        let block = self.edge_to(target)?;
        self.end_block(Exit::Goto(block));
        Ok(())
    }

    /// The block through which the current stack gets to an instruction.
    fn edge_to(&mut self, target: usize) -> Result<BlockId> {
        let stack = self.frame.stack.clone();
        if self.frame.outline.edges[target] <= 1 {
            let handler = self.handler_at(target)?;
            let block = self.function.block(handler);
            self.frame.pending.push((block, target, stack));
            return Ok(block);
        }
        if !self.frame.joins.contains_key(&target) {
            let (block, variables) =
                (self.function.block(None), stack.iter().map(|it| self.function.variable(it.kind)));
            let variables: Vec<_> = variables.collect();
            let held =
                variables.iter().zip(&stack).map(|(variable, it)| Value::new(Expression::Variable(*variable), it.kind));
            self.frame.pending.push((block, target, held.collect()));
            self.frame.joins.insert(target, (block, variables));
            self.function.blocks[block].handler = self.handler_at(target)?;
        }
        let (edge, (join, variables)) = (self.function.block(None), &self.frame.joins[&target]);
        let moves = variables.iter().zip(stack).map(|(variable, value)| Statement::Set(*variable, value.expression));
        self.function.blocks[edge].statements.extend(moves);
        self.function.blocks[edge].exit = Exit::Goto(*join);
        Ok(edge)
    }

    pub(super) fn branch(&mut self, relation: Relation, operands: Operands, target: usize) -> Result<()> {
        let (condition, next) = (self.comparison(relation, operands), self.frame.index + 1);
        if let Expression::Int(holds) = condition {
            return self.jump(if holds != 0 { target } else { next });
        }
        // This is how javac turns a condition into a `boolean`.
        let [one, zero] = [next, target].map(|index| &self.frame.code.instructions[index..]);
        if let [Instruction::Push(Constant::Int(1)), Instruction::Goto(end), ..] = *one
            && matches!(zero, [Instruction::Push(Constant::Int(0)), ..])
            && end == target + 1
        {
            self.push(Value::int(condition.equals_zero()));
            return self.jump(end);
        }
        let targets = [self.edge_to(target)?, self.edge_to(next)?];
        self.end_block(Exit::Branch(condition, targets));
        Ok(())
    }

    pub(super) fn switch(&mut self, cases: &[(i32, usize)], default: usize) -> Result<()> {
        let key = self.pop();
        let key = self.simple(key).expression;
        let cases =
            cases.iter().map(|(value, target)| Ok((*value, self.edge_to(*target)?))).collect::<Result<Vec<_>>>()?;
        let default = self.edge_to(default)?;
        let search = self.search(&key, &cases, default);
        self.end_block(Exit::Goto(search));
        Ok(())
    }

    /// A block that halves the cases until they are dense enough for a table.
    fn search(&mut self, key: &Expression, cases: &[(i32, BlockId)], default: BlockId) -> BlockId {
        let with_key = |instruction, value| Expression::apply(instruction, [key.clone(), Expression::Int(value)]);
        let exit = match *cases {
            [] => return default,
            [(value, target)] => Exit::Branch(with_key(I32Eq, value), [target, default]),
            [(low, _), .., (high, _)] if i64::from(high) - i64::from(low) < TABLE_SPARSENESS * cases.len() as i64 => {
                let mut targets = vec![default; high.abs_diff(low) as usize + 2];
                cases.iter().for_each(|(value, target)| targets[value.abs_diff(low) as usize] = *target);
                Exit::Table(with_key(I32Sub, low), targets)
            }
            _ => {
                let (lower, upper) = cases.split_at(cases.len() / 2);
                let halves = [lower, upper].map(|half| self.search(key, half, default));
                Exit::Branch(with_key(I32LtS, upper[0].0), halves)
            }
        };
        let block = self.function.block(None);
        self.function.blocks[block].exit = exit;
        block
    }

    pub(super) fn leave(&mut self) {
        let value = self.linker.world[self.frame.method].result().map(|_| self.pop());
        self.frame.returns.push((self.block, value));
    }

    pub(super) fn throw(&mut self) -> Result<()> {
        let exception = self.pop();
        let exception = self.not_null(exception, || "throw exception".into())?;
        self.raise(exception)
    }

    pub(super) fn raise(&mut self, exception: Value) -> Result<()> {
        self.call_helper(runtime::THROW, vec![exception])?;
        self.end_block(Exit::Unreachable);
        Ok(())
    }

    /// Where an exception at an instruction goes. Code that has handlers is never inlined.
    fn handler_at(&mut self, index: usize) -> Result<Option<BlockId>> {
        let code = self.frame.code.clone();
        let covering = code.handlers.iter().enumerate().filter(|(_, handler)| handler.range.contains(&index));
        // A handler can cover itself. That edge gets a block of its own, or its loop would have two entries.
        let key: Vec<_> = covering.map(|(number, handler)| (number, handler.target <= index)).collect();
        if key.is_empty() {
            return Ok(self.frame.parent_handler);
        } else if let Some(catcher) = self.catchers.get(&key) {
            return Ok(Some(*catcher));
        }
        let catcher = self.function.block(None);
        self.catchers.insert(key.clone(), catcher);
        let interrupted = (std::mem::replace(&mut self.block, catcher), std::mem::take(&mut self.frame.stack));
        self.choose_handler(key.iter().map(|(number, _)| &code.handlers[*number]))?;
        (self.block, self.frame.stack) = interrupted;
        Ok(Some(catcher))
    }

    fn choose_handler<'a>(&mut self, handlers: impl Iterator<Item = &'a Handler>) -> Result<()> {
        let exception = self.call_helper(runtime::CATCH, Vec::new())?;
        let exception = self.simple(exception.unwrap_or(Value::new(Expression::Int(0), Kind::Reference)));
        self.frame.stack = vec![exception.clone()];
        for handler in handlers {
            let matches = match &handler.class {
                Some(class) => self.is_instance(&exception, class)?,
                None => return self.jump(handler.target),
            };
            let (caught, next) = (self.edge_to(handler.target)?, self.new_block());
            self.end_block(Exit::Branch(matches, [caught, next]));
            self.block = next;
        }
        self.raise(exception)
    }
}

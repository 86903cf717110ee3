//! A function between bytecode and WebAssembly: a graph of blocks, over variables and expressions.

pub mod emit;
mod expression;
mod liveness;
mod locals;
mod null_checks;
mod order;
mod simplify;

pub use expression::Expression;

use crate::class::Kind;
use crate::link::world::MethodId;

/// An index into [`Function::variables`].
pub type Variable = usize;
/// An index into [`Function::blocks`]. The first is the entry.
pub type BlockId = usize;

#[derive(Default)]
pub struct Function {
    /// The parameters come first.
    pub variables: Vec<Kind>,
    pub parameters: usize,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub exit: Exit,
    /// Where an exception in it goes.
    pub handler: Option<BlockId>,
    /// It is seldom run.
    pub is_cold: bool,
}

pub enum Statement {
    Set(Variable, Expression),
    /// A store, or another instruction without a result.
    Effect(Expression),
    Call(Call, Option<Variable>),
    Check(Check),
    /// A fact, which takes no code.
    NotNull(Variable),
}

/// A call that throws, and the condition under which it is made.
pub struct Check {
    pub fails: Expression,
    pub failure: Call,
    /// It is not null if the check passes.
    pub proves: Option<Variable>,
}

pub struct Call {
    pub target: Target,
    pub arguments: Vec<Expression>,
    pub site: u32,
}

pub enum Target {
    Method(MethodId),
    /// An index into the table of functions.
    Indirect(Expression, Signature),
    /// A native method that is one of WASI's functions.
    Import(MethodId),
}

/// Without the shadow stack's pointer.
#[derive(Clone)]
pub struct Signature {
    pub parameters: Vec<Kind>,
    pub result: Option<Kind>,
}

#[derive(Default)]
pub enum Exit {
    Goto(BlockId),
    /// Where to go if the condition holds, and where otherwise.
    Branch(Expression, [BlockId; 2]),
    /// By an index. The last target is for any that is out of range.
    Table(Expression, Vec<BlockId>),
    Return(Option<Expression>),
    /// The last statement has thrown.
    #[default]
    Unreachable,
}

impl Function {
    pub fn variable(&mut self, kind: Kind) -> Variable {
        self.variables.push(kind);
        self.variables.len() - 1
    }

    pub fn block(&mut self, handler: Option<BlockId>) -> BlockId {
        self.blocks.push(Block { handler, ..Block::default() });
        self.blocks.len() - 1
    }

    /// For each block, the source of each edge to it.
    fn predecessors(&self) -> Vec<Vec<BlockId>> {
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (id, block) in self.blocks.iter().enumerate() {
            block.successors().for_each(|successor| predecessors[successor].push(id));
        }
        predecessors
    }
}

impl Block {
    fn successors(&self) -> impl Iterator<Item = BlockId> {
        self.handler.into_iter().chain(self.exit.targets().iter().copied())
    }
}

impl Statement {
    fn assigned(&self) -> Option<Variable> {
        match self {
            Self::Set(variable, _) | Self::Call(_, Some(variable)) => Some(*variable),
            _ => None,
        }
    }

    fn may_throw(&self) -> bool {
        matches!(self, Self::Call(..) | Self::Check(_))
    }

    fn each_use(&self, visit: &mut impl FnMut(Variable)) {
        match self {
            Self::Set(_, value) | Self::Effect(value) => value.each_variable(visit),
            Self::Call(call, _) => call.each_use(visit),
            Self::Check(check) => {
                check.fails.each_variable(visit);
                check.failure.each_use(visit);
            }
            Self::NotNull(_) => {}
        }
    }
}

impl Call {
    fn each_use(&self, visit: &mut impl FnMut(Variable)) {
        self.arguments.iter().for_each(|argument| argument.each_variable(visit));
        if let Target::Indirect(index, _) = &self.target {
            index.each_variable(visit);
        }
    }
}

impl Exit {
    fn targets(&self) -> &[BlockId] {
        match self {
            Self::Goto(target) => std::slice::from_ref(target),
            Self::Branch(_, targets) => targets,
            Self::Table(_, targets) => targets,
            Self::Return(_) | Self::Unreachable => &[],
        }
    }

    fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Self::Goto(target) => std::slice::from_mut(target),
            Self::Branch(_, targets) => targets,
            Self::Table(_, targets) => targets,
            Self::Return(_) | Self::Unreachable => &mut [],
        }
    }

    fn each_use(&self, visit: &mut impl FnMut(Variable)) {
        if let Self::Branch(value, _) | Self::Table(value, _) | Self::Return(Some(value)) = self {
            value.each_variable(visit);
        }
    }
}

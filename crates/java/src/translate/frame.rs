//! The state of reading one method's code.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::stack::Value;
use crate::class::{Code, Instruction, Kind};
use crate::function::{BlockId, Expression, Variable};
use crate::link::world::{MethodId, World};

pub struct Frame {
    pub method: MethodId,
    pub code: Rc<Code>,
    pub outline: Outline,
    /// That of the current instruction.
    pub index: usize,
    pub stack: Vec<Value>,
    /// A variable, or the argument itself for a parameter that is never assigned.
    pub locals: HashMap<(u16, Kind), Expression>,
    /// For each instruction where paths meet, its block and the variables that hold the stack there.
    pub joins: HashMap<usize, (BlockId, Vec<Variable>)>,
    /// The blocks that are yet to be read, each with its first instruction and its stack.
    pub pending: Vec<(BlockId, usize, Vec<Value>)>,
    /// The blocks that return, which are still open, and their values.
    pub returns: Vec<(BlockId, Option<Value>)>,
    /// Of the call that this is inlined at.
    pub parent_site: u32,
    pub parent_handler: Option<BlockId>,
}

/// What must be known of code before it is read in order.
pub struct Outline {
    /// How many edges lead to each instruction.
    pub edges: Vec<u32>,
    pub is_in_loop: Vec<bool>,
    /// It leads straight to a `throw`.
    pub is_cold: Vec<bool>,
    pub assigned: BTreeSet<u16>,
}

impl Frame {
    pub fn new(world: &World, method: MethodId) -> Self {
        let code = world[method].code.clone().unwrap_or_default();
        let (index, stack, locals, joins, pending, returns, parent_site, parent_handler) = Default::default();
        let outline = Outline::of(&code);
        Self { method, code, outline, index, stack, locals, joins, pending, returns, parent_site, parent_handler }
    }
}

impl Outline {
    pub fn of(code: &Code) -> Self {
        let length = code.instructions.len();
        let (mut edges, mut is_in_loop, mut assigned) = (vec![0; length + 1], vec![false; length], BTreeSet::new());
        edges[0] = 1;
        code.handlers.iter().for_each(|handler| edges[handler.target] += 2);
        for (index, instruction) in code.live_instructions() {
            edges[index + 1] += u32::from(instruction.falls_through());
            for target in instruction.targets() {
                edges[target] += 1;
                is_in_loop.get_mut(target..=index).unwrap_or_default().fill(true);
            }
            if let Instruction::Store(_, slot) | Instruction::Increment(slot, _) = instruction {
                assigned.insert(*slot);
            }
        }
        let mut is_cold = vec![false; length + 1];
        for (index, instruction) in code.instructions.iter().enumerate().rev() {
            let goes_straight_on = instruction.falls_through() && !matches!(instruction, Instruction::If(..));
            is_cold[index] = matches!(instruction, Instruction::Throw) || goes_straight_on && is_cold[index + 1];
        }
        Self { edges, is_in_loop, is_cold, assigned }
    }
}

//! Turns a method's bytecode into a [`Function`], with the checks that Java makes and with small callees inlined.
//!
//! The operand stack holds expressions, which are worked out where they are used. Before anything changes that one of
//! them reads, it is put into a variable.

mod arithmetic;
pub mod calls;
mod control;
mod fields;
mod frame;
pub mod inlining;
pub mod intrinsics;
mod null_messages;
mod stack;
mod types;

use std::collections::HashMap;

use frame::Frame;
use stack::Value;

use crate::Result;
use crate::class::{Instruction, Kind};
use crate::function::{BlockId, Exit, Expression, Function, Statement};
use crate::link::Linker;
use crate::link::world::MethodId;

pub fn translate(linker: &mut Linker, method: MethodId) -> Result<Function> {
    let mut function = Function { variables: linker.world[method].parameters(), ..Function::default() };
    function.parameters = function.variables.len();
    let parameters = function.variables.iter().enumerate();
    let arguments = parameters.map(|(variable, kind)| Value::new(Expression::Variable(variable), *kind)).collect();
    let block = function.block(None);
    let frame = Frame::new(&linker.world, method);
    let mut translator =
        Translator { linker, function, block, frame, callers: Vec::new(), inlined: 0, catchers: HashMap::new() };
    if !translator.linker.world[method].is_static() {
        translator.add(Statement::NotNull(0));
    }
    for (block, value) in translator.body(arguments)? {
        translator.function.blocks[block].exit = Exit::Return(value.map(|value| value.expression));
    }
    Ok(translator.function)
}

struct Translator<'a, 'w> {
    linker: &'a mut Linker<'w>,
    function: Function,
    /// Where statements go.
    block: BlockId,
    /// The method whose code is being read, which may be inlined in its `callers`.
    frame: Frame,
    callers: Vec<Frame>,
    /// How many instructions have been inlined.
    inlined: usize,
    /// The block that chooses among some of the method's handlers.
    catchers: HashMap<Vec<(usize, bool)>, BlockId>,
}

impl Translator<'_, '_> {
    fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        use Instruction::*;
        match instruction {
            Nop => {}
            Push(constant) => self.push_constant(constant)?,
            Load(kind, slot) => self.load_local(*kind, *slot),
            Store(_, slot) => {
                let value = self.pop();
                self.store_local(*slot, value);
            }
            Increment(slot, amount) => {
                let value = self.local(Kind::Int, *slot);
                let sum = Expression::apply(wasm_encoder::Instruction::I32Add, [value, Expression::Int(*amount)]);
                self.store_local(*slot, Value::new(sum, Kind::Int));
            }
            Pop(width) => _ = self.pop_width(*width),
            Duplicate { width, skip } => self.duplicate(*width, *skip),
            Swap => {
                let (top, below) = (self.pop(), self.pop());
                self.frame.stack.extend([top, below]);
            }
            Arithmetic(operator) => self.arithmetic(*operator)?,
            Convert(to) => self.convert(*to),
            If(relation, operands, target) => self.branch(*relation, *operands, *target)?,
            Goto(target) => self.jump(*target)?,
            Switch(cases, default) => self.switch(cases, *default)?,
            Return => self.leave(),
            Throw => self.throw()?,
            GetField(field) => self.get_field(field)?,
            PutField(field) => self.put_field(field)?,
            GetStatic(field) => self.get_static(field)?,
            PutStatic(field) => self.put_static(field)?,
            Invoke(dispatch, method) => self.invoke(*dispatch, method)?,
            InvokeDynamic(_) => unreachable!("a class is desugared when it is loaded"),
            New(class) => self.new_object(class)?,
            NewArray(class, dimensions) => self.new_array(class, *dimensions)?,
            Length => self.length()?,
            LoadElement(storage) => self.load_element(*storage)?,
            StoreElement(storage) => self.store_element(*storage)?,
            Cast(class) => self.cast(class)?,
            InstanceOf(class) => self.instance_of(class)?,
            Lock => {
                let object = self.pop();
                self.not_null(object, || "enter synchronized block".into())?;
            }
        }
        Ok(())
    }

    fn add(&mut self, statement: Statement) {
        self.function.blocks[self.block].statements.push(statement);
    }

    /// A block in which exceptions go where they do in the current one.
    fn new_block(&mut self) -> BlockId {
        self.function.block(self.function.blocks[self.block].handler)
    }

    /// Ends the current block. Whatever is added next cannot be reached, unless another block is made current.
    fn end_block(&mut self, exit: Exit) {
        self.function.blocks[self.block].exit = exit;
        self.block = self.new_block();
    }
}

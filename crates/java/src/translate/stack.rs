//! The operand stack, local variables and constants.

use wasm_encoder::Instruction::{F32Const, F64Const, I64Const};

use super::Translator;
use crate::class::{Constant, Kind, Name};
use crate::function::{Expression, Statement};
use crate::{Error, Result};

/// Passes over expressions recurse.
const DEEPEST_EXPRESSION: u32 = 24;

#[derive(Clone)]
pub struct Value {
    pub expression: Expression,
    pub kind: Kind,
    /// In a program's own code, how the source names it, for the message about a null.
    pub origin: Option<Name>,
    /// For an array that has just been made with a constant length, as for an initialiser.
    pub new_length: Option<i32>,
}

impl Value {
    pub fn new(expression: Expression, kind: Kind) -> Self {
        Self { expression, kind, origin: None, new_length: None }
    }

    pub fn int(expression: Expression) -> Self {
        Self::new(expression, Kind::Int)
    }

    pub fn object(address: u32) -> Self {
        Self::new(Expression::address(address), Kind::Reference)
    }
}

impl Translator<'_, '_> {
    pub(super) fn push(&mut self, mut value: Value) {
        // The meter would take the collector's branches for unpredictable ones, and charge four times what it takes.
        if self.is_trusted() {
            value.expression = value.expression.cached();
        }
        let value = if value.expression.depth() > DEEPEST_EXPRESSION { self.in_variable(value) } else { value };
        self.frame.stack.push(value);
    }

    pub(super) fn pop(&mut self) -> Value {
        self.frame.stack.pop().expect("javac's code is well formed")
    }

    pub(super) fn pop_many(&mut self, count: usize) -> Vec<Value> {
        self.frame.stack.split_off(self.frame.stack.len() - count)
    }

    /// Pops so many of the JVM's entries, of which a `long` or a `double` is two.
    pub(super) fn pop_width(&mut self, mut width: u16) -> Vec<Value> {
        let is_within = |value: &&Value| width.checked_sub(value.kind.width()).map(|rest| width = rest).is_some();
        let count = self.frame.stack.iter().rev().take_while(is_within).count();
        self.pop_many(count)
    }

    pub(super) fn duplicate(&mut self, width: u16, skip: u16) {
        let top: Vec<_> = self.pop_width(width).into_iter().map(|value| self.simple(value)).collect();
        let skipped = self.pop_width(skip);
        self.frame.stack.extend([top.clone(), skipped, top].concat());
    }

    /// The value in a form that can be used more than once.
    pub(super) fn simple(&mut self, value: Value) -> Value {
        if value.expression.is_simple() { value } else { self.in_variable(value) }
    }

    pub(super) fn in_variable(&mut self, value: Value) -> Value {
        let variable = self.function.variable(value.kind);
        self.add(Statement::Set(variable, value.expression));
        Value { expression: Expression::Variable(variable), ..value }
    }

    /// Works out now the entries of the stack that something is about to change.
    fn settle(&mut self, is_affected: impl Fn(&Expression) -> bool) {
        for position in 0..self.frame.stack.len() {
            if is_affected(&self.frame.stack[position].expression) {
                self.frame.stack[position] = self.in_variable(self.frame.stack[position].clone());
            }
        }
    }

    pub(super) fn settle_loads(&mut self) {
        self.settle(Expression::reads_memory);
    }

    pub(super) fn effect(&mut self, effect: Expression) {
        self.settle_loads();
        self.add(Statement::Effect(effect));
    }

    pub(super) fn local(&mut self, kind: Kind, slot: u16) -> Expression {
        let new = || Expression::Variable(self.function.variable(kind));
        self.frame.locals.entry((slot, kind)).or_insert_with(new).clone()
    }

    pub(super) fn load_local(&mut self, kind: Kind, slot: u16) {
        let (expression, origin) = (self.local(kind, slot), self.origin(|this| Some(this.local_name(slot))));
        self.push(Value { origin, ..Value::new(expression, kind) });
    }

    pub(super) fn store_local(&mut self, slot: u16, value: Value) {
        if let Expression::Variable(variable) = self.local(value.kind, slot) {
            self.settle(|expression| expression.uses(variable));
            self.add(Statement::Set(variable, value.expression));
        }
    }

    /// Makes the arguments the first local variables.
    pub(super) fn bind(&mut self, arguments: Vec<Value>) {
        let mut slot = 0;
        for argument in arguments {
            let kind = argument.kind;
            if self.callers.is_empty() || !self.frame.outline.assigned.contains(&slot) {
                let value = self.simple(argument);
                self.frame.locals.insert((slot, kind), value.expression);
            } else {
                self.store_local(slot, argument);
            }
            slot += kind.width();
        }
    }

    pub(super) fn push_constant(&mut self, constant: &Constant) -> Result<()> {
        let origin = self.origin(|_| match constant {
            Constant::Int(value) => Some(value.to_string()),
            Constant::Address(0) => Some("null".into()),
            _ => None,
        });
        let value = self.constant(constant)?;
        self.push(Value { origin, ..value });
        Ok(())
    }

    pub(super) fn constant(&mut self, constant: &Constant) -> Result<Value> {
        let number = |instruction, kind| Value::new(Expression::apply(instruction, []), kind);
        Ok(match constant {
            Constant::Int(value) => Value::int(Expression::Int(*value)),
            Constant::Long(value) => number(I64Const(*value), Kind::Long),
            Constant::Float(value) => number(F32Const((*value).into()), Kind::Float),
            Constant::Double(value) => number(F64Const((*value).into()), Kind::Double),
            Constant::Address(address) => Value::object(*address),
            Constant::String(units) => Value::object(self.linker.string(units)?),
            Constant::Class(name) => match self.class_or_throw(name)? {
                Some(class) => Value::object(self.linker.class_address(class)?),
                None => Value::object(0),
            },
            Constant::Instance(name) => {
                let class = self.linker.world.require(name)?;
                Value::object(self.linker.instance(class)?)
            }
            Constant::Offset(class, field) => Value::int(Expression::address(self.linker.world.offset(class, field)?)),
            Constant::MethodType(_) | Constant::Handle(..) | Constant::Computed(_) => {
                return Err(Error::Internal("code loads a method handle".into()));
            }
        })
    }
}

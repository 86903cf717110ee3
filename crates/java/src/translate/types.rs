//! Allocation, type tests and the initialisation of classes.

use wasm_encoder::Instruction::{I32Add, I32And, I32Eq, Select};

use super::{Translator, Value};
use crate::class::{Access, CLASS, Constant, INITIALIZER, Kind, OBJECT, Storage, descriptor};
use crate::function::{Exit, Expression, Statement};
use crate::link::Stage;
use crate::link::world::ClassId;
use crate::runtime::{ALIGNMENT, ELEMENTS_OFFSET, Helper, LISTED_SUPERCLASSES};
use crate::{Result, runtime};

impl Translator<'_, '_> {
    pub(super) fn class_or_throw(&mut self, name: &str) -> Result<Option<ClassId>> {
        let class = self.linker.world.find(name)?;
        if class.is_none() {
            self.unavailable(name)?;
        }
        Ok(class)
    }

    /// Where the library uses what is cut from it.
    pub(super) fn unavailable(&mut self, class: &str) -> Result<()> {
        let name = self.constant(&Constant::text(&descriptor::in_source(class)))?;
        let error = self.call_helper(runtime::UNAVAILABLE, vec![name])?;
        self.raise(error.unwrap_or(Value::object(0)))
    }

    pub(super) fn initialize(&mut self, class: ClassId) -> Result<()> {
        let world = &self.linker.world;
        let users = self.callers.iter().chain([&self.frame]).map(|frame| frame.method.0);
        let begun: Vec<_> = match self.linker.stage {
            Stage::Prepared => return Ok(()),
            Stage::Preparing => users.collect(),
            Stage::Program { main, .. } => users.chain([main]).collect(),
        };
        let may_be_waiting = |id: ClassId| {
            let has_work = !world[id].is_prelinked && world[id].method(INITIALIZER, "()V").is_some();
            has_work && !begun.iter().any(|user| world.initialized_with(*user).contains(&id))
        };
        if !world.initialized_with(class).into_iter().any(may_be_waiting) {
            return Ok(());
        }
        self.settle_loads();
        let class = Value::object(self.linker.class_address(class)?);
        let flag = self.linker.world.offset(CLASS, "isInitialized")?;
        let (first_use, ready) = (self.new_block(), self.new_block());
        self.end_block(Exit::Branch(class.expression.clone().load(Storage::Byte, flag), [ready, first_use]));
        self.block = first_use;
        self.call_helper(runtime::INITIALIZE, vec![class])?;
        self.end_block(Exit::Goto(ready));
        self.block = ready;
        Ok(())
    }

    pub(super) fn new_object(&mut self, name: &str) -> Result<()> {
        let Some(class) = self.class_or_throw(name)? else { return self.push_constant(&Constant::NULL) };
        self.initialize(class)?;
        let size = Expression::address(self.linker.world[class].instance_bytes.next_multiple_of(ALIGNMENT));
        let object = self.allocate(runtime::ALLOCATE, class, Value::int(size))?;
        self.push(object);
        Ok(())
    }

    pub(super) fn new_array(&mut self, name: &str, dimensions: u8) -> Result<()> {
        let Some(class) = self.class_or_throw(name)? else {
            self.pop_many(dimensions.into());
            return self.push_constant(&Constant::NULL);
        };
        let array = if dimensions == 1 {
            let length = self.pop();
            let new_length = if let Expression::Int(length) = length.expression { Some(length) } else { None };
            Value { new_length, ..self.allocate(runtime::NEW_ARRAY, class, length)? }
        } else {
            let ints = self.linker.world.require("[I")?;
            let lengths = self.allocate(runtime::NEW_ARRAY, ints, Value::int(Expression::Int(dimensions.into())))?;
            for (offset, length) in (ELEMENTS_OFFSET..).step_by(4).zip(self.pop_many(dimensions.into())) {
                self.effect(lengths.expression.clone().store(Storage::INT, offset, length.expression));
            }
            self.allocate(runtime::NEW_ARRAYS, class, lengths)?
        };
        self.push(array);
        Ok(())
    }

    fn allocate(&mut self, helper: Helper, class: ClassId, size: Value) -> Result<Value> {
        let class = Value::object(self.linker.class_address(class)?);
        let object = self.call_helper(helper, vec![class, size])?;
        let object = self.simple(object.unwrap_or(Value::object(0)));
        object.expression.as_variable().inspect(|variable| self.add(Statement::NotNull(*variable)));
        Ok(object)
    }

    pub(super) fn instance_of(&mut self, name: &str) -> Result<()> {
        let object = self.pop();
        let object = self.simple(object);
        let result = self.is_instance(&object, name)?;
        self.push(Value::int(result));
        Ok(())
    }

    pub(super) fn cast(&mut self, name: &str) -> Result<()> {
        let Some(class) = self.linker.world.find(name)?.filter(|_| !self.is_trusted() && name != OBJECT) else {
            return Ok(());
        };
        let object = self.pop();
        let object = self.simple(object);
        let is_other = self.is_instance(&object, name)?.equals_zero();
        let fails = Expression::apply(Select, [object.expression.clone(), Expression::Int(0), is_other]);
        let class = Expression::address(self.linker.class_address(class)?);
        self.check(fails, runtime::BAD_CAST, vec![object.expression.clone(), class], None)?;
        self.push(object);
        Ok(())
    }

    /// Gives 0 or 1. Null needs no test of its own, since all that is read through it is zero.
    pub(super) fn is_instance(&mut self, object: &Value, name: &str) -> Result<Expression> {
        let Some(id) = self.linker.world.find(name)? else { return Ok(Expression::Int(0)) };
        let wanted = Expression::address(self.linker.class_address(id)?);
        let (class, depth) = (&self.linker.world[id], self.linker.world.ancestors(id).len() as u32 - 1);
        let holds_references = name.strip_prefix('[').is_some_and(|element| Kind::of(element) == Kind::Reference);
        let own = object.expression.clone().word(0);
        let found = if class.is_interface() {
            self.interface_table(own, id)?.word(0)
        } else if class.access.has(Access::FINAL) && !holds_references {
            own
        } else if depth < LISTED_SUPERCLASSES && !holds_references {
            own.word(self.linker.superclass_offset(depth)?)
        } else {
            let classes = [own, wanted].map(|class| Value::new(class, Kind::Reference));
            return Ok(self
                .call_helper(runtime::IS_SUBTYPE, classes.into())?
                .map_or(Expression::Int(0), |it| it.expression));
        };
        Ok(Expression::apply(I32Eq, [found, wanted]))
    }

    /// Where a class has its table for an interface, if it implements that.
    pub(super) fn interface_table(&mut self, class: Expression, interface: ClassId) -> Result<Expression> {
        self.linker.class_address(interface)?;
        let class = self.simple(Value::int(class)).expression;
        let world = &mut self.linker.world;
        let key = Expression::address(4 * world[interface].interface_number);
        let distance = Expression::apply(I32And, [class.clone().word(world.offset(CLASS, "interfaceMask")?), key]);
        Ok(Expression::apply(I32Add, [class.word(world.offset(CLASS, "interfaces")?), distance]).word(0))
    }
}

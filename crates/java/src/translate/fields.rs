//! Fields and the elements of arrays.

use wasm_encoder::Instruction::{I32Add, I32GeU, I32Shl};

use super::null_messages::{array_name, class_name};
use super::{Translator, Value};
use crate::class::{Kind, Member, Storage};
use crate::function::Expression;
use crate::link::world::FieldId;
use crate::runtime::{ELEMENTS_OFFSET, LENGTH_OFFSET};
use crate::{Result, runtime};

/// Elsewhere the library stores only into arrays of its own, or through `System.arraycopy`, which has its own check.
const FILLS_CALLERS_ARRAY: [&str; 5] = ["toArray", "keysToArray", "valuesToArray", "fill", "setAll"];

impl Translator<'_, '_> {
    pub(super) fn get_field(&mut self, member: &Member) -> Result<()> {
        let (object, storage) = (self.pop(), Storage::of(&member.descriptor));
        let offset = self.field_or_throw(member)?.map_or(0, |field| self.linker.world[field].offset);
        let object = self.not_null(object, || format!("read field \"{}\"", member.name))?;
        let origin = self.origin(|_| Some(format!("{}.{}", object.origin.as_ref()?, member.name)));
        self.push(Value { origin, ..Value::new(object.expression.load(storage, offset), storage.kind()) });
        Ok(())
    }

    pub(super) fn put_field(&mut self, member: &Member) -> Result<()> {
        let (value, object) = (self.pop(), self.pop());
        let offset = self.field_or_throw(member)?.map_or(0, |field| self.linker.world[field].offset);
        let object = self.not_null(object, || format!("assign field \"{}\"", member.name))?;
        self.effect(object.expression.store(Storage::of(&member.descriptor), offset, value.expression));
        Ok(())
    }

    pub(super) fn get_static(&mut self, member: &Member) -> Result<()> {
        let storage = Storage::of(&member.descriptor);
        let expression = match self.field_or_throw(member)? {
            None => Expression::zero(storage.kind()),
            Some(field) if let Some(constant) = self.linker.world[field].constant.clone() => {
                self.constant(&constant)?.expression
            }
            Some(field) => self.static_field(field)?.load(storage, 0),
        };
        let origin = self.origin(|_| Some(format!("{}.{}", class_name(&member.class), member.name)));
        self.push(Value { origin, ..Value::new(expression, storage.kind()) });
        Ok(())
    }

    pub(super) fn put_static(&mut self, member: &Member) -> Result<()> {
        let field = self.field_or_throw(member)?;
        let address = field.map_or(Ok(Expression::Int(0)), |field| self.static_field(field))?;
        let value = self.pop();
        self.effect(address.store(Storage::of(&member.descriptor), 0, value.expression));
        Ok(())
    }

    fn static_field(&mut self, field: FieldId) -> Result<Expression> {
        self.initialize(field.0)?;
        self.linker.static_address(field).map(Expression::address)
    }

    fn field_or_throw(&mut self, member: &Member) -> Result<Option<FieldId>> {
        let field = self.linker.world.resolve_field(member)?;
        if field.is_none() {
            self.unavailable(&member.class)?;
        }
        Ok(field)
    }

    pub(super) fn length(&mut self) -> Result<()> {
        let array = self.pop();
        let array = self.array_to_index(array);
        let array = self.not_null(array, || "read the array length".into())?;
        self.push(Value::int(array.expression.word(LENGTH_OFFSET)));
        Ok(())
    }

    pub(super) fn load_element(&mut self, storage: Storage) -> Result<()> {
        let (index, array) = (self.pop(), self.pop());
        let origin =
            self.origin(|_| Some(format!("{}[{}]", array.origin.as_ref()?, index.origin.as_deref().unwrap_or("..."))));
        let array = self.array_to_index(array);
        let (address, offset) = self.element(&array, index, storage, "load from")?;
        self.push(Value { origin, ..Value::new(address.load(storage, offset), storage.kind()) });
        Ok(())
    }

    pub(super) fn store_element(&mut self, storage: Storage) -> Result<()> {
        let (mut value, index, array) = (self.pop(), self.pop(), self.pop());
        let (array, index) = (self.array_to_index(array), self.simple(index));
        let (address, offset) = self.element(&array, index, storage, "store to")?;
        if value.kind == Kind::Reference && self.may_store_wrong_class(&array) {
            value = self.simple(value);
            self.call_helper(runtime::CHECK_STORE, vec![array, value.clone()])?;
        }
        self.effect(address.store(storage, offset, value.expression));
        Ok(())
    }

    fn may_store_wrong_class(&self, array: &Value) -> bool {
        // An initialiser keeps a copy of its new array on the stack, and javac has checked its elements.
        let below = self.frame.stack.last().and_then(|below| below.expression.as_variable());
        let is_initializer = array.new_length.is_some() && below == array.expression.as_variable();
        let method = &self.linker.world[self.frame.method].name;
        !is_initializer && (self.is_in_students_code() || FILLS_CALLERS_ARRAY.contains(&&**method))
    }

    /// An optimising compiler would take the load of a row, or of an array in a field, out of its loop.
    fn array_to_index(&mut self, array: Value) -> Value {
        self.simple(Value { expression: array.expression.clone().cached(), ..array })
    }

    /// Checks an index, and gives the element's address in two parts. The length that null has lets no index pass.
    fn element(&mut self, array: &Value, index: Value, storage: Storage, verb: &str) -> Result<(Expression, u32)> {
        let (base, index) = (array.expression.clone(), self.simple(index).expression);
        let is_within = matches!(index, Expression::Int(index) if (0..array.new_length.unwrap_or(0)).contains(&index));
        if !self.is_trusted() && !is_within {
            let fails = Expression::apply(I32GeU, [index.clone(), base.clone().word(LENGTH_OFFSET)]);
            let message = self.null_message(array, || format!("{verb} {} array", array_name(storage)));
            self.check(fails, runtime::BAD_INDEX, vec![base.clone(), index.clone()], Some((array, message)))?;
        }
        if let Expression::Int(index @ 0..=0xffff) = index {
            return Ok((base, ELEMENTS_OFFSET + index.cast_unsigned() * storage.bytes()));
        }
        let distance = Expression::apply(I32Shl, [index, Expression::address(storage.bytes().ilog2())]);
        Ok((Expression::apply(I32Add, [base, distance]), ELEMENTS_OFFSET))
    }
}

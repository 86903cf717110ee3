//! Calls, and the checks that end in one.

use super::inlining::is_slow_path;
use super::null_messages::method_name;
use super::{Translator, Value};
use crate::class::{Dispatch, Implementations, Kind, Member, descriptor};
use crate::function::{Call, Check, Expression, Signature, Statement, Target};
use crate::link::reach::is_bound;
use crate::link::sites::Site;
use crate::link::world::{MethodId, World};
use crate::runtime::{self, Helper};
use crate::{Error, Result};

/// The classes of the runtime that work on raw memory. They get no checks, which could throw at a bad time.
const TRUSTED: [&str; 5] = ["Heap", "Marks", "Collector", "Types", "Watch"];

impl Translator<'_, '_> {
    pub(super) fn invoke(&mut self, dispatch: Dispatch, member: &Member) -> Result<()> {
        let method = self.linker.world.resolve_method(member)?;
        if let Some(method) = method.filter(|_| dispatch == Dispatch::Static) {
            self.initialize(method.0)?;
        }
        let count = descriptor::parameters(&member.descriptor).count() + usize::from(dispatch != Dispatch::Static);
        let mut arguments = self.pop_many(count);
        if dispatch != Dispatch::Static {
            arguments[0] = self.not_null(arguments[0].clone(), || format!("invoke \"{}\"", method_name(member)))?;
        }
        let result = match method {
            Some(method) if dispatch == Dispatch::Virtual => self.call_virtual(method, arguments)?,
            Some(method) => self.call(method, arguments)?,
            None => self.unavailable(&member.class).map(|()| None)?,
        };
        if let Some(kind) = descriptor::result(&member.descriptor).map(Kind::of) {
            let expression = result.map_or(Expression::zero(kind), |value| value.expression);
            let origin = self.origin(|_| Some(method_name(member)));
            self.push(Value { origin, ..Value::new(expression, kind) });
        }
        Ok(())
    }

    fn call_virtual(&mut self, method: MethodId, mut arguments: Vec<Value>) -> Result<Option<Value>> {
        if let Some(only) = only_implementation(&mut self.linker.world, method)? {
            return self.call(only, arguments);
        }
        let Some(slot) = self.linker.world[method].slot else { return self.lacks(method) };
        arguments[0] = self.simple(arguments[0].clone());
        let class = arguments[0].expression.clone().word(0);
        let index = match self.linker.world[method.0].is_interface() {
            true => self.interface_table(class, method.0)?.word(4 + 4 * slot),
            false => class.word(self.linker.slot_offset(slot)?),
        };
        let signature = signature(&self.linker.world, method);
        Ok(self.add_call(Target::Indirect(index, signature.clone()), arguments, signature.result))
    }

    pub(super) fn call_helper(&mut self, helper: Helper, arguments: Vec<Value>) -> Result<Option<Value>> {
        let method = self.linker.world.helper(helper)?;
        self.call(method, arguments)
    }

    /// Gives no value if the method has none, or is known never to return.
    fn call(&mut self, method: MethodId, arguments: Vec<Value>) -> Result<Option<Value>> {
        let world = &self.linker.world;
        if super::intrinsics::is_intrinsic(world, method) {
            return self.intrinsic(method, arguments);
        } else if world[method].code.is_none() && world[method].table_index.is_none() {
            return self.lacks(method);
        } else if self.should_inline(method) {
            return self.inline(method, arguments);
        }
        self.function.blocks[self.block].is_cold |= is_slow_path(world, method);
        let signature = signature(world, method);
        let target = match world[method].table_index {
            _ if !world[method.0].is_prelinked => Target::Method(method),
            Some(index) => Target::Indirect(Expression::address(index), signature.clone()),
            None => return Err(Error::Internal(format!("{} is not in the table", world.describe(method)))),
        };
        Ok(self.add_call(target, arguments, signature.result))
    }

    fn lacks(&mut self, method: MethodId) -> Result<Option<Value>> {
        let world = &self.linker.world;
        self.unavailable(&format!("{}.{}", world[method.0].name, world[method].name)).map(|()| None)
    }

    pub(super) fn add_call(&mut self, target: Target, arguments: Vec<Value>, result: Option<Kind>) -> Option<Value> {
        self.settle_loads();
        let arguments = arguments.into_iter().map(|argument| argument.expression).collect();
        let (call, variable) =
            (Call { target, arguments, site: self.site(None) }, result.map(|it| self.function.variable(it)));
        self.add(Statement::Call(call, variable));
        variable.zip(result).map(|(variable, kind)| Value::new(Expression::Variable(variable), kind))
    }

    /// Calls a helper that throws if a condition holds. It may be about an object, which is then known not to be null.
    pub(super) fn check(
        &mut self,
        fails: Expression,
        helper: Helper,
        arguments: Vec<Expression>,
        about: Option<(&Value, Option<String>)>,
    ) -> Result<()> {
        if matches!(fails, Expression::Int(0)) {
            return Ok(());
        }
        let (object, message) = about.unzip();
        // A program gets its own copy of the helper, since a direct call is less code.
        let target = Target::Method(self.linker.world.helper(helper)?);
        let failure = Call { target, arguments, site: self.site(message.flatten()) };
        self.add(Statement::Check(Check { fails, failure, proves: object.and_then(|it| it.expression.as_variable()) }));
        Ok(())
    }

    /// The site of the current instruction. Stack traces leave out the runtime, and code that has no lines.
    pub(super) fn site(&mut self, message: Option<String>) -> u32 {
        let (world, frame) = (&self.linker.world, &self.frame);
        let (class, parent) = (&world[frame.method.0], frame.parent_site);
        let Some(line) = frame.code.line_at(frame.index).filter(|_| class.package() != runtime::PACKAGE) else {
            return parent;
        };
        let method = format!("{}\n{}\n{}", class.name.replace('/', "."), world[frame.method].name, class.source_file);
        self.linker.sites.number(Site { method, line, parent, message })
    }

    pub(super) fn is_in_students_code(&self) -> bool {
        self.linker.world.is_students(self.frame.method.0)
    }

    pub(super) fn is_trusted(&self) -> bool {
        let name = self.linker.world[self.frame.method.0].name.rsplit_once('/');
        name.is_some_and(|(package, class)| package == runtime::PACKAGE && TRUSTED.contains(&class))
    }
}

/// The method that a virtual call must reach. In the library, one with a slot may yet be overridden by a program.
pub fn only_implementation(world: &mut World, method: MethodId) -> Result<Option<MethodId>> {
    match world[method].implementations.clone() {
        _ if is_bound(world, method) => Ok(Some(method)),
        Implementations::One(only) if world.is_program() || world[method].slot.is_none() => {
            world.named(&only).map(Some)
        }
        _ => Ok(None),
    }
}

pub fn signature(world: &World, method: MethodId) -> Signature {
    Signature { parameters: world[method].parameters(), result: world[method].result() }
}

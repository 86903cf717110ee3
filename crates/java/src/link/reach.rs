//! Finds the methods that can run, by rapid type analysis: a virtual call reaches the classes that are instantiated.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::world::{ClassId, MethodId, World};
use crate::Result;
use crate::class::{Access, Constant, Dispatch, INITIALIZER, Implementations, Instruction, Member, descriptor};

#[derive(Default)]
pub struct Reach {
    /// Each method that can run, and the one that first led to it.
    pub methods: BTreeMap<MethodId, Option<MethodId>>,
    /// The classes that have instances, or that a program may extend.
    pub instantiated: BTreeSet<ClassId>,
    pub initialized: BTreeSet<ClassId>,
    /// By class, those of its methods that are called virtually.
    pub called: BTreeMap<ClassId, BTreeSet<MethodId>>,
    /// Each use of what is absent, or of what a program may not use: the method, the line, and its name.
    pub missing: Vec<(MethodId, Option<u16>, String)>,
    subtypes: HashMap<ClassId, Vec<ClassId>>,
    pending: Vec<MethodId>,
    current: Option<MethodId>,
}

/// Whether a virtual call of a method can only be a call of that very method.
pub fn is_bound(world: &World, method: MethodId) -> bool {
    !world[method].is_virtual() || world[method].access.has(Access::FINAL) || world[method.0].access.has(Access::FINAL)
}

impl Reach {
    pub fn add_method(&mut self, world: &World, method: MethodId) {
        if !world[method.0].is_prelinked && !self.methods.contains_key(&method) {
            self.methods.insert(method, self.current);
            self.pending.push(method);
        }
    }

    pub fn add_call(&mut self, world: &mut World, method: MethodId, dispatch: Dispatch) {
        if dispatch == Dispatch::Static {
            self.add_initialization(world, method.0);
        }
        if dispatch != Dispatch::Virtual || is_bound(world, method) {
            self.add_method(world, method);
        } else if self.called.entry(method.0).or_default().insert(method) {
            for class in self.subtypes.get(&method.0).cloned().unwrap_or_default() {
                self.add_implementation(world, class, method);
            }
        }
    }

    pub fn add_instance(&mut self, world: &mut World, class: ClassId) {
        if world[class].is_prelinked || !self.instantiated.insert(class) {
            return;
        }
        self.add_initialization(world, class);
        for supertype in world.supertypes(class).iter().copied() {
            self.subtypes.entry(supertype).or_default().push(class);
            // The library calls what has a slot.
            let of_library =
                world.methods(supertype).filter(|it| world[supertype].is_prelinked && world[*it].slot.is_some());
            let called = self.called.get(&supertype).into_iter().flatten().copied();
            for method in Vec::from_iter(called.chain(of_library)) {
                self.add_implementation(world, class, method);
            }
        }
    }

    fn add_implementation(&mut self, world: &mut World, class: ClassId, called: MethodId) {
        let Some(selected) = world.select(class, called) else { return };
        self.add_method(world, selected);
        let only = Implementations::One(world.name_of(selected));
        let known = &mut world[called].implementations;
        *known = if [&Implementations::None, &only].contains(&&*known) { only } else { Implementations::Many };
    }

    pub fn add_initialization(&mut self, world: &World, class: ClassId) {
        for class in world.initialized_with(class) {
            if !world[class].is_prelinked && self.initialized.insert(class) {
                let methods = world[class].method(INITIALIZER, "()V").into_iter().chain(enum_values(world, class));
                methods.for_each(|index| self.add_method(world, MethodId(class, index)));
            }
        }
    }

    /// Follows all that has been added.
    pub fn complete(&mut self, world: &mut World) -> Result<()> {
        while let Some(method) = self.pending.pop() {
            self.current = Some(method);
            let Some(code) = world[method].code.clone() else { continue };
            for (index, instruction) in code.live_instructions() {
                if let Some(name) = self.follow(world, instruction)? {
                    self.missing.push((method, code.line_at(index), name));
                }
            }
        }
        self.current = None;
        Ok(())
    }

    /// Gives the name of what the instruction needs and cannot have.
    fn follow(&mut self, world: &mut World, instruction: &Instruction) -> Result<Option<String>> {
        use Instruction::*;
        match instruction {
            New(name) | Push(Constant::Instance(name)) => {
                let Some(class) = usable_class(world, name)? else { return Ok(Some(descriptor::in_source(name))) };
                self.add_instance(world, class);
            }
            Push(Constant::Class(name)) | NewArray(name, _) | Cast(name) | InstanceOf(name) => {
                let Some(class) = usable_class(world, name)? else { return Ok(Some(descriptor::in_source(name))) };
                // `Enum.valueOf` and `EnumMap` start from the class.
                if enum_values(world, class).is_some() {
                    self.add_initialization(world, class);
                }
            }
            GetField(member) | PutField(member) | GetStatic(member) | PutStatic(member) => {
                let field = world
                    .resolve_field(member)?
                    .filter(|_| usable_class(world, &member.class).is_ok_and(|it| it.is_some()));
                let Some(field) = field else { return Ok(Some(name_of(world, member)?)) };
                if world[field].is_static() {
                    self.add_initialization(world, field.0);
                }
            }
            Invoke(dispatch, member) => {
                let resolved = world.resolve_method(member)?;
                let is_allowed = |method: &MethodId| !world[method.0].is_prelinked || world[*method].is_api;
                let Some(method) = resolved.filter(is_allowed) else { return Ok(Some(name_of(world, member)?)) };
                self.add_call(world, method, *dispatch);
            }
            _ => {}
        }
        Ok(None)
    }

    /// The calls that lead to a method, for a message to whoever maintains the library.
    pub fn path_to(&self, world: &World, method: MethodId) -> String {
        let path = std::iter::successors(Some(method), |method| *self.methods.get(method)?);
        Vec::from_iter(path.map(|method| world.describe(method))).join("\n    from ")
    }
}

/// The position of an enum's method `values`.
pub fn enum_values(world: &World, class: ClassId) -> Option<usize> {
    let class = Some(&world[class]).filter(|class| class.access.has(Access::ENUM))?;
    class.method("values", &format!("()[L{};", class.name))
}

fn usable_class(world: &mut World, name: &str) -> Result<Option<ClassId>> {
    Ok(world.find(name)?.filter(|class| !world[*class].is_prelinked || world[*class].is_api))
}

/// The member, or its class if that is what is lacking.
fn name_of(world: &mut World, member: &Member) -> Result<String> {
    let class = descriptor::in_source(&member.class);
    if usable_class(world, &member.class)?.is_none() {
        return Ok(class);
    }
    let name = if member.name.starts_with('<') { format!("new {class}") } else { format!("{class}.{}", member.name) };
    if !member.descriptor.starts_with('(') {
        return Ok(name);
    }
    let parameters =
        descriptor::parameters(&member.descriptor).map(|it| descriptor::in_source(descriptor::class_of(it)));
    Ok(format!("{name}({})", Vec::from_iter(parameters).join(", ")))
}

//! The classes of one compile, loaded on demand.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use bytes::Bytes;

use super::interface::Interface;
use super::selection::{Role, Selection};
use crate::class::descriptor::{self, PRIMITIVES};
use crate::class::{Access, Class, Constant, Field, Instruction, Method, MethodName, Name, OBJECT, patch, reader};
use crate::runtime::{self, HEADER_BYTES};
use crate::{Error, Result, desugar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId(pub ClassId, pub usize);

#[derive(Clone, Copy, Debug)]
pub struct FieldId(pub ClassId, pub usize);

pub struct World<'a> {
    files: &'a BTreeMap<String, Bytes>,
    pub selection: Selection,
    /// In a program's compile, what the base module holds.
    library: Option<&'a Interface<'a>>,
    classes: Vec<Class>,
    /// For each class: itself, its superclasses, and then its interfaces.
    supertypes: Vec<Rc<[ClassId]>>,
    ids: HashMap<Name, Option<ClassId>>,
    /// The classes of lambdas, until they are asked for.
    lambdas: HashMap<Name, Class>,
}

impl<'a> World<'a> {
    pub fn new(files: &'a BTreeMap<String, Bytes>, selection: Selection, library: Option<&'a Interface<'a>>) -> Self {
        let (classes, supertypes, ids, lambdas) = Default::default();
        Self { files, selection, library, classes, supertypes, ids, lambdas }
    }

    /// Whether this is the compile of a program, and not that of a base module.
    pub fn is_program(&self) -> bool {
        self.library.is_some()
    }

    /// Whether a class is one of a program's own.
    pub fn is_students(&self, class: ClassId) -> bool {
        self.is_program() && !self[class].is_prelinked
    }

    /// The classes that are loaded so far, each after its supertypes.
    pub fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId)
    }

    pub fn methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> + use<> {
        (0..self[class].methods.len()).map(move |index| MethodId(class, index))
    }

    pub fn supertypes(&self, class: ClassId) -> Rc<[ClassId]> {
        self.supertypes[class.0].clone()
    }

    /// The class itself, and then each superclass.
    pub fn ancestors(&self, class: ClassId) -> Vec<ClassId> {
        self.supertypes[class.0].iter().copied().filter(|id| *id == class || !self[*id].is_interface()).collect()
    }

    /// The class itself, and the supertypes that are initialised before it.
    pub fn initialized_with(&self, class: ClassId) -> Vec<ClassId> {
        let goes_first =
            |id: ClassId| !self[class].is_interface() && (!self[id].is_interface() || self[id].has_default_methods());
        self.supertypes[class.0].iter().copied().filter(|id| *id == class || goes_first(*id)).collect()
    }

    pub fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self.supertypes[class.0].get(1).copied()
    }

    /// A class, unless it is absent or cut.
    pub fn find(&mut self, name: &str) -> Result<Option<ClassId>> {
        if let Some(id) = self.ids.get(name) {
            return Ok(*id);
        }
        let id = self.read(name)?.map(|class| self.add(class)).transpose()?.flatten();
        self.ids.insert(name.into(), id);
        Ok(id)
    }

    /// A class that the compiler or the runtime cannot do without.
    pub fn require(&mut self, name: &str) -> Result<ClassId> {
        self.find(name)?.ok_or_else(|| Error::Internal(format!("the class {name} is missing")))
    }

    fn read(&mut self, name: &str) -> Result<Option<Class>> {
        if let Some(class) = self.library.map(|library| library.class(name)).transpose()?.flatten() {
            return Ok(Some(class));
        }
        let built_in = Class { name: name.into(), access: Access(Access::PUBLIC | Access::FINAL), ..Class::default() };
        if PRIMITIVES.iter().any(|(_, primitive, _)| *primitive == name) {
            return Ok(Some(Class { is_api: true, ..built_in }));
        }
        if let Some(element) = name.strip_prefix('[') {
            let interfaces = ["java/lang/Cloneable", "java/io/Serializable"].map(Name::from).into();
            let array = Class { superclass: Some(OBJECT.into()), interfaces, ..built_in };
            return Ok(self.find(descriptor::class_of(element))?.map(|id| Class { is_api: self[id].is_api, ..array }));
        }
        match self.lambdas.remove(name) {
            Some(lambda) => Ok(Some(lambda)),
            None if self.selection.of_class(name) == Role::Cut => Ok(None),
            None => self.files.get(&format!("{name}.class")).map(|file| self.read_file(name, file)).transpose(),
        }
    }

    fn read_file(&mut self, name: &str, file: &[u8]) -> Result<Class> {
        let mut class = reader::read(file, false)?;
        if let Some(file) = self.files.get(&format!("{name}{}.class", patch::SUFFIX)).filter(|_| !self.is_program()) {
            patch::apply(&mut class, reader::read(file, true)?);
        }
        for method in &mut class.methods {
            if self.selection.of_method(name, &method.name, &method.descriptor) == Some(Role::Cut) {
                let what = Constant::text(&format!("{}.{}", descriptor::in_source(name), method.name));
                let body = vec![Instruction::Push(what), runtime::UNAVAILABLE.call(), Instruction::Throw];
                *method = Method::synthetic(&method.name, &method.descriptor, method.access.0 & !Access::NATIVE, body);
            }
        }
        self.lambdas.extend(desugar::expand(&mut class)?.into_iter().map(|lambda| (lambda.name.clone(), lambda)));
        Ok(class)
    }

    /// A class can do without an interface that is cut, but not without its superclass.
    fn add(&mut self, mut class: Class) -> Result<Option<ClassId>> {
        let mut supertypes = Vec::new();
        if let Some(name) = &class.superclass {
            let Some(superclass) = self.find(name)? else { return Ok(None) };
            supertypes.extend_from_slice(&self.supertypes(superclass));
        }
        for name in &class.interfaces {
            let inherited = self.find(name)?.map(|interface| self.supertypes(interface)).unwrap_or_default();
            supertypes.extend(Vec::from_iter(inherited.iter().filter(|id| !supertypes.contains(id))));
        }
        if !class.is_prelinked {
            lay_out(&mut class, supertypes.first().map_or(HEADER_BYTES, |superclass| self[*superclass].instance_bytes));
        }
        let id = ClassId(self.classes.len());
        self.classes.push(class);
        self.supertypes.push([id].into_iter().chain(supertypes).collect());
        Ok(Some(id))
    }

    pub fn name_of(&self, method: MethodId) -> MethodName {
        (self[method.0].name.clone(), method.1 as u16)
    }

    pub fn named(&mut self, (class, index): &MethodName) -> Result<MethodId> {
        Ok(MethodId(self.require(class)?, (*index).into()))
    }

    pub fn describe(&self, method: MethodId) -> String {
        format!("{}.{}{}", self[method.0].name, self[method].name, self[method].descriptor)
    }
}

/// Gives each instance field its offset. WebAssembly needs no alignment, so there are no gaps.
fn lay_out(class: &mut Class, start: u32) {
    let mut fields: Vec<_> = class.fields.iter_mut().filter(|field| !field.is_static()).collect();
    fields.sort_by_key(|field| Reverse(field.storage().bytes()));
    class.instance_bytes = start;
    for field in fields {
        field.offset = class.instance_bytes;
        class.instance_bytes += field.storage().bytes();
    }
    class.instance_bytes = class.instance_bytes.next_multiple_of(HEADER_BYTES);
}

macro_rules! index {
    ($id:ty => $output:ty, |$world:ident, $name:ident| $place:expr) => {
        impl Index<$id> for World<'_> {
            type Output = $output;

            fn index(&self, $name: $id) -> &$output {
                let $world = self;
                &$place
            }
        }

        impl IndexMut<$id> for World<'_> {
            fn index_mut(&mut self, $name: $id) -> &mut $output {
                let $world = self;
                &mut $place
            }
        }
    };
}

index!(ClassId => Class, |world, id| world.classes[id.0]);
index!(MethodId => Method, |world, id| world.classes[id.0.0].methods[id.1]);
index!(FieldId => Field, |world, id| world.classes[id.0.0].fields[id.1]);

//! Classes as the compiler sees them: what a class file says, and where linking has put it.

mod bytecode;
pub mod descriptor;
mod instruction;
pub mod patch;
mod pool;
pub mod reader;

use std::rc::Rc;

pub use descriptor::{Kind, Storage};
pub use instruction::*;
use serde::{Deserialize, Serialize};

/// A name or a descriptor. Classes are named as in `java/lang/String`, arrays as in `[I` and primitives as in `int`.
pub type Name = Rc<str>;

pub const OBJECT: &str = "java/lang/Object";
pub const STRING: &str = "java/lang/String";
pub const CLASS: &str = "java/lang/Class";
pub const INITIALIZER: &str = "<clinit>";
pub const CONSTRUCTOR: &str = "<init>";

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Access(pub u16);

impl Access {
    pub const PUBLIC: u16 = 0x1;
    pub const PRIVATE: u16 = 0x2;
    pub const PROTECTED: u16 = 0x4;
    pub const STATIC: u16 = 0x8;
    pub const FINAL: u16 = 0x10;
    pub const VOLATILE: u16 = 0x40;
    pub const NATIVE: u16 = 0x100;
    pub const INTERFACE: u16 = 0x200;
    pub const ABSTRACT: u16 = 0x400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ENUM: u16 = 0x4000;

    pub fn has(self, any_of: u16) -> bool {
        self.0 & any_of != 0
    }

    /// Whether code in another package can name it.
    pub fn is_visible(self) -> bool {
        self.has(Self::PUBLIC | Self::PROTECTED)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Class {
    pub name: Name,
    /// As the source declares it, which for a nested class is not what the JVM checks.
    pub access: Access,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub source_file: Name,
    /// For a nested class. It is empty for an anonymous one.
    pub simple_name: Option<Name>,
    /// The class that it is a member of.
    pub outer: Option<Name>,
    /// Programs may use it.
    pub is_api: bool,
    /// It is in the base module, and this is a program's compile.
    pub is_prelinked: bool,
    pub instance_bytes: u32,
    /// That of its `Class` object, or 0 while it has none.
    pub address: u32,
    /// For an interface, the number by which classes' tables find it.
    pub interface_number: u32,
    /// The method that each entry of its virtual table stands for. An interface lists only its own.
    pub slots: Vec<MethodName>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    /// The value of a static final field, if it is known.
    pub constant: Option<Constant>,
    /// From the start of the object. For a static field it is the address, or 0 while it has none.
    pub offset: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Method {
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    pub code: Option<Rc<Code>>,
    /// Programs may call it.
    pub is_api: bool,
    /// Its place in the module's table of functions.
    pub table_index: Option<u32>,
    /// Its place in virtual tables.
    pub slot: Option<u32>,
    /// What a virtual call of it can reach.
    pub implementations: Implementations,
}

/// A class, and a position among its methods.
pub type MethodName = (Name, u16);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Implementations {
    #[default]
    None,
    One(MethodName),
    Many,
}

impl Class {
    pub fn is_interface(&self) -> bool {
        self.access.has(Access::INTERFACE)
    }

    /// Whether it is an interface that is initialised with each class that implements it.
    pub fn has_default_methods(&self) -> bool {
        self.is_interface() && self.methods.iter().any(|method| !method.access.has(Access::ABSTRACT | Access::STATIC))
    }

    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(package, _)| package)
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<usize> {
        self.methods.iter().position(|method| *method.name == *name && *method.descriptor == *descriptor)
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| *field.name == *name)
    }
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.access.has(Access::STATIC)
    }

    pub fn storage(&self) -> Storage {
        Storage::of(&self.descriptor)
    }
}

impl Method {
    /// One that the compiler writes. It has no lines, so stack traces leave it out.
    pub fn synthetic(name: &str, descriptor: &str, access: u16, instructions: Vec<Instruction>) -> Self {
        Self {
            name: name.into(),
            descriptor: descriptor.into(),
            access: Access(access | Access::SYNTHETIC),
            code: Some(Rc::new(Code { instructions, ..Code::default() })),
            ..Self::default()
        }
    }

    pub fn is_static(&self) -> bool {
        self.access.has(Access::STATIC)
    }

    /// Whether a subclass's method can stand in for it, or it for a superclass's.
    pub fn is_virtual(&self) -> bool {
        !self.access.has(Access::STATIC | Access::PRIVATE) && *self.name != *CONSTRUCTOR
    }

    /// Its parameters, after the receiver if it has one.
    pub fn parameters(&self) -> Vec<Kind> {
        let receiver = (!self.is_static()).then_some(Kind::Reference);
        receiver.into_iter().chain(descriptor::parameters(&self.descriptor).map(Kind::of)).collect()
    }

    pub fn result(&self) -> Option<Kind> {
        descriptor::result(&self.descriptor).map(Kind::of)
    }
}

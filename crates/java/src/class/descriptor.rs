//! Types, as class files spell them.

use serde::{Deserialize, Serialize};
use wasm_encoder::ValType;

/// The type of a value on the operand stack or in a local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

/// The type of a field or of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    Byte,
    Char,
    Short,
    Whole(Kind),
}

/// Each primitive's descriptor, name and box.
pub const PRIMITIVES: [(&str, &str, &str); 9] = [
    ("Z", "boolean", "java/lang/Boolean"),
    ("B", "byte", "java/lang/Byte"),
    ("C", "char", "java/lang/Character"),
    ("S", "short", "java/lang/Short"),
    ("I", "int", "java/lang/Integer"),
    ("J", "long", "java/lang/Long"),
    ("F", "float", "java/lang/Float"),
    ("D", "double", "java/lang/Double"),
    ("V", "void", "java/lang/Void"),
];

impl Kind {
    /// In the order in which the opcodes list them.
    pub const ALL: [Self; 5] = [Self::Int, Self::Long, Self::Float, Self::Double, Self::Reference];

    pub fn of(descriptor: &str) -> Self {
        Storage::of(descriptor).kind()
    }

    /// How many of the JVM's local variables or stack entries it takes.
    pub fn width(self) -> u16 {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }

    pub fn wasm(self) -> ValType {
        match self {
            Self::Int | Self::Reference => ValType::I32,
            Self::Long => ValType::I64,
            Self::Float => ValType::F32,
            Self::Double => ValType::F64,
        }
    }
}

impl Storage {
    pub const INT: Self = Self::Whole(Kind::Int);

    pub fn of(descriptor: &str) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'Z' | b'B') => Self::Byte,
            Some(b'C') => Self::Char,
            Some(b'S') => Self::Short,
            Some(b'I') => Self::INT,
            Some(b'J') => Self::Whole(Kind::Long),
            Some(b'F') => Self::Whole(Kind::Float),
            Some(b'D') => Self::Whole(Kind::Double),
            _ => Self::Whole(Kind::Reference),
        }
    }

    pub fn kind(self) -> Kind {
        if let Self::Whole(kind) = self { kind } else { Kind::Int }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Char | Self::Short => 2,
            Self::Whole(kind) => 4 * u32::from(kind.width()),
        }
    }
}

/// The descriptor of each of a method's parameters.
pub fn parameters(method: &str) -> impl Iterator<Item = &str> {
    let mut rest = method.trim_start_matches('(');
    std::iter::from_fn(move || {
        let element = rest.trim_start_matches('[');
        let length = match element.as_bytes().first()? {
            b')' => return None,
            b'L' => element.find(';')? + 1,
            _ => 1,
        };
        let parameter;
        (parameter, rest) = rest.split_at(rest.len() - element.len() + length);
        Some(parameter)
    })
}

/// The descriptor of what a method returns, unless it is void.
pub fn result(method: &str) -> Option<&str> {
    method.rsplit_once(')').map(|(_, result)| result).filter(|result| *result != "V")
}

/// The name of the class that a descriptor stands for.
pub fn class_of(descriptor: &str) -> &str {
    let primitive = PRIMITIVES.iter().find(|(letter, ..)| *letter == descriptor).map(|(_, name, _)| *name);
    primitive.or_else(|| descriptor.strip_prefix('L')?.strip_suffix(';')).unwrap_or(descriptor)
}

/// The descriptor of a class or an array.
pub fn of_class(name: &str) -> String {
    if name.starts_with('[') { name.into() } else { format!("L{name};") }
}

/// The box of a primitive's descriptor.
pub fn box_of(descriptor: &str) -> Option<&'static str> {
    PRIMITIVES.iter().find(|(letter, ..)| *letter == descriptor).map(|(.., boxed)| *boxed)
}

/// A class as source code names it, such as `java.lang.String[]`.
pub fn in_source(name: &str) -> String {
    match name.strip_prefix('[') {
        Some(element) => in_source(class_of(element)) + "[]",
        None => name.replace('/', "."),
    }
}

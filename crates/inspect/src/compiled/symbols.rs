//! What it takes to find and read the student's variables.

use serde::{Deserialize, Serialize};

use crate::Site;

/// An index of [`Symbols::types`].
pub(super) type TypeId = usize;

/// The student's scopes and variables, and the types that those use.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Symbols {
    pub(super) places: Vec<Place>,
    pub(super) scopes: Vec<Scope>,
    pub(super) globals: Vec<Symbol>,
    pub(super) types: Vec<Type>,
    pub(super) is_cpp: bool,
}

/// A point in the code at which a call notes how far it has come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Place {
    pub site: Site,
    pub scope: usize,
    /// What its line declares has not been made yet.
    pub starts_line: bool,
}

/// A function's body, or a block in it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Scope {
    pub function: String,
    pub parent: Option<usize>,
    pub variables: Vec<Symbol>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Symbol {
    pub name: String,
    /// Where it is declared. A parameter has the site 0, since it is there from the start.
    pub site: Site,
    pub ty: TypeId,
    pub location: Location,
}

/// The steps that lead to an address.
pub(super) type Location = Vec<Move>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Move {
    To(u64),
    ToFrame(i64),
    /// To the address that the call has put in this slot, from one of its locals.
    ToSlot(usize),
    By(u64),
    Follow,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) enum Type {
    /// `void`, a function, or one that cannot be shown.
    #[default]
    Opaque,
    Number {
        size: u64,
        form: Form,
    },
    Enum {
        size: u64,
        names: Vec<(i64, String)>,
    },
    Pointer(TypeId),
    Reference(TypeId),
    Array {
        element: TypeId,
        length: Length,
    },
    Record(Record),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Form {
    Signed,
    Unsigned,
    Character,
    Truth,
    Float,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Length {
    Fixed(u64),
    /// It is in a hidden variable.
    At(Location),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// Without any template arguments.
    pub name: String,
    /// It is the library's.
    pub is_standard: bool,
    pub size: u64,
    pub fields: Vec<Field>,
    pub arguments: Vec<TypeId>,
    /// The template argument that is a number.
    pub count: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Field {
    /// A base class and an anonymous union have none.
    pub name: Option<String>,
    pub ty: TypeId,
    pub offset: u64,
    /// For a bit-field, its first bit from there and its width.
    pub bits: Option<(u32, u32)>,
}

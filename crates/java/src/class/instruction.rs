//! A method's code, with the constant pool looked up and jumps given as indices of instructions.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Kind, Name, Storage};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub handlers: Vec<Handler>,
    /// The first instruction of each stretch of code, ascending, and its line.
    pub lines: Vec<(usize, u16)>,
    #[serde(skip)]
    pub variables: Vec<LocalName>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handler {
    pub range: std::ops::Range<usize>,
    pub target: usize,
    /// Without one, it catches everything.
    pub class: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct LocalName {
    pub range: std::ops::Range<usize>,
    pub slot: u16,
    pub name: Name,
}

/// A field or a method, as code names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// An object that is already in memory, or null.
    Address(u32),
    String(Rc<[u16]>),
    Class(Name),
    /// The one instance of a class that has no fields.
    Instance(Name),
    /// The offset of a class's field, as an `int`.
    Offset(Name, Name),
    /// These three are only arguments of bootstrap methods.
    MethodType(Name),
    Handle(Option<Dispatch>, Rc<Member>),
    Computed(Rc<[Constant]>),
}

/// An `invokedynamic`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallSite {
    pub bootstrap: Name,
    pub arguments: Rc<[Constant]>,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dispatch {
    Static,
    /// A constructor, a private method or a call through `super`.
    Special,
    /// Through a class or an interface.
    Virtual,
}

/// In the order of their opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    GreaterOrEqual,
    Greater,
    LessOrEqual,
}

/// What a conditional jump compares.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Operands {
    /// One value, with zero or null.
    WithZero,
    Two,
    /// Two floating-point values, of which the first counts as the greater or the less if either is NaN.
    Floating {
        nan_is_greater: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    And,
    Or,
    Xor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Instruction {
    Nop,
    Push(Constant),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment(u16, i32),
    /// Drops so many of the JVM's stack entries.
    Pop(u16),
    /// Copies `width` entries from the top to below the next `skip`.
    Duplicate {
        width: u16,
        skip: u16,
    },
    Swap,
    Arithmetic(Operator),
    Convert(Storage),
    If(Relation, Operands, usize),
    Goto(usize),
    /// The cases, ascending, and the default.
    Switch(Rc<[(i32, usize)]>, usize),
    Return,
    Throw,
    GetField(Rc<Member>),
    PutField(Rc<Member>),
    GetStatic(Rc<Member>),
    PutStatic(Rc<Member>),
    Invoke(Dispatch, Rc<Member>),
    InvokeDynamic(Rc<CallSite>),
    New(Name),
    /// The array's class, and how many of its lengths are given.
    NewArray(Name, u8),
    Length,
    LoadElement(Storage),
    StoreElement(Storage),
    Cast(Name),
    InstanceOf(Name),
    Lock,
}

impl Member {
    pub fn new(class: &str, name: &str, descriptor: &str) -> Rc<Self> {
        Rc::new(Self { class: class.into(), name: name.into(), descriptor: descriptor.into() })
    }
}

impl Constant {
    pub const NULL: Self = Self::Address(0);

    pub fn text(text: &str) -> Self {
        Self::String(text.encode_utf16().collect())
    }
}

impl Instruction {
    pub fn call_static(class: &str, name: &str, descriptor: &str) -> Self {
        Self::Invoke(Dispatch::Static, Member::new(class, name, descriptor))
    }

    pub fn call_virtual(class: &str, name: &str, descriptor: &str) -> Self {
        Self::Invoke(Dispatch::Virtual, Member::new(class, name, descriptor))
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Switch(..) | Self::Return | Self::Throw)
    }

    /// Where it may jump.
    pub fn targets(&self) -> Vec<usize> {
        match self {
            Self::If(.., target) | Self::Goto(target) => vec![*target],
            Self::Switch(cases, default) => cases.iter().map(|(_, target)| *target).chain([*default]).collect(),
            _ => Vec::new(),
        }
    }
}

impl Code {
    pub fn line_at(&self, index: usize) -> Option<u16> {
        self.lines[..self.lines.partition_point(|(start, _)| *start <= index)].last().map(|(_, line)| *line)
    }

    /// The instructions that can run, with their indices, in order.
    pub fn live_instructions(&self) -> impl Iterator<Item = (usize, &Instruction)> {
        let mut is_live = vec![false; self.instructions.len()];
        let mut pending: Vec<_> = self.handlers.iter().map(|handler| handler.target).chain([0]).collect();
        while let Some(index) = pending.pop() {
            if index < is_live.len() && !std::mem::replace(&mut is_live[index], true) {
                pending.extend(self.instructions[index].targets());
                pending.extend(self.instructions[index].falls_through().then_some(index + 1));
            }
        }
        self.instructions.iter().enumerate().filter(move |(index, _)| is_live[*index])
    }
}

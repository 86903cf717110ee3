//! Modules that our own compiler of a garbage-collected language made, and that are trusted to follow its conventions.
//!
//! A *base* is a WASI command with the language's library and runtime. An *extension* is one program, which imports the
//! base's memory, table and tag. In both, a function's first parameter is the pointer to its shadow stack.

use wasmparser::{MemArg, Parser, Payload};

/// The custom section by which a pack's module says that it is a base.
const SECTION: &str = "managed";
/// The slot of the table whose function throws the language's own error for a stack overflow.
pub(crate) const OVERFLOW_SLOT: i32 = 1;
/// The stack that it gets for that.
pub(crate) const OVERFLOW_STACK_BYTES: i32 = 64 << 10;
/// The local that points to the shadow stack.
pub(crate) const SHADOW_STACK: u32 = 0;

/// Where a module comes from, which decides what is assumed of its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Unknown,
    /// A pack's module that is no base. Nothing is assumed of it, but it may load code.
    Pack,
    Lowered,
    Base,
    Extension,
    /// The program that is running may have forged it, so its marks change only what it costs.
    Loaded,
}

impl Origin {
    /// For a module that is trusted to say what it is.
    pub fn declared_by(wasm: &[u8]) -> Self {
        let is_mark = |payload| matches!(payload, Payload::CustomSection(section) if section.name() == SECTION);
        if Parser::new(0).parse_all(wasm).map_while(Result::ok).any(is_mark) { Self::Base } else { Self::Pack }
    }

    pub fn is_managed(self) -> bool {
        matches!(self, Self::Base | Self::Extension)
    }

    /// Whether it goes into an instance of another module, whose memory and table it imports.
    pub fn extends(self) -> bool {
        matches!(self, Self::Extension | Self::Loaded)
    }

    /// Whether its loads, stores and branches are priced by their class.
    pub fn has_classes(self) -> bool {
        !matches!(self, Self::Unknown | Self::Pack)
    }

    /// Whether its short loops are unrolled. A pack has many, and spends little time in them.
    pub fn is_unrolled(self) -> bool {
        self != Self::Pack
    }

    /// Whether one of our compilers wrote it, with the two marks below.
    pub fn has_marks(self) -> bool {
        self.is_managed() || self == Self::Loaded
    }

    /// Whether a load is of what is nearly always in the cache, such as an array's length. Only those claim an alignment.
    pub fn marks_as_cached(self, access: MemArg) -> bool {
        self.has_marks() && access.align > 0
    }

    /// Whether the `if` that this code follows is a check that seldom fails, which a `nop` marks.
    pub fn marks_as_rare(self, following: &[u8]) -> bool {
        const NOP: u8 = 0x01;
        self.has_marks() && following.first() == Some(&NOP)
    }
}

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
    Lowered,
    Base,
    Extension,
}

impl Origin {
    /// For a module that is trusted to say what it is.
    pub fn declared_by(wasm: &[u8]) -> Self {
        let is_mark = |payload| matches!(payload, Payload::CustomSection(section) if section.name() == SECTION);
        if Parser::new(0).parse_all(wasm).map_while(Result::ok).any(is_mark) { Self::Base } else { Self::Unknown }
    }

    pub fn is_managed(self) -> bool {
        matches!(self, Self::Base | Self::Extension)
    }

    /// Whether a load is of what is nearly always in the cache, such as an array's length. Only those claim an alignment.
    pub fn marks_as_cached(self, access: MemArg) -> bool {
        self.is_managed() && access.align > 0
    }

    /// Whether the `if` that this code follows is a check that seldom fails, which a `nop` marks.
    pub fn marks_as_rare(self, following: &[u8]) -> bool {
        const NOP: u8 = 0x01;
        self.is_managed() && following.first() == Some(&NOP)
    }
}

//! What compiled code and the runtime agree on. The runtime is Java, in the pack's package `jdk.internal.wasm`.
//!
//! An object starts with the address of its `Class`, and an array goes on with its length. Objects never move.
//! Each function's first parameter points to the free end of the *shadow stack*. Before a call, the caller puts
//! there the references that it still needs, for the collector, and a word with their count and the call's site.

use crate::class::Instruction;

pub const PACKAGE: &str = "jdk/internal/wasm";
/// Its native methods are single instructions.
pub const RAW: &str = "jdk/internal/wasm/Raw";
/// Its native methods are WASI's functions.
pub const WASI: &str = "jdk/internal/wasm/Wasi";
/// Its native methods give the constants of [`region`].
pub const MEMORY_MAP: &str = "jdk/internal/wasm/MemoryMap";
/// An instance of it opens a program's data.
pub const PROGRAM: &str = "jdk/internal/wasm/Program";
/// A method of the runtime with such a name is seldom called, so it is never inlined.
pub const SLOW_SUFFIX: &str = "Slowly";

pub const HEADER_BYTES: u32 = 4;
pub const LENGTH_OFFSET: u32 = 4;
pub const ELEMENTS_OFFSET: u32 = 8;
pub const ALIGNMENT: u32 = 8;
/// After the fields of a `Class` come its first superclasses, from `Object` down, and then its virtual table.
pub const LISTED_SUPERCLASSES: u32 = 6;

/// The low bits of a frame's last word count its references.
pub const COUNT_BITS: u32 = 9;
/// A program's sites are numbered from here, and the library's from 1.
pub const FIRST_PROGRAM_SITE: u32 = 1 << 20;
/// The meter's estimate of a frame is at least this many times its shadow, so the meter's stack runs out first.
pub const FRAME_RATIO: u32 = 5;

/// Where things lie in memory. What a snapshot holds comes last and is dense, so that wasmtime can map it.
pub mod region {
    use std::ops::Range;

    const MIB: u32 = 1 << 20;
    /// Below it all is zero, so a null array has the length 0.
    pub const STACK: Range<u32> = 1024..78 * MIB;
    /// The library's table of sites is copied here when a stack trace first needs it.
    pub const SITES: Range<u32> = STACK.end..84 * MIB;
    /// Roots are the static fields that hold references.
    pub const PROGRAM_ROOTS: Range<u32> = SITES.end..SITES.end + MIB / 8;
    pub const PROGRAM_DATA: Range<u32> = PROGRAM_ROOTS.end..92 * MIB;
    /// One bit for each 8 bytes below 2 GiB.
    pub const MARKS: Range<u32> = PROGRAM_DATA.end..124 * MIB;
    pub const LIBRARY_ROOTS: Range<u32> = MARKS.end..MARKS.end + MIB / 32;
    /// The heap follows the part of this that is used.
    pub const LIBRARY_DATA: Range<u32> = LIBRARY_ROOTS.end..256 * MIB;

    /// The constant that a method of `MemoryMap` gives.
    pub fn named(name: &str) -> Option<u32> {
        Some(match name {
            "stack" => STACK.start,
            "sites" => SITES.start,
            "programRoots" => PROGRAM_ROOTS.start,
            "programData" => PROGRAM_DATA.start,
            "marks" => MARKS.start,
            "libraryRoots" => LIBRARY_ROOTS.start,
            "libraryData" => LIBRARY_DATA.start,
            _ => return None,
        })
    }
}

/// A static method of the runtime that the compiler calls.
#[derive(Clone, Copy)]
pub struct Helper {
    pub class: &'static str,
    pub name: &'static str,
    pub descriptor: &'static str,
}

impl Helper {
    pub fn call(self) -> Instruction {
        Instruction::call_static(self.class, self.name, self.descriptor)
    }
}

macro_rules! helpers {
    ($($constant:ident = $class:ident . $name:ident $descriptor:literal;)*) => {
        $(pub const $constant: Helper = Helper {
            class: concat!("jdk/internal/wasm/", stringify!($class)),
            name: stringify!($name),
            descriptor: $descriptor,
        };)*
        pub const HELPERS: &[Helper] = &[$($constant),*];
    };
}

helpers! {
    PREPARE = Start.prepare "()V";
    RUN = Start.run "()V";
    INITIALIZE = Types.initializeSlowly "(Ljava/lang/Class;)V";
    IS_SUBTYPE = Types.isSubtype "(Ljava/lang/Class;Ljava/lang/Class;)Z";
    CHECK_STORE = Types.checkStore "(Ljava/lang/Object;Ljava/lang/Object;)V";
    IS_NUMBER = Types.isNumber "(Ljava/lang/Object;I)Z";
    ALLOCATE = Heap.allocate "(Ljava/lang/Class;I)Ljava/lang/Object;";
    NEW_ARRAY = Heap.newArray "(Ljava/lang/Class;I)Ljava/lang/Object;";
    NEW_ARRAYS = Heap.newArrays "(Ljava/lang/Class;[I)Ljava/lang/Object;";
    REMAINDER = Arithmetic.remainder "(DD)D";
    THROW = Failures.raise "(Ljava/lang/Throwable;)V";
    CATCH = Failures.caught "()Ljava/lang/Throwable;";
    STACK_OVERFLOW = Failures.stackOverflow "()V";
    NULL_POINTER = Failures.nullPointer "()V";
    BAD_INDEX = Failures.badIndex "(Ljava/lang/Object;I)V";
    BAD_CAST = Failures.badCast "(Ljava/lang/Object;Ljava/lang/Class;)V";
    DIVISION_BY_ZERO = Failures.divisionByZero "()V";
    UNAVAILABLE = Failures.unavailable "(Ljava/lang/String;)Ljava/lang/Throwable;";
    LINE = Watch.line "(I)V";
}

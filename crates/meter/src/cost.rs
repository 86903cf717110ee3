//! The cost table: what each instruction and WASI call costs, and how much fuel makes a second.

use wasmparser::Operator;

use crate::operators::is_simd;

/// The fuel in one second of judge time.
pub const FUEL_PER_SECOND: u64 = 20_000_000_000;

/// Bulk memory instructions, and WASI calls that move data, cost one unit for this many bytes.
pub const BYTES_PER_UNIT: u64 = 1;
/// Bulk table instructions cost this much for each element.
pub const TABLE_ELEMENT: u64 = 128;
/// Each page that `memory.grow` adds, for the page faults and cache misses that follow.
pub const PAGE: u64 = 3_000_000;
/// A chain of loads, such as `x = next[x]` in a loop, has its address sampled once in this many steps.
/// Searches in trees and hash tables end sooner.
pub const CHAIN_SAMPLE_STEPS: u32 = 256;
/// A distance in bytes, and what each step between two samples costs if they lie farther apart. The prices
/// add up. They are below those of real misses, since a chain that ranges widely may still fit in a cache.
pub const CHAIN_MISSES: [(u32, u64); 2] = [(2 << 20, 300), (16 << 20, 500)];
/// A managed module's check for null, for an index or for a class, which a processor always predicts.
pub const RARE_BRANCH: u64 = 1;
/// Every WASI call.
pub const SYSCALL: u64 = 2_000;
/// A write to standard output, which natively goes through the kernel. That is why `endl` on every line is slow.
pub const OUTPUT: u64 = 10_000;
/// Each module that a guest loads, and each of its bytes, for what wasmtime takes to compile them.
pub const LOADED_MODULE: u64 = 10_000_000;
/// See [`LOADED_MODULE`].
pub const LOADED_BYTE: u64 = 30_000;
/// Each path component, directory entry, buffer or subscription that a WASI call handles.
pub const SYSCALL_ITEM: u64 = 500;

/// What a load, a store or a branch is, in C, C++ or Java. The module `classes` says how they are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Class {
    FixedAccess,
    Load,
    DependentLoad,
    Store,
    Branch,
    DependentBranch,
}

impl Class {
    /// Each of them, in order.
    pub const ALL: [Self; 6] =
        [Self::FixedAccess, Self::Load, Self::DependentLoad, Self::Store, Self::Branch, Self::DependentBranch];
}

/// What such an instruction costs, in place of its price in [`instruction`]. `tests/bench/real/fit.mjs` fits these.
pub fn of_class(class: Class) -> u64 {
    match class {
        Class::FixedAccess => 3,
        Class::Load => 3,
        Class::DependentLoad => 15,
        Class::Store => 5,
        Class::Branch => 7,
        Class::DependentBranch => 34,
    }
}

/// The price of a call to the C library's routine that is exported by this name, which is what x86 takes for its work.
pub fn routine(name: &str) -> Option<u64> {
    Some(match name.trim_end_matches(" of any") {
        "x87 compare" | "x87 compare reversed" | "x87 unordered" => 4,
        "x87 add" | "x87 subtract" | "x87 multiply" => 4,
        "x87 from double" | "x87 from float" | "x87 to double" | "x87 to float" => 4,
        "x87 from signed" | "x87 from int" | "x87 from unsigned" => 4,
        "x87 to signed" | "x87 to int" | "x87 to unsigned" | "x87 round" => 16,
        "x87 divide" => 24,
        // `sqrtl` pays for its own call too.
        "x87 square root" => 16,
        "i128 multiply" | "high product" => 4,
        "i128 shift left" | "i128 shift right" | "i128 shift right signed" => 4,
        "i128 divide" | "i128 divide signed" | "i128 remainder" | "i128 remainder signed" => 80,
        _ => return None,
    })
}

/// The price of one instruction, apart from any part that depends on a length.
///
/// Instructions that only name a value or a place are free, as they leave no machine code. The rest
/// are fitted to the times of contest programs under `g++ -O2`, so a branch carries its share of
/// mispredictions and a load its share of cache misses.
///
/// An instruction that is not listed has no price, and a module that uses one is refused.
pub fn instruction(operator: &Operator) -> Option<u64> {
    use Operator::*;
    Some(match operator {
        LocalGet { .. } | LocalSet { .. } | LocalTee { .. } | Drop | Nop => 0,
        I32Const { .. } | I64Const { .. } | F32Const { .. } | F64Const { .. } => 0,
        Block { .. } | Loop { .. } | TryTable { .. } | Else | End | Unreachable => 0,
        I32WrapI64 | I64ExtendI32U => 0,

        Br { .. } => 4,
        BrIf { .. } | If { .. } => 16,
        BrTable { .. } => 24,
        Call { .. } | ReturnCall { .. } => 32,
        CallIndirect { .. } | ReturnCallIndirect { .. } => 48,
        Throw { .. } | ThrowRef => 20_000,

        // A word at a small offset is a field, which is how linked structures are followed.
        I32Load { memarg } if (1..64).contains(&memarg.offset) => 24,
        I32Load { .. } => 5,
        I64Load { .. } | F32Load { .. } | F64Load { .. } | V128Load { .. } => 3,
        I32Load8S { .. } | I32Load8U { .. } | I32Load16S { .. } | I32Load16U { .. } => 3,
        I64Load8S { .. } | I64Load8U { .. } | I64Load16S { .. } | I64Load16U { .. } => 3,
        I64Load32S { .. } | I64Load32U { .. } => 3,
        I32Store { .. } | I64Store { .. } | F32Store { .. } | F64Store { .. } | V128Store { .. } => 4,
        I32Store8 { .. } | I32Store16 { .. } => 4,
        I64Store8 { .. } | I64Store16 { .. } | I64Store32 { .. } => 4,

        Select | TypedSelect { .. } => 2,
        I32Mul | I64Mul => 4,
        I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU => 24,
        F32Add | F32Sub | F32Mul | F32Min | F32Max | F64Add | F64Sub | F64Mul | F64Min | F64Max => 5,
        I32x4Mul | I64x2Mul | F32x4Add | F32x4Sub | F32x4Mul | F64x2Add | F64x2Sub | F64x2Mul => 5,
        F32Div | F64Div | F32x4Div | F64x2Div => 24,
        F32Sqrt | F64Sqrt | F32x4Sqrt | F64x2Sqrt => 40,

        MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } | MemoryGrow { .. } => 64,
        TableFill { .. } | TableCopy { .. } | TableInit { .. } | TableGrow { .. } => 200,
        TableGet { .. } | TableSet { .. } | RefFunc { .. } | DataDrop { .. } | ElemDrop { .. } => 100,

        I32Eqz | I32Eq | I32Ne | I32LtS | I32LtU | I32GtS | I32GtU | I32LeS | I32LeU | I32GeS | I32GeU => 1,
        I64Eqz | I64Eq | I64Ne | I64LtS | I64LtU | I64GtS | I64GtU | I64LeS | I64LeU | I64GeS | I64GeU => 1,
        F32Eq | F32Ne | F32Lt | F32Gt | F32Le | F32Ge | F64Eq | F64Ne | F64Lt | F64Gt | F64Le | F64Ge => 1,
        I32Add | I32Sub | I32And | I32Or | I32Xor | I32Shl | I32ShrS | I32ShrU | I32Rotl | I32Rotr => 1,
        I64Add | I64Sub | I64And | I64Or | I64Xor | I64Shl | I64ShrS | I64ShrU | I64Rotl | I64Rotr => 1,
        I32Clz | I32Ctz | I32Popcnt | I64Clz | I64Ctz | I64Popcnt => 1,
        F32Abs | F32Neg | F32Ceil | F32Floor | F32Trunc | F32Nearest | F32Copysign => 1,
        F64Abs | F64Neg | F64Ceil | F64Floor | F64Trunc | F64Nearest | F64Copysign => 1,
        I32Extend8S | I32Extend16S | I64Extend8S | I64Extend16S | I64Extend32S | I64ExtendI32S => 1,
        I32TruncF32S | I32TruncF32U | I32TruncF64S | I32TruncF64U => 1,
        I64TruncF32S | I64TruncF32U | I64TruncF64S | I64TruncF64U => 1,
        I32TruncSatF32S | I32TruncSatF32U | I32TruncSatF64S | I32TruncSatF64U => 1,
        I64TruncSatF32S | I64TruncSatF32U | I64TruncSatF64S | I64TruncSatF64U => 1,
        F32ConvertI32S | F32ConvertI32U | F32ConvertI64S | F32ConvertI64U | F32DemoteF64 => 1,
        F64ConvertI32S | F64ConvertI32U | F64ConvertI64S | F64ConvertI64U | F64PromoteF32 => 1,
        I32ReinterpretF32 | I64ReinterpretF64 | F32ReinterpretI32 | F64ReinterpretI64 => 1,
        Return | GlobalGet { .. } | GlobalSet { .. } | MemorySize { .. } | TableSize { .. } => 1,
        RefNull { .. } | RefIsNull => 1,
        _ if is_simd(operator) => 1,
        _ => return None,
    })
}

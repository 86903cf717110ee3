//! The cost table: what each instruction and WASI call costs, and how much fuel makes a second.

use wasmparser::Operator;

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
/// Every WASI call.
pub const SYSCALL: u64 = 2_000;
/// Each path component, directory entry, buffer or subscription that a WASI call handles.
pub const SYSCALL_ITEM: u64 = 500;

/// The price of one instruction, apart from any part that depends on a length.
///
/// Instructions that only name a value or a place are free, as they leave no machine code. The rest
/// are fitted to the times of contest programs under `g++ -O2`, so a branch carries its share of
/// mispredictions and a load its share of cache misses.
pub fn instruction(operator: &Operator) -> u64 {
    use Operator::*;
    match operator {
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
        _ => 1,
    }
}

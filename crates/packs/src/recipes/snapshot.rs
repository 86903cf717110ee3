//! Builds an interpreter that starts where it finished setting itself up.
//!
//! The interpreter includes `snapshot.h`, runs once as a guest and writes its own memory to a file,
//! which then becomes the module's data. Its one global, the stack pointer, needs no saving.

use bytes::Bytes;
use wasm_encoder::{ConstExpr, DataCountSection, DataSection, MemorySection, MemoryType, Module, RawSection};
use wasmjudge_core::Fault;
use wasmjudge_core::wasi::Tree;
use wasmjudge_meter::abi::PAGE_BYTES;
use wasmparser::{Parser, Payload};

use crate::builder::{PackBuilder, Unit, assets, file};

/// A browser copies every segment for every case, so stretches of zeros this long are left out.
const GAP_BYTES: usize = 1024;

/// Interpreters are built for 32 bits, on the C library that comes with clang. A precompiled header suits only compiles for this same target.
const TARGET: &str = "-triple wasm32-unknown-wasip1 -target-cpu generic -target-feature +simd128 \
    -target-feature +tail-call -mrelocation-model static -mconstructor-aliases -fvisibility=hidden -disable-free \
    -fgnuc-version=4.2.1 -resource-dir /usr -source-date-epoch 0 -internal-isystem /usr/include \
    -internal-isystem /usr/include/wasm32-wasip1 -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_SIGNAL \
    -D_WASI_EMULATED_GETPID -D_WASI_EMULATED_MMAN";

const LIBRARIES: &str = "-L/usr/lib/wasm32-wasip1 -lwasi-emulated-process-clocks -lwasi-emulated-signal \
    -lwasi-emulated-getpid -lwasi-emulated-mman -lsetjmp -lc /usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a";

/// `snapshot.h`, the interpreter's side of this, and what every interpreter needs to be watched.
pub fn headers() -> Tree {
    assets!(".": "describe.h", "probe.h", "snapshot.h", "text.h")
}

/// One of an interpreter's source files.
pub fn unit(source: impl Into<String>, flags: &[&str]) -> Unit {
    Unit::new(source, &Vec::from_iter(TARGET.split_whitespace().chain(flags.iter().copied())))
}

/// Links an interpreter, whose stack costs nothing until it is used.
pub fn link(
    builder: &PackBuilder,
    objects: &[(String, Bytes)],
    stack_bytes: u32,
    flags: &[&str],
) -> Result<Bytes, Fault> {
    let stack = format!("stack-size={stack_bytes}");
    let command = ["wasm-ld", "-m", "wasm32", "-o", "output", "--stack-first", "-z", &stack, "--strip-all"];
    builder.step("linking");
    builder.combine(&[&command, flags].concat(), objects, LIBRARIES)
}

/// Runs `interpreter --snapshot FILE`, and returns the module that begins with the saved memory.
pub fn take(builder: &PackBuilder, interpreter: &Bytes, files: &Tree) -> Result<Bytes, Fault> {
    builder.step("taking the snapshot");
    let written = builder.run(interpreter, &["interpreter", "--snapshot", "memory"], &[], files)?.files;
    let saved = file(&written.into_iter().collect(), "memory")?;
    let (start, memory) = saved.split_first_chunk().ok_or_else(|| Fault::new("the snapshot is empty"))?;
    with_memory(interpreter, u32::from_le_bytes(*start) as usize, memory).map_err(Fault::new)
}

fn with_memory(wasm: &[u8], start: usize, memory: &[u8]) -> Result<Bytes, wasmparser::BinaryReaderError> {
    let mut data = DataSection::new();
    let blocks: Vec<_> = memory.chunks(GAP_BYTES).enumerate().collect();
    // The first block stays even if it is empty, since the meter finds the top of the stack by it.
    let is_kept = |(index, block): &(usize, &[u8])| *index == 0 || block.iter().any(|byte| *byte != 0);
    for run in blocks.split(|block| !is_kept(block)).filter(|run| !run.is_empty()) {
        let offset = run[0].0 * GAP_BYTES;
        let bytes = memory[offset..].iter().copied().take(run.len() * GAP_BYTES);
        data.active(0, &ConstExpr::i32_const((start + offset) as i32), bytes);
    }
    let minimum = (start + memory.len()) as u64 / PAGE_BYTES;
    let size = MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None };

    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        match (&payload, payload.as_section()) {
            (Payload::MemorySection(_), _) => module.section(MemorySection::new().memory(size)),
            (Payload::DataCountSection { .. }, _) => module.section(&DataCountSection { count: data.len() }),
            (Payload::DataSection(_), _) => module.section(&data),
            (_, Some((id, range))) => module.section(&RawSection { id, data: &wasm[range] }),
            (_, None) => continue,
        };
    }
    Ok(module.finish().into())
}

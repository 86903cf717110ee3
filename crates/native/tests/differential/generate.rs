//! Random WASI commands: a module from wasm-smith, and a `_start` that prints all that it does.

use std::convert::Infallible;

use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, Catch, CodeSection, ConstExpr, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    GlobalSection, GlobalType, HeapType, Ieee32, Ieee64, ImportSection, InstructionSink, MemArg, Module, SectionId,
    TypeSection,
};
use wasmparser::types::Types;
use wasmparser::{Parser, ValType, Validator};

/// Where `_start` keeps its `iovec`. It prints the memory up to the end of the slots.
const VECTOR: i32 = 1024;
const SLOTS: i32 = VECTOR + 16;
/// With no data above it, a stack must be this large to be taken for one.
const STACK_PAGES: u64 = 16;
const STACK_TOP: i32 = (STACK_PAGES << 16) as i32;

/// The module for a seed. Some run to their end; the others trap or loop. One in four has a stack pointer, as C does.
pub fn module(seed: u64) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut entropy = vec![0; 3000];
    random.fill_bytes(&mut entropy);
    let has_stack = seed % 4 == 1;
    let config = wasm_smith::Config {
        disallow_traps: !seed.is_multiple_of(3),
        allow_invalid_funcs: false,
        exceptions_enabled: true,
        simd_enabled: true,
        bulk_memory_enabled: true,
        tail_call_enabled: true,
        relaxed_simd_enabled: false,
        threads_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        wide_arithmetic_enabled: false,
        extended_const_enabled: false,
        custom_page_sizes_enabled: false,
        max_imports: 0,
        min_types: 3,
        max_types: 8,
        min_funcs: 2,
        max_funcs: 6,
        min_globals: has_stack.into(),
        max_globals: 6,
        max_tags: 3,
        max_data_segments: if has_stack { 0 } else { 2 },
        max_element_segments: 2,
        max_elements: 8,
        max_instructions: 400,
        min_memories: 1,
        max_memories: 1,
        max_memory32_bytes: 4 << 16,
        memory_max_size_required: true,
        max_tables: 2,
        max_table_elements: 50,
        table_max_size_required: true,
        ..wasm_smith::Config::default()
    };
    let mut generated = wasm_smith::Module::new(config, &mut Unstructured::new(&entropy)).unwrap();
    if !seed.is_multiple_of(8) {
        // An endless loop then ends in `unreachable`, where the fuel is known exactly.
        generated.ensure_termination(100).unwrap();
    }
    let wasm = generated.to_bytes();
    let types = Validator::new().validate_all(&wasm).unwrap();
    let mut module = Module::new();
    Wrapper { types, random, added_type: 0, has_stack }.parse_core_module(&mut module, Parser::new(0), &wasm).unwrap();
    module.finish()
}

/// Adds an import of `fd_write`, at least one page of memory, and `_start`.
struct Wrapper {
    types: Types,
    random: ChaCha8Rng,
    added_type: u32,
    /// Also adds a stack pointer as the first global, and a frame to every function.
    has_stack: bool,
}

type Written = Result<(), reencode::Error>;

impl Reencode for Wrapper {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(function + 1)
    }

    fn memory_type(&mut self, ty: wasmparser::MemoryType) -> Result<wasm_encoder::MemoryType, reencode::Error> {
        let pages = |own: u64| own.max(1) + if self.has_stack { STACK_PAGES } else { 0 };
        let ty = wasmparser::MemoryType { initial: pages(ty.initial), maximum: ty.maximum.map(pages), ..ty };
        Ok(reencode::utils::memory_type(self, ty))
    }

    fn global_index(&mut self, global: u32) -> Result<u32, reencode::Error> {
        Ok(global + u32::from(self.has_stack))
    }

    fn parse_global_section(
        &mut self,
        globals: &mut GlobalSection,
        section: wasmparser::GlobalSectionReader,
    ) -> Written {
        if self.has_stack {
            let ty = GlobalType { val_type: wasm_encoder::ValType::I32, mutable: true, shared: false };
            globals.global(ty, &ConstExpr::i32_const(STACK_TOP));
        }
        reencode::utils::parse_global_section(self, globals, section)
    }

    fn parse_function_body(&mut self, code: &mut CodeSection, body: wasmparser::FunctionBody) -> Written {
        let mut function = self.new_function_with_parsed_locals(&body)?;
        if self.has_stack {
            // Half of the frame is given back at once, and the rest by `_start`.
            let half = 16 << (self.random.next_u32() % 16);
            function.instructions().global_get(0).i32_const(2 * half).i32_sub().global_set(0);
            function.instructions().global_get(0).i32_const(half).i32_add().global_set(0);
        }
        for operator in body.get_operators_reader()? {
            function.instruction(&self.instruction(operator?)?);
        }
        code.function(&function);
        Ok(())
    }

    fn parse_type_section(&mut self, types: &mut TypeSection, section: wasmparser::TypeSectionReader) -> Written {
        reencode::utils::parse_type_section(self, types, section)?;
        self.added_type = types.len();
        types.ty().function([wasm_encoder::ValType::I32; 4], [wasm_encoder::ValType::I32]);
        types.ty().function([], []);
        Ok(())
    }

    fn parse_import_section(&mut self, imports: &mut ImportSection, _: wasmparser::ImportSectionReader) -> Written {
        *imports = self.imports();
        Ok(())
    }

    fn parse_export_section(&mut self, exports: &mut ExportSection, _: wasmparser::ExportSectionReader) -> Written {
        *exports = self.exports();
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: wasmparser::FunctionSectionReader,
    ) -> Written {
        reencode::utils::parse_function_section(self, functions, section)?;
        functions.function(self.added_type + 1);
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, section: wasmparser::CodeSectionReader) -> Written {
        reencode::utils::parse_code_section(self, code, section)?;
        code.function(&self.start()?);
        Ok(())
    }

    fn intersperse_section_hook(
        &mut self,
        module: &mut Module,
        after: Option<SectionId>,
        before: Option<SectionId>,
    ) -> Written {
        use SectionId::{Code, DataCount, Element, Function, Global, Memory, Start, Table, Tag, Type};
        if after == Some(Type) && before != Some(SectionId::Import) {
            module.section(&self.imports());
        }
        if matches!(after, Some(Function | Table | Memory | Tag | Global))
            && matches!(before, Some(Start | Element | DataCount | Code))
        {
            module.section(&self.exports());
        }
        Ok(())
    }
}

impl Wrapper {
    fn exports(&self) -> ExportSection {
        let start = self.types.as_ref().function_count() + 1;
        ExportSection::new().export("_start", ExportKind::Func, start).export("memory", ExportKind::Memory, 0).clone()
    }

    fn imports(&self) -> ImportSection {
        ImportSection::new().import("wasi_snapshot_preview1", "fd_write", EntityType::Function(self.added_type)).clone()
    }

    /// Calls each function, and after each prints its results, the globals and the start of memory.
    fn start(&mut self) -> Result<Function, reencode::Error> {
        let mut start = Function::new_with_locals_types(SCRATCH.map(|ty| ty.try_into().unwrap()));
        let code = &mut start.instructions();
        let types = self.types.as_ref();
        let globals: Vec<_> = (0..types.global_count()).map(|global| types.global_at(global).content_type).collect();
        let functions: Vec<_> = (0..types.function_count())
            .map(|index| types[types.core_function_at(index)].unwrap_func().clone())
            .collect();
        for (index, ty) in (1..).zip(functions) {
            let mut slots = (SLOTS..).step_by(16);
            code.block(BlockType::Empty).try_table(BlockType::Empty, [Catch::All { label: 0 }]);
            for parameter in ty.params() {
                self.argument(code, *parameter)?;
            }
            code.call(index);
            ty.results().iter().rev().zip(&mut slots).for_each(|(ty, slot)| store(code, *ty, slot));
            code.end().end();
            if self.has_stack {
                code.i32_const(STACK_TOP).global_set(0);
            }
            for ((global, ty), slot) in (0..).zip(&globals).zip(&mut slots) {
                store(code.global_get(self.global_index(global)?), *ty, slot);
            }
            code.i32_const(VECTOR).i64_const(i64::from(slots.next().unwrap()) << 32).i64_store(ANYWHERE);
            code.i32_const(1).i32_const(VECTOR).i32_const(1).i32_const(VECTOR + 8).call(0).drop();
        }
        code.end();
        Ok(start)
    }

    fn argument(&mut self, code: &mut InstructionSink, ty: ValType) -> Written {
        // Small numbers make valid addresses, and large ones NaNs with payloads.
        let bits = self.random.next_u64();
        let bits = [bits % 64, bits, bits | 0x7ff0_0000_7f80_0000, 0][self.random.next_u32() as usize % 4];
        match ty {
            ValType::I32 => code.i32_const(bits as i32),
            ValType::I64 => code.i64_const(bits as i64),
            ValType::F32 => code.f32_const(Ieee32::new(bits as u32)),
            ValType::F64 => code.f64_const(Ieee64::new(bits)),
            ValType::V128 => code.v128_const((u128::from(bits) << 64 | u128::from(self.random.next_u64())) as i128),
            ValType::Ref(reference) => code.ref_null(HeapType::try_from(reference.heap_type())?),
        };
        Ok(())
    }
}

const ANYWHERE: MemArg = MemArg { offset: 0, align: 0, memory_index: 0 };
const SCRATCH: [ValType; 5] = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128];

fn store(code: &mut InstructionSink, ty: ValType, address: i32) {
    let local = SCRATCH.iter().position(|known| *known == ty).unwrap_or_else(|| {
        code.ref_is_null();
        0
    }) as u32;
    code.local_set(local).i32_const(address).local_get(local);
    match SCRATCH[local as usize] {
        ValType::I64 => code.i64_store(ANYWHERE),
        ValType::F32 => code.f32_store(ANYWHERE),
        ValType::F64 => code.f64_store(ANYWHERE),
        ValType::V128 => code.v128_store(ANYWHERE),
        _ => code.i32_store(ANYWHERE),
    };
}

//! Puts the rewritten module together. Custom sections and the guest's exports are dropped.

use std::borrow::Cow;
use std::convert::Infallible;

use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BranchHints, CodeSection, ElementSection, Elements, EntityType, ExportKind, ExportSection, FunctionSection,
    GlobalSection, ImportSection, MemorySection, MemoryType, Module, RawSection, RefType, SectionId, TableSection,
    TableType, TagKind, TagType, TypeSection,
};
use wasmparser::Payload;

use crate::abi::{self, MOST_PAGES, TABLE_ELEMENTS};
use crate::body::{Body, Context};
use crate::call_graph::checked_functions;
use crate::input::Input;
use crate::managed::Origin;
use crate::routines::{self, Routines};
use crate::runtime::{GuestShape, HOP_TABLE_SLOTS, IMPORTS, Runtime};
use crate::{Engine, MemoryLayout, Rejection, Syscall};

struct MoveFunctions;

impl Reencode for MoveFunctions {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(IMPORTS + function)
    }
}

pub(crate) fn assemble(
    input: &Input,
    layout: MemoryLayout,
    routines: &Routines,
    engine: Engine,
) -> Result<Vec<u8>, Rejection> {
    let stack_top = layout.stack_top as i32;
    let mut runtime = Runtime::new(
        engine,
        GuestShape {
            types: input.types.iter().map(|ty| MoveFunctions.func_type(ty.clone())).collect::<Result<_, _>>()?,
            functions: input.function_types.len() as u32,
            globals: input.globals,
            tables: input.tables.len() as u32,
            stack_top,
            most_pages: input.memory.and_then(|memory| memory.maximum).unwrap_or(MOST_PAGES),
            is_managed: input.origin.is_managed(),
        },
    );
    let metered_types = (0..input.types.len() as u32).map(|ty| runtime.metered_type(ty)).collect();
    let context = Context { input, routines, has_stack_pointer: stack_top != 0, metered_types };

    let imports = imports(input, &mut runtime)?;
    let exports = exports(input, &mut runtime);
    let (functions, code, hints) = functions(&context, &mut runtime)?;
    let (globals, elements) = globals_and_elements(input, &runtime)?;
    let mut types = TypeSection::new();
    runtime.types.iter().for_each(|ty| types.ty().func_type(ty));

    let mut module = Module::new();
    let copy = |module: &mut Module, wanted: SectionId| {
        for (id, range) in input.sections.iter().filter_map(Payload::as_section) {
            if id == u8::from(wanted) {
                module.section(&RawSection { id, data: &input.wasm[range] });
            }
        }
    };
    module.section(&types).section(&imports).section(&functions);
    if !input.origin.extends() {
        module.section(&tables(input)?).section(&memory(input)?);
    }
    copy(&mut module, SectionId::Tag);
    module.section(&globals).section(&exports).section(&elements);
    copy(&mut module, SectionId::DataCount);
    module.section(&hints).section(&code);
    copy(&mut module, SectionId::Data);
    Ok(module.finish())
}

const HOP_TABLE: TableType = TableType {
    element_type: RefType::FUNCREF,
    minimum: HOP_TABLE_SLOTS,
    maximum: Some(HOP_TABLE_SLOTS),
    table64: false,
    shared: false,
};

fn imports(input: &Input, runtime: &mut Runtime) -> Result<ImportSection, Rejection> {
    let call_params = [&[I32, I64][..], &[I64; Syscall::ARGUMENTS]].concat();
    let mut imports = ImportSection::new();
    imports.import(abi::MODULE, abi::CALL, EntityType::Function(runtime.type_index(&call_params, &[I64])));
    imports.import(abi::MODULE, abi::WAIT, EntityType::Function(runtime.type_index(&[], &[])));
    imports.import(abi::MODULE, abi::HOP, EntityType::Function(runtime.type_index(&[I32], &[I32])));
    for (slot, ty) in input.imported_slots.iter().zip(&input.function_types) {
        imports.import(abi::TABLE, &slot.to_string(), EntityType::Function(runtime.metered_type(*ty)));
    }
    if let Some(memory) = input.memory.filter(|_| input.origin.extends()) {
        imports.import(abi::BASE, abi::MEMORY, MoveFunctions.memory_type(memory)?);
        if let Some(table) = input.tables.first() {
            imports.import(abi::BASE, abi::TABLE, MoveFunctions.table_type(*table)?);
        }
        imports.import(abi::BASE, abi::HOP_TABLE, HOP_TABLE);
        if let Some(&func_type_idx) = input.tags.first() {
            imports.import(abi::BASE, abi::TAG, TagType { kind: TagKind::Exception, func_type_idx });
        }
        for (position, (ty, _)) in runtime.new_globals[..runtime.shared_globals].iter().enumerate() {
            imports.import(abi::BASE, &abi::shared_global(position), *ty);
        }
    }
    Ok(imports)
}

fn exports(input: &Input, runtime: &mut Runtime) -> ExportSection {
    let mut exports = ExportSection::new();
    if input.origin == Origin::Loaded {
        exports.export(abi::LOADED, ExportKind::Func, IMPORTS + input.exported_functions[0]);
    }
    if input.origin.extends() {
        return exports;
    }
    let entries: Vec<_> =
        input.entries.iter().map(|&entry| (entry, input.function_type(entry).results().len())).collect();
    exports.export(abi::RUN, ExportKind::Func, runtime.add_run(&entries));
    exports.export(abi::GAUGES, ExportKind::Func, runtime.add_gauges());
    exports.export(abi::ENTER, ExportKind::Func, runtime.add_enter());
    exports.export(abi::FLOOR, ExportKind::Global, runtime.globals.floor);
    exports.export(abi::MEMORY, ExportKind::Memory, 0);
    if input.is_extended() {
        exports.export(abi::TABLE, ExportKind::Table, 0);
        exports.export(abi::HOP_TABLE, ExportKind::Table, input.tables.len() as u32);
        for position in 0..runtime.shared_globals {
            exports.export(&abi::shared_global(position), ExportKind::Global, input.globals + position as u32);
        }
    }
    if input.origin == Origin::Base {
        exports.export(abi::TAG, ExportKind::Tag, 0);
    }
    exports
}

fn functions(
    context: &Context,
    runtime: &mut Runtime,
) -> Result<(FunctionSection, CodeSection, BranchHints), Rejection> {
    let input = context.input;
    let (mut functions, mut code, mut hints) = (FunctionSection::new(), CodeSection::new(), BranchHints::new());
    for ty in &input.function_types[input.imported_slots.len()..] {
        functions.function(context.metered_types[*ty as usize]);
    }
    for (syscall, ty) in input.imports.iter().zip(&input.function_types) {
        code.function(&runtime.syscall_stub(*syscall, *ty));
    }
    let indices = input.imported_functions() as u32..;
    for ((index, body), checked) in indices.zip(&input.bodies).zip(checked_functions(input)) {
        if context.routines.contains_key(&index) {
            code.function(&routines::placeholder(context, runtime, index));
            continue;
        }
        let (function, rare_branches) = Body::rewrite(context, runtime, index, body, checked)?;
        code.function(&function);
        if !rare_branches.is_empty() {
            hints.function_hints(IMPORTS + index, rare_branches);
        }
    }
    for (ty, function) in &runtime.functions {
        functions.function(*ty);
        code.function(function);
    }
    Ok((functions, code, hints))
}

fn tables(input: &Input) -> Result<TableSection, Rejection> {
    let mut tables = TableSection::new();
    for table in &input.tables {
        let maximum = Some(table.maximum.map_or(TABLE_ELEMENTS, |declared| declared.min(TABLE_ELEMENTS)));
        tables.table(TableType { maximum, ..MoveFunctions.table_type(*table)? });
    }
    tables.table(HOP_TABLE);
    Ok(tables)
}

fn memory(input: &Input) -> Result<MemorySection, Rejection> {
    let none = MemoryType { minimum: 0, maximum: Some(0), memory64: false, shared: false, page_size_log2: None };
    let mut memories = MemorySection::new();
    memories.memory(input.memory.map_or(Ok(none), |memory| MoveFunctions.memory_type(memory))?);
    Ok(memories)
}

fn globals_and_elements(input: &Input, runtime: &Runtime) -> Result<(GlobalSection, ElementSection), Rejection> {
    let (mut globals, mut elements) = (GlobalSection::new(), ElementSection::new());
    for section in &input.sections {
        match section {
            Payload::GlobalSection(reader) => MoveFunctions.parse_global_section(&mut globals, reader.clone())?,
            Payload::ElementSection(reader) => MoveFunctions.parse_element_section(&mut elements, reader.clone())?,
            _ => {}
        }
    }
    let imported = if input.origin.extends() { runtime.shared_globals } else { 0 };
    for (ty, value) in &runtime.new_globals[imported..] {
        globals.global(*ty, value);
    }
    // An export also declares a function for `ref.func`, and the guest's exports are gone.
    let exported = input.exported_functions.iter().map(|function| IMPORTS + function);
    elements.declared(Elements::Functions(Cow::Owned(exported.chain(runtime.referenced.iter().copied()).collect())));
    Ok((globals, elements))
}

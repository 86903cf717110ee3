//! Compiles all that a module's table and start lead to, and puts the module together.

use std::borrow::Cow;
use std::collections::HashMap;

use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, DataCountSection, DataSection, ElementSection, Elements, EntityType,
    ExportKind, ExportSection, FunctionSection, ImportSection, MemorySection, MemoryType, Module, RefType,
    TableSection, TableType, TagKind, TagSection, TagType, TypeSection, ValType,
};

use crate::class::{Access, INITIALIZER, Kind};
use crate::function::Signature;
use crate::function::emit::{self, Context};
use crate::link::dispatch::Table;
use crate::link::world::MethodId;
use crate::link::{Linker, Stage};
use crate::runtime::{self, Helper, region};
use crate::translate::calls::signature;
use crate::translate::translate;
use crate::{Error, Result};

/// By this section the meter knows a module that has a shadow stack and marks its rare branches.
const MANAGED: &str = "managed";
/// The name under which a program imports the base's memory, table and tag.
const BASE: &str = "base";
const WASI_MODULE: &str = "wasi_snapshot_preview1";

/// The code of a module.
#[derive(Default)]
pub struct Functions {
    types: TypeSection,
    type_indices: HashMap<(Vec<ValType>, Option<ValType>), u32>,
    imports: ImportSection,
    /// In the order of their indices, the imports first.
    methods: Vec<MethodId>,
    indices: HashMap<MethodId, u32>,
    declarations: FunctionSection,
    code: CodeSection,
    /// The function of each entry that the module adds to the table.
    entries: Vec<u32>,
}

impl Context for Functions {
    fn function_index(&mut self, method: MethodId) -> u32 {
        *self.indices.entry(method).or_insert_with(|| {
            self.methods.push(method);
            self.methods.len() as u32 - 1
        })
    }

    fn type_index(&mut self, Signature { parameters, result }: &Signature) -> u32 {
        self.plain_type(&[&[Kind::Int], &parameters[..]].concat(), *result)
    }
}

impl Functions {
    fn plain_type(&mut self, parameters: &[Kind], result: Option<Kind>) -> u32 {
        let key = (parameters.iter().map(|kind| kind.wasm()).collect(), result.map(Kind::wasm));
        *self.type_indices.entry(key).or_insert_with_key(|(parameters, result)| {
            self.types.ty().function(parameters.iter().copied(), *result);
            self.types.len() - 1
        })
    }

    /// The code of a base module, which starts at this method of the runtime.
    pub fn of_base(linker: &mut Linker, start: Helper) -> Result<Self> {
        let mut functions = Self::default();
        let wasi = linker.world.require(runtime::WASI)?;
        for method in linker.world.methods(wasi).filter(|method| linker.world[*method].access.has(Access::NATIVE)) {
            let Signature { parameters, result } = signature(&linker.world, method);
            let ty = functions.plain_type(&parameters, result);
            functions.imports.import(WASI_MODULE, &linker.world[method].name, EntityType::Function(ty));
            functions.function_index(method);
        }
        let start = functions.function_index(linker.world.helper(start)?);
        functions.compile(linker)?;

        let mut entry = wasm_encoder::Function::new([]);
        entry.instructions().i32_const(region::STACK.start.cast_signed()).call(start).end();
        let ty = functions.plain_type(&[], None);
        functions.declarations.function(ty);
        functions.code.function(&entry);
        Ok(functions)
    }

    pub fn of_program(linker: &mut Linker) -> Result<Self> {
        let mut functions = Self::default();
        functions.compile(linker).map(|()| functions)
    }

    /// Code names classes, whose tables name more code.
    fn compile(&mut self, linker: &mut Linker) -> Result<()> {
        loop {
            if let Some(method) = self.methods.get((self.imports.len() + self.code.len()) as usize).copied() {
                self.compile_method(linker, method)?;
            } else if let Some(method) = linker.table.methods.get(self.entries.len()).copied() {
                let has_run = matches!(linker.stage, Stage::Prepared) && *linker.world[method].name == *INITIALIZER;
                let function = if has_run { self.entries[0] } else { self.function_index(method) };
                self.entries.push(function);
            } else if !linker.write_classes()? {
                return Ok(());
            }
        }
    }

    fn compile_method(&mut self, linker: &mut Linker, method: MethodId) -> Result<()> {
        let ty = self.type_index(&signature(&linker.world, method));
        let function = translate(linker, method).and_then(|function| emit::emit(function, self));
        let function = function.map_err(|error| match error {
            Error::Internal(what) => Error::Internal(format!("{what}, in {}", linker.world.describe(method))),
            other => other,
        })?;
        self.declarations.function(ty);
        self.code.function(&function);
        Ok(())
    }

    /// A base module with so many pages of memory and entries in its table. Each part of `data` has its address.
    pub fn into_base(mut self, linker: &Linker, pages: u32, entries: u32, data: &[(u32, &[u8])]) -> Vec<u8> {
        let tag = self.tag();
        let mut segments = DataSection::new();
        segments.passive(linker.sites.encode());
        add_data(&mut segments, data);
        let mut exports = ExportSection::new();
        exports.export("_start", ExportKind::Func, self.methods.len() as u32).export("memory", ExportKind::Memory, 0);
        let mut module = Module::new();
        module.section(&self.types).section(&self.imports).section(&self.declarations);
        module.section(TableSection::new().table(table(entries))).section(MemorySection::new().memory(memory(pages)));
        module.section(TagSection::new().tag(tag)).section(&exports);
        self.finish(module, linker, &segments)
    }

    /// A module that extends such a base.
    pub fn into_extension(mut self, linker: &Linker, pages: u32) -> Vec<u8> {
        let (tag, entries) = (self.tag(), linker.table.first + Table::PROGRAM_ENTRIES);
        self.imports
            .import(BASE, "memory", memory(pages))
            .import(BASE, "table", table(entries))
            .import(BASE, "tag", tag);
        let mut segments = DataSection::new();
        add_data(&mut segments, &[(linker.image.start, &linker.image.bytes)]);
        let mut module = Module::new();
        module.section(&self.types).section(&self.imports).section(&self.declarations);
        self.finish(module, linker, &segments)
    }

    fn tag(&mut self) -> TagType {
        TagType { kind: TagKind::Exception, func_type_idx: self.plain_type(&[], None) }
    }

    fn finish(self, mut module: Module, linker: &Linker, data: &DataSection) -> Vec<u8> {
        let (mut elements, first) = (ElementSection::new(), ConstExpr::i32_const(linker.table.first.cast_signed()));
        elements.active(None, &first, Elements::Functions(Cow::Borrowed(&self.entries)));
        module.section(&elements).section(&DataCountSection { count: data.len() }).section(&self.code).section(data);
        module.section(&CustomSection { name: MANAGED.into(), data: Cow::Borrowed(&[]) });
        module.finish()
    }
}

/// A browser copies every segment for every case, so long stretches of zeros are left out.
fn add_data(segments: &mut DataSection, data: &[(u32, &[u8])]) {
    const GAP_BYTES: usize = 4096;
    for (start, bytes) in data {
        let chunks: Vec<_> = (*start..).step_by(GAP_BYTES).zip(bytes.chunks(GAP_BYTES)).collect();
        for run in chunks.split(|(_, chunk)| chunk.iter().all(|byte| *byte == 0)).filter(|run| !run.is_empty()) {
            let bytes: Vec<_> = run.iter().flat_map(|(_, chunk)| *chunk).copied().collect();
            segments.active(0, &ConstExpr::i32_const(run[0].0.cast_signed()), bytes);
        }
    }
}

fn table(entries: u32) -> TableType {
    let (minimum, maximum) = (entries.into(), Some(entries.into()));
    TableType { element_type: RefType::FUNCREF, minimum, maximum, table64: false, shared: false }
}

fn memory(pages: u32) -> MemoryType {
    MemoryType { minimum: pages.into(), maximum: None, memory64: false, shared: false, page_size_log2: None }
}

//! Validates the guest's module and gathers what the rewrite needs from it.

use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, FuncType, FuncValidatorAllocations, FunctionBody,
    MemoryType, Operator, Parser, Payload, TableType, TypeRef, ValidPayload, Validator, WasmFeatures,
};

use crate::abi::{self, PAGE_BYTES, TABLE_ELEMENTS, TABLES};
use crate::facts::Facts;
use crate::managed::Origin;
use crate::rejection::at_most;
use crate::{MemoryLayout, Rejection, Syscall};

/// What is deterministic, once NaNs are canonical, and runs in every current browser.
pub(crate) const FEATURES: WasmFeatures =
    WasmFeatures::WASM2.union(WasmFeatures::TAIL_CALL).union(WasmFeatures::EXCEPTIONS);

/// Engines allow 1,000, and the meter adds its own.
const MOST_PARAMETERS: u64 = 990;

/// Linkers put the stack pointer in the first global.
pub(crate) const STACK_POINTER: u32 = 0;

#[derive(Default)]
pub(crate) struct Input<'a> {
    pub wasm: &'a [u8],
    pub origin: Origin,
    pub types: Vec<FuncType>,
    /// The type of every function, the imported ones first.
    pub function_types: Vec<u32>,
    pub imports: Vec<Syscall>,
    /// What loaded code imports in their place: the functions in these slots of the guest's table.
    pub imported_slots: Vec<u32>,
    pub bodies: Vec<(FunctionBody<'a>, Facts)>,
    pub tables: Vec<TableType>,
    pub memory: Option<MemoryType>,
    pub globals: u32,
    /// The type of each tag.
    pub tags: Vec<u32>,
    pub exported_functions: Vec<u32>,
    /// The start function, if any, and then `_start`.
    pub entries: Vec<u32>,
    /// The sections that are copied with little or no change.
    pub sections: Vec<Payload<'a>>,
    stack_pointer: Option<u64>,
    lowest_data: Option<u64>,
}

impl<'a> Input<'a> {
    pub fn read(wasm: &'a [u8], origin: Origin) -> Result<Self, Rejection> {
        if !wasm.starts_with(b"\0asm") {
            return Err(Rejection::Invalid("it does not begin with the bytes `\\0asm`".into()));
        }
        let mut input = Self { wasm, origin, ..Self::default() };
        let mut validator = Validator::new_with_features(FEATURES);
        let mut allocations = FuncValidatorAllocations::default();
        let mut parser = Parser::new(0);
        parser.set_features(FEATURES);
        for payload in parser.parse_all(wasm) {
            let payload = payload?;
            if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
                let mut function = function.into_validator(allocations);
                let parameters = input.function_type(function.index()).params().len();
                let facts = Facts::gather(parameters, &body, &mut function, origin)?;
                input.bodies.push((body, facts));
                allocations = function.into_allocations();
            } else {
                input.note(payload)?;
            }
        }
        Ok(input)
    }

    pub fn function_type(&self, function: u32) -> &FuncType {
        &self.types[self.function_types[function as usize] as usize]
    }

    pub fn imported_functions(&self) -> usize {
        self.imports.len() + self.imported_slots.len()
    }

    pub fn layout(&self) -> MemoryLayout {
        let initial_bytes = self.memory.map_or(0, |memory| memory.initial * PAGE_BYTES);
        // A stack-first link puts the data right above the stack, which no other layout does.
        let is_stack_top = |top: &u64| {
            (PAGE_BYTES..=initial_bytes.min(i32::MAX as u64)).contains(top)
                && self.lowest_data.map_or(*top >= 1 << 20, |data| (*top..top + 4096).contains(&data))
        };
        MemoryLayout { initial_bytes, stack_floor: 0, stack_top: self.stack_pointer.filter(is_stack_top).unwrap_or(0) }
    }

    fn has_managed_shape(&self) -> bool {
        self.memory.is_some() && self.tables.len() == 1 && self.tags.len() == 1 && self.globals == 0
    }

    /// With this shape, it links with any guest that loads code.
    fn has_loaded_shape(&self) -> bool {
        let fits_any_memory = self.memory.is_some_and(|memory| (memory.initial, memory.maximum) == (0, None));
        let has_more = self.globals > 0 || !self.tags.is_empty() || !self.tables.is_empty();
        fits_any_memory && !has_more && self.exported_functions.len() == 1
    }

    /// Whether other modules go into its instances.
    pub fn is_extended(&self) -> bool {
        self.origin == Origin::Base || (self.imports.contains(&Syscall::Load) && !self.tables.is_empty())
    }

    fn note(&mut self, payload: Payload<'a>) -> Result<(), Rejection> {
        match &payload {
            Payload::TypeSection(types) => {
                for ty in types.clone().into_iter_err_on_gc_types() {
                    let ty = ty?;
                    let widest = ty.params().len().max(ty.results().len());
                    at_most(widest as u64, MOST_PARAMETERS, "parameters or results in one function")?;
                    self.types.push(ty);
                }
            }
            Payload::ImportSection(imports) if self.origin.extends() => {
                for import in imports.clone().into_imports() {
                    let import = import?;
                    match (import.module, import.name, import.ty) {
                        (abi::BASE, abi::MEMORY, TypeRef::Memory(memory)) => self.memory = Some(memory),
                        (abi::BASE, abi::TABLE, TypeRef::Table(table)) => self.tables.push(table),
                        (abi::BASE, abi::TAG, TypeRef::Tag(tag)) => self.tags.push(tag.func_type_idx),
                        (abi::TABLE, name, TypeRef::Func(ty))
                            if self.origin == Origin::Loaded
                                && let Ok(slot) = name.parse() =>
                        {
                            self.imported_slots.push(slot);
                            self.function_types.push(ty);
                        }
                        (module, name, _) => return Err(Rejection::ForeignImport(format!("{module}.{name}"))),
                    }
                }
            }
            Payload::StartSection { .. } | Payload::ElementSection(_) | Payload::DataSection(_)
                if self.origin == Origin::Loaded =>
            {
                return Err(Rejection::Invalid("loaded code may do nothing until it is called".into()));
            }
            Payload::TableSection(_) | Payload::MemorySection(_) | Payload::TagSection(_) if self.origin.extends() => {
                return Err(Rejection::Invalid("an extension must import its memory, table and tag".into()));
            }
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    let import = import?;
                    let foreign = || Rejection::ForeignImport(format!("{}.{}", import.module, import.name));
                    let TypeRef::Func(ty) = import.ty else { return Err(foreign()) };
                    let syscall = Syscall::find(import.module, import.name, &self.types[ty as usize]);
                    let is_allowed = |syscall: &Syscall| *syscall != Syscall::Load || self.origin == Origin::Pack;
                    self.imports.push(syscall.filter(is_allowed).ok_or_else(foreign)?);
                    self.function_types.push(ty);
                }
            }
            Payload::FunctionSection(functions) => {
                for ty in functions.clone() {
                    self.function_types.push(ty?);
                }
            }
            Payload::TableSection(tables) => {
                at_most(tables.count().into(), TABLES as u64, "tables")?;
                for table in tables.clone() {
                    let ty = table?.ty;
                    at_most(ty.initial, TABLE_ELEMENTS, "elements in one table")?;
                    self.tables.push(ty);
                }
            }
            Payload::MemorySection(memories) => self.memory = memories.clone().into_iter().next().transpose()?,
            Payload::TagSection(tags) => {
                for tag in tags.clone() {
                    self.tags.push(tag?.func_type_idx);
                }
            }
            Payload::GlobalSection(globals) => {
                self.globals = globals.count();
                let first = globals.clone().into_iter().next().transpose()?;
                self.stack_pointer = first.filter(|global| global.ty.mutable).and_then(|g| address(&g.init_expr));
            }
            Payload::ExportSection(exports) => {
                for export in exports.clone() {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.exported_functions.push(export.index);
                        if export.name == "_start" && self.function_type(export.index).params().is_empty() {
                            self.entries.push(export.index);
                        }
                    }
                }
            }
            Payload::StartSection { func, .. } if !self.entries.is_empty() => self.entries.insert(0, *func),
            Payload::ElementSection(elements) => {
                for element in elements.clone() {
                    let element = element?;
                    if let ElementKind::Active { table_index, offset_expr } = element.kind {
                        let count = match element.items {
                            ElementItems::Functions(items) => items.count(),
                            ElementItems::Expressions(_, items) => items.count(),
                        };
                        let table = self.tables[table_index.unwrap_or(0) as usize];
                        place(&offset_expr, count.into(), table.initial)?;
                    }
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments.clone() {
                    let segment = segment?;
                    if let DataKind::Active { offset_expr, .. } = segment.kind {
                        let start = place(&offset_expr, segment.data.len() as u64, self.layout().initial_bytes)?;
                        self.lowest_data = Some(self.lowest_data.map_or(start, |lowest| lowest.min(start)));
                    }
                }
            }
            Payload::End(_) if self.entries.is_empty() && !self.origin.extends() => {
                return Err(Rejection::NoStart);
            }
            Payload::End(_) if self.origin.is_managed() && !self.has_managed_shape() => {
                return Err(Rejection::Invalid("a managed module has one memory, table and tag, and no global".into()));
            }
            Payload::End(_) if self.origin == Origin::Loaded && !self.has_loaded_shape() => {
                let shape =
                    "loaded code imports a memory of any size, exports one function, and has no table or global";
                return Err(Rejection::Invalid(shape.into()));
            }
            _ => {}
        }
        self.sections.push(payload);
        Ok(())
    }
}

fn address(expression: &ConstExpr) -> Option<u64> {
    match expression.get_operators_reader().read() {
        Ok(Operator::I32Const { value }) => Some(value.cast_unsigned().into()),
        _ => None,
    }
}

/// Where a segment starts. One that overhangs is refused here, so that instantiation cannot trap.
fn place(offset: &ConstExpr, length: u64, room: u64) -> Result<u64, Rejection> {
    address(offset)
        .filter(|start| start + length <= room)
        .ok_or_else(|| Rejection::Invalid("a segment does not fit in its memory or table".into()))
}

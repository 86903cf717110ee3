//! Lowers all that lies outside function bodies.

use std::convert::Infallible;

use wasm_encoder::ValType::I32;
use wasm_encoder::reencode::{self, Reencode, utils};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, Function, FunctionSection, GlobalSection, GlobalType, MemoryType, Module,
    TableType, TypeSection,
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, DataKind, ExternalKind, FuncToValidate, FunctionBody,
    FunctionSectionReader, Operator, Parser, Payload, TypeSectionReader, ValidPayload, Validator, ValidatorResources,
    WasmFeatures,
};

use super::Lowered;
use super::addresses::{Checks, Guards};
use super::body::lower_body;
use super::layout::{Layout, NEAR_BYTES};
use crate::Rejection;
use crate::abi::{MOST_PAGES, Signal};
use crate::input::{FEATURES, STACK_POINTER};
use crate::routines::{Routine, Routines};

type Written<T = ()> = Result<T, reencode::Error>;

#[derive(Default)]
pub(super) struct Lowering<'a> {
    wasm: &'a [u8],
    names_faults: bool,
    layout: Layout,
    routines: Routines,
    types: u32,
    bodies: Vec<(FuncToValidate<ValidatorResources>, FunctionBody<'a>)>,
    code: CodeSection,
}

impl<'a> Lowering<'a> {
    /// Validates all but the bodies, which are validated as they are lowered.
    pub fn read(wasm: &'a [u8], names_faults: bool) -> Result<Self, Rejection> {
        let mut this = Self { wasm, names_faults, ..Self::default() };
        let mut validator = Validator::new_with_features(FEATURES | WasmFeatures::MEMORY64);
        let mut segments = Vec::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            match (validator.payload(&payload)?, payload) {
                (ValidPayload::Func(function, body), _) => this.bodies.push((function, body)),
                (_, Payload::TypeSection(types)) => this.types = types.count(),
                (_, Payload::ExportSection(exports)) => {
                    for export in exports {
                        let export = export?;
                        if let (ExternalKind::Func, Some(routine)) = (export.kind, Routine::named(export.name)) {
                            this.routines.insert(export.index, routine);
                        }
                    }
                }
                (_, Payload::DataSection(data)) => {
                    for segment in data {
                        let segment = segment?;
                        if let DataKind::Active { offset_expr, .. } = segment.kind {
                            let start = wide_constant(&offset_expr).unwrap_or(0);
                            segments.push(start..start.saturating_add(segment.data.len() as u64));
                        }
                    }
                }
                _ => {}
            }
        }
        this.layout = Layout::of(&segments)?;
        Ok(this)
    }

    pub fn write(mut self) -> Result<Lowered, Rejection> {
        let first_check = self.bodies.last().map_or(0, |(function, _)| function.index + 1);
        let checks = Checks { null: first_check, read_only: first_check + 1 };
        let guards = Guards { store: self.layout.store_guard, checks: self.names_faults.then_some(checks) };
        for (function, body) in std::mem::take(&mut self.bodies) {
            // A routine touches only its caller's frame.
            let guards = Some(guards).filter(|_| !self.routines.contains_key(&function.index));
            self.code.function(&lower_body(function.into_validator(Default::default()), &body, guards)?);
        }
        for (index, signal) in [(checks.null, Signal::NullPointer), (checks.read_only, Signal::ReadOnly)] {
            self.code.function(&check());
            self.routines.insert(index, Routine::stopping_with(signal));
        }
        let (mut module, wasm) = (Module::new(), self.wasm);
        self.parse_core_module(&mut module, Parser::new(0), wasm)?;
        let (stack_floor, stack_top) = (self.layout.stack_floor().into(), self.layout.stack_top.into());
        Ok(Lowered { wasm: module.finish(), routines: self.routines, stack_floor, stack_top })
    }
}

/// `(address less guard, guard, limit)`: traps if the address is near null or below the limit, or else passes it on.
fn check() -> Function {
    let (guarded, guard, limit) = (0, 1, 2);
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.local_get(guarded).local_get(guard).i32_add().i32_const(NEAR_BYTES as i32).i32_add();
    code.local_get(limit).i32_const(NEAR_BYTES as i32).i32_add().i32_lt_u();
    code.if_(BlockType::Empty).unreachable().end().local_get(guarded).end();
    function
}

fn wide_constant(expression: &wasmparser::ConstExpr) -> Option<u64> {
    match expression.get_operators_reader().read() {
        Ok(Operator::I64Const { value }) => Some(value.cast_unsigned()),
        _ => None,
    }
}

impl Reencode for Lowering<'_> {
    type Error = Infallible;

    fn parse_type_section(&mut self, types: &mut TypeSection, section: TypeSectionReader) -> Written {
        utils::parse_type_section(self, types, section)?;
        types.ty().function([I32; 3], [I32]);
        Ok(())
    }

    fn parse_function_section(&mut self, functions: &mut FunctionSection, section: FunctionSectionReader) -> Written {
        utils::parse_function_section(self, functions, section)?;
        functions.function(self.types).function(self.types);
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, _: CodeSectionReader) -> Written {
        *code = std::mem::take(&mut self.code);
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Written {
        Ok(())
    }

    fn memory_type(&mut self, memory: wasmparser::MemoryType) -> Written<MemoryType> {
        // A program that needs more than there is then fails to start for want of memory, like any other.
        Ok(MemoryType { memory64: false, minimum: memory.initial.min(MOST_PAGES), ..utils::memory_type(self, memory) })
    }

    fn table_type(&mut self, table: wasmparser::TableType) -> Written<TableType> {
        Ok(TableType { table64: false, ..utils::table_type(self, table)? })
    }

    fn parse_global(&mut self, globals: &mut GlobalSection, global: wasmparser::Global) -> Written {
        if globals.len() == STACK_POINTER {
            let ty = GlobalType { val_type: I32, mutable: true, shared: false };
            globals.global(ty, &ConstExpr::i32_const(self.layout.stack_top as i32));
        } else {
            globals.global(self.global_type(global.ty)?, &utils::const_expr(self, global.init_expr)?);
        }
        Ok(())
    }

    /// With the globals left out, these are the places of segments.
    fn const_expr(&mut self, expression: wasmparser::ConstExpr) -> Written<ConstExpr> {
        match wide_constant(&expression) {
            Some(place) => Ok(ConstExpr::i32_const(place as i32)),
            None => utils::const_expr(self, expression),
        }
    }
}

//! A slow meter that is plainly right: the module calls the host before every instruction.
//!
//! It shares only the cost table with the real one. Cranelift makes its NaNs canonical.

use std::convert::Infallible;
use std::sync::LazyLock;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, EntityType, ImportSection, Module, TypeSection, ValType};
use wasmjudge_core::wasi::{Crash, Ending};
use wasmjudge_meter::cost;
use wasmparser::{Operator, Parser};
use wasmtime::{Caller, Config, Engine, Linker, Store, ThrownException, Trap, bail};

/// The generated modules import only `fd_write`, so these follow it.
const CHARGE: u32 = 1;
const CHARGE_BYTES: u32 = 2;
const CHARGE_ELEMENTS: u32 = 3;
const BEFORE_GROWTH: u32 = 4;
const AFTER_GROWTH: u32 = 5;
const MOVE_STACK: u32 = 6;
const ADDED: [&str; 6] = ["charge", "bytes", "elements", "before_growth", "after_growth", "move_stack"];
pub const STACK_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Run {
    pub fuel: u64,
    pub stdout: Vec<u8>,
    pub was_refused_memory: bool,
    /// The least that the first global was set to, other than by adding to it.
    pub lowest_stack_pointer: i32,
    /// As it was at the end.
    pub memory: Vec<u8>,
    most_fuel: u64,
    growth: u32,
}

impl Run {
    fn charge(&mut self, fuel: u64) -> wasmtime::Result<()> {
        self.fuel += fuel;
        if self.fuel > self.most_fuel {
            bail!(Trap::OutOfFuel);
        }
        Ok(())
    }
}

struct Instrument {
    has_stack: bool,
    added_type: u32,
}

type Written = Result<(), reencode::Error>;

impl Reencode for Instrument {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(if function == 0 { 0 } else { function + ADDED.len() as u32 })
    }

    fn parse_type_section(&mut self, types: &mut TypeSection, section: wasmparser::TypeSectionReader) -> Written {
        reencode::utils::parse_type_section(self, types, section)?;
        self.added_type = types.len();
        types.ty().function([ValType::I32], [ValType::I32]);
        Ok(())
    }

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        section: wasmparser::ImportSectionReader,
    ) -> Written {
        reencode::utils::parse_import_section(self, imports, section)?;
        ADDED.iter().for_each(|name| _ = imports.import("reference", name, EntityType::Function(self.added_type)));
        Ok(())
    }

    fn parse_function_body(&mut self, code: &mut CodeSection, body: wasmparser::FunctionBody) -> Written {
        use Operator::*;
        let mut function = self.new_function_with_parsed_locals(&body)?;
        let mut previous = Nop;
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            let follows_addition = std::mem::replace(&mut previous, operator.clone()) == I32Add;
            let mut before = function.instructions();
            if let price @ 1.. = cost::instruction(&operator).unwrap() {
                before.i32_const(price as i32).call(CHARGE).drop();
            }
            match operator {
                MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } => _ = before.call(CHARGE_BYTES),
                TableFill { .. } | TableCopy { .. } | TableInit { .. } | TableGrow { .. } => {
                    before.call(CHARGE_ELEMENTS);
                }
                MemoryGrow { .. } => {
                    before.call(BEFORE_GROWTH).memory_grow(0).call(AFTER_GROWTH);
                    continue;
                }
                GlobalSet { global_index: 0 } if self.has_stack && !follows_addition => _ = before.call(MOVE_STACK),
                _ => {}
            }
            function.instruction(&self.instruction(operator)?);
        }
        code.function(&function);
        Ok(())
    }
}

static LINKER: LazyLock<Linker<Run>> = LazyLock::new(|| {
    let mut config = Config::new();
    config.wasm_exceptions(true).cranelift_nan_canonicalization(true).cranelift_opt_level(wasmtime::OptLevel::None);
    config.max_wasm_stack(STACK_BYTES / 2).async_stack_size(STACK_BYTES).parallel_compilation(false);
    let mut linker = Linker::new(&Engine::new(&config).unwrap());
    let steps: [fn(&mut Run, u32) -> u64; 6] = [
        |_, price| price.into(),
        |_, bytes| u64::from(bytes) / cost::BYTES_PER_UNIT,
        |_, elements| u64::from(elements) * cost::TABLE_ELEMENT,
        |run, pages| {
            run.growth = pages;
            0
        },
        |run, previous| {
            run.was_refused_memory |= previous == u32::MAX;
            if previous == u32::MAX { 0 } else { u64::from(run.growth) * cost::PAGE }
        },
        |run, pointer| {
            run.lowest_stack_pointer = run.lowest_stack_pointer.min(pointer.cast_signed());
            0
        },
    ];
    for (name, step) in ADDED.into_iter().zip(steps) {
        let import = move |mut caller: Caller<Run>, value: u32| {
            let price = step(caller.data_mut(), value);
            caller.data_mut().charge(price).map(|()| value)
        };
        linker.func_wrap("reference", name, import).unwrap();
    }
    let write = |mut caller: Caller<Run>, _: u32, vector: u32, _: u32, written: u32| {
        let (memory, run) = caller.get_export("memory").unwrap().into_memory().unwrap().data_and_store_mut(&mut caller);
        let length = *memory[vector as usize + 4..].first_chunk().unwrap();
        run.stdout.extend(&memory[..u32::from_le_bytes(length) as usize]);
        memory[written as usize..][..4].copy_from_slice(&length);
        run.charge(cost::SYSCALL + cost::OUTPUT + u64::from(u32::from_le_bytes(length)) / cost::BYTES_PER_UNIT)
            .map(|()| 0)
    };
    linker.func_wrap("wasi_snapshot_preview1", "fd_write", write).unwrap();
    linker
});

/// Runs a generated module until it ends or has used more than `most_fuel`.
pub fn run(wasm: &[u8], stack_top: i32, most_fuel: u64) -> (Ending, Run) {
    let mut module = Module::new();
    Instrument { has_stack: stack_top > 0, added_type: 0 }
        .parse_core_module(&mut module, Parser::new(0), wasm)
        .unwrap();
    let module = wasmtime::Module::new(LINKER.engine(), module.finish()).unwrap();
    let mut store = Store::new(LINKER.engine(), Run { most_fuel, lowest_stack_pointer: stack_top, ..Run::default() });
    let result = LINKER.instantiate(&mut store, &module).and_then(|instance| {
        let result = instance.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ());
        store.data_mut().memory = instance.get_memory(&mut store, "memory").unwrap().data(&store).into();
        result
    });
    let ending = result.map_or_else(
        |error| match error.downcast_ref::<Trap>() {
            Some(Trap::OutOfFuel) => Ending::OutOfTime,
            Some(Trap::UnreachableCodeReached) => Ending::Crash(Crash::Abort),
            Some(Trap::IntegerDivisionByZero) => Ending::Crash(Crash::DivisionByZero),
            Some(Trap::IntegerOverflow | Trap::BadConversionToInteger) => Ending::Crash(Crash::Overflow),
            Some(_) => Ending::Crash(Crash::BadAddress),
            None if error.is::<ThrownException>() => Ending::Crash(Crash::UncaughtException),
            None => panic!("{error:?}"),
        },
        |()| Ending::Exit(0),
    );
    (ending, store.into_data())
}

//! The functions and globals that the meter adds to a module.

use std::collections::HashMap;

use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::{BlockType, ConstExpr, FuncType, Function, GlobalType, InstructionSink, ValType};

use crate::abi::{self, Signal};
use crate::managed::{OVERFLOW_SLOT, OVERFLOW_STACK_BYTES};
use crate::{Engine, Syscall, chains, cost};

const CALL_IMPORT: u32 = 0;
const WAIT_IMPORT: u32 = 1;
const HOP_IMPORT: u32 = 2;
/// The guest's functions move up by this many places; its imports become stubs.
pub(crate) const IMPORTS: u32 = 3;

/// Slots of the hop table: the function to continue, and the adapter for its type.
const HOP_TARGET: i32 = 0;
const HOP_ADAPTER: i32 = 1;
pub(crate) const HOP_TABLE_SLOTS: u64 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Globals {
    pub fuel: u32,
    pub signal: u32,
    pub refused: u32,
    pub lowest_stack_pointer: u32,
    pub page_limit: u32,
    pub floor: u32,
    pub hop_stack: u32,
    /// The address at which each chain of the latest loop was last sampled.
    pub chain_samples: [u32; chains::MOST_LOADS],
}

/// Everything that is added, each part numbered after the guest's own.
pub(crate) struct Runtime {
    pub engine: Engine,
    pub types: Vec<FuncType>,
    pub functions: Vec<(u32, Function)>,
    pub new_globals: Vec<(GlobalType, ConstExpr)>,
    /// How many of those, from the first, a base shares with its extension. The rest carry values across a hop.
    pub shared_globals: usize,
    /// Functions named by `ref.func`, which must be declared.
    pub referenced: Vec<u32>,
    pub globals: Globals,
    /// `(fuel, signal)`: writes both down and traps.
    pub stop: u32,
    /// Stands in for `memory.grow`, and is called as a guest function is.
    pub grow: u32,
    /// `(fuel)`: traps for a stack overflow. In a managed module, it also takes the shadow stack, and throws.
    pub overflow: u32,
    /// `(stack, fuel, target)`, and then the same: calls `overflow` if the stack is used up, else notes where to continue.
    pub prepare_hop: u32,
    /// The unmetered copy of each routine that is called.
    pub routines: HashMap<u32, u32>,
    hop_table: u32,
    first_function: u32,
    first_global: u32,
    type_indices: HashMap<FuncType, u32>,
    hops: HashMap<u32, u32>,
    spill_slots: HashMap<(ValType, usize), u32>,
}

pub(crate) struct GuestShape {
    pub types: Vec<FuncType>,
    pub functions: u32,
    pub globals: u32,
    pub tables: u32,
    pub stack_top: i32,
    pub most_pages: u64,
    pub is_managed: bool,
}

impl Runtime {
    pub fn new(engine: Engine, guest: GuestShape) -> Self {
        let mut new_globals = Vec::new();
        let mut global = |val_type, init| {
            new_globals.push((GlobalType { val_type, mutable: true, shared: false }, init));
            guest.globals + new_globals.len() as u32 - 1
        };
        let globals = Globals {
            fuel: global(I64, ConstExpr::i64_const(0)),
            signal: global(I32, ConstExpr::i32_const(0)),
            refused: global(I32, ConstExpr::i32_const(0)),
            lowest_stack_pointer: global(I32, ConstExpr::i32_const(guest.stack_top)),
            page_limit: global(I32, ConstExpr::i32_const(0)),
            floor: global(I32, ConstExpr::i32_const(0)),
            hop_stack: global(I32, ConstExpr::i32_const(0)),
            chain_samples: std::array::from_fn(|_| global(I32, ConstExpr::i32_const(0))),
        };
        let mut runtime = Self {
            engine,
            types: guest.types,
            functions: Vec::new(),
            shared_globals: new_globals.len(),
            new_globals,
            referenced: Vec::new(),
            globals,
            stop: 0,
            grow: 0,
            overflow: 0,
            prepare_hop: 0,
            routines: HashMap::new(),
            hop_table: guest.tables,
            first_function: IMPORTS + guest.functions,
            first_global: guest.globals,
            type_indices: HashMap::new(),
            hops: HashMap::new(),
            spill_slots: HashMap::new(),
        };
        runtime.stop = runtime.add(&[I64, I32], &[], &[], |code| {
            code.local_get(0).global_set(globals.fuel).local_get(1).global_set(globals.signal).unreachable();
        });
        runtime.grow = runtime.add_grow(guest.most_pages, guest.is_managed);
        runtime.overflow = runtime.add_overflow(guest.is_managed);
        runtime.prepare_hop = runtime.add_prepare_hop(guest.is_managed);
        runtime
    }

    pub fn type_index(&mut self, params: &[ValType], results: &[ValType]) -> u32 {
        let ty = FuncType::new(params.iter().copied(), results.iter().copied());
        *self.type_indices.entry(ty).or_insert_with_key(|ty| {
            self.types.push(ty.clone());
            self.types.len() as u32 - 1
        })
    }

    /// A guest's function type with the stack and fuel added.
    pub fn metered_type(&mut self, guest_type: u32) -> u32 {
        let ty = &self.types[guest_type as usize];
        let (params, results) = ([ty.params(), &[I32, I64]].concat(), [ty.results(), &[I64]].concat());
        self.type_index(&params, &results)
    }

    /// The type of a block that yields what a guest's function type returns.
    pub fn result_block(&mut self, guest_type: u32) -> BlockType {
        match self.types[guest_type as usize].results().to_vec().as_slice() {
            [] => BlockType::Empty,
            [only] => BlockType::Result(*only),
            results => BlockType::FunctionType(self.type_index(&[], results)),
        }
    }

    /// The body that stands in for an imported WASI function.
    pub fn syscall_stub(&self, syscall: Syscall, guest_type: u32) -> Function {
        let ty = &self.types[guest_type as usize];
        let fuel = ty.params().len() as u32 + 1;
        let reply = fuel + 1;
        function(&[I64], |code| {
            code.local_get(fuel).global_set(self.globals.fuel);
            code.loop_(BlockType::Empty).i32_const(syscall as i32).local_get(fuel);
            for position in 0..Syscall::ARGUMENTS {
                match ty.params().get(position) {
                    Some(I32) => code.local_get(position as u32).i64_extend_i32_u(),
                    Some(_) => code.local_get(position as u32),
                    None => code.i64_const(0),
                };
            }
            code.call(CALL_IMPORT).local_tee(reply).i64_const(abi::BLOCKED).i64_eq();
            code.if_(BlockType::Empty).call(WAIT_IMPORT).br(1).end().end();
            code.local_get(reply).i64_const(abi::STOP).i64_eq().if_(BlockType::Empty).unreachable().end();
            if !ty.results().is_empty() {
                code.local_get(reply).i32_wrap_i64().i32_const((1 << abi::ERRNO_BITS) - 1).i32_and();
            }
            code.local_get(fuel).local_get(reply).i64_const(abi::ERRNO_BITS).i64_shr_u().i64_sub();
        })
    }

    /// [`abi::RUN`], given each entry function and the number of its results.
    pub fn add_run(&mut self, entries: &[(u32, usize)]) -> u32 {
        let globals = self.globals;
        let (fuel, stack, pages) = (0, 1, 2);
        self.add(&[I64, I32, I32], &[], &[], |code| {
            code.local_get(pages).global_set(globals.page_limit).local_get(fuel).global_set(globals.fuel);
            for &(entry, results) in entries {
                code.local_get(stack).global_get(globals.fuel).call(IMPORTS + entry).global_set(globals.fuel);
                for _ in 0..results {
                    code.drop();
                }
            }
        })
    }

    /// [`abi::GAUGES`].
    pub fn add_gauges(&mut self) -> u32 {
        let globals = self.globals;
        self.add(&[], &[I64; 4], &[], |code| {
            code.global_get(globals.fuel);
            for global in [globals.signal, globals.refused, globals.lowest_stack_pointer] {
                code.global_get(global).i64_extend_i32_s();
            }
        })
    }

    /// [`abi::ENTER`].
    pub fn add_enter(&mut self) -> u32 {
        let (table, adapter_type) = (self.hop_table, self.type_index(&[], &[]));
        self.add(&[], &[], &[], |code| _ = code.i32_const(HOP_ADAPTER).call_indirect(table, adapter_type))
    }

    /// A function of this metered type that calls the prepared target on a fresh engine stack.
    ///
    /// Values cross in globals, since JavaScript cannot carry vectors or the bits of a NaN.
    pub fn hop(&mut self, metered_type: u32) -> u32 {
        if let Some(hop) = self.hops.get(&metered_type) {
            return *hop;
        }
        let ty = self.types[metered_type as usize].clone();
        let (arguments, results) = (self.spill(ty.params()), self.spill(ty.results()));
        let (table, hop_stack) = (self.hop_table, self.globals.hop_stack);
        let adapter = self.add(&[], &[], &[], |code| {
            arguments.iter().for_each(|slot| _ = code.global_get(*slot));
            code.i32_const(HOP_TARGET).call_indirect(table, metered_type);
            results.iter().rev().for_each(|slot| _ = code.global_set(*slot));
        });
        let hop = self.add(ty.params(), ty.results(), &[], |code| {
            (0..).zip(&arguments).for_each(|(local, slot)| _ = code.local_get(local).global_set(*slot));
            code.i32_const(HOP_ADAPTER).ref_func(adapter).table_set(table);
            code.global_get(hop_stack).call(HOP_IMPORT).if_(BlockType::Empty).unreachable().end();
            results.iter().for_each(|slot| _ = code.global_get(*slot));
        });
        self.referenced.push(adapter);
        self.hops.insert(metered_type, hop);
        hop
    }

    fn add_overflow(&mut self, is_managed: bool) -> u32 {
        let (stop, signal) = (self.stop, Signal::StackOverflow as i32);
        let (fuel, shadow_stack) = (0, 1);
        if !is_managed {
            return self.add(&[I64], &[], &[], |code| _ = code.local_get(fuel).i32_const(signal).call(stop));
        }
        let thrower = self.type_index(&[I32, I32, I64], &[I64]);
        self.add(&[I64, I32], &[], &[], |code| {
            code.local_get(shadow_stack).i32_const(OVERFLOW_STACK_BYTES).local_get(fuel);
            code.i32_const(OVERFLOW_SLOT).call_indirect(0, thrower).i32_const(signal).call(stop);
        })
    }

    fn add_prepare_hop(&mut self, is_managed: bool) -> u32 {
        let (overflow, table, hop_stack) = (self.overflow, self.hop_table, self.globals.hop_stack);
        let (stack, fuel, target, shadow_stack) = (0, 1, 2, 3);
        let params: Vec<_> = [I32, I64, ValType::FUNCREF].into_iter().chain(is_managed.then_some(I32)).collect();
        self.add(&params, &[], &[], |code| {
            code.local_get(stack).i32_const(0).i32_lt_s().if_(BlockType::Empty).local_get(fuel);
            if is_managed {
                code.local_get(shadow_stack);
            }
            code.call(overflow).end();
            code.local_get(stack).global_set(hop_stack).i32_const(HOP_TARGET).local_get(target).table_set(table);
        })
    }

    fn add_grow(&mut self, most_pages: u64, is_managed: bool) -> u32 {
        let (globals, stop) = (self.globals, self.stop);
        let (pages, fuel, wanted, previous) = (0, 2, 3, 4);
        self.add(&[I32, I32, I64], &[I32, I64], &[I64, I32], |code| {
            code.memory_size(0).i64_extend_i32_u().local_get(pages).i64_extend_i32_u().i64_add().local_tee(wanted);
            code.global_get(globals.page_limit).i64_extend_i32_u().i64_gt_u();
            code.local_get(wanted).i64_const(most_pages as i64).i64_gt_u().i32_or().if_(BlockType::Empty);
            // A collector makes room and tries again, so there a refusal is no sign of anything.
            code.i32_const((!is_managed).into()).global_set(globals.refused).local_get(fuel).global_set(globals.fuel);
            code.i32_const(-1).local_get(fuel).return_().end();
            code.local_get(pages).memory_grow(0).local_tee(previous).i32_const(-1).i32_eq().if_(BlockType::Empty);
            code.local_get(fuel).i32_const(Signal::EngineOutOfMemory as i32).call(stop).end();
            code.local_get(previous).local_get(fuel);
            code.local_get(pages).i64_extend_i32_u().i64_const(cost::PAGE as i64).i64_mul().i64_sub();
        })
    }

    /// A global for each value, shared with every other list that has that type in that place.
    fn spill(&mut self, types: &[ValType]) -> Vec<u32> {
        let slot = |(position, &val_type): (usize, &ValType)| {
            *self.spill_slots.entry((val_type, position)).or_insert_with(|| {
                self.new_globals.push((GlobalType { val_type, mutable: true, shared: false }, zero(val_type)));
                self.first_global + self.new_globals.len() as u32 - 1
            })
        };
        types.iter().enumerate().map(slot).collect()
    }

    fn add(
        &mut self,
        params: &[ValType],
        results: &[ValType],
        locals: &[ValType],
        write: impl FnOnce(&mut InstructionSink),
    ) -> u32 {
        let ty = self.type_index(params, results);
        self.push(ty, function(locals, write))
    }

    /// Adds a function of this type, and returns its index.
    pub fn push(&mut self, ty: u32, function: Function) -> u32 {
        self.functions.push((ty, function));
        self.first_function + self.functions.len() as u32 - 1
    }
}

fn function(locals: &[ValType], write: impl FnOnce(&mut InstructionSink)) -> Function {
    let mut function = Function::new_with_locals_types(locals.iter().copied());
    write(&mut function.instructions());
    function.instructions().end();
    function
}

fn zero(ty: ValType) -> ConstExpr {
    match ty {
        I32 => ConstExpr::i32_const(0),
        I64 => ConstExpr::i64_const(0),
        ValType::F32 => ConstExpr::f32_const(0.0.into()),
        ValType::F64 => ConstExpr::f64_const(0.0.into()),
        ValType::V128 => ConstExpr::v128_const(0),
        ValType::Ref(reference) => ConstExpr::ref_null(reference.heap_type),
    }
}

//! The second pass over a function: writes its metered body.
//!
//! Prices are not subtracted as they arise. The rewriter carries an *owed* amount, known at
//! rewrite time, and the true fuel is always `$fuel - owed`. The first edge to reach a label
//! fixes what is owed there, and only later edges pay the difference. Those edges are the ones
//! off a spanning tree of the control flow, so totals are exact with few updates.

use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink};
use wasmparser::{FunctionBody, Operator, ValType};

use crate::abi::Signal;
use crate::facts::{Facts, LabelFacts};
use crate::input::{Input, STACK_POINTER};
use crate::locals::{Locals, declare_locals};
use crate::managed::SHADOW_STACK;
use crate::nan::Shape;
use crate::operators::opens_label;
use crate::rejection::at_most;
use crate::routines::{self, Routine, Routines};
use crate::runtime::{IMPORTS, Runtime};
use crate::steps::{Step, Steps};
use crate::{Engine, Rejection, cost, unroll};

/// The limit of the JavaScript API, which every engine applies.
const MOST_BODY_BYTES: u64 = 7_654_321;
const CANONICAL_F32: u32 = 0x7fc0_0000;
const CANONICAL_F64: u64 = 0x7ff8_0000_0000_0000;

/// What is the same for every function of a module.
pub(crate) struct Context<'a> {
    pub input: &'a Input<'a>,
    pub routines: &'a Routines,
    pub has_stack_pointer: bool,
    /// The metered form of each of the guest's types.
    pub metered_types: Vec<u32>,
}

impl Context<'_> {
    pub fn routine_called(&self, operator: &Operator) -> Option<&Routine> {
        let Operator::Call { function_index } = operator else { return None };
        self.routines.get(function_index)
    }
}

struct Label {
    facts: LabelFacts,
    /// What every edge to this label leaves unpaid, once one has reached it.
    owed: Option<i64>,
    owed_at_opening: i64,
    is_loop: bool,
    carries_values: bool,
    /// How many loops surround the code inside it.
    loops: u32,
}

pub(crate) struct Body<'a> {
    context: &'a Context<'a>,
    runtime: &'a mut Runtime,
    out: Function,
    hints: Vec<BranchHint>,
    locals: Locals,
    labels: Vec<Label>,
    previous: Operator<'a>,
    owed: i64,
    /// In unreachable code, which is dropped: how many labels it has opened.
    dead: Option<u32>,
}

impl<'a> Body<'a> {
    /// Rewrites the guest's function `index`, and says which of the new branches are rare.
    pub fn rewrite(
        context: &'a Context<'a>,
        runtime: &'a mut Runtime,
        index: u32,
        (body, facts): &'a (FunctionBody<'a>, Facts),
        checked: bool,
    ) -> Result<(Function, Vec<BranchHint>), Rejection> {
        let (out, locals) = declare_locals(context.input.function_type(index).params().len() as u32, body, facts)?;
        let (hints, labels, previous) = (Vec::new(), Vec::new(), Operator::Nop);
        let mut this = Self { context, runtime, out, hints, locals, labels, previous, owed: 0, dead: None };
        this.enter(index, facts, checked);

        let mut steps = Steps::new(context, body, facts)?;
        while let Some(step) = steps.next().transpose()? {
            let Some(rounds) = unroll::rounds(&step).filter(|_| context.input.origin.is_unrolled()) else {
                this.write(step)?;
                continue;
            };
            let mut inside = steps.by_ref().take(step.label.length as usize + 1).collect::<Result<Vec<_>, _>>()?;
            inside.pop();
            unroll::unrolled(step, &inside, rounds).into_iter().try_for_each(|step| this.write(step))?;
        }
        this.push_fuel();
        this.code().end();
        at_most(this.out.byte_len() as u64, MOST_BODY_BYTES, "bytes in one function, once metered")?;
        Ok((this.out, this.hints))
    }

    fn write(&mut self, step: Step<'a>) -> Result<(), Rejection> {
        if !self.skips(&step.operator) {
            self.owed += step.price as i64;
            if let Some(chain) = step.chain {
                self.charge_misses(chain);
            }
            self.instruction(&step)?;
            if step.is_rare {
                self.hint_not_taken(self.out.byte_len() - step.bytes.len());
            }
            if let Some(shape) = step.nan {
                self.canonicalize(shape);
            }
        }
        self.previous = step.operator;
        Ok(())
    }

    fn code(&mut self) -> InstructionSink<'_> {
        self.out.instructions()
    }

    fn enter(&mut self, index: u32, facts: &Facts, checked: bool) {
        let Locals { parameters, caller_stack, stack, fuel, .. } = self.locals;
        let guest_type = self.context.input.function_types[index as usize];
        if checked || !facts.callees.is_empty() {
            self.code().local_get(caller_stack).i32_const(facts.frame_bytes as i32).i32_sub().local_set(stack);
        }
        if checked {
            if self.runtime.engine == Engine::Browser {
                let hop = self.runtime.hop(self.context.metered_types[guest_type as usize]);
                let (floor, prepare) = (self.runtime.globals.floor, self.runtime.prepare_hop);
                self.runtime.referenced.push(IMPORTS + index);
                self.code().local_get(stack).global_get(floor).i32_lt_s();
                self.rarely().local_get(stack).local_get(fuel).ref_func(IMPORTS + index);
                self.push_shadow_stack(index);
                self.code().call(prepare);
                (0..parameters + 2).for_each(|local| _ = self.code().local_get(local));
                self.code().call(hop).return_().end();
            } else {
                self.code().local_get(stack).i32_const(0).i32_lt_s();
                let overflow = self.runtime.overflow;
                self.rarely().local_get(fuel);
                self.push_shadow_stack(index);
                self.code().call(overflow).unreachable().end();
            }
            self.check_fuel();
        }
        // Branches to the function's label land on this block, ahead of the fuel result.
        let block = self.runtime.result_block(guest_type);
        self.code().block(block);
        self.open(facts.labels[0], false, !matches!(block, BlockType::Empty));
    }

    /// In a managed module, the runtime needs this to throw an error. Only `_start` has none, and it cannot overflow.
    fn push_shadow_stack(&mut self, function: u32) {
        let input = self.context.input;
        match input.function_type(function).params().first() {
            _ if !input.origin.is_managed() => {}
            Some(ValType::I32) => _ = self.code().local_get(SHADOW_STACK),
            _ => _ = self.code().i32_const(0),
        }
    }

    fn skips(&mut self, operator: &Operator) -> bool {
        let Some(opened) = &mut self.dead else { return false };
        match operator {
            Operator::Else | Operator::End if *opened == 0 => return false,
            Operator::End => *opened -= 1,
            _ => *opened += u32::from(opens_label(operator)),
        }
        true
    }

    fn instruction(&mut self, step: &Step) -> Result<(), Rejection> {
        use Operator::*;
        let (operator, bytes, locals) = (&step.operator, step.bytes, self.locals);
        let moved = |local: u32| if local < locals.parameters { local } else { local + 2 };
        match *operator {
            LocalGet { local_index } => _ = self.code().local_get(moved(local_index)),
            LocalSet { local_index } => _ = self.code().local_set(moved(local_index)),
            LocalTee { local_index } => _ = self.code().local_tee(moved(local_index)),
            RefFunc { function_index } => _ = self.code().ref_func(IMPORTS + function_index),
            Call { function_index } if self.context.routine_called(operator).is_some() => {
                let copy = routines::unmetered(self.context, self.runtime, function_index)?;
                self.code().call(copy);
            }
            Call { function_index } => self.call(|code| _ = code.call(IMPORTS + function_index)),
            MemoryGrow { .. } => {
                let grow = self.runtime.grow;
                self.call(|code| _ = code.call(grow));
            }
            CallIndirect { type_index, table_index } => {
                let ty = self.context.metered_types[type_index as usize];
                self.code().local_set(locals.scratch_i32);
                self.call(|code| _ = code.local_get(locals.scratch_i32).call_indirect(table_index, ty));
            }
            // Adding to the stack pointer releases a frame, which cannot set a record.
            GlobalSet { global_index: STACK_POINTER } if self.context.has_stack_pointer && self.previous != I32Add => {
                self.set_stack_pointer();
            }
            MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } => {
                self.charge_length(1, cost::BYTES_PER_UNIT);
                self.copy(bytes);
            }
            TableFill { .. } | TableCopy { .. } | TableInit { .. } | TableGrow { .. } => {
                self.charge_length(cost::TABLE_ELEMENT, 1);
                self.copy(bytes);
            }
            Block { .. } | Loop { .. } | If { .. } | TryTable { .. } | Else | End | BrIf { .. } => {
                self.control(step);
            }
            // The call throws, so this is never reached, and there are too many of them to give each a signal.
            Unreachable
                if self.context.input.origin.is_managed()
                    && matches!(self.previous, Call { .. } | CallIndirect { .. }) =>
            {
                self.dead = Some(0);
                self.copy(bytes);
            }
            Br { .. }
            | BrTable { .. }
            | Return
            | ReturnCall { .. }
            | ReturnCallIndirect { .. }
            | Throw { .. }
            | ThrowRef
            | Unreachable => self.leave(operator, bytes)?,
            _ => self.copy(bytes),
        }
        Ok(())
    }

    /// Instructions that open or close a label, or may fall through.
    fn control(&mut self, step: &Step) {
        let (operator, bytes, facts) = (&step.operator, step.bytes, step.label);
        match *operator {
            Operator::Block { blockty } => {
                self.open(facts, false, blockty != wasmparser::BlockType::Empty);
                self.copy(bytes);
            }
            Operator::TryTable { .. } => {
                self.open(facts, false, true);
                self.copy(bytes);
            }
            Operator::If { blockty } => {
                self.open(facts, false, blockty != wasmparser::BlockType::Empty);
                // Without an `else`, a false condition is an edge to the end.
                self.edge(0);
                let owed = self.owed;
                self.label(0).owed_at_opening = owed;
                self.copy(bytes);
            }
            Operator::Loop { blockty } => {
                self.open(facts, true, matches!(blockty, wasmparser::BlockType::FuncType(_)));
                self.edge(0);
                let rounds = self.locals.rounds;
                if facts.follows_chain {
                    self.code().i32_const(0).local_set(rounds);
                }
                self.copy(bytes);
                self.arrive();
                self.check_fuel();
                if facts.follows_chain {
                    self.code().local_get(rounds).i32_const(1).i32_add().local_set(rounds);
                }
                // An engine's trap loses the local, so note the fuel where that is cheap: in
                // outer loops, unless they dispatch for an interpreter.
                if facts.holds_loop && !facts.holds_switch {
                    self.write_fuel_down();
                }
            }
            Operator::BrIf { relative_depth } => {
                let (owed, loops) = (self.owed, self.label(0).loops);
                let target = self.label(relative_depth);
                if target.loops < loops && !target.carries_values && target.owed.is_some_and(|there| there != owed) {
                    // Leaving a loop is the rare way, so it alone pays.
                    self.code().if_(BlockType::Empty);
                    self.edge(relative_depth);
                    self.code().br(relative_depth + 1).end();
                    self.owed = owed;
                } else {
                    self.edge(relative_depth);
                    self.code().br_if(relative_depth);
                }
            }
            _ => {
                let falls_through = self.dead.take().is_none();
                let is_loop = self.label(0).is_loop;
                if falls_through && !is_loop {
                    self.edge(0);
                }
                self.copy(bytes);
                if *operator == Operator::Else {
                    self.owed = self.label(0).owed_at_opening;
                } else {
                    if !is_loop {
                        self.arrive();
                    }
                    self.labels.pop();
                }
            }
        }
    }

    /// Instructions after which nothing runs.
    fn leave(&mut self, operator: &Operator, bytes: &[u8]) -> Result<(), Rejection> {
        let Locals { caller_stack, scratch_i32, .. } = self.locals;
        self.dead = Some(0);
        match *operator {
            Operator::Br { relative_depth } => {
                self.edge(relative_depth);
                self.code().br(relative_depth);
                return Ok(());
            }
            Operator::BrTable { ref targets } => {
                self.pay_down_to(0);
                let mut is_caught = false;
                for depth in targets.targets().chain([Ok(targets.default())]) {
                    is_caught |= self.label(depth?).facts.caught;
                }
                if is_caught {
                    self.write_fuel_down();
                }
            }
            Operator::Return => self.push_fuel(),
            Operator::ReturnCall { function_index } => {
                self.code().local_get(caller_stack);
                self.push_fuel();
                self.code().return_call(IMPORTS + function_index);
                return Ok(());
            }
            Operator::ReturnCallIndirect { type_index, table_index } => {
                let ty = self.context.metered_types[type_index as usize];
                self.code().local_set(scratch_i32).local_get(caller_stack);
                self.push_fuel();
                self.code().local_get(scratch_i32).return_call_indirect(table_index, ty);
                return Ok(());
            }
            Operator::Unreachable => {
                self.stop(Signal::Abort);
                return Ok(());
            }
            _ => self.write_fuel_down(),
        }
        self.copy(bytes);
        Ok(())
    }

    fn open(&mut self, facts: LabelFacts, is_loop: bool, carries_values: bool) {
        let loops = self.labels.last().map_or(0, |outer| outer.loops) + u32::from(is_loop);
        let owed = facts.settled.then_some(0);
        self.labels.push(Label { facts, owed, owed_at_opening: self.owed, is_loop, carries_values, loops });
    }

    fn label(&mut self, depth: u32) -> &mut Label {
        let index = self.labels.len() - 1 - depth as usize;
        &mut self.labels[index]
    }

    /// Readies the fuel for a jump to a label.
    fn edge(&mut self, depth: u32) {
        let owed = self.owed;
        let label = self.label(depth);
        let (there, is_caught) = (*label.owed.get_or_insert(owed), label.facts.caught);
        self.pay_down_to(there);
        if is_caught {
            self.write_fuel_down();
        }
    }

    /// Takes up the fuel at the innermost label.
    fn arrive(&mut self) {
        self.owed = self.label(0).owed.unwrap_or(0);
        if self.label(0).facts.caught {
            let (global, local) = (self.runtime.globals.fuel, self.locals.fuel);
            self.code().global_get(global).local_set(local);
        }
    }

    fn pay_down_to(&mut self, owed: i64) {
        let (payment, fuel) = (self.owed - owed, self.locals.fuel);
        if payment != 0 {
            self.code().local_get(fuel).i64_const(payment).i64_sub().local_set(fuel);
        }
        self.owed = owed;
    }

    fn push_fuel(&mut self) {
        let (owed, fuel) = (self.owed, self.locals.fuel);
        self.code().local_get(fuel);
        if owed != 0 {
            self.code().i64_const(owed).i64_sub();
        }
    }

    fn write_fuel_down(&mut self) {
        let global = self.runtime.globals.fuel;
        self.push_fuel();
        self.code().global_set(global);
    }

    fn check_fuel(&mut self) {
        let (owed, fuel) = (self.owed, self.locals.fuel);
        self.code().local_get(fuel).i64_const(owed).i64_lt_s();
        self.rarely().unreachable().end();
    }

    fn stop(&mut self, signal: Signal) {
        let stop = self.runtime.stop;
        self.push_fuel();
        self.code().i32_const(signal as i32).call(stop).unreachable();
    }

    fn call(&mut self, write_call: impl FnOnce(&mut InstructionSink)) {
        let Locals { stack, fuel, .. } = self.locals;
        self.code().local_get(stack);
        self.push_fuel();
        write_call(&mut self.code());
        self.code().local_set(fuel);
        self.owed = 0;
    }

    /// Charges for the length on top of the stack before the work is done.
    fn charge_length(&mut self, price: u64, per: u64) {
        let Locals { scratch_i32: length, fuel, .. } = self.locals;
        if let Operator::I32Const { value: constant @ 0..=256 } = self.previous {
            self.owed += (constant as u64 * price / per) as i64;
            return;
        }
        self.code().local_tee(length).local_get(fuel).local_get(length).i64_extend_i32_u();
        self.code().i64_const(price as i64).i64_mul().i64_const(per.ilog2().into()).i64_shr_u();
        self.code().i64_sub().local_set(fuel);
        self.check_fuel();
    }

    /// Samples the address on top of the stack, and charges if it is far from this chain's last sample.
    fn charge_misses(&mut self, chain: usize) {
        let Locals { scratch_i32: address, rounds, fuel, .. } = self.locals;
        let (steps, last) = (cost::CHAIN_SAMPLE_STEPS as i32, self.runtime.globals.chain_samples[chain]);
        self.code().local_tee(address).local_get(rounds).i32_const(steps).i32_rem_u().i32_eqz();
        let mut code = self.rarely();
        // A loop's first sample has none to be compared with.
        code.local_get(rounds).i32_const(steps).i32_gt_u().if_(BlockType::Empty);
        for (distance, price) in cost::CHAIN_MISSES {
            // Adding the distance makes one unsigned comparison cover both directions.
            code.local_get(address).global_get(last).i32_sub().i32_const(distance as i32).i32_add();
            code.i32_const(2 * distance as i32).i32_gt_u().if_(BlockType::Empty);
            code.local_get(fuel).i64_const(price as i64 * i64::from(steps)).i64_sub().local_set(fuel).end();
        }
        code.end().local_get(address).global_set(last).end();
    }

    fn set_stack_pointer(&mut self) {
        let (value, lowest) = (self.locals.scratch_i32, self.runtime.globals.lowest_stack_pointer);
        self.code().local_tee(value).global_set(STACK_POINTER).local_get(value).global_get(lowest).i32_lt_s();
        self.rarely().local_get(value).global_set(lowest);
        self.write_fuel_down();
        self.code().end();
    }

    fn canonicalize(&mut self, shape: Shape) {
        let Locals { scratch_f32, scratch_f64, scratch_v128: vector, .. } = self.locals;
        let in_each_lane = |lane: u64| (u128::from(lane) << 64 | u128::from(lane)).cast_signed();
        match shape {
            Shape::F32 => {
                self.code().local_tee(scratch_f32).local_get(scratch_f32).f32_ne();
                let nan = wasm_encoder::Ieee32::new(CANONICAL_F32);
                self.rarely().f32_const(nan).local_set(scratch_f32).end().local_get(scratch_f32);
            }
            Shape::F64 => {
                self.code().local_tee(scratch_f64).local_get(scratch_f64).f64_ne();
                let nan = wasm_encoder::Ieee64::new(CANONICAL_F64);
                self.rarely().f64_const(nan).local_set(scratch_f64).end().local_get(scratch_f64);
            }
            Shape::F32x4 => {
                let nans = in_each_lane(u64::from(CANONICAL_F32) << 32 | u64::from(CANONICAL_F32));
                self.code().local_tee(vector).v128_const(nans).local_get(vector).local_get(vector);
                self.code().f32x4_eq().v128_bitselect();
            }
            Shape::F64x2 => {
                let nans = in_each_lane(CANONICAL_F64);
                self.code().local_tee(vector).v128_const(nans).local_get(vector).local_get(vector);
                self.code().f64x2_eq().v128_bitselect();
            }
        }
    }

    /// Opens an `if` and tells the engine to keep it off the hot path.
    fn rarely(&mut self) -> InstructionSink<'_> {
        self.hint_not_taken(self.out.byte_len());
        let mut code = self.code();
        code.if_(BlockType::Empty);
        code
    }

    fn hint_not_taken(&mut self, offset: usize) {
        self.hints.push(BranchHint { branch_func_offset: offset as u32, branch_hint_value: 0 });
    }

    fn copy(&mut self, bytes: &[u8]) {
        self.out.raw(bytes.iter().copied());
    }
}

//! Which loads are charged as cache misses.

use wasmjudge_core::wasi::{Ending, Limits, Request};
use wasmjudge_core::{Code, Form, Guest, Host};
use wasmjudge_meter::cost::{CHAIN_MISSES, CHAIN_SAMPLE_STEPS};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const MIB: u32 = 1 << 20;
const SAMPLES: u32 = 10;
const STEPS: u32 = SAMPLES * CHAIN_SAMPLE_STEPS;
const FOLLOW: &str = "(local.set $at (i32.load (local.get $at)))";

/// The fuel for `steps` rounds of `body`, beside three words `distance` apart that point to each other in a ring.
fn fuel(distance: u32, steps: u32, body: &str) -> u64 {
    let (second, third) = (distance, 2 * distance);
    let text = format!(
        r#"(module (memory 1024)
             (func (export "_start") (local $at i32) (local $step i32) (local $other i32)
               (i32.store (i32.const 0) (i32.const {second}))
               (i32.store (i32.const {second}) (i32.const {third}))
               (loop {body}
                 (br_if 0 (i32.lt_u (local.tee $step (i32.add (local.get $step) (i32.const 1))) (i32.const {steps}))))))"#
    );
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), NoPacks);
    let outcome = wait_for(async || {
        let module = host.load(&Code::Wasm(wat::parse_str(text).unwrap().into(), Form::Wasi)).await.unwrap();
        let request = Request { limits: Limits { fuel: 1 << 40, memory: 64 << 20, output: 0 }, ..Request::default() };
        host.run(Guest { module, packs: Vec::new(), request }, None).await.unwrap()
    });
    assert_eq!(outcome.ending, Ending::Exit(0));
    outcome.fuel.unwrap()
}

/// What the distance adds to the price.
fn surcharge(distance: u32, steps: u32, body: &str) -> u64 {
    fuel(distance, steps, body) - fuel(4, steps, body)
}

#[test]
fn a_long_chain_costs_more_the_wider_it_ranges() {
    let charged_steps = u64::from(STEPS - CHAIN_SAMPLE_STEPS);
    let [(_, wide), (_, wider)] = CHAIN_MISSES;
    assert_eq!(surcharge(MIB, STEPS, FOLLOW), 0);
    assert_eq!(surcharge(4 * MIB, STEPS, FOLLOW), charged_steps * wide);
    assert_eq!(surcharge(20 * MIB, STEPS, FOLLOW), charged_steps * (wide + wider));
}

#[test]
fn a_chain_is_found_through_arithmetic_other_locals_and_unrolling() {
    let once = surcharge(20 * MIB, STEPS, FOLLOW);
    let indirect = "(local.set $other (i32.load (i32.shl (local.get $at) (i32.const 2))))
                    (local.set $at (i32.shr_u (local.get $other) (i32.const 2)))";
    assert_eq!(surcharge(20 * MIB, STEPS, indirect), once);
    assert_eq!(surcharge(20 * MIB, STEPS, &FOLLOW.repeat(4)), 4 * once);
}

#[test]
fn a_short_chain_costs_nothing_more() {
    assert_eq!(surcharge(20 * MIB, 2 * CHAIN_SAMPLE_STEPS - 1, FOLLOW), 0);
    let searches = format!(
        "(local.set $other (i32.const 30))
         (loop {FOLLOW} (br_if 0 (local.tee $other (i32.sub (local.get $other) (i32.const 1)))))"
    );
    assert_eq!(surcharge(20 * MIB, STEPS, &searches), 0);
}

#[test]
fn loads_that_can_overlap_cost_nothing_more_though_they_share_a_local() {
    let scattered = format!(
        "(local.set $at (i32.mul (i32.rem_u (local.get $step) (i32.const 3)) (i32.load (i32.const 0)))) {FOLLOW}"
    );
    assert_eq!(surcharge(20 * MIB, STEPS, &scattered), 0);
}

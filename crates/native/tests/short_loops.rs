//! A short loop is unrolled, and still costs what its instructions do, in whichever round and by whichever way it ends.

use wasmjudge_core::wasi::{Ending, Limits, Outcome, Request};
use wasmjudge_core::{Code, Form, Guest, Host};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const LIMIT: u64 = 1_000_000;
const COUNT: &str = "(local.tee $round (i32.add (local.get $round) (i32.const 1)))";
/// An addition, a comparison and a conditional branch.
const TEST: u64 = 1 + 1 + 16;
const JUMP: u64 = 4;

fn run(body: &str) -> Outcome {
    let text = format!(r#"(module (memory 1) (func (export "_start") (local $round i32) {body}))"#);
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), NoPacks);
    wait_for(async || {
        let module = host.load(&Code::Wasm(wat::parse_str(text).unwrap().into(), Form::Wasi)).await.unwrap();
        let request = Request { limits: Limits { fuel: LIMIT, memory: 1 << 20, output: 0 }, ..Request::default() };
        host.run(Guest { module, packs: Vec::new(), request }, None).await.unwrap()
    })
}

/// `body` is given the number of rounds.
#[track_caller]
fn costs(body: impl Fn(u64) -> String, expected: impl Fn(u64) -> u64) {
    for rounds in 1..=9 {
        let outcome = run(&body(rounds));
        assert_eq!((outcome.ending, outcome.fuel), (Ending::Exit(0), Some(expected(rounds))), "{rounds} rounds");
    }
}

#[test]
fn tested_at_its_end() {
    costs(|rounds| format!("(loop (br_if 0 (i32.ne {COUNT} (i32.const {rounds}))))"), |rounds| rounds * TEST);
}

#[test]
fn left_from_within_a_block() {
    costs(
        |rounds| format!("(block $out (loop (block (br_if $out (i32.eq {COUNT} (i32.const {rounds})))) (br 0)))"),
        |rounds| rounds * TEST + (rounds - 1) * JUMP,
    );
}

#[test]
fn continued_from_within_an_if_and_left_by_its_end() {
    costs(
        |rounds| format!("(loop $again (if (i32.ne {COUNT} (i32.const {rounds})) (then (br $again))))"),
        |rounds| rounds * TEST + (rounds - 1) * JUMP,
    );
}

#[test]
fn an_endless_one_runs_out_of_fuel() {
    for body in ["(loop (br 0))", "(loop (br_if 0 (i32.const 1)))"] {
        let outcome = run(body);
        assert_eq!((outcome.ending, outcome.fuel), (Ending::OutOfTime, Some(LIMIT)));
    }
}

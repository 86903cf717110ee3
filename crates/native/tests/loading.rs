//! Code that a running pack asks to load.

use std::time::Duration;

use wasmjudge_core::wasi::{Crash, Ending, Limits, Outcome, Request};
use wasmjudge_core::{BuildError, Code, Form, Guest, Host};
use wasmjudge_meter::abi::{LOADED_BYTES, LOADED_MODULES};
use wasmjudge_meter::{Engine, cost};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const FUEL: u64 = 100 * cost::FUEL_PER_SECOND;
/// The guest's exit statuses when it is refused: WASI's number for the error, plus 100.
const INVALID: Ending = Ending::Exit(128);
const TOO_MUCH: Ending = Ending::Exit(158);

/// It loads a module this many times, and exits with what the last gives for 20. Slot 1001 doubles a number.
fn guest(module: &[u8], times: u32) -> Vec<u8> {
    let (bytes, length) = (module.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>(), module.len());
    let text = format!(
        r#"(module
          (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
          (import "wasi_snapshot_preview1" "judge_load" (func $load (param i32 i32 i32) (result i32)))
          (type $unary (func (param i32) (result i32)))
          (memory (export "memory") 4)
          (table 1002 1002 funcref)
          (data (i32.const 16) "{bytes}")
          (elem (i32.const 1001) $double)
          (func $double (type $unary) (i32.add (local.get 0) (local.get 0)))
          (func (export "_start") (local $done i32) (local $error i32)
            (loop $again
              (if (local.tee $error (call $load (i32.const 16) (i32.const {length}) (i32.const 8)))
                (then (call $exit (i32.add (local.get $error) (i32.const 100)))))
              (br_if $again (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const {times}))))
            (call $exit (call_indirect (type $unary) (i32.const 20) (i32.load (i32.const 8))))))"#
    );
    wat::parse_str(text).unwrap()
}

fn loaded(declarations: &str, body: &str) -> Vec<u8> {
    let function = format!(r#"(func $own (export "loaded") (param i32) (result i32) {body})"#);
    wat::parse_str(format!(r#"(module (import "base" "memory" (memory 0)) {declarations} {function})"#)).unwrap()
}

fn run_as(form: Form, wasm: Vec<u8>, fuel: u64, clock: Duration) -> Result<Outcome, BuildError> {
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), NoPacks).with_clock_limit(clock);
    let request = Request { limits: Limits { fuel, memory: 1 << 20, output: 0 }, ..Request::default() };
    let code = Code::Wasm(wasm.into(), form);
    wait_for(async || Ok(host.run(Guest { module: host.load(&code).await?, packs: Vec::new(), request }, None).await?))
}

fn run_with(fuel: u64, module: &[u8], times: u32) -> Outcome {
    run_as(Form::Trusted, guest(module, times), fuel, Duration::from_secs(60)).unwrap()
}

fn run(module: &[u8]) -> Outcome {
    run_with(FUEL, module, 1)
}

const DOUBLE: &str = r#"(import "table" "1001" (func $double (param i32) (result i32)))"#;

#[test]
fn it_shares_the_memory_and_calls_the_guests_functions() {
    let slot_plus_twice = loaded(DOUBLE, "(i32.add (i32.load (i32.const 8)) (call $double (local.get 0)))");
    assert_eq!(run_with(FUEL, &slot_plus_twice, 3).ending, Ending::Exit(43));
    wasmparser::validate(&wasmjudge_meter::rewrite(&slot_plus_twice, Form::Loaded, Engine::Browser).unwrap().wasm)
        .unwrap();
}

#[test]
fn only_a_pack_may_ask() {
    let asked = run_as(Form::Wasi, guest(&loaded("", "(i32.const 0)"), 1), FUEL, Duration::from_secs(60));
    assert!(matches!(asked, Err(BuildError::Rejected(rejection)) if rejection.to_string().contains("judge_load")));
}

#[test]
fn it_is_metered() {
    let endless = loaded("", "(loop $again (br $again)) (i32.const 0)");
    assert_eq!(run_with(100_000_000, &endless, 1).ending, Ending::OutOfTime);
    assert_eq!(run(&loaded("", "(call $own (local.get 0))")).ending, Ending::Crash(Crash::StackOverflow));
}

#[test]
fn loading_is_charged_by_size_whether_or_not_the_host_has_met_the_module() {
    let fuel = |body: &str| run(&loaded("", body)).fuel.unwrap();
    let plain = fuel("(i32.const 0)");
    assert!(plain > cost::LOADED_MODULE);
    assert_eq!(fuel("(i32.const 0)"), plain);
    assert_eq!(fuel("nop nop (i32.const 0)") - plain, 2 * cost::LOADED_BYTE);
    assert_eq!(run_with(cost::LOADED_MODULE, &loaded("", "(i32.const 0)"), 1).ending, Ending::OutOfTime);
}

#[test]
fn it_may_have_nothing_but_functions() {
    let refused = [
        r#"(import "wasi_snapshot_preview1" "sched_yield" (func (result i32)))"#,
        r#"(import "base" "fuel" (global (mut i64)))"#,
        r#"(import "base" "table" (table 0 funcref))"#,
        r#"(import "table" "1001" (func (param i64)))"#,
        r#"(import "table" "0" (func))"#,
        r#"(import "table" "5000" (func))"#,
        "(global i32 (i32.const 0))",
        r#"(data (i32.const 0) "x")"#,
        "(func $first) (start $first)",
    ];
    for declarations in refused {
        assert_eq!(run(&loaded(declarations, "(i32.const 0)")).ending, INVALID, "{declarations}");
    }
    assert_eq!(run(b"not a module").ending, INVALID);
}

#[test]
fn size_and_number_are_limited() {
    assert_eq!(run(&loaded("", &format!("{} (i32.const 0)", "nop ".repeat(LOADED_BYTES as usize)))).ending, TOO_MUCH);
    let small = loaded("", "(i32.const 7)");
    assert_eq!(run_with(FUEL, &small, LOADED_MODULES).ending, Ending::Exit(7));
    assert_eq!(run_with(FUEL, &small, LOADED_MODULES + 1).ending, TOO_MUCH);
}

#[cfg(target_os = "linux")]
#[test]
fn the_clock_stops_a_loop_in_it() {
    let endless =
        loaded("", "(loop $again (i32.store (i32.const 0) (i32.load (i32.const 4))) (br $again)) (i32.const 0)");
    let outcome = run_as(Form::Trusted, guest(&endless, 1), 1 << 50, Duration::from_millis(200));
    assert_eq!(outcome.unwrap().ending, Ending::StoppedByClock);
}

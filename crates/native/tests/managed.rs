//! A base and its extension, as the meter and the host treat them.

use std::time::Duration;

use wasmjudge_core::pack::{Pack, Pin};
use wasmjudge_core::wasi::{Crash, Ending, Limits, Outcome, Request};
use wasmjudge_core::{BuildError, Code, Digest, Fault, Form, Guest, Host};
use wasmjudge_meter::{Engine, cost};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, Packs};

/// It exits with what the function in slot 2 returns, or with 99 if that throws. Slot 3 calls slot 2 again.
const BASE: &str = r#"(module
  (@custom "managed" "")
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (type $method (func (param i32) (result i32)))
  (memory (export "memory") 1)
  (table 4 4 funcref)
  (tag $thrown)
  (elem (i32.const 1) $overflow $call_back $call_back)
  (func $overflow (param $sp i32) (i32.store (i32.const 8) (local.get $sp)) (throw $thrown))
  (func $call_back (type $method) (call_indirect (type $method) (local.get 0) (i32.const 2)))
  (func (export "_start")
    (block $caught (try_table (catch $thrown $caught) (call $exit (call $call_back (i32.const 40)))))
    (call $exit (i32.const 99))))"#;

struct OnlyBase;

impl Packs for OnlyBase {
    fn get(&self, _: &Pin) -> Result<Pack, Fault> {
        Ok(Pack { module: wat::parse_str(BASE).unwrap().into(), ..Pack::default() })
    }
}

fn extension(body: &str) -> Vec<u8> {
    let text = format!(
        r#"(module
          (type $method (func (param i32) (result i32)))
          (import "base" "memory" (memory 1))
          (import "base" "table" (table 4 4 funcref))
          (import "base" "tag" (tag $thrown))
          (data (i32.const 16) "\07")
          (elem (i32.const 2) $main)
          (func $main (type $method) (local $n i32) {body}))"#
    );
    wat::parse_str(text).unwrap()
}

fn run_code(code: &Code, clock: Duration) -> Result<Outcome, BuildError> {
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), OnlyBase).with_clock_limit(clock);
    let request = Request { limits: Limits { fuel: 1 << 50, memory: 1 << 20, output: 0 }, ..Request::default() };
    wait_for(async || Ok(host.run(Guest { module: host.load(code).await?, packs: Vec::new(), request }, None).await?))
}

fn extended(body: &str) -> Code {
    Code::Extension(Pin { name: "base".into(), sha256: Digest::of(BASE.as_bytes()) }, extension(body).into())
}

fn run(body: &str) -> Outcome {
    run_code(&extended(body), Duration::from_secs(60)).unwrap()
}

#[test]
fn an_extension_shares_the_memory_and_the_tag() {
    assert_eq!(run("(i32.load (i32.const 16))").ending, Ending::Exit(7));
    assert_eq!(run("(throw $thrown)").ending, Ending::Exit(99));
}

#[test]
fn fuel_is_kept_across_a_throw_from_the_extension() {
    let fuel = |before: &str| run(&format!("{before} (throw $thrown)")).fuel.unwrap();
    assert_eq!(fuel("(drop (i32.add (i32.const 1) (i32.const 2)))") - fuel(""), 1);
}

#[test]
fn checks_and_fields_are_cheap() {
    let price = |code: &str| run(&format!("{code} (i32.const 0)")).fuel.unwrap() - run("(i32.const 0)").fuel.unwrap();
    assert_eq!(price("(if (local.get $n) (then nop (throw $thrown)))"), cost::RARE_BRANCH);
    assert_eq!(price("(if (local.get $n) (then (throw $thrown)))"), cost::of_class(cost::Class::Branch));
    assert_eq!(price("(drop (i32.load offset=8 (local.get $n)))"), cost::of_class(cost::Class::Load));
    assert_eq!(price("(i32.store (local.get $n) (local.get 0))"), cost::of_class(cost::Class::Store));
    assert_eq!(price("(i32.store (local.get 0) (local.get $n))"), cost::of_class(cost::Class::FixedAccess));
}

#[test]
fn a_stack_overflow_can_be_caught() {
    let body = "(block $caught (try_table (catch $thrown $caught)
        (return (call_indirect (type $method) (local.get 0) (i32.const 3)))))
      (i32.load (i32.const 8))";
    assert_eq!(run(body).ending, Ending::Exit(40));
}

#[test]
fn refused_memory_is_left_to_the_collector() {
    assert_eq!(run("(drop (memory.grow (i32.const 1000))) (i32.const 1)").ending, Ending::Exit(1));
}

#[cfg(target_os = "linux")]
#[test]
fn the_clock_stops_a_loop_in_the_extension() {
    let code = extended("(loop $again (i32.store (i32.const 32) (i32.load (i32.const 36))) (br $again)) (i32.const 0)");
    assert_eq!(run_code(&code, Duration::from_millis(50)).unwrap().ending, Ending::StoppedByClock);
}

#[test]
fn a_users_module_is_never_managed() {
    let as_own = |wasm: Vec<u8>| run_code(&Code::Wasm(wasm.into(), Form::Wasi), Duration::from_secs(60));
    assert_eq!(as_own(wat::parse_str(BASE).unwrap()).unwrap().ending, Ending::Crash(Crash::StackOverflow));
    assert!(matches!(as_own(extension("(i32.const 0)")), Err(BuildError::Rejected(_))));
}

#[test]
fn both_are_valid_for_browsers() {
    let recursive = extension("(call $main (local.get 0))");
    for (wasm, form) in [(wat::parse_str(BASE).unwrap(), Form::Trusted), (recursive, Form::Extension)] {
        wasmparser::validate(&wasmjudge_meter::rewrite(&wasm, form, Engine::Browser).unwrap().wasm).unwrap();
    }
}

//! What the host does when its cache, its clock or its user gives out.

use std::fs;
use std::path::Path;
use std::time::Duration;

use wasmjudge_core::wasi::{Ending, Limits, Outcome, Request};
use wasmjudge_core::{Cancelled, Code, Fault, Form, Guest, Host};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, CancelToken, NativeHost, NoPacks, Usage};

const EXITS: &str = r#"(module
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (func (export "_start") (call $exit (i32.const 7))))"#;

fn host(cache: &Path) -> NativeHost {
    NativeHost::new(Cache::new(cache), NoPacks)
}

fn run(host: &NativeHost, text: &str) -> Result<Outcome, Fault> {
    let module =
        wait_for(async || host.load(&Code::Wasm(wat::parse_str(text).unwrap().into(), Form::Wasi)).await).unwrap();
    let request = Request { limits: Limits { fuel: 1 << 40, memory: 16 << 20, output: 0 }, ..Request::default() };
    wait_for(async || host.run(Guest { module, packs: Vec::new(), request }, None).await)
}

#[test]
fn a_damaged_cache_entry_is_replaced() {
    let cache = tempfile::tempdir().unwrap();
    let fuel = run(&host(cache.path()), EXITS).unwrap().fuel;
    let entry = fs::read_dir(cache.path().join("entries")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&entry).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() / 2], &[]] {
        fs::write(&entry, damaged).unwrap();
        let outcome = run(&host(cache.path()), EXITS).unwrap();
        assert_eq!((outcome.ending, outcome.fuel), (Ending::Exit(7), fuel));
        assert!(fs::read(&entry).unwrap() == whole);
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_result() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(run(&host(not_a_folder.path()), EXITS).unwrap().ending, Ending::Exit(7));
}

#[test]
fn the_clock_ends_a_run_and_the_next_is_unharmed() {
    let cache = tempfile::tempdir().unwrap();
    let host = host(cache.path());
    for work in
        ["(i32.store (i32.const 70000) (i32.add (i32.load (i32.const 70000)) (i32.const 1)))", "(drop (call $yield))"]
    {
        let text = format!(
            r#"(module (import "wasi_snapshot_preview1" "sched_yield" (func $yield (result i32))) (memory 1)
                 (func (export "_start") (drop (memory.grow (i32.const 1))) (loop {work} (br 0))))"#
        );
        let (limit, usage) = (Duration::from_millis(50), Usage::default());
        let outcome = run(&host.clone().with_clock_limit(limit).charged_to(usage.clone()), &text).unwrap();
        assert_eq!((outcome.ending, outcome.fuel), (Ending::StoppedByClock, Some(1 << 40)));
        assert!(usage.processor_time() > limit);
        assert_eq!(run(&host, EXITS).unwrap().ending, Ending::Exit(7));
    }
}

#[test]
fn cancelling_is_no_outcome_and_spares_other_handles() {
    let cache = tempfile::tempdir().unwrap();
    let host = host(cache.path());
    let (token, usage) = (CancelToken::default(), Usage::default());
    let doomed = host.clone().cancelled_by(token.clone()).charged_to(usage.clone());
    let endless =
        r#"(module (memory 1) (func (export "_start") (loop (i32.store (i32.const 0) (i32.const 0)) (br 0))))"#;
    std::thread::scope(|scope| {
        let running = scope.spawn(|| run(&doomed, endless));
        while usage.processor_time() < Duration::from_millis(100) && !running.is_finished() {
            std::thread::sleep(Duration::from_millis(10));
        }
        token.cancel();
        assert_eq!(running.join().unwrap().unwrap_err(), Fault::Cancelled(Cancelled));
    });
    assert!(usage.processor_time() < Duration::from_secs(2), "it ran on until its fuel was used up");
    assert_eq!(run(&doomed, EXITS).unwrap_err(), Fault::Cancelled(Cancelled));
    assert_eq!(run(&host, EXITS).unwrap().ending, Ending::Exit(7));
}

#[test]
fn executors_may_be_asked_for_from_within_each_other() {
    assert_eq!(wait_for(async || wait_for(async || wait_for(async || 7))), 7);
}

#[test]
fn hoarded_exceptions_cannot_take_unbounded_memory() {
    let (types, values) = ("v128 ".repeat(100), "(v128.const i64x2 0 0) ".repeat(100));
    // Each exception holds the one before, and all 50,000 would take 80 MB.
    let text = format!(
        r#"(module (tag $link (param exnref {types}))
             (func (export "_start") (local $last exnref) (local $count i32)
               (loop
                 (local.set $last (block $caught (result exnref)
                   (try_table (catch_all_ref $caught) (throw $link (local.get $last) {values}))
                   unreachable))
                 (local.set $count (i32.add (local.get $count) (i32.const 1)))
                 (br_if 0 (i32.lt_u (local.get $count) (i32.const 50000))))))"#
    );
    let cache = tempfile::tempdir().unwrap();
    let fault = run(&host(cache.path()), &text).unwrap_err();
    assert!(fault.to_string().contains("GC heap"), "{fault}");
}

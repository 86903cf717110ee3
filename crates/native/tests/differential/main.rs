//! Generated modules must behave as they did before metering, and cost what a slow meter says.
//!
//! `MODULES=100000` runs more of them, and `FIRST_SEED` others.

mod generate;
mod reference;

use std::collections::BTreeMap;

use wasmjudge_core::wasi::{Crash, Ending, Limits, Request};
use wasmjudge_core::{BuildError, Code, Form, Guest, Host};
use wasmjudge_meter::Engine;
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const LIMITS: Limits = Limits { fuel: 5_000_000, memory: 4 << 20, output: 1 << 20 };
const SMALL_PAGE: u64 = 4096;
const RED_ZONE: i32 = 128;

/// Compares the two runs of a module, and says how it ended.
fn compare(host: &NativeHost, seed: u64) -> String {
    let wasm = generate::module(seed);
    let module = match wait_for(async || host.load(&Code::Wasm(wasm.clone().into(), Form::Wasi)).await) {
        Err(BuildError::Rejected(why)) if why.contains("does not fit") => return "refused".into(),
        loaded => loaded.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
    };
    let for_browsers = wasmjudge_meter::rewrite(&wasm, Form::Wasi, Engine::Browser).unwrap();
    wasmparser::validate(&for_browsers.wasm).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let stack_top = for_browsers.layout.stack_top as i32;
    let guest = Guest { module, packs: Vec::new(), request: Request { limits: LIMITS, ..Request::default() } };
    let actual = wait_for(async || host.run(guest, None).await).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    let (ending, expected) = reference::run(&wasm, stack_top, 2 * LIMITS.fuel);
    let fuel = actual.fuel.unwrap();
    if fuel == LIMITS.fuel {
        assert!(expected.fuel > LIMITS.fuel, "seed {seed} needs only {} fuel", expected.fuel);
        assert!(expected.stdout.starts_with(&actual.stdout), "seed {seed}");
        return "OutOfTime".into();
    }
    assert_eq!(actual.ending, judged_ending(ending, &expected), "seed {seed}");
    // A start function that traps leaves no instance to look into.
    if !expected.memory.is_empty() {
        let unused_stack = expected.lowest_stack_pointer.max(0) as u64 / SMALL_PAGE * SMALL_PAGE;
        assert_eq!(actual.memory, Some(expected.memory.len() as u64 - unused_stack), "seed {seed}");
    }
    assert!(actual.stdout == expected.stdout, "seed {seed} prints something else");
    match ending {
        Ending::Exit(_) | Ending::Crash(Crash::Abort | Crash::UncaughtException) => {
            assert_eq!(fuel, expected.fuel, "seed {seed}");
        }
        // The engine's own traps lose the count since it was last written down.
        _ => assert!(fuel <= expected.fuel, "seed {seed}"),
    }
    if stack_top > 0 { format!("with a stack, {:?}", actual.ending) } else { format!("{ending:?}") }
}

/// The ending under the rules that go beyond WebAssembly's own.
fn judged_ending(ending: Ending, run: &reference::Run) -> Ending {
    let below_stack = (run.lowest_stack_pointer.max(RED_ZONE) - RED_ZONE) as usize;
    let near_null = if run.was_refused_memory { below_stack } else { below_stack.min(SMALL_PAGE as usize) };
    let wrote_through_null = run.memory.iter().take(near_null).any(|byte| *byte != 0);
    if run.lowest_stack_pointer < 0 {
        Ending::Crash(Crash::StackOverflow)
    } else if run.was_refused_memory && (wrote_through_null || ending != Ending::Exit(0)) {
        Ending::OutOfMemory
    } else if wrote_through_null {
        Ending::Crash(Crash::BadAddress)
    } else {
        ending
    }
}

#[test]
fn metered_modules_match_the_reference() {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (first, count) = (setting("FIRST_SEED", 0), setting("MODULES", 300));
    let run = move || {
        let mut endings = BTreeMap::<String, u64>::new();
        for batch in (first..first + count).step_by(1000) {
            let cache = tempfile::tempdir().unwrap();
            let host = NativeHost::new(Cache::new(cache.path()), NoPacks);
            (batch..(batch + 1000).min(first + count))
                .for_each(|seed| *endings.entry(compare(&host, seed)).or_default() += 1);
        }
        endings
    };
    let endings = std::thread::Builder::new().stack_size(reference::STACK_BYTES).spawn(run).unwrap().join().unwrap();
    println!("seeds from {first}: {endings:?}");
    assert!(
        endings["Exit(0)"] + endings["Crash(Abort)"] > count * 3 / 8,
        "too few had their fuel checked: {endings:?}"
    );
    let with_stack = ["BadAddress", "StackOverflow"].map(|crash| endings[&format!("with a stack, Crash({crash})")]);
    assert!(with_stack.iter().sum::<u64>() > count / 8, "too few had a stack: {endings:?}");
}

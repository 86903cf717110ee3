//! Generated modules must behave as they did before metering, and cost what a slow meter says.
//!
//! `MODULES=100000` runs more of them, and `FIRST_SEED` others.

mod generate;
mod reference;

use std::collections::BTreeMap;

use wasmjudge_core::wasi::{Crash, Ending, Limits, Request};
use wasmjudge_core::{BuildError, Code, Guest, Host};
use wasmjudge_meter::Stack;
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const LIMITS: Limits = Limits { fuel: 5_000_000, memory: 1 << 20, output: 1 << 20 };

/// Compares the two runs of a module, and says how it ended.
fn compare(host: &NativeHost, seed: u64) -> String {
    let wasm = generate::module(seed);
    let module = match wait_for(async || host.load(&Code::Wasm(wasm.clone().into())).await) {
        Err(BuildError::Rejected(why)) if why.contains("does not fit") => return "refused".into(),
        loaded => loaded.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
    };
    let for_browsers = wasmjudge_meter::rewrite(&wasm, Stack::Hopping).unwrap();
    wasmparser::validate(&for_browsers.wasm).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    if for_browsers.layout.stack_bytes > 0 {
        // Its first global passes for a stack pointer, so rules beyond WebAssembly's apply to it.
        return "taken for C".into();
    }
    let guest = Guest { module, packs: Vec::new(), request: Request { limits: LIMITS, ..Request::default() } };
    let actual = wait_for(async || host.run(guest, None).await).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    let (ending, expected) = reference::run(&wasm, 2 * LIMITS.fuel);
    let fuel = actual.fuel.unwrap();
    if actual.ending == Ending::OutOfTime {
        assert!(expected.fuel > LIMITS.fuel, "seed {seed} needs only {} fuel", expected.fuel);
        assert!(expected.stdout.starts_with(&actual.stdout), "seed {seed}");
        return "OutOfTime".into();
    }
    let is_starved = expected.was_refused_memory && ending != Ending::Exit(0);
    assert_eq!(actual.ending, if is_starved { Ending::OutOfMemory } else { ending }, "seed {seed}");
    assert!(actual.stdout == expected.stdout, "seed {seed} prints something else");
    match ending {
        Ending::Exit(_) | Ending::Crash(Crash::Abort | Crash::UncaughtException) => {
            assert_eq!(fuel, expected.fuel, "seed {seed}");
        }
        // The engine's own traps lose the count since it was last written down.
        _ => assert!(fuel <= expected.fuel, "seed {seed}"),
    }
    format!("{ending:?}")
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
    assert!(endings["Exit(0)"] + endings["Crash(Abort)"] > count / 2, "too few had their fuel checked: {endings:?}");
}

//! What the meter takes, refuses and finds out, with no engine.

use wasmjudge_meter::{Engine, Form, MemoryLayout, Rejection, rewrite};
use wasmparser::{Validator, WasmFeatures};

fn meter(declarations: &str, body: &str) -> Result<MemoryLayout, Rejection> {
    let wasm = wat::parse_str(format!(r#"(module {declarations} (func (export "_start") {body}))"#)).unwrap();
    let [native, browser] = [Engine::Wasmtime, Engine::Browser].map(|engine| {
        let metered = rewrite(&wasm, Form::Wasi, engine)?;
        assert!(metered.wasm == rewrite(&wasm, Form::Wasi, engine)?.wasm, "the same module is rewritten alike");
        Validator::new_with_features(WasmFeatures::WASM3).validate_all(&metered.wasm).unwrap();
        Ok(metered.layout)
    });
    assert_eq!(native, browser);
    native
}

#[test]
fn what_is_not_deterministic_or_not_everywhere_is_refused_by_name() {
    let zero = "(v128.const i64x2 0 0)";
    for (declarations, body, feature) in [
        ("(memory 1 1 shared)", "", "threads"),
        ("(memory i64 1)", "", "64-bit memory"),
        ("", &*format!("(drop (i8x16.relaxed_swizzle {zero} {zero}))"), "relaxed SIMD"),
    ] {
        assert_eq!(meter(declarations, body), Err(Rejection::Feature(feature)));
    }
}

#[test]
fn only_wasi_may_be_imported_and_only_as_it_is_specified() {
    let import =
        |module: &str, name: &str, ty: &str| meter(&format!(r#"(import "{module}" "{name}" (func {ty}))"#), "");
    assert!(import("wasi_snapshot_preview1", "proc_exit", "(param i32)").is_ok());
    assert!(matches!(import("wasi_snapshot_preview1", "proc_exit", "(param i64)"), Err(Rejection::ForeignImport(_))));
    assert_eq!(import("env", "clock", ""), Err(Rejection::ForeignImport("env.clock".into())));
    assert_eq!(
        rewrite(&wat::parse_str("(module)").unwrap(), Form::Wasi, Engine::Wasmtime).unwrap_err(),
        Rejection::NoStart
    );
}

#[test]
fn a_stack_is_recognised_by_the_data_right_above_it() {
    let stack_top = |data: u32| {
        let module = format!(r#"(memory 4) (global (mut i32) (i32.const 65536)) (data (i32.const {data}) "x")"#);
        meter(&module, "").unwrap().stack_top
    };
    assert_eq!([stack_top(65536), stack_top(1024), stack_top(200_000)], [65536, 0, 0]);
}

#[test]
fn every_instruction_that_the_validator_allows_has_a_price() {
    const ALLOWED: &str = "mvp sign_extension saturating_float_to_int bulk_memory reference_types tail_call exceptions";
    let table = include_str!("../src/cost.rs");
    let is_listed = |name: &str| table.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == name);
    macro_rules! names {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            [$((stringify!($proposal), stringify!($name))),*]
        };
    }
    let all = wasmparser::for_each_operator!(names).into_iter();
    let allowed = all.filter(|(proposal, _)| ALLOWED.split(' ').any(|known| known == *proposal));
    let missing: Vec<_> = allowed.map(|(_, name)| name).filter(|name| !is_listed(name)).collect();
    assert_eq!(missing, ["TypedSelectMulti"], "that one is parsed, but never valid");
}

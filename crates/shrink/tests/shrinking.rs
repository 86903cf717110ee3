//! What goes from a module, and what must stay. The packs' pins show that clang still writes the same bytes.

use wasmjudge_shrink::{Plan, shrink};
use wasmparser::{Operator, Parser, Payload};

const PLAN: Plan = Plan { assertions: &["failed"], unused: &[] };
/// Its first function reports a failure, and takes the address of a message.
const PRELUDE: &str = r#"
    (import "host" "print" (func $print (param i32)))
    (memory 1)
    (data (i32.const 1024) "failed\00other tool\00......\00the size is even\00......\00......\00this text is shared\00")"#;
const FAIL: &str = "(func $fail (param i32) (call $print (i32.const 1024)) (call $print (local.get 0)) unreachable)";
const MESSAGE: usize = 1049;
const SHARED_MESSAGE: usize = 1080;

fn module(functions: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {PRELUDE} {functions})")).unwrap()
}

fn shrunk(functions: &str, plan: &Plan) -> Vec<u8> {
    let wasm = shrink(&module(&format!("{FAIL} {functions}")), plan).unwrap();
    wasmparser::validate(&wasm).unwrap();
    wasm
}

fn code(wasm: &[u8]) -> Vec<Vec<Operator<'_>>> {
    let bodies = Parser::new(0).parse_all(wasm).filter_map(|payload| match payload.unwrap() {
        Payload::CodeSectionEntry(body) => Some(body),
        _ => None,
    });
    bodies.map(|body| body.get_operators_reader().unwrap().into_iter().map(Result::unwrap).collect()).collect()
}

#[track_caller]
fn becomes(before: &str, after: &str) {
    assert_eq!(code(&shrunk(before, &PLAN)), code(&module(after)));
}

fn has_text(wasm: &[u8], text: &str) -> bool {
    wasm.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn an_assertion_goes_with_the_work_that_only_it_needs() {
    let before = format!(
        r#"(func $is_odd (param i32) (result i32) (i32.and (i32.load (local.get 0)) (i32.const 1)))
           (func (export "f") (param i32) (result i32) (local i32)
             (block $fails
               (block $holds
                 (br_if $holds (i32.eqz (local.get 0)))
                 (local.set 1 (call $is_odd (local.get 0)))
                 (br_if $fails (local.get 1)))
               (return (local.get 0)))
             (call $fail (i32.const {MESSAGE}))
             unreachable)"#
    );
    becomes(&before, "(func (param i32) (result i32) (local.get 0))");
}

#[test]
fn so_does_one_that_a_branch_skips_and_a_loop_that_only_asserts() {
    let before = format!(
        r#"(func (export "f") (param i32) (local i32)
             (local.set 1 (local.get 0))
             (loop $next
               (block $holds
                 (br_if $holds (i32.load offset=4 (local.get 1)))
                 (call $fail (i32.const {MESSAGE}))
                 unreachable)
               (br_if $next (local.tee 1 (i32.load (local.get 1)))))
             (call $print (local.get 0)))"#
    );
    becomes(&before, "(func (param i32) (call $print (local.get 0)))");
}

#[test]
fn an_effect_in_a_condition_stays() {
    let count = "(func $count (result i32) (i32.store (i32.const 0) (i32.const 1)) (i32.const 1))";
    let before = format!(
        r#"{count} (func (export "f") (block (br_if 0 (call $count)) (call $fail (i32.const {MESSAGE})) unreachable))"#
    );
    becomes(&before, &format!("{count} (func (drop (call $count)))"));
}

#[test]
fn a_way_that_may_end_the_program_properly_stays() {
    let function = |failure: &str| {
        format!(
            r#"(func (export "f") (param i32) (block (br_if 0 (local.get 0)) (call $print (local.get 0)) {failure}) unreachable)"#
        )
    };
    becomes(&function("(call $fail (i32.const 0)) unreachable"), &function("unreachable"));
}

#[test]
fn a_value_that_only_the_next_round_uses_stays() {
    let function = r#"(func (export "f") (param i32) (local i32 i32)
        (loop
          (call $print (local.get 1))
          (block (br_if 0 (local.get 0)) (local.set 1 (local.get 2)))
          (local.set 2 (i32.load (local.get 0)))
          (br_if 0 (local.get 0))))"#;
    becomes(function, function);
}

#[test]
fn functions_that_do_the_same_become_one() {
    let before = r#"(func $one (call $print (i32.const 1))) (func $also_one (call $print (i32.const 1)))
        (func $two (call $print (i32.const 2)))
        (func (export "a") (call $one)) (func (export "b") (call $also_one)) (func (export "c") (call $two))"#;
    let after = "(func $one (call $print (i32.const 1))) (func $two (call $print (i32.const 2)))
        (func (call $one)) (func (call $two))";
    becomes(before, after);
}

#[test]
fn an_unused_function_traps_and_takes_its_callees_with_it() {
    let before = r#"(func $helper (call $print (i32.const 1)))
        (func $tool (call $print (i32.const 1031)) (call $helper)) (func (export "f") (call $tool))"#;
    let wasm = shrunk(before, &Plan { unused: &["other tool"], ..PLAN });
    assert_eq!(code(&wasm), code(&module("(func $tool unreachable) (func (call $tool))")));
}

#[test]
fn a_message_is_cleared_unless_other_code_uses_it() {
    let asserting = |message| format!("(block (br_if 0 (local.get 0)) (call $fail (i32.const {message})) unreachable)");
    let (own, shared, tail) = (asserting(MESSAGE), asserting(SHARED_MESSAGE), SHARED_MESSAGE + 5);
    let wasm =
        shrunk(&format!(r#"(func (export "f") (param i32) {own} {shared} (call $print (i32.const {tail})))"#), &PLAN);
    assert!(!has_text(&wasm, "size is even"));
    assert!(has_text(&wasm, "this text is shared"));
}

#[test]
fn a_string_must_pick_out_one_function() {
    let error = shrink(&module(&format!("{FAIL} (func (call $print (i32.const 1024)))")), &PLAN).unwrap_err();
    assert_eq!(error.to_string(), "2 functions use the string \"failed\"");
}

//! Modules that were linked for 64 bits, run in a 32-bit memory.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use wasmjudge_core::wasi::{Crash, Ending, Limits, Outcome, Request};
use wasmjudge_core::{BuildError, Code, Form, Guest, Host};
use wasmjudge_meter::cost;
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};

const CONSTANTS: i64 = (16 << 20) + (64 << 10);
const VARIABLES: i64 = 288 << 20;
/// What the locals `$a` and `$b` hold.
const LOCALS: [(&str, i64); 2] = [("$a", -0x1234_5678_9abc), ("$b", 77)];

fn load_and_run(text: &str, form: Form) -> Result<Outcome, BuildError> {
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), NoPacks);
    wait_for(async || {
        let module = host.load(&Code::Wasm(wat::parse_str(text).unwrap().into(), form)).await?;
        let request = Request { limits: Limits { fuel: 1 << 40, memory: 64 << 20, output: 0 }, ..Request::default() };
        Ok(host.run(Guest { module, packs: Vec::new(), request }, None).await?)
    })
}

fn linked(functions: &str, body: &str) -> String {
    let [(_, a), (_, b)] = LOCALS;
    format!(
        r#"(module (memory i64 4640) (global $stack (mut i64) (i64.const 0)) {functions}
             (func (export "_start") (local $a i64) (local $b i64) (local $spare i64)
               (local.set $a (i64.const {a})) (local.set $b (i64.const {b})) {body})
             (data (i64.const {CONSTANTS}) "text") (data (i64.const {VARIABLES}) "\01"))"#
    )
}

fn ending(body: &str, form: Form) -> Ending {
    load_and_run(&linked("", body), form).unwrap().ending
}

/// A random expression and its value.
fn expression(random: &mut ChaCha8Rng, depth: u32) -> (String, i64) {
    let kind = random.next_u32() % if depth == 0 { 3 } else { 13 };
    if kind < 3 {
        let constant = random.next_u64().cast_signed() >> (random.next_u32() % 64);
        let local = LOCALS.get(kind as usize).map(|(name, value)| (format!("(local.get {name})"), *value));
        return local.unwrap_or((format!("(i64.const {constant})"), constant));
    }
    let ((left, a), (right, b)) = (expression(random, depth - 1), expression(random, depth / 2));
    let of_both = |name: &str, value| (format!("(i64.{name} {left} {right})"), value);
    match kind {
        3..6 => of_both("add", a.wrapping_add(b)),
        6 => of_both("sub", a.wrapping_sub(b)),
        7 => of_both("mul", a.wrapping_mul(b)),
        8 => of_both("xor", a ^ b),
        9 => (format!("(i64.shl {left} (i64.const {}))", b & 63), a << (b & 63)),
        10 => (format!("(i64.shr_u {left} (i64.const 20))"), (a.cast_unsigned() >> 20).cast_signed()),
        11 => (format!("(i64.extend_i32_s (i32.wrap_i64 {left}))"), (a as i32).into()),
        _ => (format!("(block (result i64) (local.tee $spare {left}))"), a),
    }
}

#[test]
fn an_address_reaches_the_same_byte_however_it_is_worked_out() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut body = String::new();
    for round in 1..=2000 {
        let place = VARIABLES + 8 * round;
        let offset = [0, 8, 40_000, VARIABLES][round as usize % 4];
        let mut address = || {
            let (text, value) = expression(&mut random, round as u32 % 12);
            format!("offset={offset} (i64.add {text} (i64.const {}))", (place - offset).wrapping_sub(value))
        };
        body += &format!(
            "(i64.store {} (i64.const {round}))
             (if (i64.ne (i64.load (i64.const {place})) (i64.const {round})) (then unreachable))
             (if (i64.ne (i64.load {}) (i64.const {round})) (then unreachable))",
            address(),
            address()
        );
    }
    for form in [Form::Linked, Form::LinkedWithChecks] {
        assert_eq!(ending(&body, form), Ending::Exit(0));
    }
}

#[test]
fn null_and_constants_are_guarded_and_the_checks_tell_which() {
    let at = |place: i64| format!("(i64.add (local.get $b) (i64.const {}))", place - 77);
    let zero = "(i64.xor (local.get $b) (local.get $b))";
    let read = |address: &str| format!("(if (i32.eq (i32.load8_u {address}) (i32.const 9)) (then unreachable))");
    let write = |address: &str| format!("(i32.store8 {address} (i32.const 0))");
    for (body, crash) in [
        (read("(i64.const 0)"), Crash::NullPointer),
        (read(&format!("offset=24 {zero}")), Crash::NullPointer),
        (read(&format!("(i64.add {zero} (i64.const -4))")), Crash::NullPointer),
        (read(&at(4_000_000)), Crash::NullPointer),
        (write(zero), Crash::NullPointer),
        (write(&format!("(i64.const {CONSTANTS})")), Crash::ReadOnly),
        (write(&at(CONSTANTS + 3)), Crash::ReadOnly),
        (write(&at(1 << 31)), Crash::BadAddress),
    ] {
        assert_eq!(ending(&body, Form::Linked), Ending::Crash(Crash::BadAddress), "{body}");
        assert_eq!(ending(&body, Form::LinkedWithChecks), Ending::Crash(crash), "{body}");
    }
    assert_eq!(ending(&(read(&at(CONSTANTS)) + &write(&at(VARIABLES - 1))), Form::Linked), Ending::Exit(0));
}

#[test]
fn only_the_c_library_has_routines_and_none_may_run_for_long() {
    let routine = |body: &str| format!(r#"(func $routine (export "x87 add") {body})"#);
    let work = "(drop (i64.div_u (i64.const 5) (i64.const 3)))".repeat(100);
    let fuel = |text: &str, form| load_and_run(text, form).map(|outcome| outcome.fuel.unwrap());
    let price = cost::routine("x87 add").unwrap();
    assert_eq!(fuel(&linked(&routine(&work), "(call $routine)"), Form::Linked).unwrap(), price);

    let brought = format!(r#"(module {} (func (export "_start") (call $routine)))"#, routine(&work));
    assert!(fuel(&brought, Form::Wasi).unwrap() > 10 * price);
    for body in ["(loop (br 0))", "(call $routine)"] {
        assert!(matches!(fuel(&linked(&routine(body), "(call $routine)"), Form::Linked), Err(BuildError::Rejected(_))));
    }
}

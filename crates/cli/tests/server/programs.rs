//! Submissions that cost next to nothing to judge.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

/// A module that reads its input to address 64, runs `body`, and writes what is there to both streams.
pub fn module(declarations: &str, body: &str) -> Vec<u8> {
    let text = format!(
        r#"(module
          (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
          (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
          (memory (export "memory") 1)
          (data (i32.const 0) "\40\00\00\00\00\10\00\00")
          {declarations}
          (func (export "_start")
            (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
            {body}
            (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
            (drop (call $write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 8)))))"#
    );
    wat::parse_str(text).unwrap()
}

pub fn wasm(problem: &str, module: &[u8]) -> Value {
    json!({ "problem": problem, "language": "wasm", "source": STANDARD.encode(module) })
}

pub fn python(source: &str) -> Value {
    json!({ "problem": "echo", "language": "python", "source": source })
}

pub fn right() -> Value {
    wasm("echo", &module("", ""))
}

/// It spoils the first byte of its output.
pub fn wrong() -> Value {
    wasm("echo", &module("", "(i32.store8 (i32.const 64) (i32.const 63))"))
}

/// It runs for as long as the problem `slow` allows.
pub fn endless() -> Value {
    wasm("slow", &module("", "(loop (i32.store (i32.const 32) (i32.const 0)) (br 0))"))
}

pub fn claiming(mut submission: Value, report: &Value) -> Value {
    submission["claimed"] = report.clone();
    submission
}

//! The test, benchmark and release commands of wasmjudge.

fn main() {}

//! Reads problem folders and archives into the model of wasmjudge.

pub mod statement;

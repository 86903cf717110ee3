//! Builds the static practice site of wasmjudge.

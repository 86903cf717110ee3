//! Runs wasmjudge guests on the browser's own engine.

//! Builds and caches the language packs of wasmjudge.

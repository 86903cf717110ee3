//! The HTTP service that confirms wasmjudge submissions.

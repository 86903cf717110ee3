//! Why a module is refused.

use wasm_encoder::reencode;
use wasmparser::{BinaryReaderError, WasmFeatures};

/// A fault in the module itself, which every host reports alike.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// It is not valid WebAssembly.
    #[error("not a valid WebAssembly module: {0}")]
    Invalid(String),
    /// It uses a proposal that is not deterministic or not in every browser.
    #[error("the module uses {0}, which the judge does not support")]
    Feature(&'static str),
    /// It imports something that WASI preview 1 does not define.
    #[error("the module imports `{0}`, which is not a function of WASI preview 1 with that signature")]
    ForeignImport(String),
    /// It has no entry point.
    #[error("the module exports no `_start` function without parameters, so it is not a WASI command")]
    NoStart,
    /// It passes one of the limits on a module's shape.
    #[error("the module has {0}")]
    TooLarge(String),
}

const FEATURE_NAMES: &[(WasmFeatures, &str)] = &[
    (WasmFeatures::THREADS.union(WasmFeatures::SHARED_EVERYTHING_THREADS), "threads"),
    (WasmFeatures::RELAXED_SIMD, "relaxed SIMD"),
    (WasmFeatures::MEMORY64, "64-bit memory"),
    (WasmFeatures::MULTI_MEMORY, "multiple memories"),
    (WasmFeatures::LEGACY_EXCEPTIONS, "legacy exception handling"),
    (WasmFeatures::COMPONENT_MODEL, "the component model (build for WASI preview 1)"),
    (WasmFeatures::GC, "garbage collection"),
    (WasmFeatures::FUNCTION_REFERENCES, "typed function references"),
    (WasmFeatures::EXTENDED_CONST, "extended constant expressions"),
    (WasmFeatures::WIDE_ARITHMETIC, "wide arithmetic"),
];

impl From<BinaryReaderError> for Rejection {
    fn from(error: BinaryReaderError) -> Self {
        let missing = error.missing_wasm_feature().unwrap_or(WasmFeatures::empty());
        match FEATURE_NAMES.iter().find(|(feature, _)| feature.intersects(missing)) {
            Some((_, name)) => Self::Feature(name),
            None => Self::Invalid(error.to_string()),
        }
    }
}

impl From<reencode::Error> for Rejection {
    fn from(error: reencode::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// Refuses a module with more than `limit` of something.
pub(crate) fn at_most(count: u64, limit: u64, what: &str) -> Result<(), Rejection> {
    if count > limit {
        return Err(Rejection::TooLarge(format!("{count} {what}; the limit is {limit}")));
    }
    Ok(())
}

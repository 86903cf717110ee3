//! The ways in which judging can fail to happen. A wrong answer or a crash is none of them.

use std::fmt::Display;

use wasmjudge_meter::Rejection;

/// We could not judge.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A fault of ours or of the problem's data, which a report shows as SE.
    #[error("{0}")]
    Failed(String),
    /// The user asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Fault {
    /// A failure with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// Says what was being done.
    pub fn context(self, what: impl Display) -> Self {
        match self {
            Self::Failed(cause) => Self::Failed(format!("{what}: {cause}")),
            cancelled => cancelled,
        }
    }
}

impl From<wasmjudge_wasi::EngineFault> for Fault {
    fn from(_: wasmjudge_wasi::EngineFault) -> Self {
        Self::new("this machine could not give the program the memory that its limit allows")
    }
}

/// Judging was stopped on request. It is not a verdict, and there is no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Why a source did not become a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// The source is at fault: CE, with these diagnostics.
    #[error("{0}")]
    Rejected(String),
    /// We are.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl BuildError {
    /// For code that is not the student's, whose rejection is our fault.
    pub fn into_fault(self, what: impl Display) -> Fault {
        match self {
            Self::Rejected(diagnostics) => Fault::new(format!("{what} does not compile:\n{diagnostics}")),
            Self::Fault(fault) => fault.context(what),
        }
    }
}

impl From<Rejection> for BuildError {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection.to_string())
    }
}

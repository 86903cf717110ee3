//! Why a package could not be read.

use std::fmt::Display;

use wasmjudge_core::Fault;

pub(crate) type Result<T, E = FormatError> = std::result::Result<T, E>;

/// Why a package could not be read. Each message names the file at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// A file that is needed is not there.
    #[error("{0} is missing")]
    Missing(String),
    /// A file cannot be read, or says something wrong.
    #[error("{file}: {reason}")]
    Invalid {
        /// Its path.
        file: String,
        /// What is wrong.
        reason: String,
    },
    /// The package needs something that wasmjudge does not do.
    #[error("{file}: wasmjudge does not support {feature}")]
    Unsupported {
        /// The path of the file that asks for it.
        file: String,
        /// Its name.
        feature: String,
    },
}

impl FormatError {
    pub(crate) fn invalid(file: impl Display, reason: impl Display) -> Self {
        Self::Invalid { file: file.to_string(), reason: reason.to_string().trim_end().into() }
    }

    pub(crate) fn unsupported(file: impl Display, feature: impl Display) -> Self {
        Self::Unsupported { file: file.to_string(), feature: feature.to_string() }
    }

    pub(crate) fn io(file: impl Display, error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing(file.to_string()),
            _ => Self::invalid(file, error),
        }
    }

    /// Names the file by its path from outside the package.
    pub(crate) fn within(mut self, package: impl Display) -> Self {
        let (Self::Missing(file) | Self::Invalid { file, .. } | Self::Unsupported { file, .. }) = &mut self;
        *file = format!("{package}/{file}").trim_end_matches('/').into();
        self
    }
}

impl From<FormatError> for Fault {
    fn from(error: FormatError) -> Self {
        Self::new(error)
    }
}

//! Reads problem folders and archives, in place, into the model of wasmjudge.
//!
//! Start at [`Package`]. Each format is a module with one `read` function. What a package asks for
//! and we cannot honour is refused by name, never judged some other way.

mod config;
mod detect;
mod error;
mod groups;
mod own;
mod package;
mod program;
mod ready;
mod solutions;
pub mod statement;
mod store;

pub use detect::{Format, discover};
pub use error::FormatError;
pub use package::{Package, StatementFile};
pub use wasmjudge_core::solution::Solution;

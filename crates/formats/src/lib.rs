//! Reads problem folders and archives, in place, into the model of wasmjudge.
//!
//! Start at [`Package`]. Each format is a module with one `read` function. What a package asks for
//! and we cannot honour is refused by name, never judged some other way.

mod attachments;
mod coderunner;
mod config;
mod constants;
mod detect;
mod dmoj;
mod error;
mod exercise;
mod exercism;
mod generate;
mod groups;
mod hydro;
mod kattis;
mod libraries;
mod listed;
mod open;
mod own;
mod package;
mod polygon;
mod program;
mod ready;
mod recipe;
mod solutions;
pub mod statement;
mod store;
mod yaml;

pub use coderunner::{is_question, write_question};
pub use detect::{Format, discover};
pub use error::FormatError;
pub use exercise::Starter;
pub use libraries::Libraries;
pub use package::{Package, StatementFile};
pub use store::unpack;
pub use wasmjudge_core::solution::Solution;

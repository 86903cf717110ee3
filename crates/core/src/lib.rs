//! The problem model, comparators and verdict engine of wasmjudge.
//!
//! Nothing here touches a disk, a clock or a thread. A [`Host`] runs guests and a [`Files`] reads
//! test data; everything that decides a verdict is in this crate, so every host decides alike.
//! Start at [`Judge`].

pub mod compare;
pub mod diff;
mod digest;
pub mod exercise;
pub mod explain;
mod fault;
mod host;
mod judge;
pub mod language;
pub mod pack;
pub mod problem;
pub mod report;
pub mod scoring;
mod shared;
pub mod solution;
pub mod submission;
pub mod text;

pub use digest::Digest;
pub use fault::{BuildError, Cancelled, Fault};
pub use host::{Code, Conversation, Guest, Host};
pub use judge::{
    Artifact, Event, Finding, Judge, Judged, ListedSuite, ListedTest, Observer, Options, Prepared, Program, Referees,
    Source, Suite, Verified, describe_ending,
};
pub use language::Language;
pub use problem::{Files, Problem};
pub use report::{Report, Verdict};
pub use shared::Shared;
pub use wasmjudge_meter::Form;
pub use wasmjudge_meter::cost::FUEL_PER_SECOND;
pub use wasmjudge_wasi as wasi;

/// Two builds with the same judging version give the same report on the same problem and source.
///
/// It is raised with any change to prices, WASI, a verdict rule, a language's file or a pack. The tests hold
/// reports to `tests/golden`, which they rewrite only for a new version.
pub const JUDGING_VERSION: u32 = 5;

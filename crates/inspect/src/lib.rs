//! Watches a second run of a program, to explain a failure or to step through it.
//!
//! A guest reports each line of the student's code through `probe.h`, and a [`Recorder`] keeps what a [`Watch`] asks for.
//! An interpreter describes its own variables. A program in C or C++ is given its probes by [`instrument`], and its
//! variables are read from its memory with the [`Symbols`] that the compiler left.

mod compiled;
mod listing;
mod memory;
mod profile;
mod recorder;
mod state;
mod steps;

pub use compiled::{Instrumented, Symbols, Unreadable, instrument};
pub use listing::{Listing, Site};
pub use memory::Memory;
pub use profile::SiteProfile;
pub use recorder::{Goal, Moment, Observations, Progress, Recorder, Reply, Watch};
pub use state::{Finding, Frame, Shape, State, Variable};
pub use steps::{MOST_STEPS, Steps};

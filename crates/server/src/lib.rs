//! The HTTP service that confirms wasmjudge submissions, and the workers that judge for it.
//!
//! A request is checked, stored and only then acknowledged. A worker, in the same process or on
//! another machine, claims it from the database, judges it on a copy of the problem that is named
//! by hash, and settles it. Nothing that a browser says is trusted.

mod blobs;
mod catalogue;
mod data;
mod db;
mod failure;
mod http;
mod judge0;
mod lti;
mod marks;
mod metrics;
pub mod receipt;
mod roster;
mod routes;
pub mod sandbox;
mod server;
mod signals;
pub mod spreadsheet;
pub mod submission;
mod system;
mod teacher;
mod upgrade;
mod watch;
mod worker;

pub use server::{Options, Server};
pub use signals::Stop;
pub use worker::{Capacity, work};

//! The wasmjudge host on the browser's own engine.
//!
//! The same module is loaded in two roles. One worker holds the [`Core`], which follows the judging
//! flow, and sends each run to a worker of a pool, which calls [`serve`].

#![cfg(target_family = "wasm")]

mod api;
mod batch;
mod console;
mod hops;
mod host;
mod instance;
mod js;
mod launcher;
mod loading;
mod memory;
mod message;
mod packs;
mod runner;
mod stepper;
mod suspending;
mod turns;

pub use api::{Core, diff};
pub use runner::serve;
pub use stepper::Stepper;

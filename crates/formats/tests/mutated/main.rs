//! Damaged statements and packages get an answer or an error: no panic, no hang, and nothing from outside.

#[path = "../../../../tests/support/fuzz.rs"]
mod fuzz;
mod packages;
mod seeds;
mod statements;

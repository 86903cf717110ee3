//! `serve`, `worker` and `confirm` through the binary, on SQLite and on a real Postgres.

#![cfg(unix)]

/// Makes a test on each database of each of these functions.
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        mod on_sqlite { $(#[test] fn $test() { super::$test(crate::harness::Site::new(None)) })+ }
        mod on_postgres {
            $(#[test] fn $test() { super::$test(crate::harness::Site::new(Some(crate::postgres::database()))) })+
        }
    };
}

mod assignments;
mod confirming;
mod deadlines;
mod edits;
mod explanations;
mod files;
mod harness;
mod judge0;
mod judgements;
mod limits;
mod marks;
mod postgres;
mod preparing;
mod programs;
mod progress;
mod queue;
mod roster;
mod secrets;
mod staff;
#[path = "../support/mod.rs"]
mod support;
mod teacher;
mod upgrade;

//! Sets assignments on the problem `echo`, for the tests of deadlines and marks.

use jiff::Timestamp;
use serde_json::Value;

use crate::harness::{Client, Server, Site};

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

/// A time in seconds since 1970, as `site.toml` has it.
pub fn date(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap().to_string()
}

pub fn from_now(seconds: i64) -> String {
    date(now() + seconds)
}

impl Site {
    /// Makes `echo` the assignment "Week 1", on these terms. `slow` stays in no section.
    pub fn assign(&self, terms: &str) -> &Self {
        let section = format!("[[sections]]\ntitle = 'Week 1'\nproblems = ['echo']\n{terms}\n");
        self.folder.write("problems/site.toml", format!("languages = ['wasm', 'python']\n{section}"));
        self
    }

    pub fn reassign(&self, server: &Server, terms: &str) {
        self.assign(terms);
        server.rejudge("");
    }
}

impl Client {
    pub fn marks(&self) -> Value {
        self.get("/api/v1/marks").is(200).json()
    }

    /// The mark on the first problem.
    pub fn mark(&self) -> Value {
        self.marks()["sections"][0]["problems"][0].clone()
    }
}

//! What a server tells a student of their marks. Times are in seconds since 1970.

use serde::Serialize;
use ts_rs::TS;

use crate::course::Terms;

/// One student's marks on the sections that are open.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Marks {
    /// The time by the server's clock, which decides what is late.
    pub now: f64,
    /// The sum of the sections that count.
    pub total: f64,
    /// The most that it could be.
    pub out_of: f64,
    /// In the order of the site.
    pub sections: Vec<SectionMarks>,
    /// Oldest first.
    pub comments: Vec<Comment>,
}

/// A student's marks on one section.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SectionMarks {
    /// The problems that no section lists have none.
    pub title: Option<String>,
    /// Whether it is part of the total.
    pub counts: bool,
    /// This student's own, with whatever more they were given.
    pub terms: Terms,
    /// They were given more time or more submissions.
    pub is_extended: bool,
    /// The sum of its problems' marks, once one has a mark.
    pub mark: Option<f64>,
    /// The most that it could be.
    pub out_of: f64,
    /// In order.
    pub problems: Vec<ProblemMark>,
}

/// A student's mark on one problem.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProblemMark {
    /// The problem's id.
    pub id: String,
    /// Absent until a submission has been judged, or staff have set it.
    pub mark: Option<f64>,
    /// What the problem is worth.
    pub out_of: f64,
    /// The submission that counts was late.
    pub late: bool,
    /// The per cent that it lost for that.
    pub penalty: f64,
    /// It came after what is now the close, and so earns nothing.
    pub after_close: bool,
    /// How many submissions count against the limit.
    pub submissions: u32,
    /// Present if staff have set the mark.
    pub r#override: Option<Override>,
}

/// Why a mark is not what the submissions earned.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Override {
    /// In the words of whoever set it.
    pub reason: String,
    /// Their name.
    pub by: String,
    /// When.
    pub at: i64,
}

/// What a member of staff wrote on a submission.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Comment {
    /// It tells comments apart, and a later one has a higher number.
    pub number: i64,
    /// The server's id for the submission.
    pub submission: String,
    /// The id of its problem.
    pub problem: String,
    /// One of its `files`. A submission with a `source` has none.
    pub file: Option<String>,
    /// From 1. A comment on the whole has none.
    pub line: Option<u32>,
    /// Plain text.
    pub text: String,
    /// The name of its author.
    pub by: String,
    /// When it was written.
    pub at: i64,
}

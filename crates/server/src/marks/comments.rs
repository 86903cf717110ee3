//! The comments that stand, after those that were removed.

use wasmjudge_site::marks::Comment;

use crate::catalogue::Shown;
use crate::db::changes::{Change, Entry};

/// `changes` are one student's, oldest first.
pub fn standing(changes: &[Entry], catalogue: &Shown) -> Vec<Comment> {
    let mut comments = Vec::new();
    for entry in changes {
        match &entry.change {
            Change::Comment { submission, problem, file, line, text } => comments.push(Comment {
                number: entry.number,
                submission: submission.clone(),
                problem: catalogue.problem(problem).map_or(problem, |current| &current.id).clone(),
                file: file.clone(),
                line: *line,
                text: text.clone(),
                by: entry.made_by.clone(),
                at: entry.made_at / 1000,
            }),
            Change::CommentRemoved { comment, .. } => comments.retain(|other| other.number != *comment),
            Change::Override { .. } | Change::Extension { .. } | Change::Note { .. } => {}
        }
    }
    comments
}

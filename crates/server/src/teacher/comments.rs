//! Writing and removing comments on a submission.

use axum::Form;
use axum::extract::State;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_site::marks::Comment;

use super::layout::{self, ErrorPage, link, visible};
use super::source::{self, Place};
use super::submission::open;
use super::typed;
use crate::db::changes::Change;
use crate::db::records::Summary;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::marks::comments::standing;

const LONGEST_COMMENT: usize = 4000;
/// A letter takes up to twelve bytes in a form.
pub const LARGEST_FORM: usize = 16 * LONGEST_COMMENT;
/// The id of the box under a chosen line. A link to it gives it the focus.
pub const AT_LINE: &str = "writing";

pub fn markup(comment: &Comment) -> Markup {
    html! {
        form.comment.row method="post" action="remove-comment" {
            div {
                span.quiet {
                    strong { @if let Some(line) = comment.line { "On line " (line) } @else { "General comment" } }
                    " · " (comment.by) ", " (layout::time(comment.at * 1000))
                }
                p.wrap { (visible(&comment.text)) }
            }
            input type="hidden" name="id" value=(comment.submission);
            button.small name="comment" value=(comment.number) { "Remove" }
        }
    }
}

/// `lines` is how many the file has.
pub fn form(submission: &str, Place { file, line }: &Place, lines: usize) -> Markup {
    html! {
        form.comment.fields method="post" action="comment" {
            input type="hidden" name="id" value=(submission);
            @if let Some(file) = file { input type="hidden" name="file" value=(file); }
            @if lines > 0 { label.short { "Line" input type="number" name="line" min="1" max=(lines) value=[line]; } }
            label {
                "Comment, which the student sees"
                textarea id=[line.map(|_| AT_LINE)] name="text" rows="2" maxlength=(LONGEST_COMMENT) required {}
            }
            button { "Comment" }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    id: String,
    file: Option<String>,
    line: String,
    text: String,
}

pub async fn add(State(app): AppState, staff: Staff, Form(written): Form<Written>) -> Result<Redirect, ErrorPage> {
    let (summary, sent) = open(&app, &written.id).await?;
    let files = source::files(&sent);
    let index = files.iter().position(|file| file.name == written.file.as_deref());
    let index = index.ok_or_else(|| Refusal::invalid("The submission has no such file."))?;
    let line = typed::count(&written.line, "line", 1..=files[index].text.lines().count() as u32)?;
    let text = typed::text(&written.text, "comment", LONGEST_COMMENT)?;
    let change = Change::Comment {
        submission: summary.id.clone(),
        problem: summary.problem.clone(),
        file: written.file,
        line,
        text,
    };
    app.database.add_change(&staff.signature(), student_of(&summary)?, change).await?;
    Ok(Redirect::to(&format!("{}#{}", link("submission", [("id", &summary.id)]), source::anchor(index, line))))
}

#[derive(Deserialize)]
pub struct Removal {
    id: String,
    comment: i64,
}

pub async fn remove(State(app): AppState, staff: Staff, Form(removal): Form<Removal>) -> Result<Redirect, ErrorPage> {
    let summary = app.database.summary(&removal.id).await?.ok_or_else(Refusal::not_found)?;
    let student = student_of(&summary)?;
    let comments = standing(&app.database.changes_of(student).await?, &app.catalogue.shown());
    // After a double click it is gone already.
    if let Some(Comment { number, submission, text, .. }) = comments.into_iter().find(|it| it.number == removal.comment)
    {
        let change = Change::CommentRemoved { comment: number, submission, excerpt: format!("{text:.100}") };
        app.database.add_change(&staff.signature(), student, change).await?;
    }
    Ok(Redirect::to(&(link("submission", [("id", &summary.id)]) + "#source")))
}

fn student_of(submission: &Summary) -> Result<&str, Refusal> {
    submission
        .student
        .as_deref()
        .ok_or_else(|| Refusal::invalid("This came without a code, so nobody would see a comment."))
}

//! Setting a mark by hand, and taking that back.

use axum::Form;
use axum::extract::State;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, ErrorPage, link, visible};
use super::typed::{self, LONGEST_REASON};
use super::{marks, people};
use crate::db::changes::Change;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::marks::gradebook::{Gradebook, Row};
use crate::marks::mark::rounded;

/// How the mark in this column came about, and the form that changes it. `submission` is the one to return to.
pub fn form(book: &Gradebook, row: &Row, index: usize, submission: Option<&str>) -> Markup {
    let (column, mark) = (&book.columns[index], row.marks[index]);
    let hidden = html! {
        input type="hidden" name="student" value=(row.student.id);
        input type="hidden" name="problem" value=(column.id);
        @if let Some(submission) = submission { input type="hidden" name="submission" value=(submission); }
    };
    html! {
        @if let Some(counted) = mark.counted {
            p {
                "The submission of " (layout::time(counted.submitted_at)) " earns " (counted.points) " of " (column.out_of)
                @if counted.is_after_close { ", since it came after the close" }
                @else if counted.penalty > 0.0 { ", after a penalty of " (rounded(counted.penalty)) "%" }
                "."
            }
        }
        @if let Some((points, why)) = row.adjustments.override_of(&column.id) {
            form.row.notice.warn method="post" action="override" {
                span.wrap {
                    (why.by) " set the mark to " (points) ": " (visible(&why.reason))
                    @if *points > rounded(column.out_of) {
                        br; "It counts as " (column.out_of) ", which is all that the problem is now worth."
                    }
                }
                (hidden)
                button name="action" value="remove" { "Remove the override" }
            }
        }
        form.fields method="post" action="override" {
            (hidden)
            label.short { "Mark" input type="number" name="mark" min="0" max=(column.out_of) step="any" required; }
            label { "Reason, which the student sees" input type="text" name="reason" maxlength=(LONGEST_REASON) required; }
            button name="action" value="set" { "Override" }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    #[default]
    Set,
    Remove,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    student: String,
    problem: String,
    action: Action,
    mark: String,
    reason: String,
    submission: Option<String>,
}

pub async fn change(State(app): AppState, staff: Staff, Form(fields): Form<Fields>) -> Result<Redirect, ErrorPage> {
    let (catalogue, student) = (app.catalogue.shown(), people::find(&app, &fields.student).await?);
    let (book, _) = Gradebook::of_student(&app.database, &catalogue, student).await?;
    let index = catalogue.problem(&fields.problem).and_then(|problem| book.column_of(&problem.id));
    let (index, group) = index.and_then(|index| Some((index, book.group_of(index)?))).ok_or_else(Refusal::not_found)?;
    let column = &book.columns[index];
    let (mark, reason) = match fields.action {
        Action::Set => {
            (Some(mark(&fields.mark, column.out_of)?), typed::text(&fields.reason, "reason", LONGEST_REASON)?)
        }
        Action::Remove => (None, String::new()),
    };
    let change = Change::Override { problem: column.id.clone(), mark, reason };
    app.database.add_change(&staff.signature(), &fields.student, change).await?;
    Ok(Redirect::to(&match fields.submission {
        Some(id) => link("submission", [("id", id)]) + "#mark",
        None => marks::address(&fields.student, group),
    }))
}

fn mark(typed: &str, out_of: f64) -> Result<f64, Refusal> {
    let mark = typed.trim().parse().ok().filter(|mark| (0.0..=out_of).contains(mark));
    mark.map(rounded).ok_or_else(|| Refusal::invalid(format!("The mark must be a number from 0 to {out_of}.")))
}

//! Giving one student more time or more submissions on an assignment.
//!
//! The time is a length and not a date, so it needs no time zone, and follows if the deadline is moved.

use axum::Form;
use axum::extract::State;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, ErrorPage};
use super::typed::{self, LONGEST_REASON};
use super::{marks, people};
use crate::db::changes::Change;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::{Staff, Teacher};
use crate::marks::adjustments::Extension;
use crate::marks::gradebook::{Gradebook, Group, Row};
use crate::system::now;

/// Each field's name and its length in seconds, the longest first.
const UNITS: [(&str, i64); 3] = [("days", 24 * 3600), ("hours", 3600), ("minutes", 60)];
const MOST_OF_EACH: u32 = 999;

/// The student's own deadlines and limit, which a teacher can change.
pub fn card(staff: &Staff, book: &Gradebook, row: &Row, group: &Group) -> Markup {
    let (terms, given) = (row.adjustments.terms(&group.section), row.adjustments.extension_of(&group.section));
    let has_deadline = terms.due.or(terms.closes).is_some();
    let overridden = group.columns.clone().filter(|index| row.marks[*index].is_overridden);
    let overridden: Vec<_> = overridden.map(|index| book.columns[index].title.as_str()).collect();
    let reminder = html! { @if !overridden.is_empty() {
        p.notice.warn {
            "An override still sets the mark on " (overridden.join(", ")) ". Remove it below if new work is to count."
        }
    } };
    let field = |name: &str, value: i64| {
        html! { label.short { "More " (name) input type="number" name=(name) min="0" max=(MOST_OF_EACH) value=(value); } }
    };
    html! { @if has_deadline || terms.max_submissions.is_some() { .card {
        @if let Some(due) = terms.due { (if terms.is_late(now()) { "Was due " } else { "Due " }) (layout::time(due * 1000)) ". " }
        @if let Some(closes) = terms.closes {
            (if terms.is_closed_at(now()) { "Closed " } else { "Closes " }) (layout::time(closes * 1000)) ". "
        }
        @if let Some(most) = terms.max_submissions { "Submissions to each problem: " (most) ". " }
        @if let Some(given) = given { strong { "This includes " (in_words(given)) "." } (reminder) }
        @if staff.is_teacher() { details.extension {
            summary { @if has_deadline { "Give more time" } @else { "Give more submissions" } }
            @if given.is_none() { (reminder) }
            form.fields method="post" action="extension" {
                input type="hidden" name="student" value=(row.student.id);
                input type="hidden" name="assignment" value=(group.title());
                @let given = given.unwrap_or_default();
                @if has_deadline { @for (name, count) in in_units(given.seconds) { (field(name, count)) } }
                @if terms.max_submissions.is_some() { (field("submissions", given.submissions.into())) }
                label { "Note for staff" input type="text" name="reason" maxlength=(LONGEST_REASON); }
                button { "Save" }
            }
            p.quiet { "This is counted from what the class has, and replaces what was given before. Zeros take it back." }
        } }
    } } }
}

fn in_units(mut seconds: i64) -> [(&'static str, i64); 3] {
    UNITS.map(|(name, length)| {
        let count = seconds / length;
        seconds %= length;
        (name, count)
    })
}

/// Such as `2 days and 1 submission more`.
pub fn in_words(Extension { seconds, submissions }: Extension) -> String {
    let amounts = in_units(seconds).into_iter().chain([("submissions", submissions.into())]);
    let phrase = |(plural, count): (&str, i64)| {
        format!("{count} {}", if count == 1 { plural.trim_end_matches('s') } else { plural })
    };
    amounts.filter(|(_, count)| *count > 0).map(phrase).collect::<Vec<_>>().join(" and ") + " more"
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    student: String,
    /// Its title.
    assignment: String,
    days: String,
    hours: String,
    minutes: String,
    submissions: String,
    reason: String,
}

pub async fn give(
    State(app): AppState,
    Teacher(staff): Teacher,
    Form(fields): Form<Fields>,
) -> Result<Redirect, ErrorPage> {
    let student = people::find(&app, &fields.student).await?;
    let (book, _) = Gradebook::of_student(&app.database, &app.catalogue.shown(), student).await?;
    let group = book.groups.iter().find(|group| group.section.is_assignment && group.title() == fields.assignment);
    let group = group.ok_or_else(|| Refusal::invalid(format!("There is no assignment {:.100}.", fields.assignment)))?;
    let count = |typed, name| typed::count(typed, name, 0..=MOST_OF_EACH).map(Option::unwrap_or_default);
    let mut seconds = 0;
    for (typed, (name, length)) in [&fields.days, &fields.hours, &fields.minutes].into_iter().zip(UNITS) {
        seconds += length * i64::from(count(typed, name)?);
    }
    let submissions = count(&fields.submissions, "submissions")?;
    let reason = typed::optional_text(&fields.reason, "note", LONGEST_REASON)?;
    let change = Change::Extension { assignment: group.section.name(), seconds, submissions, reason };
    app.database.add_change(&staff.signature(), &fields.student, change).await?;
    Ok(Redirect::to(&marks::address(&fields.student, group)))
}

//! One student's marks, with the forms that change them.

use axum::extract::{Query, State};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, Page, link};
use super::{extensions, grid, history, overrides, people};
use crate::http::AppState;
use crate::http::staff::Staff;
use crate::marks::gradebook::{Gradebook, Group, Row};

#[derive(Deserialize)]
pub struct Whose {
    student: String,
}

/// The address of a student's page, at one section of the site.
pub fn address(student: &str, group: &Group) -> String {
    format!("{}#{}", link("marks", [("student", student)]), anchor(group))
}

fn anchor(group: &Group) -> String {
    format!("section-{}", group.columns.start)
}

pub async fn show(State(app): AppState, staff: Staff, Query(Whose { student }): Query<Whose>) -> Page {
    let (catalogue, student) = (app.catalogue.shown(), people::find(&app, &student).await?);
    let (book, changes) = Gradebook::of_student(&app.database, &catalogue, student).await?;
    let row = &book.rows[0];
    let title = people::label(&row.student);
    let content = html! {
        .title {
            h1 { (title) @if row.is_removed() { " " span.badge.plain { "removed" } } }
            strong #total { "Total " (book.total(row)) " of " (book.out_of()) }
            a.button href=(link("submissions", [("student", &row.student.id)])) { "Submissions" }
        }
        @for group in &book.groups {
            h2 id=(anchor(group)) {
                (group.title()) " "
                @if !group.is_open { span.badge.plain { "not open" } }
                @else if !group.counts { span.badge.plain { "practice" } }
                @else { span.quiet { (row.mark_on(group).unwrap_or_default()) " of " (group.out_of()) } }
            }
            (extensions::card(&staff, &book, row, group))
            (problems(&book, row, group))
        }
        @if !changes.is_empty() {
            h2 { "History" }
            (history::table(changes.iter().rev(), &catalogue, None))
        }
    };
    Ok(layout::page(&title, content))
}

fn problems(book: &Gradebook, row: &Row, group: &Group) -> Markup {
    html! {
        .cases { @for index in group.columns.clone() {
            @let (column, tally) = (&book.columns[index], &row.cells[index]);
            details data-problem=(column.id) {
                summary {
                    (column.title) " "
                    @if let Some(best) = &tally.best { (layout::badge(best.grade.verdict, best.grade.score)) }
                    (layout::late(row.marks[index].is_late()))
                    span.usage {
                        @if row.marks[index].points.is_some() { (grid::points(row.marks[index])) " of " }
                        @else { "not marked, worth " }
                        (column.out_of)
                    }
                }
                @if tally.tries > 0 {
                    p { a href=(link("submissions", [("student", &row.student.id), ("problem", &column.id)])) {
                        "Submissions: " (tally.tries)
                    } }
                }
                (overrides::form(book, row, index, None))
            }
        } }
    }
}

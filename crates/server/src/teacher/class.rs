//! The class at a glance.

use axum::extract::{Query, State};
use maud::html;
use serde::Deserialize;

use super::assignments;
use super::grid::grid;
use super::layout::{self, Page};
use super::notices::{changed_results, notices};
use super::selection::Selection;
use crate::http::AppState;
use crate::http::staff::Staff;
use crate::marks::gradebook::{Gradebook, Row};

const EXPORTS: [(&str, &str); 3] =
    [("Export grades", "grades.csv"), ("For Moodle", "moodle.csv"), ("For Canvas", "canvas.csv")];

#[derive(Deserialize)]
pub struct Notice {
    rejudging: Option<usize>,
    /// When that began.
    since: Option<i64>,
}

pub async fn overview(
    State(app): AppState,
    staff: Staff,
    Query(notice): Query<Notice>,
    Query(selection): Query<Selection>,
) -> Page {
    let catalogue = app.catalogue.shown();
    let book = Gradebook::read(&app.database, &catalogue).await?;
    let notices = notices(&app.database, &catalogue, &book).await?;
    let changes = match notice.since {
        Some(since) => changed_results(&app.database, &book, since).await?,
        None => html! {},
    };
    let students = book.rows.iter().filter(|row| row.student.code.is_some()).count() as i64;
    let figures = [
        (students, "students", if staff.is_teacher() { "roster" } else { "./" }),
        (book.rows.iter().map(Row::tries).sum(), "submissions", "submissions"),
        (app.database.count_being_judged().await?, "being judged", "submissions"),
        (book.rows.iter().map(Row::disputed).sum(), "disagreements", "submissions?disputed=true"),
    ];
    let content = html! {
        .title {
            h1 { "Class" }
            @for (name, file) in EXPORTS { a.button href=(selection.link(file)) { (name) } }
            @if staff.is_teacher() {
                form method="post" action="rejudge" { button { "Reload problems and rejudge what changed" } }
            }
        }
        @if let Some(count) = notice.rejudging {
            p.notice.good role="status" {
                "The problems were read again. Submissions queued for rejudging: " (count) "."
                @if count > 0 { " Reload this page to see the results that have changed." }
            }
        }
        (changes)
        (notices)
        @if catalogue.course.has_assignments() && !app.database.has_roster().await? {
            p.notice.warn {
                "There is no roster, so the server cannot tell students apart. Deadlines hold, but nobody has marks or a "
                "limit on submissions."
            }
        }
        .figures { @for (count, what, address) in figures { a.card href=(address) { strong { (count) } (what) } } }
        @if book.rows.is_empty() {
            p.card {
                "Nobody has submitted yet."
                @if staff.is_teacher() { " Anyone may until you " a href="roster" { "import a roster" } "." }
            }
        } @else {
            (selection.form(&book))
            (grid(&book, &selection)?)
            p.quiet {
                "Each cell has " @if book.has_marks { "the mark, " } "the best result and the number of tries. "
                @if book.has_marks { "* shows that staff set the mark. " }
                "≠ shows that a student's browser reported another result than the server, whose result counts. "
                "Choose a student to override a mark" @if staff.is_teacher() { " or give more time" } "."
                @if let Some(row) = book.rows.iter().find(|row| !book.is_of_class(row)) {
                    " " a href="submissions?student=" { "Submissions without a student's code: " (row.tries()) } "."
                }
                @if book.columns.iter().any(|column| column.is_removed) {
                    " A removed problem keeps its results, but is worth no points. If it was renamed, put "
                    code { "old-id = \"new-id\"" } " under " code { "[renamed]" } " in site.toml."
                }
            }
        }
        (assignments::table(&book))
    };
    Ok(layout::page("Class", content))
}

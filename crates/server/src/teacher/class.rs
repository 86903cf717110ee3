//! The class at a glance.

use axum::extract::{Query, State};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, Page, link};
use super::notices::{changed_results, notices};
use super::people;
use crate::db::grades::Tally;
use crate::db::students::Student;
use crate::http::AppState;
use crate::marks::gradebook::{Column, Gradebook, Row};

#[derive(Deserialize)]
pub struct Notice {
    rejudging: Option<usize>,
    /// When that began.
    since: Option<i64>,
}

pub async fn overview(State(app): AppState, Query(notice): Query<Notice>) -> Page {
    let catalogue = app.catalogue.shown();
    let book = Gradebook::read(&app.database, &catalogue).await?;
    let notices = notices(&app.database, &catalogue, &book).await?;
    let changes = match notice.since {
        Some(since) => changed_results(&app.database, &book, since).await?,
        None => html! {},
    };
    let figures = [
        (book.rows.iter().filter(|row| row.student.code.is_some()).count() as i64, "students", "roster"),
        (book.rows.iter().map(Row::tries).sum(), "submissions", "submissions"),
        (app.database.count_being_judged().await?, "being judged", "submissions"),
        (book.rows.iter().map(Row::disputed).sum(), "disagreements", "submissions?disputed=true"),
    ];
    let content = html! {
        .title {
            h1 { "Class" }
            a.button href="grades.csv" { "Export grades" }
            form method="post" action="rejudge" { button { "Reload problems and rejudge what changed" } }
        }
        @if let Some(count) = notice.rejudging {
            p.notice.good role="status" {
                "The problems were read again. Submissions queued for rejudging: " (count) "."
                @if count > 0 { " Reload this page to see the results that have changed." }
            }
        }
        (changes)
        (notices)
        .figures { @for (count, what, address) in figures { a.card href=(address) { strong { (count) } (what) } } }
        @if book.rows.is_empty() {
            p.card { "Nobody has submitted yet. Anyone may until you " a href="roster" { "import a roster" } "." }
        } @else {
            (grid(&book))
            p.quiet {
                "Each cell has the best result and the number of tries. ≠ marks a claim that was not borne out."
                @if book.columns.iter().any(|column| column.is_removed) {
                    " A removed problem keeps its grades. If it was renamed, put " code { "old-id = \"new-id\"" }
                    " under " code { "[renamed]" } " in site.toml."
                }
            }
        }
    };
    Ok(layout::page("Class", content))
}

fn grid(book: &Gradebook) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label="Results" { table.grid.pinned {
            thead { tr {
                th scope="col" { "Student" }
                th scope="col" { "Solved" }
                @for column in &book.columns { th scope="col" { (heading(column)) } }
            } }
            tbody { @for row in &book.rows { tr {
                th.name scope="row" {
                    a href=(link("submissions", [("student", &row.student.id)])) { (row.student.name) }
                    (people::particulars(&row.student))
                    @if row.is_removed() { " " span.badge.plain { "removed" } }
                }
                td { (row.solved()) }
                @for (column, tally) in book.columns.iter().zip(&row.cells) {
                    td { (grid_cell(&row.student, column, tally)) }
                }
            } } }
            tfoot { tr {
                th scope="row" { "Solved by" }
                td {}
                @for index in 0..book.columns.len() {
                    td { (book.column(index).filter(|tally| tally.is_solved).count()) }
                }
            } }
        } }
    }
}

fn heading(Column { id, title, former_ids, is_removed, .. }: &Column) -> Markup {
    html! {
        a href=(link("submissions", [("problem", id)])) { (title) }
        @if *is_removed { " " span.badge.plain { "removed" } }
        @if !former_ids.is_empty() { " " span.quiet { "was " (former_ids.join(", ")) } }
    }
}

fn grid_cell(student: &Student, column: &Column, tally: &Tally) -> Markup {
    html! {
        @if tally.tries > 0 {
            a href=(link("submissions", [("student", &student.id), ("problem", &column.id)])) {
                @match &tally.best {
                    Some(best) => (layout::badge(best.grade.verdict, best.grade.score)),
                    None => span.badge.plain { "being judged" },
                }
                " " span.quiet { "×" (tally.tries) }
                @if tally.disputed > 0 { " " span.flag title="A claim was not borne out" { "≠" } }
            }
        }
    }
}

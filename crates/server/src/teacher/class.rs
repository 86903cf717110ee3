//! The class at a glance, its grades as a file, and rejudging.

use anyhow::Context;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::gradebook::{Gradebook, Row};
use super::layout::{self, ErrorPage, Page, link};
use crate::db::grades::Tally;
use crate::db::records::JobState;
use crate::db::submissions::Filter;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};
use crate::spreadsheet::{cell, points};

#[derive(Deserialize)]
pub struct Notice {
    rejudging: Option<usize>,
}

pub async fn overview(State(app): AppState, Query(notice): Query<Notice>) -> Page {
    let book = Gradebook::read(&app).await?;
    let mut stale = 0;
    for problem in book.problems.iter() {
        stale += app.database.count_stale(&problem.id, problem.fingerprint()).await?;
    }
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
            }
        }
        @if stale > 0 {
            p.notice.warn {
                "Judged on an older version of the problem, or could not be judged: " (stale) "."
            }
        }
        .figures { @for (count, what, address) in figures { a.card href=(address) { strong { (count) } (what) } } }
        @if book.rows.is_empty() {
            p.card { "Nobody has submitted yet. Anyone may until you " a href="roster" { "import a roster" } "." }
        } @else {
            (grid(&book))
            p.quiet {
                "Each cell has the best result and the number of tries. ≠ marks a claim that was not borne out."
            }
        }
    };
    Ok(layout::page("Class", content))
}

fn grid(book: &Gradebook) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label="Results" { table.grid {
            thead { tr {
                th scope="col" { "Student" }
                th scope="col" { "Solved" }
                @for problem in book.problems.iter() {
                    th scope="col" { a href=(link("submissions", [("problem", &problem.id)])) { (problem.title) } }
                }
            } }
            tbody { @for row in &book.rows { tr {
                th scope="row" {
                    a href=(link("submissions", [("student", &row.student.id)])) { (row.student.name) }
                    @if row.student.id != row.student.name { " " span.quiet { (row.student.id) } }
                }
                td { (row.solved()) }
                @for tally in &row.cells { td { (grid_cell(tally)) } }
            } } }
            tfoot { tr {
                th scope="row" { "Solved by" }
                td {}
                @for index in 0..book.problems.len() {
                    td { (book.column(index).filter(|tally| tally.is_solved).count()) }
                }
            } }
        } }
    }
}

fn grid_cell(tally: &Tally) -> Markup {
    html! {
        @if tally.tries > 0 {
            a href=(link("submissions", [("student", &tally.student), ("problem", &tally.problem)])) {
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

pub async fn grades_csv(State(app): AppState) -> Result<Response, ErrorPage> {
    let book = Gradebook::read(&app).await?;
    let has_score = |tally: &Tally| tally.best.as_ref().is_some_and(|best| best.grade.score.is_some());
    let scored: Vec<_> = (0..book.problems.len()).map(|index| book.column(index).any(has_score)).collect();
    let mut titles: Vec<String> = ["id", "name", "solved", "disagreements"].map(Into::into).into();
    for (problem, scored) in book.problems.iter().zip(&scored) {
        titles.push(problem.id.clone());
        titles.extend(scored.then(|| format!("{} score", problem.id)));
    }
    let line = |row: &Row| {
        let mut line = vec![
            row.student.id.clone(),
            row.student.name.clone(),
            row.solved().to_string(),
            row.disputed().to_string(),
        ];
        for (best, scored) in row.cells.iter().map(|tally| tally.best.as_ref().map(|best| best.grade)).zip(&scored) {
            line.push(cell(best.map(|best| best.verdict)));
            line.extend(scored.then(|| cell(best.and_then(|best| best.score).map(points))));
        }
        line
    };
    Ok(layout::download_csv("grades.csv", [titles].into_iter().chain(book.rows.iter().map(line))))
}

/// Rejudges the submission or problem that the form names or, if it names none, all that are stale.
pub async fn rejudge(State(app): AppState, Form(filter): Form<Filter>) -> Result<Redirect, ErrorPage> {
    // A task of its own runs to the end even if the teacher leaves the page.
    let rejudged = tokio::spawn(async move {
        app.catalogue.reload().await.map_err(|error| Refusal::invalid(format!("Nothing was rejudged: {error:#}")))?;
        let ids = to_rejudge(&app, &filter).await?;
        app.database.rejudge(&ids).await?;
        let count = ids.len();
        Ok::<_, Refusal>(filter.id.map_or(link("./", [("rejudging", count)]), |id| link("submission", [("id", id)])))
    });
    Ok(Redirect::to(&rejudged.await.context("rejudging failed")??))
}

async fn to_rejudge(app: &App, filter: &Filter) -> anyhow::Result<Vec<String>> {
    let problems = app.catalogue.problems();
    if filter.id.is_some() || filter.problem.is_some() {
        let mut named = app.database.summaries(filter, None).await?;
        named.retain(|it| it.state != JobState::Queued && problems.iter().any(|problem| problem.id == it.problem));
        return Ok(named.into_iter().map(|summary| summary.id).collect());
    }
    let mut ids = Vec::new();
    for problem in problems.iter() {
        ids.extend(app.database.stale(&problem.id, problem.fingerprint()).await?);
    }
    Ok(ids)
}

//! The class at a glance, its grades as a file, and rejudging.

use anyhow::Context;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::{Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::gradebook::{self, Gradebook, Row};
use super::layout::{self, Page, Trouble, link};
use crate::catalogue::Offered;
use crate::db::submissions::{Filter, Standing, Summary};
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::spreadsheet::{cell, points};

#[derive(Deserialize)]
pub struct Notice {
    rejudging: Option<usize>,
}

fn is_disputed(summary: &Summary) -> bool {
    summary.standing.as_ref().is_some_and(Standing::is_disputed)
}

pub async fn overview(State(app): AppState, Query(notice): Query<Notice>) -> Page {
    let book = Gradebook::read(&app).await?;
    let all = || (0..book.problems.len()).flat_map(|index| book.column(index).map(move |summary| (index, summary)));
    let stale = all().filter(|(index, summary)| gradebook::is_stale(summary, &book.problems[*index])).count();
    let figures = [
        (book.rows.iter().filter(|row| row.student.code.is_some()).count(), "students", "roster"),
        (all().count(), "submissions", "submissions"),
        (all().filter(|(_, summary)| !summary.is_done()).count(), "being judged", "submissions"),
        (all().filter(|(_, summary)| is_disputed(summary)).count(), "disagreements", "submissions?disputed=true"),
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
                @for (problem, tries) in book.problems.iter().zip(&row.cells) {
                    td { (grid_cell(row, problem, tries)) }
                }
            } } }
            tfoot { tr {
                th scope="row" { "Solved by" }
                td {}
                @for index in 0..book.problems.len() {
                    td { (book.rows.iter().filter(|row| gradebook::is_solved(&row.cells[index])).count()) }
                }
            } }
        } }
    }
}

fn grid_cell(row: &Row, problem: &Offered, tries: &[Summary]) -> Markup {
    html! {
        @if let Some(latest) = tries.first() {
            a href=(link("submissions", [("student", &row.student.id), ("problem", &problem.id)])) {
                @match gradebook::best(tries) {
                    Some(best) => (layout::badge(best.verdict, best.score)),
                    None => (layout::result(latest)),
                }
                " " span.quiet { "×" (tries.len()) }
                @if tries.iter().any(is_disputed) { " " span.flag title="A claim was not borne out" { "≠" } }
            }
        }
    }
}

pub async fn grades_csv(State(app): AppState) -> Result<Response, Trouble> {
    let book = Gradebook::read(&app).await?;
    let has_score = |summary: &Summary| summary.standing.as_ref().is_some_and(|standing| standing.score.is_some());
    let scored: Vec<_> = (0..book.problems.len()).map(|index| book.column(index).any(has_score)).collect();
    let mut titles: Vec<String> = ["id", "name", "solved", "disagreements"].map(Into::into).into();
    for (problem, scored) in book.problems.iter().zip(&scored) {
        titles.push(problem.id.clone());
        titles.extend(scored.then(|| format!("{} score", problem.id)));
    }
    let line = |row: &Row| {
        let disputed = row.cells.iter().flatten().filter(|summary| is_disputed(summary)).count();
        let mut line =
            vec![row.student.id.clone(), row.student.name.clone(), row.solved().to_string(), disputed.to_string()];
        for (best, scored) in row.cells.iter().map(|tries| gradebook::best(tries)).zip(&scored) {
            line.push(cell(best.map(|best| best.verdict)));
            line.extend(scored.then(|| cell(best.and_then(|best| best.score).map(points))));
        }
        line
    };
    Ok(layout::download_csv("grades.csv", [titles].into_iter().chain(book.rows.iter().map(line))))
}

/// Rejudges the submission or problem that the form names or, if it names none, all that are stale.
pub async fn rejudge(State(app): AppState, Form(filter): Form<Filter>) -> Result<Redirect, Trouble> {
    // A task of its own runs to the end even if the teacher leaves the page.
    let rejudged = tokio::spawn(async move {
        app.catalogue.reload().await.map_err(|error| Refusal::invalid(format!("Nothing was rejudged: {error:#}")))?;
        let (problems, is_named) = (app.catalogue.problems(), filter.id.is_some() || filter.problem.is_some());
        let wanted = |summary: &Summary| {
            let problem = problems.iter().find(|problem| summary.problem.as_ref() == Some(&problem.id));
            problem.is_some_and(|problem| is_named || gradebook::is_stale(summary, problem))
        };
        let count = app.database.rejudge(&filter, wanted).await?;
        Ok::<_, Refusal>(filter.id.map_or(link("./", [("rejudging", count)]), |id| link("submission", [("id", id)])))
    });
    Ok(Redirect::to(&rejudged.await.context("rejudging failed")??))
}

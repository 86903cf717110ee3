//! Importing the roster, and handing out its codes.

use std::convert::Infallible;

use axum::Form;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::{Redirect, Response};
use maud::html;
use serde::Deserialize;

use super::layout::{self, ErrorPage, Page, link};
use crate::http::refusal::Refusal;
use crate::http::upload::Upload;
use crate::http::{App, AppState};
use crate::roster;

#[derive(Deserialize)]
pub struct Notice {
    imported: Option<usize>,
}

pub async fn show(State(app): AppState, Query(notice): Query<Notice>) -> Page {
    let students = app.database.students().await?;
    let content = html! {
        .title {
            h1 { "Roster" }
            @if !students.is_empty() {
                a.button href="slips" { "Slips to print" } a.button href="codes.csv" { "Export codes" }
            }
        }
        @if let Some(count) = notice.imported { p.notice.good role="status" { "Students imported: " (count) "." } }
        form.card method="post" action="roster" enctype="multipart/form-data" {
            label for="file" { "Import a CSV file with the columns id and name" }
            input #file type="file" name="file" accept=".csv,.tsv,.txt" required; " "
            button.primary { "Import" }
            p.quiet {
                "Students who are listed already keep their codes. Once there is a roster, submitting needs a code."
            }
        }
        @if !students.is_empty() { .scroll { table {
            thead { tr { @for name in ["Name", "Id", "Code", "Change"] { th scope="col" { (name) } } } }
            tbody { @for student in &students { tr {
                td { a href=(link("submissions", [("student", &student.id)])) { (student.name) } }
                td { (student.id) }
                td { @match &student.code { Some(text) => code { (text) }, None => span.quiet { "removed" }, } }
                td { form method="post" action="student" {
                    input type="hidden" name="id" value=(student.id);
                    button.small name="action" value="new_code" { "New code" } " "
                    @if student.code.is_some() { button.small name="action" value="remove" { "Remove" } }
                } }
            } } }
        } } }
    };
    Ok(layout::page("Roster", content))
}

pub async fn import(State(app): AppState, headers: HeaderMap, upload: Upload) -> Result<Redirect, ErrorPage> {
    let file = async {
        let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        let body = futures::stream::iter([Ok::<_, Infallible>(upload.bytes.clone())]);
        let field = multer::Multipart::new(body, multer::parse_boundary(kind)?).next_field().await?;
        field.ok_or(multer::Error::IncompleteStream)?.bytes().await
    };
    let listed = roster::parse(&file.await.map_err(Refusal::bad_request)?).map_err(Refusal::invalid)?;
    app.database.enrol(&listed).await?;
    Ok(Redirect::to(&link("roster", [("imported", listed.len())])))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    NewCode,
    Remove,
}

#[derive(Deserialize)]
pub struct Change {
    id: String,
    action: Action,
}

pub async fn change(State(app): AppState, Form(Change { id, action }): Form<Change>) -> Result<Redirect, ErrorPage> {
    app.database.set_code(&id, matches!(action, Action::NewCode).then(roster::new_code)).await?;
    Ok(Redirect::to("roster"))
}

/// The id, name and code of each student who has one.
async fn codes(app: &App) -> anyhow::Result<impl Iterator<Item = [String; 3]> + use<>> {
    Ok(app.database.students().await?.into_iter().filter_map(|student| Some([student.id, student.name, student.code?])))
}

pub async fn slips(State(app): AppState) -> Page {
    let codes = codes(&app).await?;
    let content = html! {
        .title { h1 { "Slips" } p.quiet { "Print this page, and cut along the lines." } }
        .slips { @for [id, name, text] in codes { .slip {
            strong { (name) } @if id != name { " " span.quiet { (id) } }
            code { (text) }
            span.quiet { "Your personal code for submitting. Keep it to yourself." }
        } } }
    };
    Ok(layout::page("Slips", content))
}

pub async fn codes_csv(State(app): AppState) -> Result<Response, ErrorPage> {
    let rows = [["id", "name", "code"].map(String::from)].into_iter().chain(codes(&app).await?);
    Ok(layout::download_csv("codes.csv", rows.map(Vec::from)))
}

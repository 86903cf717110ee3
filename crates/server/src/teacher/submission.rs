//! One submission: its results, its mark and its source.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::{Query, State};
use axum::response::Response;
use bytes::Bytes;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::submission::Submission;
use wasmjudge_core::{Language, Verdict};
use wasmjudge_packs::languages;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::layout::{self, ErrorPage, Page, link, visible};
use super::notices::refusal;
use super::people::{People, label};
use super::report::report_markup;
use super::source::{self, Place, Review};
use super::submissions::claim_markup;
use super::{explanation, overrides};
use crate::db::records::{Judgement, Summary};
use crate::http::answer::JudgementView;
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::http::{App, AppState};
use crate::marks::comments;
use crate::marks::deadlines::Deadlines;
use crate::marks::gradebook::Gradebook;

#[derive(Deserialize)]
pub struct Which {
    id: String,
    /// The number of the one to show, if not the latest.
    judgement: Option<i64>,
}

impl Which {
    fn among<'a>(&self, judgements: &'a [Judgement]) -> Option<&'a Judgement> {
        judgements.iter().find(|one| self.judgement.is_none_or(|number| one.number == number))
    }
}

pub async fn open(app: &App, id: &str) -> Result<(Summary, Submission), ErrorPage> {
    let summary = app.database.summary(id).await?.ok_or_else(Refusal::not_found)?;
    Ok((summary, app.database.submission(id).await?))
}

pub async fn source(State(app): AppState, Query(Which { id, .. }): Query<Which>) -> Result<Response, ErrorPage> {
    let source = open(&app, &id).await?.1.to_source(languages()).map_err(Refusal::invalid)?;
    if let Some(only) = source.files.get(&source.main).filter(|_| source.files.len() == 1) {
        return Ok(layout::download(&source.main, "application/octet-stream", only.clone()));
    }
    Ok(layout::download("source.zip", "application/zip", zip(&source.files)?))
}

pub async fn receipt(State(app): AppState, Query(which): Query<Which>) -> Result<Response, ErrorPage> {
    let summary = app.database.summary(&which.id).await?.ok_or_else(Refusal::not_found)?;
    let judgements = app.database.judgements(&summary).await?;
    let view = JudgementView::of(&summary, which.among(&judgements).ok_or_else(Refusal::not_found)?, &app).await?;
    Ok(layout::download("receipt.json", "application/json", Json(view.receipt.ok_or_else(Refusal::not_found)?)))
}

fn zip(files: &BTreeMap<String, Bytes>) -> anyhow::Result<Bytes> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner().into())
}

pub async fn show(
    State(app): AppState,
    staff: Staff,
    Query(which): Query<Which>,
    Query(writing_at): Query<Place>,
) -> Page {
    let id = which.id.clone();
    let ((summary, sent), people) = (open(&app, &id).await?, People::read(&app).await?);
    let judgements = app.database.judgements(&summary).await?;
    let shown = which.among(&judgements);
    let brief = shown.map(|shown| &shown.brief);
    let report = match shown {
        Some(shown) => Some(app.database.report(&id, shown.number).await?),
        None => None,
    };
    let language = Language::find(languages(), &sent.language).ok();
    let title = format!("{} · {}", label(people.of(summary.student.as_ref())), summary.problem);
    let failure = app.database.rejudge_failure(&id).await?;
    let catalogue = app.catalogue.shown();
    let is_late = Deadlines::for_sender(&app.database, catalogue.clone(), &summary).await?.is_late(&summary);
    let (mut review, mut mark) = (None, html! {});
    if let Some(student) = summary.student.as_deref().and_then(|id| people.find(id)) {
        let (book, changes) = Gradebook::of_student(&app.database, &catalogue, student.clone()).await?;
        let mut comments = comments::standing(&changes, &catalogue);
        comments.retain(|comment| comment.submission == id);
        (review, mark) = (Some(Review { submission: &id, comments, writing_at }), mark_markup(&book, &summary));
    }
    let content = html! {
        .title {
            h1 { (title) " " (layout::result(brief, summary.state)) (layout::late(is_late)) }
            a.button href=(link("source", [("id", &id)])) { "Download source" }
            @if let Some(shown) = shown.filter(|shown| shown.brief.grade.verdict != Verdict::SE) {
                a.button href=(link("receipt", [("id", &id), ("judgement", &shown.number.to_string())])) { "Download receipt" }
            }
            @if staff.is_teacher() { form method="post" action="rejudge" { button name="id" value=(id) { "Rejudge" } } }
        }
        @if let Some(cause) = &failure { (refusal("It could not be judged again, so it keeps its result.", cause)) }
        dl.card {
            dt { "Submitted" } dd { (layout::time(summary.submitted_at)) }
            @if let Some(shown) = shown { dt { "Judged" } dd { (layout::time(shown.judged_at)) } }
            dt { "Language" } dd { (language.map_or(&sent.language, |language| &language.name)) }
            @if let Some(report) = &report { dt { "Result" } dd.wrap { (visible(&report.summary)) } }
            dt { "Browser's claim" }
            dd { @match &sent.claimed {
                Some(claimed) => { (layout::badge(claimed.verdict, claimed.score)) " " (claim_markup(brief)) }
                None => "None",
            } }
        }
        @if judgements.len() > 1 { (judgements_markup(&id, &judgements, shown)) }
        @if let Some((report, shown)) = report.as_ref().zip(shown) {
            (report_markup(report, |case| explanation::button(&id, shown.number, case)))
        }
        (source::listings(&sent, review.as_ref()))
        (mark)
    };
    Ok(layout::page(&title, content))
}

/// `book` has only the submission's student.
fn mark_markup(book: &Gradebook, summary: &Summary) -> Markup {
    let row = &book.rows[0];
    html! { @if let Some(index) = book.column_of(&summary.problem).filter(|index| !book.columns[*index].is_removed) {
        h2 #mark { "Mark on this problem" }
        .card {
            (overrides::form(book, row, index, Some(&summary.id)))
            p { a href=(link("marks", [("student", &row.student.id)])) { "All of this student's marks" } }
        }
    } }
}

fn judgements_markup(id: &str, judgements: &[Judgement], shown: Option<&Judgement>) -> Markup {
    html! {
        h2 { "Judgements" }
        dl.card { @for Judgement { number, judged_at, brief } in judgements {
            @let is_shown = shown.is_some_and(|shown| shown.number == *number);
            dt { (layout::badge(brief.grade.verdict, brief.grade.score)) }
            dd {
                a href=(link("submission", [("id", id), ("judgement", &number.to_string())])) { (layout::time(*judged_at)) }
                @if is_shown { " " span.quiet { "shown here" } }
            }
        } }
    }
}

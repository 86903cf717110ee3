//! Lists of submissions, and each one's source and results.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::{Query, State};
use axum::response::Response;
use bytes::Bytes;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{Language, Verdict};
use wasmjudge_packs::languages;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::explanation;
use super::layout::{self, ErrorPage, Page, link, visible};
use super::notices::refusal;
use super::people::{People, label, particulars};
use super::report::report_markup;
use crate::db::records::{Brief, Judgement, Summary};
use crate::db::submissions::Filter;
use crate::http::answer::JudgementView;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};
use crate::spreadsheet::{cell, points};
use crate::system::timestamp;

const COLUMNS: [&str; 6] = ["Submitted", "Student", "Result", "Problem", "Language", "Claim"];
const PAGE_LENGTH: u32 = 100;
const MOST_SHOWN_LINES: usize = 5000;

/// A word for how the claim fared, and the first difference.
fn claim(brief: Option<&Brief>) -> (&'static str, &str) {
    match brief.and_then(|brief| brief.agreement.as_ref()) {
        None => ("", ""),
        Some(Agreement::Agrees) => ("agrees", ""),
        Some(Agreement::OutOfDate(why)) => ("out of date", why),
        Some(Agreement::Differs(how)) => ("differs", how),
    }
}

fn claim_markup(brief: Option<&Brief>) -> Markup {
    let (word, difference) = claim(brief);
    html! { span.flag[word == "differs"] { (word) } " " span.quiet.wrap { (visible(&format!("{difference:.300}"))) } }
}

#[derive(Deserialize)]
pub struct Place {
    #[serde(default)]
    skip: u32,
}

pub async fn list(State(app): AppState, Query(filter): Query<Filter>, Query(Place { skip }): Query<Place>) -> Page {
    let summaries = app.database.summaries(&filter, Some((skip, PAGE_LENGTH + 1))).await?;
    let people = People::read(&app).await?;
    let title = if filter.disputed == Some(true) { "Disagreements" } else { "Submissions" };
    let from = |skip: u32| format!("{}&skip={skip}", link("submissions", &filter));
    let content = html! {
        .title {
            h1 {
                (title)
                @if filter.student.is_some() { " · " (label(people.of(filter.student.as_ref()))) }
                @if let Some(problem) = &filter.problem { " · " (problem) }
            }
            a.button href=(link("submissions.csv", &filter)) { "Export" }
            @if let (Some(problem), None) = (&filter.problem, &filter.student) {
                form method="post" action="rejudge" { button name="problem" value=(problem) { "Rejudge this problem" } }
            }
        }
        @if filter.disputed == Some(true) {
            p.quiet {
                "The browser's report differs from the server's, on the same problem and packs. The server's counts."
            }
        }
        @if summaries.is_empty() {
            p.card { "There are none." }
        } @else { .scroll tabindex="0" role="region" aria-label=(title) { table {
            thead {
                tr { @for name in COLUMNS { th scope="col" { (name) } } }
            }
            tbody { @for summary in summaries.iter().take(PAGE_LENGTH as usize) { tr {
                td.when { a href=(link("submission", [("id", &summary.id)])) { (layout::time(summary.submitted_at)) } }
                @let student = people.of(summary.student.as_ref());
                td.name { (student.name) (particulars(student)) }
                td { (layout::result(summary.brief(), summary.state)) }
                td { (summary.problem) }
                td { (summary.language) }
                td { (claim_markup(summary.brief())) }
            } } }
        } } }
        p.pages {
            @if skip > 0 { a.button href=(from(skip.saturating_sub(PAGE_LENGTH))) { "Newer" } }
            @if summaries.len() > PAGE_LENGTH as usize { a.button href=(from(skip + PAGE_LENGTH)) { "Older" } }
        }
    };
    Ok(layout::page(title, content))
}

pub async fn csv(State(app): AppState, Query(filter): Query<Filter>) -> Result<Response, ErrorPage> {
    let (summaries, people) = (app.database.summaries(&filter, None).await?, People::read(&app).await?);
    let titles = "submission,submitted,id,name,problem,language,state,verdict,score,claim,difference";
    let line = |summary: &Summary| {
        let (grade, (word, difference)) = (summary.brief().map(|brief| brief.grade), claim(summary.brief()));
        vec![
            summary.id.clone(),
            timestamp(summary.submitted_at),
            cell(summary.student.as_ref()),
            people.of(summary.student.as_ref()).name.clone(),
            summary.problem.clone(),
            summary.language.clone(),
            summary.state.to_string(),
            cell(grade.map(|grade| grade.verdict)),
            cell(grade.and_then(|grade| grade.score).map(points)),
            word.into(),
            format!("{difference:.300}"),
        ]
    };
    let titles = titles.split(',').map(Into::into).collect();
    Ok(layout::download_csv("submissions.csv", [titles].into_iter().chain(summaries.iter().map(line))))
}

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

pub async fn show(State(app): AppState, Query(which): Query<Which>) -> Page {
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
    let content = html! {
        .title {
            h1 { (title) " " (layout::result(brief, summary.state)) }
            a.button href=(link("source", [("id", &id)])) { "Download source" }
            @if let Some(shown) = shown.filter(|shown| shown.brief.grade.verdict != Verdict::SE) {
                a.button href=(link("receipt", [("id", &id), ("judgement", &shown.number.to_string())])) { "Download receipt" }
            }
            form method="post" action="rejudge" { button name="id" value=(id) { "Rejudge" } }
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
        h2 { "Source" }
        @if language.is_some_and(|language| language.binary) { p.card { "A WebAssembly module." } } @else {
            @if let Some(source) = &sent.source { (source_markup(source, None)) }
            @for (name, source) in sent.files.iter().flatten() { h3 { (visible(name)) } (source_markup(source, None)) }
        }
    };
    Ok(layout::page(&title, content))
}

pub fn source_markup(source: &str, marked: Option<u32>) -> Markup {
    let text = visible(source);
    html! {
        pre.source tabindex="0" { @for (line, number) in text.lines().take(MOST_SHOWN_LINES).zip(1..) {
            span { @if marked == Some(number) { mark { (line) } } @else { (line) } "\n" }
        } }
        @if text.lines().nth(MOST_SHOWN_LINES).is_some() { p.quiet { "It goes on. Download it to see the rest." } }
    }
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

//! Lists of submissions, and each one's source and full report.

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Write};

use anyhow::Context;
use axum::extract::{Query, State};
use axum::response::Response;
use bytes::Bytes;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::report::{CaseReport, Preview, Speaker, Transcript};
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{Language, Report, Verdict};
use wasmjudge_packs::languages;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::gradebook::NO_CODE;
use super::layout::{self, Page, Trouble, link, visible};
use crate::db::submissions::{Filter, Record, Summary};
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};
use crate::spreadsheet::{cell, points};
use crate::system::timestamp;

const COLUMNS: [&str; 6] = ["Submitted", "Student", "Problem", "Language", "Result", "Claim"];
const PAGE_LENGTH: u32 = 100;
const MOST_SHOWN_LINES: usize = 5000;

/// Students' names by id.
struct Names(HashMap<String, String>);

impl Names {
    async fn read(app: &App) -> anyhow::Result<Self> {
        Ok(Self(app.database.students().await?.into_iter().map(|student| (student.id, student.name)).collect()))
    }

    fn of(&self, id: Option<&String>) -> &str {
        id.and_then(|id| self.0.get(id)).map_or(NO_CODE, String::as_str)
    }
}

/// A word for how the claim fared, and the first difference.
fn claim(summary: &Summary) -> (&'static str, &str) {
    match summary.standing.as_ref().and_then(|standing| standing.agreement.as_ref()) {
        None => ("", ""),
        Some(Agreement::Agrees) => ("agrees", ""),
        Some(Agreement::OutOfDate(why)) => ("out of date", why),
        Some(Agreement::Differs(how)) => ("differs", how),
    }
}

fn claim_markup(summary: &Summary) -> Markup {
    let (word, difference) = claim(summary);
    html! { span.flag[word == "differs"] { (word) } " " span.quiet.wrap { (visible(&format!("{difference:.300}"))) } }
}

#[derive(Deserialize)]
pub struct Place {
    #[serde(default)]
    skip: u32,
}

pub async fn list(State(app): AppState, Query(filter): Query<Filter>, Query(Place { skip }): Query<Place>) -> Page {
    let summaries = app.database.summaries(&filter, Some((skip, PAGE_LENGTH + 1))).await?;
    let names = Names::read(&app).await?;
    let title = if filter.disputed == Some(true) { "Disagreements" } else { "Submissions" };
    let from = |skip: u32| format!("{}&skip={skip}", link("submissions", &filter));
    let content = html! {
        .title {
            h1 {
                (title)
                @if filter.student.is_some() { " · " (names.of(filter.student.as_ref())) }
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
        @if summaries.is_empty() { p.card { "There are none." } } @else { .scroll { table {
            thead {
                tr { @for name in COLUMNS { th scope="col" { (name) } } }
            }
            tbody { @for summary in summaries.iter().take(PAGE_LENGTH as usize) { tr {
                td { a href=(link("submission", [("id", &summary.id)])) { (layout::time(summary.submitted_at)) } }
                td { (names.of(summary.student.as_ref())) }
                td { (cell(summary.problem.as_ref())) }
                td { (summary.language) }
                td { (layout::result(summary)) }
                td { (claim_markup(summary)) }
            } } }
        } } }
        p.pages {
            @if skip > 0 { a.button href=(from(skip.saturating_sub(PAGE_LENGTH))) { "Newer" } }
            @if summaries.len() > PAGE_LENGTH as usize { a.button href=(from(skip + PAGE_LENGTH)) { "Older" } }
        }
    };
    Ok(layout::page(title, content))
}

pub async fn csv(State(app): AppState, Query(filter): Query<Filter>) -> Result<Response, Trouble> {
    let (summaries, names) = (app.database.summaries(&filter, None).await?, Names::read(&app).await?);
    let titles = "submission,submitted,id,name,problem,language,state,verdict,score,claim,difference";
    let line = |summary: &Summary| {
        let (standing, (word, difference)) = (summary.standing.as_ref(), claim(summary));
        vec![
            summary.id.clone(),
            timestamp(summary.submitted_at),
            cell(summary.student.as_ref()),
            names.of(summary.student.as_ref()).into(),
            cell(summary.problem.as_ref()),
            summary.language.clone(),
            summary.state.clone(),
            cell(standing.map(|standing| standing.verdict)),
            cell(standing.and_then(|standing| standing.score).map(points)),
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
}

async fn open(app: &App, id: &str) -> Result<(Record, Submission), Trouble> {
    let record = app.database.record(id).await?.filter(|record| record.summary.problem.is_some());
    let record = record.ok_or_else(Refusal::not_found)?;
    let sent = serde_json::from_str(&app.database.body(&record.summary).await?).context("a submission is damaged")?;
    Ok((record, sent))
}

pub async fn source(State(app): AppState, Query(Which { id }): Query<Which>) -> Result<Response, Trouble> {
    let source = open(&app, &id).await?.1.to_source(languages()).map_err(Refusal::invalid)?;
    if let Some(only) = source.files.get(&source.main).filter(|_| source.files.len() == 1) {
        return Ok(layout::download(&source.main, "application/octet-stream", only.clone()));
    }
    Ok(layout::download("source.zip", "application/zip", zip(&source.files)?))
}

fn zip(files: &BTreeMap<String, Bytes>) -> anyhow::Result<Bytes> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner().into())
}

pub async fn show(State(app): AppState, Query(Which { id }): Query<Which>) -> Page {
    let ((Record { summary, result }, sent), names) = (open(&app, &id).await?, Names::read(&app).await?);
    let report = result.map(|json| serde_json::from_str::<Report>(&json)).transpose().context("a report is damaged")?;
    let language = Language::find(languages(), &sent.language).ok();
    let title = format!("{} · {}", names.of(summary.student.as_ref()), sent.problem);
    let content = html! {
        .title {
            h1 { (title) " " (layout::result(&summary)) }
            a.button href=(link("source", [("id", &id)])) { "Download source" }
            form method="post" action="rejudge" { button name="id" value=(id) { "Rejudge" } }
        }
        dl.card {
            dt { "Submitted" } dd { (layout::time(summary.submitted_at)) }
            @if let Some(judged) = summary.judged_at { dt { "Judged" } dd { (layout::time(judged)) } }
            dt { "Language" } dd { (language.map_or(&sent.language, |language| &language.name)) }
            @if let Some(report) = &report { dt { "Result" } dd.wrap { (visible(&report.summary)) } }
            dt { "Browser's claim" }
            dd { @match &sent.claimed {
                Some(claimed) => { (layout::badge(claimed.verdict, claimed.score)) " " (claim_markup(&summary)) }
                None => "None",
            } }
        }
        @if let Some(report) = &report { (report_markup(report)) }
        h2 { "Source" }
        @if language.is_some_and(|language| language.binary) { p.card { "A WebAssembly module." } } @else {
            @if let Some(source) = &sent.source { (source_markup(source)) }
            @for (name, source) in sent.files.iter().flatten() { h3 { (visible(name)) } (source_markup(source)) }
        }
    };
    Ok(layout::page(&title, content))
}

fn source_markup(source: &str) -> Markup {
    let text = visible(source);
    html! {
        pre.source tabindex="0" { @for line in text.lines().take(MOST_SHOWN_LINES) { span { (line) "\n" } } }
        @if text.lines().nth(MOST_SHOWN_LINES).is_some() { p.quiet { "It goes on. Download it to see the rest." } }
    }
}

fn report_markup(report: &Report) -> Markup {
    let first_failure = report.cases.iter().position(|case| case.verdict != Verdict::AC);
    html! {
        @if let Some(error) = &report.error { h2 { "Why it could not be judged" } pre { (visible(error)) } }
        @if let Some(said) = &report.diagnostics { h2 { "Compiler" } pre { (visible(said)) } }
        @if !report.groups.is_empty() {
            h2 { "Groups" }
            dl.card { @for group in &report.groups {
                dt { (group.name) }
                dd { (points(group.score)) @if let Some(most) = group.max_score { " of " (points(most)) } }
            } }
        }
        @if !report.cases.is_empty() {
            h2 { "Cases" }
            .cases {
                @for (index, case) in report.cases.iter().enumerate() { (case_markup(case, Some(index) == first_failure)) }
            }
        }
    }
}

fn case_markup(case: &CaseReport, is_open: bool) -> Markup {
    let previews =
        [("Input", &case.input), ("Answer", &case.expected), ("Output", &case.stdout), ("Errors", &case.stderr)];
    html! {
        details open[is_open] {
            summary {
                (layout::badge(case.verdict, case.score)) " " strong { (case.name) }
                @if case.secret { " " span.badge.plain { "secret" } }
                span.quiet.usage {
                    @if let Some(time) = case.time { (format!("{time:.3} s")) }
                    @if let Some(memory) = case.memory { (format!(" · {:.1} MiB", memory as f64 / 1_048_576.0)) }
                }
            }
            @if !case.message.is_empty() { p.wrap { (visible(&case.message)) } }
            @if let Some(said) = &case.staff_message { p.wrap { "For staff: " (visible(said)) } }
            .previews {
                @for (name, preview) in previews { @if let Some(preview) = preview { (preview_markup(name, preview)) } }
            }
            @if let Some(transcript) = &case.transcript { (transcript_markup(transcript)) }
        }
    }
}

fn preview_markup(name: &str, preview: &Preview) -> Markup {
    html! {
        figure {
            figcaption { (name) @if preview.cut_before { ", from line " (preview.first_line) } }
            // A browser drops a line break that opens the element itself.
            pre { code { (visible(&preview.text)) @if preview.cut_after { "…" } } }
        }
    }
}

fn transcript_markup(transcript: &Transcript) -> Markup {
    let gap = (transcript.omitted > 0).then(|| format!("[{} lines left out]\n", transcript.omitted));
    html! {
        figure {
            figcaption { "Conversation (< interactor, > program)" }
            pre { @for (part, after) in [(&transcript.head, gap), (&transcript.tail, None)] {
                @for line in part { (if line.from == Speaker::Judge { "< " } else { "> " }) (visible(&line.text)) "\n" }
                (after.unwrap_or_default())
            } }
        }
    }
}

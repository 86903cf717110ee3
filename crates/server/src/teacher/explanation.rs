//! Where and why a submission failed on one case, which may be secret. It is worked out on request, and not kept.

use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::explain::{Explanation, Frame, LineProfile, Variable, in_round_words};
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::{Source, Verdict};
use wasmjudge_packs::languages;

use super::layout::{self, Page, link, visible};
use super::people::{People, label};
use super::source::source_markup;
use super::submission::open;
use crate::http::AppState;
use crate::http::refusal::Refusal;

const HOTTEST_LINES: usize = 5;
const NO_LOCAL_JOBS: &str = "This server runs no programs itself, because it was started with --jobs 0. \
                             Download the source, and give it to `wasmjudge test --explain` with the problem's folder.";
const PROBLEM_CHANGED: &str = "The problem has changed since this result, and the server no longer has that version. \
                               Rejudge the submission, and then ask again.";

/// Which case of which result.
#[derive(Deserialize)]
pub struct Asked {
    id: String,
    judgement: i64,
    case: String,
}

/// Whether the program itself failed on this case.
fn can_be_explained(case: &CaseReport) -> bool {
    ![Verdict::AC, Verdict::SE].contains(&case.verdict)
}

/// Nothing for a case that cannot be explained.
pub fn button(id: &str, judgement: i64, case: &CaseReport) -> Markup {
    html! {
        @if can_be_explained(case) {
            form.explain method="post" action="explain" {
                input type="hidden" name="id" value=(id);
                input type="hidden" name="judgement" value=(judgement);
                button name="case" value=(case.name) { "Explain" }
                " " span.quiet { "It runs this case again, which takes a few seconds." }
            }
        }
    }
}

pub async fn explain(State(app): AppState, Form(Asked { id, judgement, case }): Form<Asked>) -> Page {
    let ((summary, sent), people) = (open(&app, &id).await?, People::read(&app).await?);
    if !(1..=summary.times_judged()).contains(&judgement) {
        return Err(Refusal::not_found().into());
    }
    let report = app.database.report(&id, judgement).await?;
    let case = report.cases.iter().find(|known| known.name == case && can_be_explained(known));
    let case = case.ok_or_else(Refusal::not_found)?;
    let conflict = |error| Refusal::new(StatusCode::CONFLICT, "cannot_explain", error);
    let explainer = app.explainer.as_ref().ok_or_else(|| conflict(NO_LOCAL_JOBS))?;
    let version = report.basis.problem_sha256;
    let manifest = version.and_then(|version| app.catalogue.manifest_of(version));
    let manifest = manifest.ok_or_else(|| conflict(PROBLEM_CHANGED))?;
    let source = sent.to_source(languages()).map_err(Refusal::invalid)?;
    let explanation = explainer.explain(manifest, source.clone(), case.clone()).await?;

    let is_current = app.catalogue.problems().iter().any(|problem| problem.fingerprint() == version);
    let title = format!("{} · {}", label(people.of(summary.student.as_ref())), summary.problem);
    let content = html! {
        .title {
            h1 { (title) " · " (case.name) " " (layout::badge(case.verdict, case.score)) }
            a.button href=(link("submission", [("id", &id), ("judgement", &judgement.to_string())])) { "Back to the submission" }
        }
        @if !is_current {
            p.notice.warn { "The problem has changed since this result. The case was run as it was then." }
        }
        @match &explanation {
            Some(explanation) => (explanation_markup(explanation, &source, case.secret)),
            None => p.card { "Running the case again showed no more than its report says." },
        }
    };
    Ok(layout::page(&title, content))
}

fn explanation_markup(explanation: &Explanation, source: &Source, is_secret: bool) -> Markup {
    let Explanation { message, file, line, code, variables, stack, depth, profile, .. } = explanation;
    html! {
        .card {
            p.sentence.wrap { (visible(message)) }
            @if let Some(code) = code { pre { code { (visible(code.trim())) } } }
            (variables_markup(variables))
            @if is_secret { p.quiet { "This case is secret, and these values may give it away. The student cannot see them." } }
        }
        @if !stack.is_empty() { (stack_markup(stack, *depth)) }
        @if !profile.is_empty() { (profile_markup(profile, source)) }
        @if let Some((name, text)) = file.as_ref().and_then(|file| source.files.get_key_value(file)) {
            h2 { (visible(name)) }
            (source_markup(&String::from_utf8_lossy(text), *line))
        }
    }
}

fn variables_markup(variables: &[Variable]) -> Markup {
    html! {
        @if !variables.is_empty() {
            dl.variables { @for Variable { name, text, .. } in variables {
                dt { code.wrap { (visible(name)) } } dd { code.wrap { (visible(text)) } }
            } }
        }
    }
}

fn stack_markup(stack: &[Frame], depth: u32) -> Markup {
    html! {
        h2 { "Calls, the innermost first" }
        .cases { @for Frame { function, file, line, variables } in stack {
            details {
                summary {
                    strong { @if function.is_empty() { "Top level" } @else { (visible(function)) } }
                    " " span.quiet { (visible(file)) ", line " (line) }
                }
                @if variables.is_empty() { p.quiet { "It has no variables of its own." } }
                (variables_markup(variables))
            }
        } }
        @if depth as usize > stack.len() { p.quiet { "There were " (depth) " calls in all." } }
    }
}

fn profile_markup(profile: &[LineProfile], source: &Source) -> Markup {
    let mut hottest: Vec<_> = profile.iter().collect();
    hottest.sort_by(|one, other| other.share.total_cmp(&one.share).then(other.count.cmp(&one.count)));
    let code = |LineProfile { file, line, .. }: &LineProfile| {
        let text = String::from_utf8_lossy(source.files.get(file)?);
        Some(visible(&format!("{:.200}", text.lines().nth(line.checked_sub(1)? as usize)?.trim())))
    };
    html! {
        h2 { "Hottest lines" }
        .scroll tabindex="0" role="region" aria-label="Hottest lines" { table {
            thead { tr { @for name in ["Line", "Times run", "Share of the time", "Code"] { th scope="col" { (name) } } } }
            tbody { @for hot in hottest.into_iter().take(HOTTEST_LINES) { tr {
                th scope="row" { @if source.files.len() > 1 { (visible(&hot.file)) ", " } (hot.line) }
                td { (in_round_words(hot.count)) }
                td { (format!("{:.0}%", hot.share * 100.0)) }
                td { code { (code(hot).unwrap_or_default()) } }
            } } }
        } }
    }
}

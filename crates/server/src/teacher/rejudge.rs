//! Reading the problems again, and having submissions judged again.

use std::collections::BTreeSet;

use anyhow::Context;
use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use super::layout::{self, ErrorPage, link};
use super::notices::refused_folder;
use super::people::{People, label};
use crate::db::records::JobState;
use crate::db::submissions::Filter;
use crate::http::refusal::Refusal;
use crate::http::staff::Teacher;
use crate::http::{App, AppState};
use crate::system::{now, timestamp};

/// Rejudges the submission or problem that the form names or, if it names none, all that are stale.
pub async fn rejudge(
    State(app): AppState,
    Teacher(teacher): Teacher,
    Form(filter): Form<Filter>,
) -> Result<Response, ErrorPage> {
    // A task of its own runs to the end even if the teacher leaves the page.
    let rejudged = tokio::spawn(async move {
        if let Err(fault) = app.catalogue.reload().await {
            return Ok(Err(fault));
        }
        let names_some = filter.id.is_some() || filter.problem.is_some();
        let ids = if names_some { named(&app, &filter).await? } else { stale(&app).await? };
        let outcome = [("rejudging", ids.len() as i64), ("since", now())];
        app.database.add_note(&teacher.signature(), description(&app, &filter, ids.len()).await?).await?;
        app.database.rejudge(&ids).await?;
        Ok::<_, Refusal>(Ok(filter.id.map_or(link("./", outcome), |id| link("submission", [("id", id)]))))
    });
    Ok(match rejudged.await.context("rejudging failed")?? {
        Ok(next) => Redirect::to(&next).into_response(),
        Err(fault) => not_reloaded(&fault),
    })
}

fn not_reloaded(fault: &anyhow::Error) -> Response {
    let content = html! {
        h1 { "The problems were not reloaded" }
        (refused_folder(&format!("{fault:#}")))
        p { "Nothing was rejudged. Mend this, and then reload the problems again." }
        a.button href="./" { "Back to the class" }
    };
    (StatusCode::UNPROCESSABLE_ENTITY, layout::page("The problems were not reloaded", content)).into_response()
}

async fn description(app: &App, filter: &Filter, count: usize) -> anyhow::Result<String> {
    if let Some(id) = &filter.id
        && let Some(summary) = app.database.summary(id).await?
    {
        let who = label(People::read(app).await?.of(summary.student.as_ref()));
        return Ok(format!(
            "Rejudged a submission by {who} to {}, sent at {}",
            summary.problem,
            timestamp(summary.submitted_at)
        ));
    }
    Ok(match &filter.problem {
        Some(problem) => format!("Rejudged the submissions to {problem}: {count}"),
        None => format!("Reloaded the problems, and rejudged the submissions that were out of date: {count}"),
    })
}

fn nothing_rejudged(cause: &str) -> Refusal {
    Refusal::invalid(format!("Nothing was rejudged: {cause}"))
}

/// They are all to one problem.
async fn named(app: &App, filter: &Filter) -> Result<Vec<String>, Refusal> {
    let summaries = app.database.summaries(filter, None).await?;
    let Some(id) = summaries.first().map(|summary| &summary.problem).or(filter.problem.as_ref()) else {
        return Err(Refusal::not_found());
    };
    let problems = app.catalogue.problems();
    let problem = problems.iter().find(|problem| problem.answers_to(id));
    let problem = problem.ok_or_else(|| nothing_rejudged(&format!("the problem {id} has been removed.")))?;
    if let Some(fault) = &problem.fault {
        return Err(nothing_rejudged(&format!("the edit to {id} was refused, because {fault}")));
    }
    Ok(summaries.into_iter().filter(|summary| summary.state != JobState::Queued).map(|summary| summary.id).collect())
}

/// A problem whose edit was refused is left alone, since the teacher means to judge on that edit.
async fn stale(app: &App) -> anyhow::Result<Vec<String>> {
    let mut ids = BTreeSet::new();
    for problem in app.catalogue.problems().iter().filter(|problem| problem.fault.is_none()) {
        for id in problem.ids() {
            ids.extend(app.database.stale(id, problem.fingerprint()).await?);
            ids.extend(app.database.to_try_again(id).await?);
        }
    }
    Ok(ids.into_iter().collect())
}

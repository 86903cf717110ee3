//! What has reached the platforms' gradebooks, what has not and why, and sending it again.

use std::collections::HashMap;

use axum::Form;
use axum::extract::State;
use axum::response::Redirect;
use maud::{Markup, html};

use super::Id;
use crate::catalogue::Shown;
use crate::db::lti::courses::PlatformCourse;
use crate::db::lti::line_items::LineItem;
use crate::db::lti::scores::{Counts, Unsent};
use crate::http::{App, AppState};
use crate::teacher::layout::{self, ErrorPage};

const MOST_FAILURES_LISTED: i64 = 100;

pub struct Scores {
    shown: Shown,
    items: Vec<LineItem>,
    counts: HashMap<String, Counts>,
    failing: Vec<Unsent>,
    /// By id.
    names: HashMap<String, String>,
}

impl Scores {
    pub async fn read(app: &App) -> anyhow::Result<Self> {
        Ok(Self {
            shown: app.catalogue.shown(),
            items: app.database.line_items().await?,
            counts: app.database.score_counts().await?,
            failing: app.database.failing_scores(MOST_FAILURES_LISTED).await?,
            names: app.database.students().await?.into_iter().map(|student| (student.id, student.name)).collect(),
        })
    }

    pub fn failures(&self) -> Markup {
        let count: i64 = self.counts.values().map(|counts| counts.failing).sum();
        let title_of = |id: &str| self.items.iter().find(|item| item.id == id).map(|item| &item.title);
        html! { @if count > 0 {
            form.notice.bad.row method="post" action="resend" {
                span {
                    @if count == 1 { "1 grade has not arrived." } @else { (count) " grades have not arrived." }
                    @if count > MOST_FAILURES_LISTED { " The first " (MOST_FAILURES_LISTED) " are listed." }
                }
                button { "Try again now" }
            }
            .scroll tabindex="0" { table #failures {
                thead { tr { th { "Student" } th { "Column" } th { "Why" } th { "Next try" } } }
                tbody { @for score in &self.failing { tr {
                    th.name scope="row" { (self.names.get(&score.student).unwrap_or(&score.student)) }
                    td.name { @if let Some(title) = title_of(&score.line_item) { (title) } }
                    td.effect { (score.error.as_deref().unwrap_or_default()) }
                    td.when { @if score.is_abandoned { "none" } @else { (layout::time(score.due_at)) } }
                } } }
            } }
        } }
    }

    pub fn columns_of(&self, course: &PlatformCourse) -> Markup {
        let items: Vec<_> = self.items.iter().filter(|item| item.course == course.id).collect();
        html! { @if !items.is_empty() {
            form.scroll method="post" action="resend" { table.columns {
                thead { tr {
                    @for title in ["Column in its gradebook", "Has the mark for", "Sent", "Waiting", "Failing", "Actions"] { th { (title) } }
                } }
                tbody { @for item in items { (self.column(item)) } }
            } }
        } }
    }

    fn column(&self, item: &LineItem) -> Markup {
        let counts = self.counts.get(&item.id).copied().unwrap_or_default();
        html! { tr {
            th.name scope="row" { (item.title) }
            td.name { @if let Some(found) = item.target.find(&self.shown) { (found.title) } @else { span.flag { "something that was removed" } } }
            td { (counts.sent) } td { (counts.waiting) } td.flag[counts.failing > 0] { (counts.failing) }
            td {
                button.small name="id" value=(item.id) { "Send all again" } " "
                button.small name="id" value=(item.id) formaction="forget" title="For a column that was deleted. The next launch from its link brings it back." { "Forget" }
            }
        } }
    }
}

async fn find(app: &App, id: &str) -> anyhow::Result<Option<LineItem>> {
    Ok(app.database.line_items().await?.into_iter().find(|item| item.id == id))
}

/// Without the id of a column, it is for the scores that have failed.
pub async fn send_again(State(app): AppState, Form(Id { id }): Form<Id>) -> Result<Redirect, ErrorPage> {
    if id.is_empty() {
        app.database.send_scores_again(None).await?;
    } else if let Some(item) = find(&app, &id).await? {
        app.database.send_scores_again(Some(&item.id)).await?;
    }
    Ok(Redirect::to("platforms"))
}

pub async fn forget_column(State(app): AppState, Form(Id { id }): Form<Id>) -> Result<Redirect, ErrorPage> {
    if let Some(item) = find(&app, &id).await? {
        app.database.forget_line_item(&item).await?;
    }
    Ok(Redirect::to("platforms"))
}

//! The Platforms page: the course platforms that are registered, their courses, and how their grades are doing.

mod accounts;
mod address;
mod course;
mod invitation;
mod registration;
mod scores;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::{get, post};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{self, Page};
use super::session;
use crate::db::lti::courses::PlatformCourse;
use crate::db::lti::platforms::Platform;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};

/// They are for teachers only.
pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/teacher/platforms", get(overview))
        .route("/teacher/address", post(address::set))
        .route("/teacher/invite", post(invitation::invite))
        .route("/teacher/uninvite", post(invitation::withdraw))
        .route("/teacher/platform", get(registration::show).post(registration::save))
        .route("/teacher/unregister", get(registration::ask_to_remove).post(registration::remove))
        .route("/teacher/course", get(course::show).post(course::connect))
        .route("/teacher/disconnect", post(course::disconnect))
        .route("/teacher/accounts", get(accounts::list))
        .route("/teacher/account", get(accounts::show).post(accounts::change))
        .route("/teacher/resend", post(scores::send_again))
        .route("/teacher/forget", post(scores::forget_column))
}

/// A query or form that names one thing.
#[derive(Deserialize)]
pub struct Id {
    #[serde(default)]
    id: String,
}

fn invalid(error: anyhow::Error) -> Refusal {
    Refusal::invalid(format!("{error:#}"))
}

/// Staff who came from a course that is still connected get back in with their next launch.
async fn sign_out_staff_from_platforms(app: &App, cookies: &CookieJar) -> anyhow::Result<()> {
    for member in app.database.staff().await?.iter().filter(|member| member.code_hash.is_none()) {
        app.sessions.end_all_of(&member.id, session::secret_in(app, cookies));
    }
    Ok(())
}

async fn overview(State(app): AppState, headers: HeaderMap) -> Page {
    let (platforms, courses) = (app.database.platforms().await?, app.database.platform_courses().await?);
    let (address, scores) = (address::current(&app, &headers).await?, scores::Scores::read(&app).await?);
    let content = html! {
        .title {
            h1 { "Platforms" }
            @if !platforms.is_empty() { a.button href="accounts" { "Students' accounts" } }
        }
        @if platforms.is_empty() {
            p { "Students can open problems from Moodle, Canvas or another platform with LTI 1.3, and their marks then go to its gradebook." }
        }
        (scores.failures())
        @for platform in &platforms {
            (platform_section(platform, &courses.iter().filter(|course| course.platform == platform.id).collect::<Vec<_>>(), &scores))
        }
        h2 { "Add a platform" }
        (address::form(&address))
        (invitation::section(&app.database.invitations().await?, &address))
    };
    Ok(layout::page("Platforms", content))
}

fn platform_section(platform: &Platform, courses: &[&PlatformCourse], scores: &scores::Scores) -> Markup {
    let id = [("id", &platform.id)];
    html! {
        h2.wrap { (platform.registration.name) }
        .card {
            .row {
                span.quiet { "Client id " (platform.registration.client_id) }
                a.button.small href=(layout::link("platform", id)) { "Settings" }
                a.button.small href=(layout::link("unregister", id)) { "Remove" }
            }
            @if courses.is_empty() { p { "Next, add the tool to a course in the platform, and open it there as its teacher." } }
            @for course in courses {
                .row {
                    h3 {
                        (course.title) " "
                        @if course.connected_by.is_some() { span.badge.good { "connected" } } @else { span.badge.warn { "not connected" } }
                    }
                    a.button.small href=(layout::link("course", [("id", &course.id)])) {
                        @if course.connected_by.is_some() { "Disconnect" } @else { "Connect" }
                    }
                }
                (scores.columns_of(course))
            }
        }
    }
}

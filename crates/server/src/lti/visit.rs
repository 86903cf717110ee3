//! What a member of staff sees after a launch. Its forms carry the visit's secret, since there is no cookie.

use std::time::Duration;

use anyhow::Context;
use axum::Form;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use maud::{Markup, html};
use serde::Deserialize;

use super::claims::DeepLinking;
use super::expiring::Expiring;
use super::link::Link;
use super::page::{self, Page, TRY_AGAIN, refuse};
use super::target::{Found, Target};
use super::{deep_link, new_secret, ticket};
use crate::catalogue::Shown;
use crate::db::lti::courses::PlatformCourse;
use crate::db::lti::platforms::Platform;
use crate::http::refusal::Refusal;
use crate::http::staff::{Role, Staff};
use crate::http::{App, AppState};
use crate::system::now;
use crate::{spreadsheet, teacher};

const LIFETIME: Duration = Duration::from_secs(3600);
const MOST_VISITS: usize = 5_000;

/// By secret.
pub type Visits = Expiring<Visit>;

#[derive(Clone)]
pub struct Visit {
    pub course: String,
    pub deployment: String,
    /// It tells the user from every other of any platform.
    pub key: String,
    pub name: String,
    pub role: Role,
    pub purpose: Purpose,
}

#[derive(Clone)]
pub enum Purpose {
    /// The link is absent if it was made for another server.
    Open(Option<Link>),
    Choose(DeepLinking),
}

/// A visit from a connected course, by someone who has not been revoked.
pub struct Admitted {
    pub visit: Visit,
    pub platform: Platform,
    staff: Staff,
}

#[derive(Deserialize)]
pub struct Secret {
    visit: String,
}

pub fn new_visits() -> Visits {
    Expiring::new(LIFETIME, MOST_VISITS)
}

pub async fn begin(app: &App, visit: Visit) -> Page {
    let secret = new_secret();
    app.lti.visits.insert(&secret, visit)?;
    show(app, &secret).await
}

/// Goes on once the course has been connected.
pub async fn resume(State(app): AppState, headers: HeaderMap, Form(form): Form<Secret>) -> Page {
    page::require_own_page(&headers)?;
    show(&app, &form.visit).await
}

pub async fn sign_in(State(app): AppState, headers: HeaderMap, Form(form): Form<Secret>) -> Page {
    page::require_own_page(&headers)?;
    let Admitted { staff, .. } = admit(&app, &form.visit).await?;
    Ok(Redirect::to(&format!("../{}", app.sign_in_link(&staff))).into_response())
}

async fn find(app: &App, secret: &str) -> Result<(Visit, PlatformCourse), Refusal> {
    let expired = || refuse("This page has been open for too long.", TRY_AGAIN);
    let visit = app.lti.visits.get(secret).ok_or_else(expired)?;
    let course = app.database.platform_course(&visit.course).await?.ok_or_else(expired)?;
    Ok((visit, course))
}

/// Each step asks this again, so that disconnecting a course or revoking a sign-in holds at once.
pub async fn admit(app: &App, secret: &str) -> Result<Admitted, Refusal> {
    let (visit, course) = find(app, secret).await?;
    if course.connected_by.is_none() {
        return Err(refuse("This course is not connected yet.", TRY_AGAIN));
    }
    let platform = app.database.platform(&course.platform).await?.context("a course has no platform")?;
    let staff = app.outside_staff(&platform.registration.name, &visit.key, &visit.name, visit.role).await?;
    Ok(Admitted { visit, platform, staff })
}

async fn show(app: &App, secret: &str) -> Page {
    let (_, course) = find(app, secret).await?;
    if course.connected_by.is_none() {
        return Ok(page::of_visit("Connect this course", ask_to_connect(&course, secret)));
    }
    let Admitted { visit, staff, .. } = admit(app, secret).await?;
    let shown = app.catalogue.shown();
    let link = match &visit.purpose {
        Purpose::Choose(_) => return Ok(page::of_visit("Choose what to link", deep_link::choices(&shown, secret))),
        Purpose::Open(link) => link.as_ref(),
    };
    if let Some(link) = link {
        link.note_line_item(app, &course.id).await?;
    }
    let found = link.and_then(|link| link.target.find(&shown));
    let title = found.as_ref().map_or("This link leads nowhere", |found| found.title);
    let content = html! {
        .title {
            h1 { (title) }
            form method="post" action="sign-in" target="_blank" {
                (page::hidden("visit", secret)) button.primary { "Open the teacher's pages" }
            }
        }
        p.quiet { "You are here as " (staff.name) ", " (staff.role) ". Students go straight to the problems." }
        @if let (Some(link), Some(found)) = (link, &found) {
            @if link.line_item.is_none() { p.notice.warn { "This link has no column in the gradebook, so it gets no grades." } }
            (problems(&shown, found, &ticket::site_address(app).await?))
        } @else {
            p.notice.warn { "What it was made for is not on this server. Choose its content again in the platform." }
        }
    };
    Ok(page::of_visit(title, content))
}

fn ask_to_connect(course: &PlatformCourse, secret: &str) -> Markup {
    html! {
        h1 { "Connect this course" }
        p {
            "Nobody can come in from " strong { (course.title) } " until a teacher of this server has connected it. "
            "That is needed once, and takes the operator's token or a teacher's code."
        }
        form.pages method="post" action="visit" {
            (page::hidden("visit", secret))
            a.button.primary href={ "../teacher/course?id=" (course.id) } target="_blank" { "Connect it in a new tab" }
            button { "Continue" }
        }
        p.quiet { "If you have neither, ask whoever runs this server. The course is listed on their Platforms page." }
    }
}

fn problems(shown: &Shown, linked: &Found, site: &str) -> Markup {
    let in_sections = shown.course.sections.iter().flat_map(|section| &section.problems);
    let is_linked = |id: &&String| match linked.problem {
        Some(problem) => problem == *id,
        None => linked.section.is_none_or(|section| section.has(id)),
    };
    let found = in_sections.filter(is_linked).filter_map(|id| Target::Problem(id.clone()).find(shown));
    html! {
        .scroll { table {
            thead { tr { th { "Problem" } th { "Points" } th { "On the site" } } }
            tbody { @for problem in found { tr {
                th.name scope="row" { (problem.title) }
                td { (spreadsheet::points(problem.maximum)) }
                td {
                    @if let Some(opens) = problem.opens_after(now()) {
                        "from " (teacher::time(opens * 1000))
                    } @else {
                        a href={ (site) "#/problem/" (problem.problem.unwrap_or_default()) } target="_blank" { "View" }
                    }
                }
            } } }
        } }
    }
}

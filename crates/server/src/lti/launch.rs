//! Takes the token that a platform sends back, and lets its user in.

use anyhow::Context;
use axum::Form;
use axum::extract::State;
use axum::extract::rejection::FormRejection;
use axum::http::HeaderMap;
use maud::html;
use serde::Deserialize;

use super::claims::{Claims, DEEP_LINKING, Titled};
use super::link::Link;
use super::page::{self, Page, TELL_TEACHER, TRY_AGAIN, refuse};
use super::registration::exact_id;
use super::roles::{CourseRole, course_role};
use super::visit::{self, Visit};
use super::{enrolment, login, one_line, ticket, verify};
use crate::db::lti::courses::CourseKey;
use crate::db::lti::platforms::Platform;
use crate::http::refusal::Refusal;
use crate::http::staff::Role;
use crate::http::{App, AppState};

/// For a browser that comes with no launch, as after Back or from a bookmark.
pub async fn explain() -> Page {
    Err(no_launch().into())
}

fn no_launch() -> Refusal {
    Refusal::bad_request(format!("This address works only as a step of a launch from a course platform. {TRY_AGAIN}"))
}

#[derive(Deserialize)]
pub struct Received {
    #[serde(default)]
    state: String,
    #[serde(default)]
    id_token: String,
    /// Why the platform gives no token.
    error: Option<String>,
}

/// Only a script can read the browser's secret, so this page posts the platform's form again with that added.
pub async fn receive(State(app): AppState, form: Result<Form<Received>, FormRejection>) -> Page {
    let Form(form) = form.map_err(|_| no_launch())?;
    let login = app.lti.logins.unfinished(&form.state)?;
    if let Some(error) = form.error {
        return Err(refuse(&format!("The platform did not sign you in ({}).", one_line(&error)), TELL_TEACHER).into());
    }
    let content = html! {
        form #step data-kind="prove" data-nonce=(login.nonce) method="post" action="enter" {
            (page::hidden("state", &form.state)) (page::hidden("id_token", &form.id_token)) (page::hidden("secret", ""))
            p { "One moment…" }
        }
    };
    Ok(page::step("Opening", content))
}

#[derive(Deserialize)]
pub struct Proven {
    state: String,
    id_token: String,
    secret: String,
}

pub async fn enter(State(app): AppState, headers: HeaderMap, form: Result<Form<Proven>, FormRejection>) -> Page {
    // Whoever begins a login knows its secret, and could put that in a form for someone else's browser.
    page::require_own_page(&headers)?;
    let Form(form) = form.map_err(|_| no_launch())?;
    let login = app.lti.logins.unfinished(&form.state)?;
    if login::nonce_of(&form.secret) != login.nonce {
        return Err(refuse("This launch began in another browser or tab.", TRY_AGAIN).into());
    }
    let platform = app.database.platform(&login.platform).await?;
    let platform = platform.ok_or_else(|| refuse("This platform is no longer registered here.", TELL_TEACHER))?;
    let claims = verify::verify(&form.id_token, &login.nonce, &platform.registration, &app.lti.key_sets).await?;
    app.lti.logins.finish(&login, &claims.sub)?;
    app.lti.launched.notify_one();

    let context = claims.context.as_ref().and_then(|context| exact_id("course's id", context.id.as_ref()?).ok());
    let context = context.ok_or_else(|| refuse("This launch is not from a course.", "Use a link within a course."))?;
    let course = CourseKey { platform: &platform.id, deployment: &claims.deployment, context: &context };
    match course_role(&claims.roles) {
        Some(CourseRole::Student) => admit_student(&app, &platform, &course, &claims, &form.secret).await,
        Some(CourseRole::Staff(role)) => admit_staff(&app, &platform, &course, &claims, role).await,
        None => {
            let cause = "You are not a student, a teacher or a teaching assistant in this course.";
            Err(refuse(cause, "Ask its teacher to enrol you as one of those.").into())
        }
    }
}

async fn admit_student(app: &App, platform: &Platform, course: &CourseKey<'_>, claims: &Claims, secret: &str) -> Page {
    if claims.message_type == DEEP_LINKING {
        return Err(refuse("Only the staff of a course can add links to it.", "Ask your teacher.").into());
    }
    let course = app.database.connected_course(course).await?;
    let not_connected = || refuse("This course is not connected yet.", "Ask your teacher to open this link once.");
    let course = course.ok_or_else(not_connected)?;
    let link = Link::of(app, claims).await?.ok_or_else(unknown_link)?;
    let student = enrolment::student_for(app, &platform.registration, &claims.sub, &claims.person()).await?;
    app.database.join_course(&student.id, &course.id).await?;
    link.note_line_item(app, &course.id).await?;
    ticket::send_to_site(app, secret, ticket::Ticket { student, course: course.id, target: link.target }).await
}

async fn admit_staff(app: &App, platform: &Platform, course: &CourseKey<'_>, claims: &Claims, role: Role) -> Page {
    let person = claims.person();
    let course = match app.database.connected_course(course).await? {
        Some(connected) => connected.id,
        None => {
            let title = claims.context.as_ref().map(Titled::title).context("the course has gone")?;
            app.database.ask_to_connect(course, &title, &person.label()).await?
        }
    };
    let purpose = match (claims.message_type == DEEP_LINKING, &claims.deep_linking) {
        (true, Some(settings)) => visit::Purpose::Choose(settings.clone()),
        (true, None) => return Err(refuse("The platform did not say where to send the choice.", TRY_AGAIN).into()),
        (false, _) => visit::Purpose::Open(Link::of(app, claims).await?),
    };
    let key = serde_json::json!([platform.registration.issuer, claims.sub]).to_string();
    visit::begin(app, Visit { course, deployment: claims.deployment.clone(), key, name: person.name, role, purpose })
        .await
}

fn unknown_link() -> Refusal {
    refuse("This link was made for another server.", "Ask your teacher to choose its content again.")
}

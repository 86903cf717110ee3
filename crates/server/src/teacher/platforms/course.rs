//! Connecting one of a platform's courses, and disconnecting it. Each is asked about first.

use anyhow::Context;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Redirect;
use axum_extra::extract::CookieJar;
use maud::html;

use super::{Id, sign_out_staff_from_platforms};
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::teacher::layout::{self, ErrorPage, Page};

pub async fn show(State(app): AppState, Query(Id { id }): Query<Id>) -> Page {
    let course = app.database.platform_course(&id).await?.ok_or_else(Refusal::not_found)?;
    let platform = app.database.platform(&course.platform).await?.context("a course has no platform")?;
    let particulars =
        html! { p.quiet.wrap { "It has the id " (course.context) " on " (platform.registration.name) "." } };
    let content = match &course.connected_by {
        None => html! {
            form.card.narrow method="post" action="course" {
                h1.wrap { "Connect " (course.title) "?" }
                (particulars)
                p.wrap { "It was opened by " strong { (course.asked_by) } " at " (layout::time(course.asked_at)) "." }
                p {
                    "Its teachers and assistants become staff here, and see every secret case and all grades. "
                    "Its students join the roster. Connect it only if it is your course."
                }
                p.pages {
                    input type="hidden" name="id" value=(id);
                    button.primary { "Connect" } button formaction="disconnect" { "Dismiss" }
                }
            }
        },
        Some(teacher) => html! {
            form.card.narrow method="post" action="disconnect" {
                h1.wrap { (course.title) " is connected" }
                (particulars)
                p.wrap { (teacher) " connected it. If its page is still open in the platform, press Continue there." }
                p.quiet { "Disconnecting signs its students and staff out and stops its grades. Their work and marks stay here." }
                p.pages { a.button.primary href="platforms" { "Done" } button name="id" value=(id) { "Disconnect" } }
            }
        },
    };
    Ok(layout::page(&course.title, content))
}

pub async fn connect(State(app): AppState, staff: Staff, Form(Id { id }): Form<Id>) -> Result<Redirect, ErrorPage> {
    let course = app.database.platform_course(&id).await?.ok_or_else(Refusal::not_found)?;
    if course.connected_by.is_none() {
        app.database.connect_course(&course, &staff.signature()).await?;
        app.database.add_note(&staff.signature(), format!("Connected the course {}", course.title)).await?;
    }
    Ok(Redirect::to(&layout::link("course", [("id", id)])))
}

pub async fn disconnect(
    State(app): AppState,
    staff: Staff,
    cookies: CookieJar,
    Form(Id { id }): Form<Id>,
) -> Result<Redirect, ErrorPage> {
    if let Some(course) = app.database.platform_course(&id).await? {
        app.database.remove_course(&course).await?;
        if course.connected_by.is_some() {
            sign_out_staff_from_platforms(&app, &cookies).await?;
            app.database.add_note(&staff.signature(), format!("Disconnected the course {}", course.title)).await?;
        }
    }
    Ok(Redirect::to("platforms"))
}

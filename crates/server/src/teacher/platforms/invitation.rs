//! The one-time addresses by which platforms register themselves.

use axum::Form;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::{Id, address, invalid};
use crate::db::lti::platforms::Invitation;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::lti::{description, new_secret, registration};
use crate::system::now;
use crate::teacher::layout::{self, ErrorPage};

/// A school's administrator may take some days to get to it.
const LIFETIME_MILLISECONDS: i64 = 7 * 24 * 3_600_000;
const MOST_AT_ONCE: usize = 20;

pub fn section(invitations: &[Invitation], own_address: &str) -> Markup {
    html! {
        form.card method="post" action="invite" {
            label for="origins" { "The platform's address" }
            .row {
                input #origins type="text" name="origins" placeholder="https://moodle.example.org" required;
                button.primary { "Make a registration address" }
            }
            p.quiet { "If the platform cannot register a tool by itself, " a href="platform" { "register it by hand" } "." }
        }
        @for invitation in invitations {
            form.card method="post" action="uninvite" {
                p { "Give this to the administrator of " strong { (invitation.origins[0]) } ":" }
                p.wrap { code.invitation { (description::invitation_url(own_address, &invitation.secret)) } }
                .row {
                    span.quiet { "It works once, until " (layout::time(invitation.expires_at)) "." }
                    button.small name="id" value=(invitation.secret) { "Withdraw" }
                }
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Invite {
    origins: String,
}

pub async fn invite(State(app): AppState, headers: HeaderMap, Form(form): Form<Invite>) -> Result<Redirect, ErrorPage> {
    let origins = registration::origins_in(&form.origins).map_err(invalid)?;
    address::settle(&app, &headers).await?;
    let open = app.database.invitations().await?;
    // A double click sends the form twice.
    if !open.iter().any(|invitation| invitation.origins == origins) {
        if open.len() >= MOST_AT_ONCE {
            return Err(
                Refusal::invalid(format!("There are {MOST_AT_ONCE} unused addresses. Withdraw one first.")).into()
            );
        }
        let invitation = Invitation { secret: new_secret(), origins, expires_at: now() + LIFETIME_MILLISECONDS };
        app.database.add_invitation(&invitation).await?;
    }
    Ok(Redirect::to("platforms#origins"))
}

pub async fn withdraw(State(app): AppState, Form(Id { id }): Form<Id>) -> Result<Redirect, ErrorPage> {
    if let Some(invitation) = app.database.invitations().await?.iter().find(|invitation| invitation.secret == id) {
        app.database.end_invitation(invitation).await?;
    }
    Ok(Redirect::to("platforms"))
}

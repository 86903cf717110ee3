//! The address by which platforms know this server.

use axum::Form;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::invalid;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};
use crate::lti::registration::secure_address;
use crate::teacher::layout::ErrorPage;
use crate::teacher::slips;

/// Until one is stored, it is the one at which the teacher is reading.
pub async fn current(app: &App, headers: &HeaderMap) -> anyhow::Result<String> {
    Ok(app.database.public_address().await?.unwrap_or_else(|| slips::own_address(headers)))
}

/// Stores the address that the teacher was shown, unless there is one. Platforms rely on it from then on.
pub async fn settle(app: &App, headers: &HeaderMap) -> Result<(), Refusal> {
    if app.database.public_address().await?.is_none() {
        let address = tidy(&slips::own_address(headers));
        let cure = "Enter this server's public address on the Platforms page first.";
        let address = address.map_err(|error| Refusal::invalid(format!("{error} {cure}")))?;
        app.database.set_public_address(&address).await?;
    }
    Ok(())
}

fn tidy(typed: &str) -> anyhow::Result<String> {
    let address = secure_address(typed)?;
    anyhow::ensure!(
        address.query().is_none() && address.fragment().is_none(),
        "The address must have no ? or # in it."
    );
    Ok(format!("{}/", address.as_str().trim_end_matches('/')))
}

pub fn form(address: &str) -> Markup {
    html! {
        form.card method="post" action="address" {
            label for="address" { "This server's public address" }
            .row { input #address type="text" name="address" value=(address) required; button { "Save" } }
            p.quiet { "Platforms and students' browsers must reach it. If you change it, change it in each platform too." }
            (warning(address))
        }
    }
}

pub fn warning(address: &str) -> Markup {
    html! {
        @if tidy(address).is_err() {
            p.notice.bad { "Platforms need an address that starts with https://. Put the server behind a proxy that has one." }
        } @else if slips::is_this_machine(address) {
            p.notice.warn { "The address " (address) " works only for a platform and browsers on this computer." }
        }
    }
}

#[derive(Deserialize)]
pub struct Typed {
    address: String,
}

pub async fn set(State(app): AppState, Form(form): Form<Typed>) -> Result<Redirect, ErrorPage> {
    app.database.set_public_address(&tidy(&form.address).map_err(invalid)?).await?;
    Ok(Redirect::to("platforms"))
}

//! Registering a platform by hand, changing its settings, and removing it.

use anyhow::Result;
use axum::Form;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use serde::Deserialize;

use super::{Id, address, sign_out_staff_from_platforms};
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::http::{App, AppState};
use crate::lti::description;
use crate::lti::registration::{Registration, exact_id, name_of, origins_in, secure_address};
use crate::teacher::layout::{self, ErrorPage, Page};

/// A registration as it is typed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    origins: String,
    issuer: String,
    client_id: String,
    login_url: String,
    token_url: String,
    keys_url: String,
    deployments: String,
    audience: String,
    /// The platform is registered, so what identifies it is not to be edited.
    is_known: bool,
}

impl Fields {
    fn of(registration: Registration) -> Self {
        Self {
            origins: registration.origins.join(" "),
            issuer: registration.issuer,
            client_id: registration.client_id,
            login_url: registration.login_url.into(),
            token_url: registration.token_url.into(),
            keys_url: registration.keys_url.into(),
            deployments: registration.deployments.join(" "),
            audience: registration.audience.unwrap_or_default(),
            is_known: true,
        }
    }

    fn registration(&self) -> Result<Registration> {
        let (origins, audience) = (origins_in(&self.origins)?, self.audience.trim());
        Ok(Registration {
            name: name_of(&origins[0]),
            issuer: exact_id("issuer", self.issuer.trim())?,
            client_id: exact_id("client id", self.client_id.trim())?,
            deployments: self
                .deployments
                .split_whitespace()
                .map(|id| exact_id("deployment id", id))
                .collect::<Result<_>>()?,
            login_url: secure_address(&self.login_url)?,
            token_url: secure_address(&self.token_url)?,
            keys_url: secure_address(&self.keys_url)?,
            audience: (!audience.is_empty()).then(|| exact_id("audience", audience)).transpose()?,
            origins,
        })
    }
}

pub async fn show(State(app): AppState, headers: HeaderMap, Query(Id { id }): Query<Id>) -> Page {
    let fields = match id.as_str() {
        "" => Fields::default(),
        id => Fields::of(app.database.platform(id).await?.ok_or_else(Refusal::not_found)?.registration),
    };
    form_page(&app, &headers, &fields, None).await
}

pub async fn save(
    State(app): AppState,
    staff: Staff,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Result<Response, ErrorPage> {
    let registration = match fields.registration() {
        Ok(registration) => registration,
        Err(fault) => {
            let page = form_page(&app, &headers, &fields, Some(fault.to_string())).await?;
            return Ok((StatusCode::UNPROCESSABLE_ENTITY, page).into_response());
        }
    };
    address::settle(&app, &headers).await?;
    app.lti.prepare_for_a_platform().await?;
    app.database.register_platform(&registration).await?;
    app.database
        .add_note(&staff.signature(), format!("Saved the settings of the platform {}", registration.name))
        .await?;
    Ok(Redirect::to("platforms").into_response())
}

async fn form_page(app: &App, headers: &HeaderMap, fields: &Fields, fault: Option<String>) -> Page {
    let field = |name: &str, label: &str, value: &str, hint: &str| {
        let (is_optional, is_fixed) =
            (label.ends_with("(optional)"), fields.is_known && matches!(name, "issuer" | "client_id"));
        html! { p {
            label for=(name) { (label) }
            input #(name) type="text" name=(name) value=(value) required[!is_optional] readonly[is_fixed];
            span.quiet { (hint) }
        } }
    };
    let title = if fields.is_known { "A platform's settings" } else { "Register a platform by hand" };
    let content = html! {
        h1 { (title) }
        @if let Some(fault) = fault { p.notice.bad role="alert" { (fault) } }
        h2 { "What the platform needs to know" }
        (own_details(&address::current(app, headers).await?))
        h2 { "What this server needs to know" }
        form.card method="post" action="platform" {
            input type="hidden" name="is_known" value=(fields.is_known);
            (field("origins", "The platform's address", &fields.origins, "Grades go only there and to the hosts below. Put spaces between several."))
            (field("issuer", "Issuer", &fields.issuer, "Moodle calls it Platform ID. Hosted Canvas has https://canvas.instructure.com."))
            (field("client_id", "Client id", &fields.client_id, "Canvas shows it as the number under a developer key's Details."))
            (field("login_url", "Authentication request URL", &fields.login_url, "Hosted Canvas has https://sso.canvaslms.com/api/lti/authorize_redirect."))
            (field("token_url", "Access token URL", &fields.token_url, "Hosted Canvas has https://sso.canvaslms.com/login/oauth2/token."))
            (field("keys_url", "Public keyset URL", &fields.keys_url, "Hosted Canvas has https://sso.canvaslms.com/api/lti/security/jwks."))
            (field("deployments", "Deployment ids (optional)", &fields.deployments, "Launches from any other are refused. With none, you still connect each course yourself."))
            (field("audience", "Audience of access token requests (optional)", &fields.audience, "Leave it empty for Moodle and Canvas."))
            p.pages { button.primary { "Save" } a.button href="platforms" { "Cancel" } }
        }
    };
    Ok(layout::page(title, content))
}

fn own_details(own_address: &str) -> Markup {
    html! {
        .card {
            (address::warning(own_address))
            dl {
                dt { "Tool URL" } dd.wrap { code { (description::launch_url(own_address)) } }
                dt { "Login URL" } dd.wrap { code { (description::login_url(own_address)) } }
                dt { "Keyset URL" } dd.wrap { code { (description::keys_url(own_address)) } }
                dt { "Parameter" } dd.wrap { code { (description::custom_parameter()) } }
            }
            p.quiet { "The tool URL is also the redirection URI and the address for deep linking." }
            details {
                summary { "The same as JSON, for a developer key in Canvas" }
                pre #canvas.wrap { (format!("{:#}", description::for_canvas(own_address))) }
            }
        }
    }
}

pub async fn ask_to_remove(State(app): AppState, Query(Id { id }): Query<Id>) -> Page {
    let platform = app.database.platform(&id).await?.ok_or_else(Refusal::not_found)?;
    let question = format!("Remove {}?", platform.registration.name);
    let content = html! {
        form.card.narrow method="post" action="unregister" {
            h1.wrap { (question) }
            p { "Whoever came from it is signed out, its links stop working, and it gets no more grades. Students, their work and their marks stay here." }
            p.pages { button.primary name="id" value=(id) { "Remove" } a.button href="platforms" { "Cancel" } }
        }
    };
    Ok(layout::page(&question, content))
}

pub async fn remove(
    State(app): AppState,
    staff: Staff,
    cookies: CookieJar,
    Form(Id { id }): Form<Id>,
) -> Result<Redirect, ErrorPage> {
    if let Some(platform) = app.database.platform(&id).await? {
        app.database.remove_platform(&platform).await?;
        sign_out_staff_from_platforms(&app, &cookies).await?;
        app.database
            .add_note(&staff.signature(), format!("Removed the platform {}", platform.registration.name))
            .await?;
    }
    Ok(Redirect::to("platforms"))
}

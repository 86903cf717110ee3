//! Dynamic registration: a platform that a teacher has invited tells the server its addresses.

use anyhow::{Context, Result, ensure};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use maud::html;
use serde::Deserialize;
use serde_json::Value;
use subtle::ConstantTimeEq;
use url::Url;

use super::calls::Call;
use super::description::{self, TOOL_CONFIGURATION};
use super::page::{self, Page, refuse};
use super::registration::{Registration, exact_id, is_loopback, name_of, origin_of, secure_address};
use crate::db::lti::platforms::Invitation;
use crate::http::{App, AppState};

#[derive(Deserialize)]
pub struct Request {
    invitation: String,
    openid_configuration: String,
    registration_token: Option<String>,
}

/// What a platform publishes about itself.
#[derive(Deserialize)]
struct Configuration {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    registration_endpoint: String,
    authorization_server: Option<String>,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti-platform-configuration", default)]
    platform: Value,
}

pub async fn register(State(app): AppState, request: Result<Query<Request>, QueryRejection>) -> Page {
    let cure = "Its administrator pastes it where the platform asks for a tool's registration address.";
    let Query(request) = request.map_err(|_| refuse("This address is for a course platform to open.", cure))?;
    // A stranger is refused before they can hold anyone up.
    invitation_for(&app, &request).await?;
    let _one_at_a_time = app.lti.registering.lock().await;
    let invitation = invitation_for(&app, &request).await?;
    app.lti.prepare_for_a_platform().await?;
    let registration = exchange(&app, &invitation, &request).await.map_err(|error| {
        refuse(&format!("The platform was not registered. {error:#}"), "The address can be used again.")
    })?;
    app.database.register_platform(&registration).await?;
    app.database.end_invitation(&invitation).await?;
    app.database.add_note(&registration.name, "Registered itself as a platform, by invitation".into()).await?;
    let content = html! { p #step data-kind="close" { "You can close this, and turn the tool on in the platform." } };
    Ok(page::step("The platform is registered", content))
}

async fn invitation_for(app: &App, request: &Request) -> Result<Invitation, page::RefusalPage> {
    let is_given = |invitation: &Invitation| invitation.secret.as_bytes().ct_eq(request.invitation.as_bytes()).into();
    let cure = "If the platform is not on the Platforms page, a teacher can make a new address there.";
    let invitation = app.database.invitations().await?.into_iter().find(is_given);
    Ok(invitation.ok_or_else(|| refuse("This address has been used, or has expired.", cure))?)
}

async fn exchange(app: &App, invitation: &Invitation, request: &Request) -> Result<Registration> {
    let (address, bearer) = (secure_address(&request.openid_configuration)?, request.registration_token.as_deref());
    let configuration: Configuration =
        Call { address: &address, bearer, body: None }.send(&invitation.origins).await?.json()?;
    let mut registration = registration_from(&configuration, &address, invitation)?;
    // Users are known by their issuer, so whoever could add keys for one could sign in as any of them.
    for known in app.database.platforms().await?.iter().map(|platform| &platform.registration) {
        let has_other_keys = known.issuer == registration.issuer && known.keys_url != registration.keys_url;
        ensure!(!has_other_keys, "Its issuer is registered already, with other keys. A teacher can add it by hand.");
    }

    let own_address = app.database.public_address().await?.context("The server's public address is not set.")?;
    let is_canvas = configuration.platform["product_family_code"] == "canvas";
    let body = Some(("application/json", description::for_registration(&own_address, is_canvas).to_string()));
    let endpoint = endpoint(&configuration.registration_endpoint, &address)?;
    let answer: Value =
        Call { address: &endpoint, bearer, body }.send(&registration.callable_origins()).await?.json()?;
    registration.client_id = exact_id("client id", answer["client_id"].as_str().unwrap_or_default())?;
    // Canvas makes a further deployment for each account or course that adds the tool.
    let deployment = answer[TOOL_CONFIGURATION]["deployment_id"].as_str().filter(|_| !is_canvas);
    registration.deployments.extend(deployment.map(|id| exact_id("deployment id", id)).transpose()?);
    Ok(registration)
}

/// It has no client id yet.
fn registration_from(configuration: &Configuration, source: &Url, invitation: &Invitation) -> Result<Registration> {
    let issuer = secure_address(&configuration.issuer)?;
    ensure!(invitation.origins.contains(&origin_of(&issuer)), "Its issuer, {issuer}, is not at the invited address.");
    let first_origin = invitation.origins.first().context("The invitation names no platform.")?;
    Ok(Registration {
        name: name_of(first_origin),
        issuer: exact_id("issuer", &configuration.issuer)?,
        client_id: String::new(),
        deployments: Vec::new(),
        login_url: endpoint(&configuration.authorization_endpoint, source)?,
        token_url: endpoint(&configuration.token_endpoint, source)?,
        keys_url: endpoint(&configuration.jwks_uri, source)?,
        audience: configuration.authorization_server.as_ref().map(|id| exact_id("audience", id)).transpose()?,
        origins: invitation.origins.clone(),
    })
}

/// One of the addresses that the configuration at `source` gives.
fn endpoint(text: &str, source: &Url) -> Result<Url> {
    let address = secure_address(text)?;
    ensure!(is_loopback(source) || !is_loopback(&address), "{address} is on this server's own machine.");
    Ok(address)
}

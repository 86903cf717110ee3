//! Lets staff choose what a new link leads to, and tells the platform.

use anyhow::Context;
use axum::Form;
use axum::extract::State;
use axum::http::HeaderMap;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::claims::{DeepLinking, TARGET_PARAMETER, VERSION};
use super::page::{self, Page, TRY_AGAIN, refuse};
use super::registration::secure_address;
use super::target::{Found, Target};
use super::visit::{self, Admitted, Purpose};
use super::{description, new_secret};
use crate::catalogue::Shown;
use crate::http::AppState;
use crate::system::now;
use crate::{spreadsheet, teacher};

/// Each target with the value of its button, in the order of the site.
fn targets(shown: &Shown) -> Vec<(String, Target)> {
    let mut targets = vec![("site".into(), Target::Site)];
    for section in &shown.course.sections {
        targets
            .extend(section.title.as_ref().map(|title| (format!("section {title}"), Target::Section(section.name()))));
        targets.extend(section.problems.iter().map(|id| (format!("problem {id}"), Target::Problem(id.clone()))));
    }
    targets
}

pub fn choices(shown: &Shown, visit: &str) -> Markup {
    let row = |value: &str, found: Found| {
        let kind = match (found.section, found.problem) {
            (None, _) => "total, in per cent",
            (Some(section), None) if section.is_assignment => "assignment",
            (Some(_), None) => "section",
            (Some(_), Some(_)) => "problem",
        };
        html! { tr {
            td { button.small name="choice" value=(value) aria-label={ "Choose the " (kind) ": " (found.title) } { "Choose" } }
            th.name scope="row" {
                @if found.problem.is_some() { (found.title) } @else { strong { (found.title) } }
                " " span.quiet { (kind) @if let Some(opens) = found.opens_after(now()) { ", opens " (teacher::time(opens * 1000)) } }
            }
            td { (spreadsheet::points(found.maximum)) }
        } }
    };
    html! {
        h1 { "Choose what to link" }
        p.quiet { "The link takes this title, which students see as soon as the platform shows them the link." }
        form.scroll method="post" action="choose" {
            (page::hidden("visit", visit))
            table {
                thead { tr { th { "Link" } th { "Title" } th { "Points" } } }
                tbody { @for (value, target) in targets(shown) { @if let Some(found) = target.find(shown) { (row(&value, found)) } } }
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Choice {
    visit: String,
    choice: String,
}

pub async fn choose(State(app): AppState, headers: HeaderMap, Form(form): Form<Choice>) -> Page {
    page::require_own_page(&headers)?;
    let Admitted { visit, platform, .. } = visit::admit(&app, &form.visit).await?;
    let Purpose::Choose(settings) = &visit.purpose else {
        return Err(refuse("The platform did not ask for a new link.", TRY_AGAIN).into());
    };
    let return_url = secure_address(&settings.deep_link_return_url);
    let return_url = return_url.map_err(|error| refuse(&error.to_string(), "Tell the platform's administrator."))?;
    let shown = app.catalogue.shown();
    let gone = || refuse("What you chose is no longer on this server.", "Close this, and select the content again.");
    let (_, target) = targets(&shown).into_iter().find(|(value, _)| *value == form.choice).ok_or_else(gone)?;
    let found = target.find(&shown).ok_or_else(gone)?;

    let own_address = app.database.public_address().await?.context("the server's public address is not set")?;
    let item = content_item(&found, &app.database.id_of_target(&target).await?, &own_address, settings);
    let claims = response(item, &visit.deployment, settings);
    let token = app.lti.key.sign(&platform.registration, &platform.registration.issuer, claims).await?;
    let content = html! {
        form #step data-kind="submit" method="post" action=(return_url.as_str()) { (page::hidden("JWT", &token)) }
    };
    Ok(page::step("Adding the link", content))
}

fn content_item(found: &Found, target_id: &str, own_address: &str, settings: &DeepLinking) -> Value {
    let mut item = json!({
        "type": "ltiResourceLink",
        "title": found.title,
        "url": description::launch_url(own_address),
        "custom": { TARGET_PARAMETER: target_id },
    });
    if found.maximum > 0.0 && settings.accept_lineitem != Some(false) {
        item["lineItem"] = json!({ "label": found.title, "scoreMaximum": found.maximum });
    }
    item
}

fn response(item: Value, deployment: &str, settings: &DeepLinking) -> Value {
    let mut claims = json!({
        "nonce": new_secret(),
        "https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingResponse",
        "https://purl.imsglobal.org/spec/lti/claim/version": VERSION,
        "https://purl.imsglobal.org/spec/lti/claim/deployment_id": deployment,
        "https://purl.imsglobal.org/spec/lti-dl/claim/content_items": [item],
    });
    if let Some(data) = &settings.data {
        claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = data.clone();
    }
    claims
}

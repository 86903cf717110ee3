//! What a platform must be told about this server. Each function takes the server's public address.

use serde_json::{Value, json};
use url::{Position, Url};

use super::claims::{DEEP_LINKING, RESOURCE_LINK, USERNAME_PARAMETER};
use super::score_service::SCOPE;

pub const TOOL_CONFIGURATION: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";
const NAME: &str = "wasmjudge";
const SUMMARY: &str = "Programming problems that are judged automatically";
const USERNAME_VARIABLE: &str = "$User.username";
/// Where Canvas offers a tool: for an assignment, and for an item of a module.
const CANVAS_PLACEMENTS: [&str; 2] = ["assignment_selection", "link_selection"];

pub fn login_url(own_address: &str) -> String {
    format!("{own_address}lti/login")
}

pub fn launch_url(own_address: &str) -> String {
    format!("{own_address}lti/launch")
}

pub fn keys_url(own_address: &str) -> String {
    format!("{own_address}lti/keys")
}

pub fn invitation_url(own_address: &str, secret: &str) -> String {
    format!("{own_address}lti/register?invitation={secret}")
}

pub fn custom_parameter() -> String {
    format!("{USERNAME_PARAMETER}={USERNAME_VARIABLE}")
}

/// The host, with the port if it is not the usual one.
fn domain(own_address: &str) -> String {
    Url::parse(own_address).map(|address| address[Position::BeforeHost..Position::AfterPort].into()).unwrap_or_default()
}

/// The request of dynamic registration.
pub fn for_registration(own_address: &str, is_canvas: bool) -> Value {
    let launch_url = launch_url(own_address);
    let mut deep_linking = json!({ "type": DEEP_LINKING, "target_link_uri": launch_url, "label": NAME });
    if is_canvas {
        deep_linking["placements"] = json!(CANVAS_PLACEMENTS);
    }
    json!({
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": NAME,
        "initiate_login_uri": login_url(own_address),
        "redirect_uris": [launch_url],
        "jwks_uri": keys_url(own_address),
        "scope": SCOPE,
        TOOL_CONFIGURATION: {
            "domain": domain(own_address),
            "description": SUMMARY,
            "target_link_uri": launch_url,
            "custom_parameters": { USERNAME_PARAMETER: USERNAME_VARIABLE },
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [deep_linking, { "type": RESOURCE_LINK, "placements": [] }],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    })
}

/// What an administrator pastes into a developer key.
pub fn for_canvas(own_address: &str) -> Value {
    let launch_url = launch_url(own_address);
    let placement = |name| {
        json!({
            "placement": name,
            "message_type": DEEP_LINKING,
            "target_link_uri": launch_url,
            "selection_width": 800,
            "selection_height": 600,
        })
    };
    json!({
        "title": NAME,
        "description": SUMMARY,
        "oidc_initiation_url": login_url(own_address),
        "target_link_uri": launch_url,
        "public_jwk_url": keys_url(own_address),
        "scopes": [SCOPE],
        "custom_fields": { USERNAME_PARAMETER: USERNAME_VARIABLE },
        "extensions": [{
            "platform": "canvas.instructure.com",
            "domain": domain(own_address),
            "privacy_level": "public",
            "settings": { "text": NAME, "placements": CANVAS_PLACEMENTS.map(placement) },
        }],
    })
}

//! What a platform says in a launch's token.

use serde::Deserialize;
use serde_json::Value;

use super::one_line;

pub const RESOURCE_LINK: &str = "LtiResourceLinkRequest";
pub const DEEP_LINKING: &str = "LtiDeepLinkingRequest";
pub const VERSION: &str = "1.3.0";
/// The custom parameter that has the id of a link's target.
pub const TARGET_PARAMETER: &str = "wasmjudge_target";
/// The custom parameter in which platforms are asked to put the user's login name.
pub const USERNAME_PARAMETER: &str = "wasmjudge_username";

#[derive(Deserialize)]
pub struct Claims {
    pub sub: String,
    pub aud: Value,
    pub azp: Option<String>,
    pub iat: f64,
    pub nonce: String,
    name: Option<String>,
    given_name: Option<String>,
    family_name: Option<String>,
    email: Option<String>,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/message_type")]
    pub message_type: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/version")]
    pub version: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/deployment_id")]
    pub deployment: String,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/roles", default)]
    pub roles: Vec<String>,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/context")]
    pub context: Option<Titled>,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/resource_link")]
    pub resource_link: Option<Titled>,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings")]
    pub deep_linking: Option<DeepLinking>,
    // These three are read loosely, since PHP writes an empty object as a list.
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/custom", default)]
    custom: Value,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti/claim/lis", default)]
    lis: Value,
    #[serde(rename = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default)]
    grade_service: Value,
}

/// A course or a link.
#[derive(Deserialize)]
pub struct Titled {
    pub id: Option<String>,
    title: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct DeepLinking {
    pub deep_link_return_url: String,
    pub accept_lineitem: Option<bool>,
    /// It must go back as it came.
    pub data: Option<Value>,
}

/// Who a user is. Each field is empty if the platform withholds it.
#[derive(Default)]
pub struct Person {
    pub name: String,
    /// The school's number for them.
    pub sourced_id: String,
    pub username: String,
    pub email: String,
}

impl Titled {
    pub fn title(&self) -> String {
        let titles = [&self.title, &self.id].into_iter().flatten().map(|text| one_line(text));
        titles.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
    }
}

impl Claims {
    pub fn person(&self) -> Person {
        let text = |claim: &Option<String>| one_line(claim.as_deref().unwrap_or_default());
        let joined = || one_line(&format!("{} {}", text(&self.given_name), text(&self.family_name)));
        Person {
            name: Some(text(&self.name)).filter(|name| !name.is_empty()).unwrap_or_else(joined),
            sourced_id: substituted(&self.lis["person_sourcedid"]),
            username: substituted(&self.custom[USERNAME_PARAMETER]),
            email: text(&self.email),
        }
    }

    pub fn target_id(&self) -> Option<&str> {
        self.custom[TARGET_PARAMETER].as_str()
    }

    /// The address of the link's column in the gradebook.
    pub fn line_item(&self) -> Option<&str> {
        self.grade_service["lineitem"].as_str().filter(|address| !address.is_empty())
    }
}

/// A platform leaves a variable such as `$User.username` as it is where it has no value to give.
fn substituted(value: &Value) -> String {
    one_line(value.as_str().filter(|text| !text.starts_with('$')).unwrap_or_default())
}

impl Person {
    /// All that is known of them, for a teacher to read.
    pub fn label(&self) -> String {
        let parts = [&self.name, &self.sourced_id, &self.username, &self.email].map(String::as_str);
        let known: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        if known.is_empty() { "a user whose name is withheld".into() } else { known.join(", ") }
    }
}

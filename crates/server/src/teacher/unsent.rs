//! A form that came after its sign-in had ended. The sign-in page carries it, so that nothing typed is lost.

use axum::extract::Request;
use maud::{Markup, html};

use super::comments::LARGEST_FORM;
use super::layout::visible;
use super::session::header_text;

/// The sign-in form's field for the page that the unsent form goes to.
const PAGE_FIELD: &str = "unsent";
const SIGN_IN_FIELDS: [&str; 3] = ["token", "next", PAGE_FIELD];
/// Those that would tell a reader nothing.
const RANDOM_FIELDS: [&str; 2] = ["nonce", "asked_with"];

pub type Fields = Vec<(String, String)>;

pub struct Unsent {
    /// The name of one of the teacher's pages.
    pub page: String,
    fields: Fields,
}

impl Unsent {
    /// Nothing for a form with a file, which no page can carry.
    pub async fn of_request(request: Request) -> Option<Self> {
        let page = request.uri().path().rsplit('/').next()?.to_owned();
        header_text(request.headers(), "content-type").filter(|kind| kind.contains("urlencoded"))?;
        let body = axum::body::to_bytes(request.into_body(), LARGEST_FORM).await.ok()?;
        Self::new(page, serde_urlencoded::from_bytes(&body).ok()?)
    }

    /// The one that came along with a sign-in.
    pub fn of_sign_in(fields: Fields) -> Option<Self> {
        let (_, page) = fields.iter().find(|(name, _)| name == PAGE_FIELD)?;
        Self::new(page.clone(), fields)
    }

    fn new(page: String, mut fields: Fields) -> Option<Self> {
        fields.retain(|(name, _)| !SIGN_IN_FIELDS.contains(&name.as_str()));
        let is_a_name = !page.is_empty() && page.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        (is_a_name && !page.starts_with("sign-")).then_some(Self { page, fields })
    }

    /// For the top of the sign-in form.
    pub fn notice(&self) -> Markup {
        html! {
            .notice.warn role="alert" {
                "Your sign-in had ended, so your form has not been sent yet. It is sent when you sign in here."
                // Whoever signs in must see what goes out under their name, and may want to copy it.
                pre {
                    strong { (self.page) }
                    @for (name, value) in &self.fields {
                        @if !RANDOM_FIELDS.contains(&name.as_str()) && !value.is_empty() {
                            "\n" (visible(name)) ": " (visible(value))
                        }
                    }
                }
            }
            input type="hidden" name=(PAGE_FIELD) value=(self.page);
            @for (name, value) in &self.fields { input type="hidden" name=(name) value=(value); }
        }
    }

    /// For its end. Staff from a course platform have no code to type.
    pub fn other_ways(&self) -> Markup {
        html! {
            p.quiet { "If you come from a course platform, open the activity there again, and then return to this tab." }
            p.pages {
                button formaction=(self.page) formnovalidate { "I have signed in again" }
                a.button href="./" { "Discard the form" }
            }
        }
    }
}

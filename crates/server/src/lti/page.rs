//! What the pages of a launch have in common. They are often in a platform's frame.

use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use crate::http::refusal::Refusal;
use crate::teacher::is_from_own_page;

pub const TRY_AGAIN: &str = "Go back to your course, and open the link there again.";
pub const TELL_TEACHER: &str = "Open the link in your course again. If this stays, show your teacher this page.";

pub type Page = Result<Response, RefusalPage>;

/// A refusal, shown as a page.
pub struct RefusalPage(Refusal);

impl<T: Into<Refusal>> From<T> for RefusalPage {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl IntoResponse for RefusalPage {
    fn into_response(self) -> Response {
        let content = html! { h1 { "That did not work" } p.notice.bad role="alert" { (self.0.error) } };
        (self.0.status, page("That did not work", content)).into_response()
    }
}

/// Says what is wrong and what to do, and logs the first for the operator.
pub fn refuse(cause: &str, cure: &str) -> Refusal {
    tracing::warn!("refused a request from a course platform: {cause}");
    Refusal::new(StatusCode::FORBIDDEN, "launch_refused", format!("{cause} {cure}"))
}

pub fn require_own_page(headers: &HeaderMap) -> Result<(), Refusal> {
    is_from_own_page(headers).then_some(()).ok_or_else(|| refuse("This form came from another site.", TRY_AGAIN))
}

pub fn page(title: &str, content: Markup) -> Response {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · wasmjudge" }
                link rel="stylesheet" href="../teacher/style.css";
                script src="../teacher/times.js" defer {}
            }
            body { main { (content) } }
        }
    };
    Html(document.into_string()).into_response()
}

/// A page whose element `#step` tells the script what to do.
pub fn step(title: &str, content: Markup) -> Response {
    let with_script = html! {
        h1 { (title) }
        (content)
        noscript { p.notice.bad { "This needs JavaScript. Turn it on, and open the link in your course again." } }
        script src="steps.js" {}
    };
    page(title, with_script)
}

/// A page that holds a visit's secret, and is emptied when the browser's history brings it back.
pub fn of_visit(title: &str, content: Markup) -> Response {
    let with_script = html! {
        (content)
        div #step hidden data-kind="visit" { h1 { "This page was closed when you left it" } p { (TRY_AGAIN) } }
        script src="steps.js" {}
    };
    page(title, with_script)
}

pub fn hidden(name: &str, value: &str) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

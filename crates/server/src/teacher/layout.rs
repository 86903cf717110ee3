//! What the pages have in common.

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};
use serde::Serialize;
use wasmjudge_core::Verdict;

use crate::db::records::{Brief, JobState};
use crate::http::refusal::Refusal;
use crate::http::staff::Staff;
use crate::{spreadsheet, system};

const TABS: &[(&str, &str)] = &[
    ("Class", "./"),
    ("Progress", "progress"),
    ("Submissions", "submissions"),
    ("Disagreements", "submissions?disputed=true"),
    ("History", "history"),
];
/// They follow the others, and assistants do not have them.
const TEACHERS_TABS: &[(&str, &str)] = &[("Roster", "roster"), ("Staff", "staff"), ("Platforms", "platforms")];

pub type Page = Result<Html<String>, ErrorPage>;

/// A refusal, shown as a page.
pub struct ErrorPage(Refusal);

impl<T: Into<Refusal>> From<T> for ErrorPage {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let content = html! { h1 { "That did not work" } p.notice.bad.wrap role="alert" { (self.0.error) } };
        (self.0.status, page("That did not work", content)).into_response()
    }
}

pub fn document(title: &str, body: Markup) -> Html<String> {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · wasmjudge" }
                link rel="stylesheet" href="style.css";
                link rel="stylesheet" href="marks.css";
                link rel="stylesheet" href="staff.css";
                link rel="stylesheet" href="progress.css";
                script src="times.js" defer {}
            }
            body { (body) }
        }
    };
    Html(document.into_string())
}

/// Puts content under the header of whoever is signed in. A tab is marked if it has this title.
pub fn page(title: &str, content: Markup) -> Html<String> {
    document(
        title,
        html! { @if let Some(staff) = Staff::signed_in() { (page_header(title, &staff)) } main { (content) } },
    )
}

fn page_header(title: &str, staff: &Staff) -> Markup {
    let tabs = TABS.iter().chain(if staff.is_teacher() { TEACHERS_TABS } else { &[] });
    html! {
        header {
            a.brand href="../" { "wasmjudge" }
            nav {
                @for (name, address) in tabs { a href=(address) aria-current=[(*name == title).then_some("page")] { (name) } }
            }
            form.signed-in method="post" action="sign-out" {
                span.who title=(staff.name) { (staff.signature()) }
                span.badge.plain { (staff.role) }
                button { "Sign out" }
            }
        }
    }
}

/// The address of a page with these parameters.
pub fn link(page: &str, parameters: impl Serialize) -> String {
    format!("{page}?{}", serde_urlencoded::to_string(parameters).unwrap_or_default())
}

pub fn download(name: &str, kind: &'static str, contents: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind)], [(header::CONTENT_DISPOSITION, disposition)], contents).into_response()
}

pub fn download_csv(name: &str, rows: impl IntoIterator<Item = Vec<impl AsRef<str>>>) -> Response {
    download(name, "text/csv; charset=utf-8", spreadsheet::BYTE_ORDER_MARK.to_owned() + &spreadsheet::csv(rows))
}

pub fn badge(verdict: Verdict, score: Option<f64>) -> Markup {
    let (tone, meaning) = match verdict {
        Verdict::AC => ("good", "Accepted"),
        Verdict::WA => ("bad", "Wrong answer"),
        Verdict::PE => ("bad", "Presentation error"),
        Verdict::RE => ("bad", "Runtime error"),
        Verdict::CE => ("bad", "Compile error"),
        Verdict::TLE => ("warn", "Time limit exceeded"),
        Verdict::MLE => ("warn", "Memory limit exceeded"),
        Verdict::OLE => ("warn", "Output limit exceeded"),
        Verdict::SE => ("plain", "Could not be judged"),
    };
    html! {
        span.badge.(tone) title=(meaning) { (verdict) @if let Some(score) = score { " " (spreadsheet::points(score)) } }
    }
}

/// A submission's verdict, and its state unless that is done.
pub fn result(brief: Option<&Brief>, state: JobState) -> Markup {
    html! {
        @if let Some(brief) = brief { (badge(brief.grade.verdict, brief.grade.score)) " " }
        @if state != JobState::Done { span.badge.plain { (state) } }
    }
}

/// What follows a result that came after its deadline.
pub fn late(is_late: bool) -> Markup {
    html! { @if is_late { " " span.badge.warn { "late" } } }
}

/// In UTC, until `times.js` puts it in the browser's zone.
pub fn time(milliseconds: i64) -> Markup {
    let stamp = system::timestamp(milliseconds);
    html! { time datetime=(stamp) { (stamp[..10]) " " (stamp[11..19]) " UTC" } }
}

/// A student's text with whatever would hide or reorder it written out.
pub fn visible(text: &str) -> String {
    let is_hidden = |letter: char| {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || (letter.is_control() && !matches!(letter, '\n' | '\t'))
    };
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        if is_hidden(letter) { shown.extend(letter.escape_debug()) } else { shown.push(letter) }
    }
    shown
}

//! Handing the codes out.

use std::net::IpAddr;

use axum::Form;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::response::{Redirect, Response};
use maud::html;
use serde::Deserialize;

use super::layout::{self, ErrorPage, Page};
use super::people::{self, Details};
use super::session::header_text;
use crate::db::students::Student;
use crate::http::refusal::Refusal;
use crate::http::{App, AppState};

const LONGEST_ADDRESS: usize = 300;

/// Those who have a code.
async fn students(app: &App) -> anyhow::Result<Vec<Student>> {
    Ok(app.database.students().await?.into_iter().filter(|student| student.code.is_some()).collect())
}

pub async fn slips(State(app): AppState, headers: HeaderMap) -> Page {
    let students = students(&app).await?;
    let address = app.database.site_address().await?.or_else(|| app.site_elsewhere.clone());
    let address = address.unwrap_or_else(|| own_address(&headers));
    let content = html! {
        .title { h1 { "Slips" } p.quiet { "Print this page, and cut along the lines." } }
        form.card.unprinted method="post" action="slips" {
            label for="address" { "The address at which students open the site" }
            .row {
                input #address type="text" name="address" value=(address) maxlength=(LONGEST_ADDRESS); button { "Save" }
            }
            @if address.is_empty() {
                p.notice.warn { "This server does not know where the site is. Enter its address before you print." }
            } @else if is_this_machine(&address) {
                p.notice.warn {
                    "This address works only on this computer. Enter the one that students use before you print."
                }
            }
        }
        .slips { @for student in &students { .slip {
            strong { (student.name) } (people::particulars(student))
            @if !address.is_empty() { p { "Open " span.address { (address) } } }
            code { (student.code.as_deref().unwrap_or_default()) }
            span.quiet { "Your personal code for submitting. Keep it to yourself." }
        } } }
    };
    Ok(layout::page("Slips", content))
}

/// Behind a proxy, only the page that the teacher came from shows the scheme and the path of the site.
pub fn own_address(headers: &HeaderMap) -> String {
    let is_from_own_page = header_text(headers, "sec-fetch-site").is_none_or(|site| site == "same-origin");
    let referrer = header_text(headers, "referer").filter(|_| is_from_own_page);
    if let Some((site, _)) = referrer.and_then(|page| page.rsplit_once("/teacher/")) {
        return format!("{site}/");
    }
    let scheme = if header_text(headers, "x-forwarded-proto") == Some("https") { "https" } else { "http" };
    header_text(headers, "host").map(|host| format!("{scheme}://{host}/")).unwrap_or_default()
}

pub fn is_this_machine(address: &str) -> bool {
    let address: Uri = address.parse().unwrap_or_default();
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

#[derive(Deserialize)]
pub struct Address {
    address: String,
}

pub async fn set_address(State(app): AppState, Form(form): Form<Address>) -> Result<Redirect, ErrorPage> {
    let address = form.address.trim();
    if address.chars().count() > LONGEST_ADDRESS || address.contains(char::is_control) {
        return Err(Refusal::invalid(format!("An address is one line of at most {LONGEST_ADDRESS} letters.")).into());
    }
    app.database.set_site_address(address).await?;
    Ok(Redirect::to("slips"))
}

pub async fn codes_csv(State(app): AppState) -> Result<Response, ErrorPage> {
    let students = students(&app).await?;
    let details = Details::of(students.iter());
    let titles = ["id", "name"].into_iter().chain(details.titles()).chain(["code"]).map(String::from).collect();
    let line = |student: &Student| {
        let leading = [student.id.clone(), student.name.clone()];
        leading.into_iter().chain(details.cells(student)).chain(student.code.clone()).collect()
    };
    Ok(layout::download_csv("codes.csv", [titles].into_iter().chain(students.iter().map(line))))
}

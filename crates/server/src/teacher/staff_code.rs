//! Making a sign-in code, and showing it.
//!
//! A double click or a reload sends a form again, and the browser shows only the last answer. Since the code is not
//! stored, it is worked out from a random value in the form, so that each answer to one form has the same code.

use axum::response::Html;
use maud::{Markup, html};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::layout;
use crate::db::staff::Member;
use crate::http::App;
use crate::roster::code_of;

/// It makes 100 bits, and a code that is longer than a student's.
const LETTERS: usize = 20;

/// The field that tells one showing of a form from every other.
pub fn nonce_field() -> Markup {
    html! { input type="hidden" name="nonce" value=(Uuid::new_v4()); }
}

/// The server's secret goes into it, so that nobody can work it out from the form.
pub fn code_for(app: &App, nonce: Uuid, member_id: &str) -> String {
    let hasher = Sha256::new().chain_update("staff code").chain_update(app.key.as_bytes());
    code_of(&hasher.chain_update(nonce).chain_update(member_id).finalize()[..LETTERS])
}

pub fn page(member: &Member, code: &str) -> Html<String> {
    let title = format!("Sign-in code for {}", member.signature);
    let content = html! {
        .card.narrow {
            h1.wrap { (title) }
            @if member.has_code(code) {
                code.staff-code { (code) }
                p {
                    "Copy it now, and give it to them with the address of " a href="./" { "these pages" } ". "
                    "It is not stored, so it cannot be looked up later. If it is lost, give them a new one."
                }
            } @else {
                p.notice.warn { "Their code has been replaced since this form was shown, so nothing was done." }
            }
            p.pages { a.button.primary href="staff" { "Done" } }
        }
    };
    layout::page(&title, content)
}

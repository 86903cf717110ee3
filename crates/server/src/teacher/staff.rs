//! The list of teachers and assistants, and adding one.

use axum::Form;
use axum::extract::State;
use maud::{Markup, html};
use serde::Deserialize;
use uuid::Uuid;
use wasmjudge_core::Digest;

use super::layout::{self, Page};
use super::member::{self, Action};
use super::staff_code;
use crate::db::staff::Member;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::{LONGEST_NAME, Role, Staff, Teacher};

pub async fn show(State(app): AppState, Teacher(teacher): Teacher) -> Page {
    let members = app.database.staff().await?;
    let content = html! {
        .title { h1 { "Staff" } }
        form.card method="post" action="staff" {
            (staff_code::nonce_field())
            .choices {
                div {
                    label for="name" { "Name" }
                    input #name type="text" name="name" maxlength=(LONGEST_NAME) autocomplete="off" required;
                }
                div {
                    label for="role" { "Role" }
                    select #role name="role" {
                        option value=(Role::Assistant) { "Assistant" }
                        option value=(Role::Teacher) { "Teacher" }
                    }
                }
            }
            button.primary { "Add and show their code" }
            p.quiet {
                "An assistant can see all work, comment, override marks and export grades. A teacher can also see "
                "and change the roster, give more time, rejudge, and manage staff and course platforms."
            }
        }
        @if members.is_empty() {
            p.card { "Nobody has been added yet. The operator's token always signs in as a teacher." }
        } @else { (table(&members, &teacher)) }
    };
    Ok(layout::page("Staff", content))
}

fn table(members: &[Member], teacher: &Staff) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label="Staff" { table.pinned {
            thead { tr { @for title in ["Name", "Role", "Signs in", "Added", "Change"] { th scope="col" { (title) } } } }
            tbody { @for member in members { tr {
                th.name scope="row" {
                    (member.signature) @if member.id == teacher.id { " " span.quiet { "you" } }
                }
                td { (member.role) }
                td {
                    @if member.is_revoked { span.badge.bad { "revoked" } }
                    @else if member.code_hash.is_some() { "with a code" }
                    @else { "from a course platform" }
                }
                td { (layout::time(member.added_at)) }
                td { @for action in Action::open_to(teacher, member) { (member::button(member, action)) " " } }
            } } }
        } }
    }
}

#[derive(Deserialize)]
pub struct Newcomer {
    name: String,
    role: Role,
    nonce: Uuid,
}

pub async fn add(State(app): AppState, Teacher(teacher): Teacher, Form(form): Form<Newcomer>) -> Page {
    let name = form.name.trim();
    if name.is_empty()
        || name.chars().count() > LONGEST_NAME
        || layout::visible(name) != name
        || name.contains(['\n', '\t'])
    {
        return Err(Refusal::invalid(format!("A name is one line of 1 to {LONGEST_NAME} letters.")).into());
    }
    // The same form sent again names the same person. After Back, it may be filled in for another.
    let filled_in = Digest::of(format!("{} {} {name}", form.nonce, form.role).as_bytes());
    let id = Uuid::try_parse(&format!("{filled_in:.32}")).map_err(anyhow::Error::from)?;
    let code = staff_code::code_for(&app, form.nonce, &id.to_string());
    let member = app.database.add_member(id, name, form.role, &code, &teacher.signature()).await?;
    Ok(staff_code::page(&member, &code))
}

//! The terms of assignments as the server has understood them, so that a wrong date is noticed.

use maud::{Markup, html};
use wasmjudge_site::course::Terms;

use super::layout::{self, link};
use crate::marks::gradebook::{Gradebook, Group};
use crate::system::now;

pub fn table(book: &Gradebook) -> Markup {
    let assignments: Vec<_> = book.groups.iter().filter(|group| group.section.is_assignment).collect();
    html! { @if !assignments.is_empty() {
        h2 { "Assignments" }
        .scroll tabindex="0" role="region" aria-label="Assignments" { table.terms {
            thead { tr {
                @for title in ["Assignment", "Opens", "Due", "Closes", "Points", "Late penalty", "Submissions"] {
                    th scope="col" { (title) }
                }
            } }
            tbody { @for group in assignments { tr {
                @let terms = &group.section.terms;
                th.name scope="row" {
                    a href=(link("./", [("assignment", group.title())])) { (group.title()) } " " (state(group))
                }
                @for date in [terms.opens, terms.due, terms.closes] {
                    td { @if let Some(date) = date { (layout::time(date * 1000)) } }
                }
                td { (group.out_of()) }
                td { (penalty(terms)) }
                td { @if let Some(most) = terms.max_submissions { (most) " for each problem" } }
            } } }
        } }
    } }
}

fn state(Group { section, is_open, .. }: &Group) -> Markup {
    html! {
        @if !is_open { span.badge.plain { "not open" } }
        @else if section.terms.is_closed_at(now()) { span.badge.plain { "closed" } }
        @else if section.terms.is_late(now()) { span.badge.warn { "past due" } }
        @else { span.badge.good { "open" } }
    }
}

fn penalty(terms: &Terms) -> String {
    let parts = [(terms.late_penalty, ""), (terms.late_penalty_per_day, " a day")];
    let parts = parts.iter().filter(|(amount, _)| *amount > 0.0).map(|(amount, period)| format!("{amount}%{period}"));
    parts.collect::<Vec<_>>().join(" and ")
}

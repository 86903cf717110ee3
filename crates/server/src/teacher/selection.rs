//! Which part of the gradebook a page or an export is to have.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::layout::link;
use crate::http::refusal::Refusal;
use crate::marks::gradebook::{Gradebook, Group, Row};
use crate::roster::names;

/// Empty text narrows nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The title of a section of the site.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub assignment: String,
    /// A section of the roster.
    #[serde(skip_serializing_if = "String::is_empty")]
    section: String,
    /// Words of a student's name or id, or parts of them.
    #[serde(skip_serializing_if = "String::is_empty")]
    find: String,
    /// How many students come before this page.
    #[serde(skip_serializing)]
    pub skip: usize,
}

impl Selection {
    pub fn rows<'a>(&self, book: &'a Gradebook) -> Vec<&'a Row> {
        let sought = names::words(&self.find);
        let is_chosen = |row @ Row { student, .. }: &&Row| {
            let is_found = sought.is_empty() || names::has_all(&format!("{} {}", student.name, student.id), &sought);
            is_found && book.is_of_class(row) && (self.section.is_empty() || student.section == self.section)
        };
        book.rows.iter().filter(is_chosen).collect()
    }

    /// The one that was chosen, if any was.
    pub fn group<'a>(&self, book: &'a Gradebook) -> Result<Option<&'a Group>, Refusal> {
        match book.groups.iter().find(|group| group.title() == self.assignment) {
            _ if self.assignment.is_empty() => Ok(None),
            None => Err(Refusal::invalid(format!("There is no assignment {:.100}.", self.assignment))),
            found => Ok(found),
        }
    }

    /// The indexes of the columns.
    pub fn columns(&self, book: &Gradebook) -> Result<std::ops::Range<usize>, Refusal> {
        Ok(self.group(book)?.map_or(0..book.columns.len(), |group| group.columns.clone()))
    }

    /// The sections that get a sum.
    pub fn summed<'a>(&self, book: &'a Gradebook) -> Result<Vec<&'a Group>, Refusal> {
        Ok(self.group(book)?.map_or_else(|| book.counted().collect(), |group| vec![group]))
    }

    /// The address of a page or file with the same selection.
    pub fn link(&self, page: &str) -> String {
        link(page, self).trim_end_matches('?').into()
    }

    pub fn link_from(&self, skip: usize) -> String {
        format!("{}&skip={skip}", link("./", self))
    }

    pub fn form(&self, book: &Gradebook) -> Markup {
        let titles: Vec<_> = book.groups.iter().map(Group::title).collect();
        let sections = book.rows.iter().map(|row| row.student.section.as_str()).filter(|name| !name.is_empty());
        let sections = Vec::from_iter(BTreeSet::from_iter(sections));
        html! {
            form.fields method="get" action="./" role="search" {
                @if titles.len() > 1 { (choice("assignment", "Assignment", &titles, &self.assignment)) }
                @if !sections.is_empty() { (choice("section", "Section", &sections, &self.section)) }
                label { "Name or id" input type="text" name="find" value=(self.find); }
                button #filter { "Filter" }
            }
        }
    }
}

fn choice(name: &str, label: &str, options: &[&str], chosen: &str) -> Markup {
    html! {
        label {
            (label)
            select name=(name) {
                option value="" { "All" }
                @for option in options { option value=(option) selected[*option == chosen] { (option) } }
            }
        }
    }
}

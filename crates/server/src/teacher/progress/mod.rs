//! Where the class is stuck. Every figure counts students, so that one student's many tries do not outweigh the rest.

mod bars;
mod common;
mod problem;

use std::collections::BTreeSet;

use axum::extract::{Query, State};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::layout::{self, Page, link};
use crate::db::students::Student;
use crate::http::staff::Staff;
use crate::http::{App, AppState};
use crate::system::now;

#[derive(Serialize, Deserialize)]
pub struct Asked {
    /// Absent for the list of all.
    problem: Option<String>,
    /// One of the roster's, or empty for all.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    section: String,
}

/// The students who are counted.
struct Class {
    /// Those on the roster who are in the chosen section, by name.
    students: Vec<Student>,
    sections: BTreeSet<String>,
    /// Empty for all.
    chosen: String,
}

impl Class {
    async fn read(app: &App, chosen: String) -> anyhow::Result<Self> {
        let mut students = app.database.students().await?;
        students.retain(|student| student.code.is_some());
        let sections = students.iter().map(|student| student.section.clone()).filter(|it| !it.is_empty()).collect();
        students.retain(|student| chosen.is_empty() || student.section == chosen);
        Ok(Self { students, sections, chosen })
    }

    /// The address of a problem's page, or of the list, for the same students.
    fn address_of(&self, problem: Option<&str>) -> String {
        link("progress", Asked { problem: problem.map(Into::into), section: self.chosen.clone() })
    }

    fn filter(&self, problem: Option<&str>) -> Markup {
        html! {
            @if !self.sections.is_empty() { form.section-filter action="progress" {
                @if let Some(problem) = problem { input type="hidden" name="problem" value=(problem); }
                label for="section" { "Section" }
                select #section name="section" {
                    option value="" { "All" }
                    @for section in &self.sections {
                        option value=(section) selected[*section == self.chosen] { (section) }
                    }
                }
                button { "Show" }
            } }
        }
    }
}

pub async fn show(State(app): AppState, staff: Staff, Query(asked): Query<Asked>) -> Page {
    let class = Class::read(&app, asked.section).await?;
    match &asked.problem {
        _ if class.students.is_empty() => Ok(layout::page("Progress", nobody(&class, &staff))),
        Some(id) => problem::page(&app, &class, id).await,
        None => overview(&app, &class).await,
    }
}

fn nobody(class: &Class, staff: &Staff) -> Markup {
    html! {
        .title { h1 { "Progress" } }
        p.card {
            @if class.chosen.is_empty() {
                "These charts count the students on the roster, and there are none yet."
                @if staff.is_teacher() { " " a href="roster" { "Import a roster" } "." }
            } @else {
                "No student is in this section. " a href="progress" { "Show all sections" } "."
            }
        }
    }
}

async fn overview(app: &App, class: &Class) -> Page {
    let (catalogue, headcounts) = (app.catalogue.shown(), app.database.headcounts(&class.chosen).await?);
    let has_headings = catalogue.course.sections.iter().any(|section| section.title.is_some());
    let content = html! {
        .title { h1 { "Progress" } (class.filter(None)) }
        p.quiet { "Students counted: " (class.students.len()) ". Choose a problem to see who is stuck, and on what." }
        @for section in &catalogue.course.sections {
            @if has_headings { h2 {
                (section.title.as_deref().unwrap_or("Other problems"))
                @if !section.is_open_at(now()) { " " span.badge.plain { "not open yet" } }
            } }
            ul.chart.card { @for problem in catalogue.problems.iter().filter(|problem| section.has(&problem.id)) { li {
                a href=(class.address_of(Some(&problem.id))) { (problem.title) }
                (bars::progress(headcounts.get(&problem.id).copied().unwrap_or_default(), class.students.len()))
            } } }
        }
    };
    Ok(layout::page("Progress", content))
}

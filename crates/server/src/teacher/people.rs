//! How pages and files name a student. A name never stands alone, since two students may share it.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::db::students::Student;
use crate::http::App;
use crate::http::refusal::Refusal;
use crate::marks::gradebook::NO_CODE;

/// The students by id.
pub struct People {
    students: HashMap<String, Student>,
    nobody: Student,
}

impl People {
    pub async fn read(app: &App) -> anyhow::Result<Self> {
        let students = app.database.students().await?.into_iter().map(|it| (it.id.clone(), it)).collect();
        Ok(Self { students, nobody: Student { name: NO_CODE.into(), ..Student::default() } })
    }

    pub fn find(&self, id: &str) -> Option<&Student> {
        self.students.get(id)
    }

    pub fn of(&self, id: Option<&String>) -> &Student {
        id.and_then(|id| self.find(id)).unwrap_or(&self.nobody)
    }
}

/// The student with this id, even one who has been removed.
pub async fn find(app: &App, id: &str) -> Result<Student, Refusal> {
    app.database.students().await?.into_iter().find(|student| student.id == id).ok_or_else(Refusal::not_found)
}

/// Such as `Ada Byron (s1)`.
pub fn label(Student { id, name, .. }: &Student) -> String {
    if id.is_empty() || id == name { name.clone() } else { format!("{name} ({id})") }
}

/// What follows a name: the id and the section.
pub fn particulars(Student { id, name, section, .. }: &Student) -> Markup {
    let parts: Vec<_> =
        [id, section].into_iter().filter(|it| !it.is_empty() && *it != name).map(String::as_str).collect();
    html! { @if !parts.is_empty() { " " span.quiet { (parts.join(" · ")) } } }
}

/// Which of the optional columns any student has.
pub struct Details {
    pub email: bool,
    pub section: bool,
}

impl Details {
    pub fn of<'a>(mut students: impl Iterator<Item = &'a Student> + Clone) -> Self {
        let email = students.clone().any(|student| !student.email.is_empty());
        Self { email, section: students.any(|student| !student.section.is_empty()) }
    }

    pub fn titles(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.pick("email", "section")
    }

    pub fn cells(&self, student: &Student) -> impl Iterator<Item = String> + use<> {
        self.pick(student.email.clone(), student.section.clone())
    }

    pub fn pick<T>(&self, email: T, section: T) -> impl Iterator<Item = T> + use<T> {
        self.email.then_some(email).into_iter().chain(self.section.then_some(section))
    }
}

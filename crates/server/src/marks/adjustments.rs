//! What staff have set for one student: overrides and extensions, as they now stand.

use std::borrow::Cow;
use std::collections::HashMap;

use wasmjudge_site::course::{CourseSection, Terms};
use wasmjudge_site::marks::Override;

use crate::catalogue::Shown;
use crate::db::changes::{Change, Entry};

#[derive(Default)]
pub struct Adjustments {
    /// Each mark, by the id that its problem has now.
    overrides: HashMap<String, (f64, Override)>,
    /// By the title that its assignment has now.
    extensions: HashMap<String, Extension>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extension {
    pub seconds: i64,
    pub submissions: u32,
}

impl Adjustments {
    /// By the student's id. `changes` are oldest first.
    pub fn by_student(changes: &[Entry], catalogue: &Shown) -> HashMap<String, Self> {
        let mut all = HashMap::<_, Self>::new();
        changes.iter().for_each(|entry| all.entry(entry.student.clone()).or_default().apply(entry, catalogue));
        all
    }

    fn apply(&mut self, entry: &Entry, catalogue: &Shown) {
        match &entry.change {
            Change::Override { problem, mark, reason } => {
                let Some(problem) = catalogue.problem(problem) else { return };
                let why = Override { reason: reason.clone(), by: entry.made_by.clone(), at: entry.made_at / 1000 };
                match mark {
                    Some(mark) => self.overrides.insert(problem.id.clone(), (*mark, why)),
                    None => self.overrides.remove(&problem.id),
                };
            }
            Change::Extension { assignment, seconds, submissions, .. } => {
                let Some(title) = catalogue.course.find(assignment).and_then(|found| found.title.clone()) else {
                    return;
                };
                self.extensions.insert(title, Extension { seconds: *seconds, submissions: *submissions });
            }
            Change::Comment { .. } | Change::CommentRemoved { .. } | Change::Note { .. } => {}
        }
    }

    pub fn override_of(&self, problem: &str) -> Option<&(f64, Override)> {
        self.overrides.get(problem)
    }

    pub fn extension_of(&self, section: &CourseSection) -> Option<Extension> {
        let extension = self.extensions.get(section.title.as_ref()?).copied();
        extension.filter(|extension| *extension != Extension::default())
    }

    /// The terms that hold for this student.
    pub fn terms<'a>(&self, section: &'a CourseSection) -> Cow<'a, Terms> {
        match self.extension_of(section) {
            Some(Extension { seconds, submissions }) => Cow::Owned(section.terms.extended_by(seconds, submissions)),
            None => Cow::Borrowed(&section.terms),
        }
    }
}

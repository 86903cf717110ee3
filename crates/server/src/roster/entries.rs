//! Compares the students in a file with those on the roster.

use std::collections::HashMap;

use serde::Serialize;

use super::code::new_code;
use super::rows::{Listed, Objection, loose_id};
use crate::db::roster_changes::Edit;
use crate::db::students::Student;

/// A row, and what importing it would do.
#[derive(Serialize)]
pub struct Entry {
    pub listed: Listed,
    pub outcome: Outcome,
}

#[derive(Serialize)]
pub enum Outcome {
    /// `namesake` is the id of a student with the same name or address who is on the roster and not in the file.
    New {
        namesake: Option<String>,
    },
    /// Each of these three holds the student as the roster has them.
    Changed(Student),
    Unchanged(Student),
    /// Taken off the roster, and not to come back unless the teacher says so.
    Removed(Student),
    /// It is this, and no student.
    LeftOut(&'static str),
    Faulty(String),
}

impl Entry {
    pub fn is_student(&self) -> bool {
        !matches!(self.outcome, Outcome::LeftOut(_) | Outcome::Faulty(_))
    }

    /// Whether it is imported unless the teacher says otherwise.
    pub fn is_wanted(&self) -> bool {
        matches!(self.outcome, Outcome::New { .. } | Outcome::Changed(_))
    }

    /// What it does to the roster, if anything. Whoever has a code keeps it.
    pub fn edit(&self) -> Option<Edit> {
        let before = match &self.outcome {
            Outcome::New { .. } => None,
            Outcome::Changed(known) | Outcome::Removed(known) => Some(known.clone()),
            _ => return None,
        };
        let blank = || Student { id: self.listed.id.clone(), name: self.listed.id.clone(), ..Student::default() };
        let mut after = updated(&before.clone().unwrap_or_else(blank), &self.listed);
        after.code.get_or_insert_with(new_code);
        Some(Edit { before, after: Some(after) })
    }
}

/// An empty cell erases nothing.
fn updated(known: &Student, listed: &Listed) -> Student {
    let newer = |old: &String, new: &String| if new.is_empty() { old.clone() } else { new.clone() };
    Student {
        name: newer(&known.name, &listed.name),
        email: newer(&known.email, &listed.email),
        section: newer(&known.section, &listed.section),
        ..known.clone()
    }
}

/// The roster, indexed for one file.
struct Known<'a> {
    by_id: HashMap<String, &'a Student>,
    /// Those whose exact id is not in the file, by [`loose_id`].
    unlisted: HashMap<String, Vec<&'a Student>>,
    /// The same, by each of [`marks`].
    unlisted_names: HashMap<Vec<String>, &'a Student>,
}

impl<'a> Known<'a> {
    fn new<'b>(roster: &'a [Student], listed: impl Iterator<Item = &'b Listed>) -> Self {
        let by_id: HashMap<_, _> = roster.iter().map(|student| (student.id.to_lowercase(), student)).collect();
        let mut rest = by_id.clone();
        listed.for_each(|listed| _ = rest.remove(&listed.id.to_lowercase()));
        let (mut unlisted, mut unlisted_names) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for student in roster.iter().filter(|student| rest.contains_key(&student.id.to_lowercase())) {
            unlisted.entry(loose_id(&student.id)).or_default().push(student);
            unlisted_names.extend(marks(&student.name, &student.email).map(|mark| (mark, student)));
        }
        Self { by_id, unlisted, unlisted_names }
    }

    /// A spreadsheet drops the zeros in front of a number. With the same name, that is still the same student.
    fn find(&self, listed: &Listed) -> Result<Option<&'a Student>, String> {
        if let Some(student) = self.by_id.get(&listed.id.to_lowercase()) {
            return Ok(Some(student));
        }
        let Listed { line, id, name, .. } = listed;
        match self.unlisted.get(&loose_id(id)).map_or(&[][..], Vec::as_slice) {
            [] => Ok(None),
            [only] if name.is_empty() || only.name == only.id || words(&only.name) == words(name) => Ok(Some(only)),
            [Student { id: other, name: other_name, .. }, ..] => Err(format!(
                "Line {line} has the id {id}, and the roster has {other} for {other_name}. \
                 If they are one student, write the id as {other}; if not, list both."
            )),
        }
    }

    fn outcome(&self, listed: &Listed, known: Option<&Student>) -> Outcome {
        match known.cloned() {
            None => {
                let namesake = marks(&listed.name, &listed.email).find_map(|mark| self.unlisted_names.get(&mark));
                Outcome::New { namesake: namesake.map(|other| other.id.clone()) }
            }
            Some(known) if known.code.is_none() => Outcome::Removed(known),
            Some(known) if updated(&known, listed) == known => Outcome::Unchanged(known),
            Some(known) => Outcome::Changed(known),
        }
    }
}

/// What two entries for one person are likely to share.
fn marks(name: &str, email: &str) -> impl Iterator<Item = Vec<String>> {
    [words(email), words(name)].into_iter().filter(|mark| !mark.is_empty())
}

/// So that "Byron, Ada" is "Ada Byron".
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<_> = name.replace(',', " ").split_whitespace().map(str::to_lowercase).collect();
    words.sort();
    words
}

pub fn compare(rows: Vec<(Listed, Option<Objection>)>, roster: &[Student]) -> Vec<Entry> {
    let known = Known::new(roster, rows.iter().map(|(listed, _)| listed));
    let mut lines = HashMap::new();
    let mut outcome_of = |listed: &Listed| {
        let student = known.find(listed)?;
        let id = student.map_or(&listed.id, |student| &student.id);
        let first = *lines.entry(id.to_lowercase()).or_insert(listed.line);
        if first != listed.line {
            return Err(format!(
                "Lines {first} and {} are both {id:?}. Give each student an id of their own.",
                listed.line
            ));
        }
        Ok(known.outcome(listed, student))
    };
    let entry = |(listed, objection)| {
        let outcome = match objection {
            Some(Objection::NotAStudent(what)) => Outcome::LeftOut(what),
            Some(Objection::Fault(fault)) => Outcome::Faulty(fault),
            None => outcome_of(&listed).unwrap_or_else(Outcome::Faulty),
        };
        Entry { listed, outcome }
    };
    rows.into_iter().map(entry).collect()
}

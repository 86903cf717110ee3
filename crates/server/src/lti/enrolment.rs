//! Finds a platform's learner on the roster, or adds them to it.

use std::collections::HashSet;

use anyhow::Result;
use wasmjudge_core::Digest;

use super::claims::Person;
use super::page::refuse;
use super::registration::Registration;
use crate::db::lti::accounts::Account;
use crate::db::roster_changes::{Changed, Edit};
use crate::db::students::Student;
use crate::http::App;
use crate::http::refusal::Refusal;
use crate::roster::new_code;

/// It begins the id of a student for whom the platform gives no free one.
pub const DERIVED_ID_PREFIX: &str = "lti-";

/// Only the first launch looks at names and addresses, which users can often edit.
pub async fn student_for(
    app: &App,
    platform: &Registration,
    subject: &str,
    person: &Person,
) -> Result<Student, Refusal> {
    let student = match app.database.student_of_account(&platform.issuer, subject).await? {
        Some(student) => student,
        None => enrol(app, platform, subject, person).await?,
    };
    if student.code.is_none() {
        return Err(refuse("You have been taken off this class's roster.", "Ask your teacher to put you back."));
    }
    Ok(student)
}

async fn enrol(app: &App, platform: &Registration, subject: &str, person: &Person) -> Result<Student, Refusal> {
    let _one_at_a_time = app.lti.enrolling.lock().await;
    if let Some(student) = app.database.student_of_account(&platform.issuer, subject).await? {
        return Ok(student);
    }
    let (roster, accounts) = (app.database.students().await?, app.database.accounts().await?);
    let others =
        accounts.iter().filter(|account| (&account.issuer, account.subject.as_str()) != (&platform.issuer, subject));
    let taken: HashSet<_> = others.map(|account| account.student.as_str()).collect();
    let (student, matched_by) = match place(&roster, &taken, person, derived_id(&platform.issuer, subject)) {
        Place::Known(student, matched_by) => (student.clone(), matched_by),
        Place::New(student) => (add(app, platform, student).await?, ""),
    };
    let account = Account {
        student: student.id.clone(),
        issuer: platform.issuer.clone(),
        subject: subject.into(),
        label: person.label(),
        matched_by: matched_by.into(),
    };
    app.database.link_account(&account).await?;
    Ok(student)
}

async fn add(app: &App, platform: &Registration, student: Student) -> Result<Student, Refusal> {
    let description = format!("Added {} at their first launch", student.name);
    let edit = Edit { before: None, after: Some(student.clone()) };
    match app.database.change_roster(&description, vec![edit], &platform.name).await? {
        Changed::As(_) => Ok(student),
        _ => Err(Refusal::busy("The roster was changed just now. Open the link in your course again.")),
    }
}

fn derived_id(issuer: &str, subject: &str) -> String {
    format!("{DERIVED_ID_PREFIX}{:.16}", Digest::of(format!("{issuer}\n{subject}").as_bytes()).to_string())
}

enum Place<'a> {
    /// With what it was matched by.
    Known(&'a Student, &'static str),
    New(Student),
}

/// A learner is a known student only if all that the platform says points to that one, and no other user is them.
fn place<'a>(roster: &'a [Student], taken: &HashSet<&str>, person: &Person, derived_id: String) -> Place<'a> {
    if let Some(student) = roster.iter().find(|student| student.id == derived_id) {
        return Place::Known(student, "");
    }
    let keys = [("ID number", &person.sourced_id), ("username", &person.username), ("e-mail address", &person.email)];
    let keys: Vec<_> =
        keys.into_iter().filter(|(_, key)| !key.is_empty() && !key.starts_with(DERIVED_ID_PREFIX)).collect();
    let matched = |student: &'a Student| {
        let is_theirs = |key: &str| !student.id.starts_with(DERIVED_ID_PREFIX) && student.id.eq_ignore_ascii_case(key);
        let has_address = !person.email.is_empty() && student.email.eq_ignore_ascii_case(&person.email);
        let by_id = keys.iter().find(|(_, key)| is_theirs(key)).map(|(what, _)| *what);
        by_id.or(has_address.then_some("e-mail address")).map(|what| (student, what))
    };
    let matches: Vec<_> = roster.iter().filter_map(matched).collect();
    if let [(student, what)] = matches[..]
        && !taken.contains(student.id.as_str())
    {
        return Place::Known(student, what);
    }
    // Where the platform's details are also someone else's, the new student gets none of them.
    let own_key = keys.first().map(|(_, key)| *key).filter(|key| matches.is_empty() && !taken.contains(key.as_str()));
    let email = own_key.map(|_| person.email.clone()).unwrap_or_default();
    let id = own_key.cloned().unwrap_or(derived_id);
    let name = if person.name.is_empty() { id.clone() } else { person.name.clone() };
    Place::New(Student { id, name, email, code: Some(new_code()), ..Student::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_learner_is_matched_only_with_one_student_who_has_no_account() {
        let student = |id: &str, email: &str| Student { id: id.into(), email: email.into(), ..Student::default() };
        let roster = [
            student("s1", "ada@example.org"),
            student("ben", ""),
            student("s3", "cy@example.org"),
            student("lti-1", ""),
        ];
        let placed = |sourced_id: &str, username: &str, email: &str| {
            let (sourced_id, username, email) = (sourced_id.into(), username.into(), email.into());
            let person = Person { sourced_id, username, email, ..Person::default() };
            match place(&roster, &HashSet::from(["s3"]), &person, "lti-2".into()) {
                Place::Known(student, what) => format!("{} by {what}", student.id),
                Place::New(student) => format!("new {} <{}>", student.id, student.email),
            }
        };
        assert_eq!(placed("s1", "ada", "ada@example.org"), "s1 by ID number");
        assert_eq!(placed("", "Ben", ""), "ben by username");
        assert_eq!(placed("s9", "", "ADA@example.org"), "s1 by e-mail address");
        assert_eq!(placed("s9", "di", "di@example.org"), "new s9 <di@example.org>");
        assert_eq!(placed("s1", "ben", "di@example.org"), "new lti-2 <>", "two students match");
        assert_eq!(placed("s3", "", "cy@example.org"), "new lti-2 <>", "that student has an account");
        assert_eq!(placed("lti-1", "", ""), "new lti-2 <>", "a derived id cannot be claimed");
        assert_eq!(placed("", "", ""), "new lti-2 <>");
    }
}

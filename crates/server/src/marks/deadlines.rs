//! Which submissions are late, by the terms that now hold for their students.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use wasmjudge_site::course::Terms;

use super::adjustments::Adjustments;
use crate::catalogue::Shown;
use crate::db::Database;
use crate::db::records::Summary;

pub struct Deadlines {
    catalogue: Shown,
    adjustments: HashMap<String, Adjustments>,
}

impl Deadlines {
    /// For one student's work, or with `None` for everyone's.
    pub async fn read(database: &Database, catalogue: Shown, student: Option<&str>) -> Result<Self> {
        let changes = match student {
            _ if !catalogue.course.has_assignments() => Vec::new(),
            Some(student) => database.changes_of(student).await?,
            None => database.adjustments().await?,
        };
        Ok(Self { adjustments: Adjustments::by_student(&changes, &catalogue), catalogue })
    }

    /// For the sender of this submission.
    pub async fn for_sender(database: &Database, catalogue: Shown, submission: &Summary) -> Result<Self> {
        Self::read(database, catalogue, Some(submission.student.as_deref().unwrap_or_default())).await
    }

    /// A problem that has been removed has none.
    pub fn terms(&self, student: Option<&str>, problem: &str) -> Option<Cow<'_, Terms>> {
        let section = self.catalogue.course.section_of(problem)?;
        let own = student.and_then(|student| self.adjustments.get(student));
        Some(own.map_or(Cow::Borrowed(&section.terms), |own| own.terms(section)))
    }

    pub fn is_late(&self, submission: &Summary) -> bool {
        let terms = self.terms(submission.student.as_deref(), &submission.problem);
        terms.is_some_and(|terms| terms.is_late(submission.submitted_at))
    }
}

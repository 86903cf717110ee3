//! The site's sections, and the terms on which their problems are set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a problem is worth where `site.toml` does not say.
pub const DEFAULT_POINTS: f64 = 1.0;
const SECONDS_A_DAY: u64 = 24 * 3600;

/// Every problem of a site, by section.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// In the order of the site. None is empty.
    pub sections: Vec<CourseSection>,
    /// The id that a problem has now, by each that it once had.
    pub renamed: BTreeMap<String, String>,
    /// The sections that it is known to have had. Only a server remembers them.
    pub earlier: Vec<SectionName>,
}

/// Problems that share a heading and terms.
#[derive(Clone, Debug, Default)]
pub struct CourseSection {
    /// The problems that no section lists have none.
    pub title: Option<String>,
    /// Their ids, in order.
    pub problems: Vec<String>,
    /// Its dates, points and limits.
    pub terms: Terms,
    /// Whether `site.toml` gives it any terms.
    pub is_assignment: bool,
}

/// The dates, points and limits of an assignment. Times are in seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Terms {
    /// When its problems are published.
    pub opens: Option<i64>,
    /// The last second that is on time.
    pub due: Option<i64>,
    /// The last second in which a submission is taken.
    pub closes: Option<i64>,
    /// What each problem is worth, by id.
    pub points: BTreeMap<String, f64>,
    /// The per cent of its mark that late work loses.
    pub late_penalty: f64,
    /// The per cent that it also loses for each day that has begun.
    pub late_penalty_per_day: f64,
    /// How often a student may submit to each problem.
    pub max_submissions: Option<u32>,
}

/// A reference to a section that can be stored. It outlasts a change of the title or of the problems.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SectionName {
    /// The title that it had.
    pub title: Option<String>,
    /// The problems that it had.
    pub problems: Vec<String>,
}

impl Course {
    /// The section that has the problem with this id.
    pub fn section_of(&self, problem: &str) -> Option<&CourseSection> {
        self.sections.iter().find(|section| section.has(problem))
    }

    /// The section that a stored name now stands for. Problems say more than titles, since weeks get renumbered.
    pub fn find(&self, name: &SectionName) -> Option<&CourseSection> {
        let titled = self.sections.iter().find(|section| section.title == name.title);
        let was_another = |section: &CourseSection| {
            self.earlier.iter().any(|earlier| earlier.title != name.title && self.has_most_of(section, earlier))
        };
        titled
            .filter(|section| self.shared(section, name) > 0)
            .or_else(|| self.sections.iter().find(|section| self.has_most_of(section, name)))
            .or_else(|| titled.filter(|section| !was_another(section)))
    }

    fn has_most_of(&self, section: &CourseSection, name: &SectionName) -> bool {
        section.title.is_some() && 2 * self.shared(section, name) > name.problems.len()
    }

    fn shared(&self, section: &CourseSection, name: &SectionName) -> usize {
        name.problems.iter().filter(|id| section.has(self.renamed.get(*id).unwrap_or(id))).count()
    }

    /// Whether students may know of this problem at a time in milliseconds since 1970.
    pub fn is_open_at(&self, problem: &str, time: i64) -> bool {
        self.section_of(problem).is_none_or(|section| section.is_open_at(time))
    }

    /// Whether any section is an assignment.
    pub fn has_assignments(&self) -> bool {
        self.sections.iter().any(|section| section.is_assignment)
    }

    /// Whether a section's marks are part of the total. Beside assignments, other problems are practice.
    pub fn counts(&self, section: &CourseSection) -> bool {
        section.is_assignment || !self.has_assignments()
    }

    /// Opens every section now, for a preview.
    pub fn open_all(&mut self) {
        self.sections.iter_mut().for_each(|section| section.terms.opens = None);
    }
}

impl CourseSection {
    /// Whether the problem with this id is one of its own.
    pub fn has(&self, problem: &str) -> bool {
        self.problems.iter().any(|own| own == problem)
    }

    /// A lasting reference to it.
    pub fn name(&self) -> SectionName {
        SectionName { title: self.title.clone(), problems: self.problems.clone() }
    }

    /// What one of its problems is worth.
    pub fn points_for(&self, problem: &str) -> f64 {
        self.terms.points.get(problem).copied().unwrap_or(DEFAULT_POINTS)
    }

    /// What all of its problems are worth.
    pub fn points(&self) -> f64 {
        self.problems.iter().map(|problem| self.points_for(problem)).sum()
    }

    /// Whether it has opened by a time in milliseconds since 1970. One that has closed can still be read.
    pub fn is_open_at(&self, time: i64) -> bool {
        self.terms.opens.is_none_or(|opens| time >= opens * 1000)
    }
}

/// Each time of arrival is in milliseconds since 1970.
impl Terms {
    /// Whether work that arrives then is late. Without a due date, only work after the close is.
    pub fn is_late(&self, arrival: i64) -> bool {
        self.seconds_late(arrival) > 0
    }

    /// Whether work that arrives then is refused.
    pub fn is_closed_at(&self, arrival: i64) -> bool {
        self.closes.is_some_and(|closes| arrival / 1000 > closes)
    }

    /// The per cent of its mark that work loses by arriving then. It never falls as time goes on.
    pub fn penalty(&self, arrival: i64) -> f64 {
        // Such work is stored only if the close was later when it came.
        if self.is_closed_at(arrival) {
            return 100.0;
        }
        match self.seconds_late(arrival).div_ceil(SECONDS_A_DAY) {
            0 => 0.0,
            days => (self.late_penalty + self.late_penalty_per_day * days as f64).min(100.0),
        }
    }

    /// The same terms, with both deadlines later and with more submissions.
    pub fn extended_by(&self, seconds: i64, submissions: u32) -> Self {
        Self {
            due: self.due.map(|due| due + seconds),
            closes: self.closes.map(|closes| closes + seconds),
            max_submissions: self.max_submissions.map(|most| most.saturating_add(submissions)),
            ..self.clone()
        }
    }

    fn seconds_late(&self, arrival: i64) -> u64 {
        self.due.or(self.closes).map_or(0, |due| (arrival / 1000 - due).max(0) as u64)
    }
}

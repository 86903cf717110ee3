//! What a link leads to, and which mark goes with it.

use serde::{Deserialize, Serialize};
use wasmjudge_site::course::{CourseSection, SectionName};
use wasmjudge_site::marks::Marks;

use crate::catalogue::Shown;
use crate::db::lti::scores::Score;

/// The total's own maximum grows as assignments open, so its column is in per cent.
const TOTAL_MAXIMUM: f64 = 100.0;

/// It is stored, and outlasts edits to the problems.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Site,
    Section(SectionName),
    Problem(String),
}

/// A target as it is now.
pub struct Found<'a> {
    pub title: &'a str,
    /// The most that its column in a gradebook should hold.
    pub maximum: f64,
    /// Absent for the whole site.
    pub section: Option<&'a CourseSection>,
    /// The id of the problem, if it is just one.
    pub problem: Option<&'a str>,
}

impl Target {
    /// Nothing if it has been removed.
    pub fn find<'a>(&self, shown: &'a Shown) -> Option<Found<'a>> {
        Some(match self {
            Self::Site => Found { title: "All problems", maximum: TOTAL_MAXIMUM, section: None, problem: None },
            Self::Section(name) => {
                let section = shown.course.find(name)?;
                let title = section.title.as_deref().unwrap_or("Other problems");
                Found { title, maximum: section.points(), section: Some(section), problem: None }
            }
            Self::Problem(id) => {
                let problem = shown.problem(id)?;
                let section = shown.course.section_of(&problem.id)?;
                let maximum = section.points_for(&problem.id);
                Found { title: &problem.title, maximum, section: Some(section), problem: Some(&problem.id) }
            }
        })
    }
}

impl Found<'_> {
    /// When it opens, in seconds since 1970, if it is not open at a time in milliseconds.
    pub fn opens_after(&self, time: i64) -> Option<i64> {
        self.section.filter(|section| !section.is_open_at(time))?.terms.opens
    }

    /// Nothing if it is not open, or is worth no points.
    pub fn score_in(&self, marks: &Marks) -> Option<Score> {
        let section = self.section.map(|own| marks.sections.iter().find(|section| section.title == own.title));
        let score = match (section, self.problem) {
            (None, _) => {
                let has_mark = marks.sections.iter().any(|section| section.counts && section.mark.is_some());
                Score { given: has_mark.then_some(marks.total), maximum: marks.out_of }
            }
            (Some(section), None) => Score { given: section?.mark, maximum: section?.out_of },
            (Some(section), Some(id)) => {
                let problem = section?.problems.iter().find(|problem| problem.id == id)?;
                Score { given: problem.mark, maximum: problem.out_of }
            }
        };
        (score.maximum > 0.0).then_some(score)
    }
}

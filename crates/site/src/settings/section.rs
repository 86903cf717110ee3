//! One `[[sections]]` table of `site.toml`, and the checks of its terms.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::Mistake;
use super::dates::{self, WholeDay};
use crate::course::{CourseSection, DEFAULT_POINTS, Terms};

const MOST_POINTS: f64 = 1e6;

/// A value whose type is checked here, where the message can say what to write.
type Setting = Option<Spanned<Value>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectionSettings {
    pub title: Spanned<String>,
    pub problems: Vec<Spanned<String>>,
    opens: Setting,
    due: Setting,
    closes: Setting,
    points: Setting,
    late_penalty: Setting,
    late_penalty_per_day: Setting,
    max_submissions: Setting,
}

impl SectionSettings {
    pub fn is_assignment(&self) -> bool {
        let Self { opens, due, closes, points, late_penalty, late_penalty_per_day, max_submissions, .. } = self;
        [opens, due, closes, points, late_penalty, late_penalty_per_day, max_submissions].iter().any(|it| it.is_some())
    }

    pub fn checked(&self, zone: Option<&TimeZone>) -> Result<CourseSection, Mistake> {
        let problems: Vec<_> = self.problems.iter().map(|id| id.get_ref().clone()).collect();
        let opens = read("opens", &self.opens, |value| dates::moment(value, WholeDay::Start, zone))?;
        let due = read("due", &self.due, |value| match dates::moment(value, WholeDay::End, zone)? {
            due if opens.is_some_and(|opens| due <= opens) => Err("is not after `opens`".into()),
            due => Ok(due),
        })?;
        let closes = read("closes", &self.closes, |value| match dates::moment(value, WholeDay::End, zone)? {
            closes if due.is_some_and(|due| closes < due) => Err("is before `due`".into()),
            closes if opens.is_some_and(|opens| closes <= opens) => Err("is not after `opens`".into()),
            closes => Ok(closes),
        })?;
        let penalty = |value: &Value| due.ok_or("needs a `due` date".into()).and_then(|_| per_cent(value));
        let points = read("points", &self.points, |value| points(value, &problems))?;
        let terms = Terms {
            opens,
            due,
            closes,
            points: points.unwrap_or_else(|| same_for_each(DEFAULT_POINTS, &problems)),
            late_penalty: read("late_penalty", &self.late_penalty, penalty)?.unwrap_or(0.0),
            late_penalty_per_day: read("late_penalty_per_day", &self.late_penalty_per_day, penalty)?.unwrap_or(0.0),
            max_submissions: read("max_submissions", &self.max_submissions, limit)?,
        };
        Ok(CourseSection {
            title: Some(self.title.get_ref().clone()),
            problems,
            terms,
            is_assignment: self.is_assignment(),
        })
    }
}

fn read<T>(key: &str, setting: &Setting, parse: impl Fn(&Value) -> Result<T, String>) -> Result<Option<T>, Mistake> {
    let Some(value) = setting else { return Ok(None) };
    parse(value.get_ref()).map(Some).map_err(|cause| Mistake::at(value, format_args!("`{key}` {cause}")))
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn same_for_each(points: f64, problems: &[String]) -> BTreeMap<String, f64> {
    problems.iter().map(|id| (id.clone(), points)).collect()
}

fn points(value: &Value, problems: &[String]) -> Result<BTreeMap<String, f64>, String> {
    let amount = |value: &Value| {
        let forms = "write points = 10 for each problem, or points = { sum = 10, maze = 20 }";
        let points = number(value).filter(|points| (0.0..=MOST_POINTS).contains(points));
        points.ok_or_else(|| format!("takes numbers from 0 to {MOST_POINTS}; {forms}"))
    };
    let Value::Table(table) = value else { return Ok(same_for_each(amount(value)?, problems)) };
    if let Some(stranger) = table.keys().find(|id| !problems.contains(id)) {
        return Err(format!("names {stranger:?}, which is not among this section's problems"));
    }
    let of_problem = |id: &String| {
        let value = table.get(id).ok_or_else(|| format!("leaves out {id:?}; write 0 if it is worth nothing"))?;
        Ok((id.clone(), amount(value)?))
    };
    problems.iter().map(of_problem).collect()
}

fn per_cent(value: &Value) -> Result<f64, String> {
    let with_sign = value.as_str().and_then(|text| text.trim().strip_suffix('%')?.trim().parse().ok());
    match (number(value).or_else(|| value.as_str()?.trim().parse().ok()), with_sign) {
        (Some(share), _) if 0.0 < share && share < 1.0 => {
            Err(format!("is in per cent; write 20 for a fifth, or \"{share}%\" if you mean so little"))
        }
        (Some(amount), _) | (_, Some(amount)) if (0.0..=100.0).contains(&amount) => Ok(amount),
        _ => Err("takes a per cent from 0 to 100, such as 20".into()),
    }
}

fn limit(value: &Value) -> Result<u32, String> {
    let limit = value.as_integer().and_then(|limit| u32::try_from(limit).ok()).filter(|limit| *limit > 0);
    limit.ok_or_else(|| "takes a whole number from 1 up; leave it out for no limit".into())
}

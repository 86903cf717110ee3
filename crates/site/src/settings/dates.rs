//! Reads a date of `site.toml` as one moment, or says why it is not one.

use jiff::civil::{self, DateTime};
use jiff::tz::{self, TimeZone};
use toml::Value;
use toml::value::{Datetime, Offset};

const EXAMPLE: &str = "2027-01-31T17:00:00+01:00";
/// Any other year is a slip.
const YEARS: std::ops::RangeInclusive<u16> = 2000..=2999;

/// What a date with no time stands for.
#[derive(Clone, Copy)]
pub enum WholeDay {
    Start,
    End,
}

/// In seconds since 1970. An error is to follow the name of the key.
pub fn moment(value: &Value, whole_day: WholeDay, zone: Option<&TimeZone>) -> Result<i64, String> {
    let written = match value {
        Value::Datetime(written) => Some(*written),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    let Some(Datetime { date: Some(date), time, offset }) = written else {
        return Err(format!("is not a date; write one like {EXAMPLE}"));
    };
    if !YEARS.contains(&date.year) {
        return Err(format!("is in the year {}", date.year));
    }
    let day = civil::Date::new(date.year as i16, date.month as i8, date.day as i8).map_err(not_a_date)?;
    let time_of_day = match (time, whole_day) {
        (Some(time), _) => civil::Time::new(time.hour as i8, time.minute as i8, time.second.unwrap_or(0) as i8, 0),
        (None, WholeDay::Start) => Ok(civil::Time::midnight()),
        (None, WholeDay::End) => civil::Time::new(23, 59, 59, 0),
    };
    let local = DateTime::from_parts(day, time_of_day.map_err(not_a_date)?);
    let moment = match (offset, zone) {
        (Some(offset), _) => fixed(offset)?.to_timestamp(local).map_err(not_a_date)?,
        // Some zones change their clocks at midnight, and a day still has a start and an end there.
        (None, Some(zone)) if time.is_none() => zone.to_timestamp(local).map_err(not_a_date)?,
        (None, Some(zone)) => zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
            format!("is skipped or comes twice when the clocks change; give it an offset, as in {EXAMPLE}")
        })?,
        // The server's own zone is often UTC, which the teacher would not notice until the deadline.
        (None, None) => {
            return Err(format!(
                "has no time zone; put a line such as time_zone = \"Europe/Berlin\" at the top of the file, or write \
                 the date like {EXAMPLE}"
            ));
        }
    };
    Ok(moment.as_second())
}

fn fixed(offset: Offset) -> Result<tz::Offset, String> {
    match offset {
        Offset::Z => Ok(tz::Offset::UTC),
        Offset::Custom { minutes } => tz::Offset::from_seconds(i32::from(minutes) * 60).map_err(not_a_date),
    }
}

fn not_a_date(error: jiff::Error) -> String {
    format!("is not a date: {error}")
}

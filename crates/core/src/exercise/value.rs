//! Compares the values that calls return, and shows them.

use std::fmt::Write;

use serde_json::{Number, Value};

use crate::compare::{Comparison, Mode, Tolerance};
use crate::text;

/// Right programs round differently, so a problem that states no tolerance still has this one.
const ROUNDING_ERROR: f64 = 1e-9;
const LONGEST_BRIEF: usize = 100;
/// Up to here, every whole number is a float too.
const LARGEST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

/// A language's words for nothing, false and true.
pub(crate) type Constants = [&'static str; 3];
pub(crate) const JSON: Constants = ["null", "false", "true"];

/// Whether a result counts as the expected one, which [`super::Type::admit`] has passed.
pub(crate) fn is_right(expected: &Value, actual: &Value, comparison: &Comparison) -> bool {
    match (expected, actual) {
        (Value::Array(expected), Value::Array(actual)) if comparison.mode == Mode::UnorderedLines => {
            expected.len() == actual.len()
                && sorted(expected).iter().zip(sorted(actual)).all(|(one, other)| is_same(one, other, comparison))
        }
        _ => is_same(expected, actual, comparison),
    }
}

fn is_same(expected: &Value, actual: &Value, comparison: &Comparison) -> bool {
    match (expected, actual) {
        (Value::Number(expected), Value::Number(actual)) => is_close(expected, actual, comparison.tolerance),
        (Value::String(expected), Value::String(actual)) if comparison.ignore_case => {
            expected.eq_ignore_ascii_case(actual)
        }
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(one, other)| is_same(one, other, comparison))
        }
        (Value::Object(expected), Value::Object(actual)) => {
            let has = |(key, one)| actual.get(key).is_some_and(|other| is_same(one, other, comparison));
            expected.len() == actual.len() && expected.iter().all(has)
        }
        _ => expected == actual,
    }
}

fn is_close(expected: &Number, actual: &Number, tolerance: Option<Tolerance>) -> bool {
    let (Some(wanted), Some(found)) = (expected.as_f64(), actual.as_f64()) else { return false };
    if expected.is_f64() {
        return tolerance.unwrap_or(Tolerance::either(ROUNDING_ERROR)).allows(wanted, found);
    }
    expected == actual || (wanted == found && found.abs() < LARGEST_EXACT_FLOAT)
}

/// In an order that does not depend on whether a number is written as `1` or `1.0`.
fn sorted(items: &[Value]) -> Vec<&Value> {
    let mut keyed: Vec<_> = items.iter().map(|item| (order_key(item), item)).collect();
    keyed.sort_by(|(one, _), (other, _)| one.cmp(other));
    keyed.into_iter().map(|(_, item)| item).collect()
}

fn order_key(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{:.6}", number.as_f64().unwrap_or_default()),
        Value::Array(items) => format!("{:?}", Vec::from_iter(items.iter().map(order_key))),
        Value::Object(entries) => format!("{:?}", Vec::from_iter(entries.iter().map(|(key, it)| (key, order_key(it))))),
        other => other.to_string().to_ascii_lowercase(),
    }
}

/// A value as a program would write it.
pub(crate) fn show(value: &Value, constants: Constants) -> String {
    let mut shown = String::new();
    write(value, constants, usize::MAX, &mut shown);
    shown
}

/// As much of that as fits in a sentence.
pub(crate) fn brief(value: &Value, constants: Constants) -> String {
    let mut shown = String::new();
    write(value, constants, LONGEST_BRIEF, &mut shown);
    text::shorten(shown.as_bytes(), LONGEST_BRIEF)
}

/// It stops early once `shown` is longer than `most`.
fn write(value: &Value, constants: Constants, most: usize, shown: &mut String) {
    let mut sequence = |[open, close]: [char; 2], parts: &mut dyn Iterator<Item = (Option<&String>, &Value)>| {
        shown.push(open);
        for (index, (key, part)) in parts.enumerate() {
            if shown.len() > most {
                break;
            }
            shown.push_str(if index > 0 { ", " } else { "" });
            key.inspect(|key| _ = write!(shown, "{}: ", Value::from(key.as_str())));
            write(part, constants, most, shown);
        }
        shown.push(close);
    };
    match value {
        Value::Array(items) => sequence(['[', ']'], &mut items.iter().map(|item| (None, item))),
        Value::Object(entries) => sequence(['{', '}'], &mut entries.iter().map(|(key, item)| (Some(key), item))),
        Value::Null => shown.push_str(constants[0]),
        Value::Bool(truth) => shown.push_str(constants[1 + usize::from(*truth)]),
        Value::Number(_) | Value::String(_) => _ = write!(shown, "{value}"),
    }
}

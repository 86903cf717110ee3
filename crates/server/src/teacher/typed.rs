//! Checks what staff type into forms.

use crate::http::refusal::Refusal;

pub const LONGEST_REASON: usize = 500;

/// Text that must be there. `what` names it in the refusal, and `most` is in letters.
pub fn text(typed: &str, what: &str, most: usize) -> Result<String, Refusal> {
    let text = optional_text(typed, what, most)?;
    if text.is_empty() { Err(Refusal::invalid(format!("Write a {what}."))) } else { Ok(text) }
}

pub fn optional_text(typed: &str, what: &str, most: usize) -> Result<String, Refusal> {
    // A browser counts a line break as one letter, and sends it as two.
    let text = typed.trim().replace("\r\n", "\n");
    if text.chars().count() > most {
        return Err(Refusal::invalid(format!("A {what} may have at most {most} letters.")));
    }
    Ok(text)
}

/// A whole number, or nothing for an empty field.
pub fn count(typed: &str, what: &str, range: std::ops::RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let refusal =
        || Refusal::invalid(format!("The {what} must be a whole number from {} to {}.", range.start(), range.end()));
    typed.trim().parse().ok().filter(|count| range.contains(count)).map(Some).ok_or_else(refusal)
}

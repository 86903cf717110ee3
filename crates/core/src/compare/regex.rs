//! An answer that is a regular expression.

use regex_lite::{Regex, RegexBuilder};

use super::{Difference, excerpt};
use crate::text;

/// Finding the line at fault takes one more match for each line of the expression.
const MOST_LINES_TRIED: usize = 200;

fn compile(expression: &str, end: &str, ignore_case: bool) -> Result<Regex, regex_lite::Error> {
    // By itself first, so that a stray `)` cannot close our group.
    Regex::new(expression)?;
    RegexBuilder::new(&format!(r"\A(?:{expression}){end}")).case_insensitive(ignore_case).build()
}

/// Without blanks at the ends of lines, and without empty lines at the end.
fn tidied(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n")
}

/// The line of an expression, from 1, after which it can no longer be read, with the reason.
pub(super) fn mistake(expected: &[u8]) -> Option<(usize, String)> {
    let expression = tidied(expected);
    let error = Regex::new(&expression).err()?;
    let sound_lines = beginnings(&expression).enumerate().filter(|(_, start)| Regex::new(start).is_ok()).last();
    Some((sound_lines.map_or(1, |(index, _)| index + 2), format!("this is not a regular expression: {error}")))
}

/// Its first line, its first two, and so on, but not all of them.
fn beginnings(expression: &str) -> impl Iterator<Item = &str> {
    expression.match_indices('\n').take(MOST_LINES_TRIED).map(|(end, _)| &expression[..end])
}

/// The expression must match all of the output.
pub(super) fn compare(expected: &[u8], actual: &[u8], ignore_case: bool) -> Option<Difference> {
    let (expression, output) = (tidied(expected), tidied(actual));
    let end_of_match = |part: &str, end| Some(compile(part, end, ignore_case).ok()?.find(&output)?.end());
    if end_of_match(&expression, r"\z").is_some() {
        return None;
    }
    let matched = beginnings(&expression).map_while(|start| Some((start.len(), end_of_match(start, r"(?:\n|\z)")?)));
    let (expression_done, output_done) = matched.last().map_or((0, 0), |(length, end)| (length + 1, end));
    let next_line = |text: &str, at: usize| {
        let length = text[at..].find('\n').unwrap_or(text.len() - at);
        excerpt(text.as_bytes(), &(at..at + length), 0)
    };
    let (wanted, line) = (next_line(&expression, expression_done), text::line_number(output.as_bytes(), output_done));
    let message = match output_done == output.len() {
        false if wanted == next_line(&output, output_done) => {
            format!(
                "Line {line} is the same as the pattern {wanted}, in which signs such as $ ( ) . need a \\ before them"
            )
        }
        true => format!("Expected a match for {wanted} next, but the output ends"),
        false => format!("From line {line}: expected a match for {wanted}, found {}", next_line(&output, output_done)),
    };
    Some(Difference {
        line,
        expected_at: expression_done.min(expected.len()),
        actual_at: output_done.min(actual.len()),
        message,
    })
}

//! Says what to write instead, where the parser's own message would mean little to a teacher.

const TOP_KEYS: [&str; 8] =
    ["format", "title", "languages", "server", "publish_scripts", "time_zone", "libraries", "order"];
const SECTION_KEYS: [&str; 9] = [
    "title",
    "problems",
    "opens",
    "due",
    "closes",
    "points",
    "late_penalty",
    "late_penalty_per_day",
    "max_submissions",
];
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// What is wrong with the line at which the parser gave this message.
pub fn explain(line: &str, message: &str) -> String {
    let line = line.trim();
    let cause = advice(line, message).unwrap_or_else(|| message.trim().into());
    if line.is_empty() { cause } else { format!("{cause}\n    {line:.200}") }
}

fn advice(line: &str, message: &str) -> Option<String> {
    if let Some(table) = line.strip_prefix('[').filter(|_| !message.starts_with("missing field")) {
        let name = table.trim_start_matches('[').trim_start().to_lowercase();
        let is_meant = ["section", "assignment"].iter().any(|word| name.starts_with(word)) && !name.contains('.');
        return is_meant.then(|| "each section or assignment starts with [[sections]], in double brackets".into());
    }
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
    if message.starts_with("unknown field") {
        return misplaced(key);
    }
    if message.starts_with("duplicate key") && SECTION_KEYS.contains(&key) {
        return Some(format!("`{key}` is given twice; if another section starts here, put [[sections]] above it"));
    }
    let outside_quotes = line.split('"').step_by(2);
    if outside_quotes.into_iter().any(|part| part.contains(CURLY_QUOTES)) || line.ends_with(CURLY_QUOTES) {
        return Some("this has curly quotes, as a word processor makes them; type straight ones, like \"this\"".into());
    }
    let form = match key {
        _ if value.is_empty() && line.contains(':') => return Some("write = after a key, and not a colon".into()),
        "opens" | "due" | "closes" => {
            "is not a date; write year-month-day, as in 2027-01-31, or with a time from 00:00 to 23:59, as in \
             2027-01-31T17:00:00"
        }
        "late_penalty" | "late_penalty_per_day" => "takes a number with no % sign, such as 20 or 2.5",
        "points" => "takes a number such as 10 or 2.5, or a table such as { sum = 10, maze = 20 }",
        "max_submissions" => "takes a whole number from 1 up; leave it out for no limit",
        "title" | "time_zone" | "server" => "takes text between two straight quotes, like \"this\"",
        "problems" | "order" | "languages" | "libraries" => "takes a list such as [\"one\", \"two\"]",
        _ => return None,
    };
    Some(format!("`{key}` {form}"))
}

fn misplaced(key: &str) -> Option<String> {
    if TOP_KEYS.contains(&key) {
        return Some(format!("`{key}` must be at the top of the file, above the first [[sections]]"));
    }
    SECTION_KEYS
        .contains(&key)
        .then(|| format!("`{key}` belongs to a section, so it must be below a [[sections]] line"))
}

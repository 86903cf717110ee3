//! Whose a file is, by the name that a course platform gave it in its export.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Each finds the student in a path, and the name that the student gave the file.
static NAMINGS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let moodle = r"(?:^|/)(?<student>[^/]+)_\d+_assignsubmission_(?:file|onlinetext)_?/?(?<name>.+)";
    let blackboard = r"(?:^|/)[^/]*_(?<student>[^/_]+)_attempt_[\d-]{19}_?(?<name>.+)";
    // It numbers a file that is handed in again, as `main-2.py`.
    let canvas = r"(?:^|/)(?<student>[^/_]+)_(?:LATE_)?\d+_\d+_(?<name>.+?)(?:-\d+)?(?<extension>\.\w+)$";
    [moodle, blackboard, canvas].map(|pattern| Regex::new(pattern).expect("the pattern is valid")).into()
});

/// The student, and the path of the file within their work. Otherwise a folder or a lone file has the student's name.
pub fn owner_of(path: &str) -> (String, String) {
    if let Some(found) = NAMINGS.iter().find_map(|naming| naming.captures(path)) {
        let extension = found.name("extension").map_or("", |extension| extension.as_str());
        return (found["student"].into(), format!("{}{extension}", &found["name"]));
    }
    let by_file = || (path.rsplit_once('.').map_or(path, |(stem, _)| stem), path);
    let (student, name) = path.split_once('/').unwrap_or_else(by_file);
    (student.into(), name.into())
}

/// The number that tells two students of one name apart, where the platform gives one.
pub fn participant_in(path: &str) -> Option<&str> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"_(\d+)_(?:assignsubmission_|\d+_)").expect("the pattern is valid"));
    Some(NUMBER.captures(path)?.get(1)?.as_str())
}

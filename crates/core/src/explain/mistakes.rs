//! Puts a compiler's first error or a warning into plain words, if the language lists it.

use std::collections::BTreeMap;

use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasmjudge_inspect::{Finding, Listing, Site};

use super::{Explanation, sentences};
use crate::Language;

/// An error, in the form of clang, javac or the linker, or else in that of Python or JavaScript.
const ERROR: &str =
    r"^(?:(?:(?<file>\S.*?):(?<line>\d+)(?::\d+)?|wasm-ld): (?:fatal )?error|[A-Za-z]+Error): (?<message>.*)";
/// The line before an error of the second form that says where it is.
const HEADING: &str = r#"^(?: *File "|\b)(?<file>[^"]+)(?:", line |:)(?<line>\d+)$"#;
/// What clang says next.
const REMARK: &str = r"^(?<file>\S.*?):(?<line>\d+):\d+: (?:(?<note>note)|warning|(?:fatal )?error): (?<message>.*)";
/// What javac says next, below the line and its caret.
const DETAIL: &str = r"^ +((?:symbol|location|required|found|reason|first type|second type):) +(.*)";

/// A common error, and what to say of it. The first that matches applies.
///
/// Its patterns are compiled on use, since there are many and most programs need none.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    /// Names the sentence, for pages that say it in another language.
    pub kind: String,
    /// Patterns, one of which must match from the start of the error's message. Each of the error's notes follows
    /// that on a line of its own, as `LINE: MESSAGE` or as javac's `symbol: NAME`. Named groups become the finding's values.
    pub when: Vec<String>,
    /// A pattern that must also occur in the student's line, with `{name}` for that group. Its groups count too.
    #[serde(default)]
    pub code: Option<String>,
    /// The names that each header or package declares, between spaces. If there are any, the group `name` must be among them,
    /// and gives the value `header`.
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    /// It is about a warning, and explains a failure for which a second run finds no better cause.
    #[serde(default)]
    pub is_warning: bool,
    /// The sentence, with blanks for `line` and the other values.
    pub say: String,
}

impl Mistake {
    fn find(&self, error: &str, code: &str) -> Option<Finding> {
        let mut finding = self.when.iter().find_map(|when| {
            let values = groups(&format!(r"\A(?:{when})"), error)?;
            Some(Finding { kind: self.kind.clone(), values })
        })?;
        if let Some(pattern) = &self.code {
            let name = finding.values.get("name").map_or("", String::as_str);
            finding.values.extend(groups(&pattern.replace("{name}", &regex_lite::escape(name)), code)?);
        }
        if self.headers.is_empty() {
            return Some(finding);
        }
        let name = finding.values.get("name")?;
        let (header, _) = self.headers.iter().find(|(_, names)| names.split_whitespace().any(|known| known == name))?;
        Some(finding.with("header", header))
    }
}

/// The named groups of a pattern's first match.
pub(super) fn groups(pattern: &str, text: &str) -> Option<BTreeMap<String, String>> {
    let regex = Regex::new(pattern).ok()?;
    let found = regex.captures(text)?;
    let group = |name: &str| Some((name.into(), found.name(name)?.as_str().into()));
    Some(regex.capture_names().flatten().filter_map(group).collect())
}

/// Explains the first error. Those after it often only follow from it.
pub(super) fn explain(language: &Language, listing: &Listing, diagnostics: &str) -> Option<Explanation> {
    by_rules(language.mistakes.iter().filter(|mistake| !mistake.is_warning), listing, diagnostics)
}

/// Explains the first warning that is known to make programs fail.
pub(super) fn explain_warning(language: &Language, listing: &Listing, diagnostics: &str) -> Option<Explanation> {
    let mut warnings = diagnostics.lines().filter(|line| line.contains(": warning: "));
    let rules = || language.mistakes.iter().filter(|mistake| mistake.is_warning);
    warnings.find_map(|warning| by_rules(rules(), listing, &warning.replacen(": warning: ", ": error: ", 1)))
}

fn by_rules<'a>(
    mut rules: impl Iterator<Item = &'a Mistake>,
    listing: &Listing,
    diagnostics: &str,
) -> Option<Explanation> {
    let (error, site) = first_error(listing, diagnostics)?;
    let (file, line) = site.and_then(|site| listing.place(site)).unzip();
    let code = site.map(|site| listing.text(site).trim_end());
    rules.find_map(|mistake| {
        let mut finding = mistake.find(&error, code.unwrap_or_default())?;
        finding.values.extend(line.map(|line| ("line".into(), line.to_string())));
        Some(Explanation {
            message: sentences::fill(&mistake.say, &finding)?,
            finding,
            file: file.map(Into::into),
            line,
            code: code.map(Into::into),
            ..Explanation::default()
        })
    })
}

/// Its message with its notes, and the student's line that caused it.
fn first_error(listing: &Listing, diagnostics: &str) -> Option<(String, Option<Site>)> {
    let (error, heading, remark) = (Regex::new(ERROR).ok()?, Regex::new(HEADING).ok()?, Regex::new(REMARK).ok()?);
    let site_of = |found: &Captures| listing.site(found.name("file")?.as_str(), found["line"].parse().ok()?);
    let (mut lines, mut headed) = (diagnostics.lines(), None);
    let found = lines.find_map(|line| {
        headed = heading.captures(line).and_then(|found| site_of(&found)).or(headed);
        error.captures(line)
    })?;
    let (mut text, mut site) = (found["message"].to_owned(), site_of(&found).or(headed));
    let (detail, below) = (Regex::new(DETAIL).ok()?, lines.clone().skip(2).take_while(|line| line.starts_with(' ')));
    text.extend(below.filter_map(|line| detail.captures(line)).map(|it| format!("\n{} {}", &it[1], &it[2])));
    for note in lines.filter_map(|line| remark.captures(line)).take_while(|remark| remark.name("note").is_some()) {
        text += &format!("\n{}: {}", &note["line"], &note["message"]);
        // An error inside a library's template is the fault of the line that used the template.
        if note["message"].ends_with("requested here") || note["message"].ends_with("required here") {
            site = site.or(site_of(&note));
        }
    }
    Some((text, site))
}

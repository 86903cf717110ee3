//! Takes out of a compiler's or a runtime's message what differs from one student to the next.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use wasmjudge_core::explain::{Finding, SENTENCES};

const LONGEST: usize = 120;
/// Stands for a name or a number.
const BLANK: &str = "…";

macro_rules! pattern {
    ($text:literal) => {
        LazyLock::new(|| Regex::new($text).expect("the pattern is valid"))
    };
}

/// In the form of clang, javac, rustc or the linker, or else in that of Python or JavaScript.
static ERROR: LazyLock<Regex> = pattern!(
    r"^(?:(?:\S.*?:\d+: |wasm-ld: )?(?:fatal )?error(?:\[\w+\])?: (?:\S+\.o: )?(?<plain>.+)|(?<named>[A-Za-z]+Error: .+))"
);
/// A guess at what was meant, or another name for a type or a character.
static ASIDE: LazyLock<Regex> = pattern!(r"(?i)[;.] did you mean.*| \((?:aka '[^']*'|U\+\w+|detected at line \d+)\)");
/// The quote of `can't` follows a letter, and opens nothing.
static QUOTED: LazyLock<Regex> = pattern!(r#"\B'[^']*'|"[^"]*"|`[^`]*`"#);
static NUMBER: LazyLock<Regex> = pattern!(r"\b\d[\w.]*");
static LINKERS_NAME: LazyLock<Regex> = pattern!(r"symbol: .*");
/// javac puts no quotes around names.
static JAVAS_NAME: LazyLock<Regex> =
    pattern!(r"\b(?<kind>variable|method|constructor|class|package|named|found for) (?<name>[\w$.]+(?:\([^)]*\))?)");
/// These follow such a word in javac's messages, and are no names.
const JAVAS_WORDS: [&str; 4] = ["declaration", "expected", "body", "does"];
static TEMPLATES_BLANK: LazyLock<Regex> = pattern!(r"\{[^}]*\}");

/// The errors after the first often only follow from it.
pub fn first_error(diagnostics: &str, language: &str) -> Option<String> {
    let found = diagnostics.lines().find_map(|line| ERROR.captures(line))?;
    let message = found.name("plain").or(found.name("named"))?.as_str();
    let message = LINKERS_NAME.replace(message, format!("symbol: {BLANK}"));
    if language != "java" {
        return Some(without_particulars(&message));
    }
    let without_name = |found: &Captures| match JAVAS_WORDS.contains(&&found["name"]) {
        true => found[0].to_owned(),
        false => format!("{} {BLANK}", &found["kind"]),
    };
    Some(without_particulars(&JAVAS_NAME.replace_all(&message, without_name)))
}

/// Its name, without what it says after the colon.
pub fn exception(error: &str) -> Option<String> {
    let error = error.strip_prefix("Uncaught ").unwrap_or(error);
    let name = error.split_once(": ").map_or(error, |(name, _)| name);
    Some(without_particulars(name)).filter(|name| name.contains(char::is_alphabetic))
}

/// Its sentence, with the blanks left open.
pub fn finding(finding: &Finding) -> Option<String> {
    let (_, sentence) = SENTENCES.iter().find(|(kind, _)| *kind == finding.kind)?;
    Some(TEMPLATES_BLANK.replace_all(sentence, BLANK).into_owned())
}

/// Quoted punctuation stays, since a missing `;` is another mistake than a missing `}`.
fn without_particulars(message: &str) -> String {
    let without_name = |found: &Captures| match found[0].contains(char::is_alphanumeric) {
        true => format!("'{BLANK}'"),
        false => found[0].to_owned(),
    };
    let message = ASIDE.replace_all(message, "");
    let message = QUOTED.replace_all(&message, without_name);
    NUMBER.replace_all(&message, BLANK).trim().chars().take(LONGEST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compile_errors_lose_their_names_and_numbers() {
        for (language, said, alike) in [
            (
                "c",
                "main.c:1:9: warning: unused 'x'\nmain.c:2:7: error: expected ';' after expression",
                "expected ';' after expression",
            ),
            (
                "cpp",
                "main.cpp:3:5: error: use of undeclared identifier 'cout'; did you mean 'std::cout'?",
                "use of undeclared identifier '…'",
            ),
            (
                "cpp",
                "main.cpp:3:5: error: invalid operands to binary expression ('string' (aka 'basic_string<char>') and 'int')",
                "invalid operands to binary expression ('…' and '…')",
            ),
            (
                "c",
                "main.c:4:3: error: too few arguments to function call, expected 2, have 1",
                "too few arguments to function call, expected …, have …",
            ),
            ("c", "wasm-ld: error: main.o: undefined symbol: total", "undefined symbol: …"),
            (
                "java",
                "Main.java:5: error: variable sum might not have been initialized",
                "variable … might not have been initialized",
            ),
            (
                "java",
                "Main.java:5: error: variable n is already defined in method main(String[])",
                "variable … is already defined in method …",
            ),
            (
                "java",
                "Main.java:2: error: invalid method declaration; return type required",
                "invalid method declaration; return type required",
            ),
            (
                "python",
                "  File \"main.py\", line 1\n    error: x\nSyntaxError: expected ':'",
                "SyntaxError: expected ':'",
            ),
            (
                "python",
                "SyntaxError: unterminated string literal (detected at line 7)",
                "SyntaxError: unterminated string literal",
            ),
            ("python", "SyntaxError: can't use 'x' here", "SyntaxError: can't use '…' here"),
        ] {
            assert_eq!(first_error(said, language).as_deref(), Some(alike));
        }
        assert_eq!(first_error("It is not a module.", "wasm"), None);
    }

    #[test]
    fn an_exception_is_known_by_its_name() {
        for (error, name) in [
            ("IndexError: list index out of range", Some("IndexError")),
            ("java.util.NoSuchElementException", Some("java.util.NoSuchElementException")),
            ("Uncaught std::out_of_range: vector::_M_range_check: __n (which is 3)", Some("std::out_of_range")),
            ("Assertion failed: n > 0", Some("Assertion failed")),
            ("5", None),
            ("", None),
        ] {
            assert_eq!(exception(error).as_deref(), name);
        }
    }
}

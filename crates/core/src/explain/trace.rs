//! Reads where and why a Java program crashed from the stack trace that it printed.

use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_inspect::{Finding, Frame, Listing, State};

use super::{Explanation, mistakes, reading};

const HEADING: &str = "Exception in thread \"";
const CAUSE: &str = "\nCaused by: ";
const OVERFLOW: &str = "out_of_stack";

/// The kind of finding, and what an exception must start with after its package. Its calls follow on their own lines.
const KNOWN: &[(&str, &str)] = &[
    (
        "index_outside",
        r"\w*IndexOutOfBoundsException: Index:? (?<index>-?\d+)(?: out of bounds for length|, Size:) (?<length>\d+)",
    ),
    (
        "range_outside",
        r"StringIndexOutOfBoundsException: (?:begin |Range \[)(?<start>-?\d+), (?:end )?(?<end>-?\d+)\D+(?<length>\d+)",
    ),
    ("division_by_zero", r"ArithmeticException: (?:/|BigInteger divide|Division) by zero"),
    ("null_reference", r"NullPointerException"),
    ("empty_number", r#"NumberFormatException: (?:For input string: ""|empty String)"#),
    ("unreadable_number", r#"NumberFormatException: For input string: (?<text>".{0,60}")"#),
    ("input_mismatch", r"InputMismatchException"),
    ("input_ended", r"NoSuchElementException.*\n.*java\.util\.Scanner\."),
    ("no_element_left", r"(?:NoSuchElement|EmptyStack)Exception\n\tat java\.base/"),
    ("changed_in_loop", r"ConcurrentModificationException"),
    ("bad_length", r"NegativeArraySizeException: (?<length>-\d+)"),
    ("bad_cast", r"ClassCastException: class (?<given>\S+) cannot be cast to class (?<expected>\S+)"),
    ("fixed_collection", r"UnsupportedOperationException.*\n.*java\.util\.(?:Immutable|Abstract|Collections\$Unmod)"),
    ("wrong_conversion", r"IllegalFormatConversionException: (?<format>\w) != (?:[\w.]+\.)?(?<given>\S+)"),
    (
        "faulty_format",
        r"(?:IllegalFormatPrecision|UnknownFormatConversion|MissingFormat\w+|FormatFlagsConversionMismatch)Exception",
    ),
    (OVERFLOW, r"StackOverflowError"),
];

/// One of the library has its module and a slash before its class.
static CALL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\tat ([^/\n]+)\.([^.\n]+)\((.+):(\d+)\)$").expect("the pattern is valid"));

/// Explains the deepest cause that passed through the student's code.
pub(super) fn explain(stderr: &[u8], listing: &Listing) -> Option<Explanation> {
    let stderr = String::from_utf8_lossy(stderr);
    let (_, trace) = stderr.rsplit_once(HEADING)?.1.split_once("\" ")?;
    trace.rsplit(CAUSE).find_map(|exception| {
        let mut frames: Vec<_> =
            CALL.captures_iter(exception).filter_map(|call| frame(call.extract().1, listing)).collect();
        let finding = finding(exception, frames.first()?);
        // A trace is cut off, so it does not tell how deep an overflow was.
        let depth = if finding.kind == OVERFLOW { frames.len().min(State::MOST_FRAMES) } else { frames.len() };
        frames.truncate(State::MOST_FRAMES);
        reading::in_state(&State { frames, depth: depth as u32, ..State::default() }, finding, listing)
    })
}

fn finding(exception: &str, innermost: &Frame) -> Finding {
    let known = KNOWN.iter().find_map(|(kind, pattern)| {
        let values = mistakes::groups(&format!(r"\Ajava\.(?:lang|util)\.{pattern}"), exception)?;
        Some(Finding { kind: (*kind).into(), values })
    });
    let error = exception.lines().next().unwrap_or_default().trim_end_matches('.');
    match known {
        Some(finding) if finding.kind == OVERFLOW => finding.with("function", &innermost.function),
        Some(finding) => finding,
        None => Finding::new("error").with("error", format!("{error:.200}")),
    }
}

/// A trace names a file without its folder, so the class's package decides between files of one name.
fn frame([class, method, file, line]: [&str; 4], listing: &Listing) -> Option<Frame> {
    let (package, class) = class.rsplit_once('.').unwrap_or(("", class));
    let ending_in = |end: String| {
        let paths = listing.first_sites().keys();
        paths.filter(|path| format!("/{path}").ends_with(&end)).min_by_key(|path| path.len())
    };
    let file = ending_in(format!("/{}/{file}", package.replace('.', "/"))).or_else(|| ending_in(format!("/{file}")))?;
    let function = match method {
        "<init>" | "<clinit>" => class.rsplit('$').next()?,
        _ if method.starts_with("lambda$") => "lambda",
        _ => method,
    };
    let line = line.parse().ok().filter(|line| listing.site(file, u64::from(*line)).is_some())?;
    Some(Frame { function: function.into(), file: file.clone(), line, variables: Vec::new() })
}

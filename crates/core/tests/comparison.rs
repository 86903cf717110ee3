//! The comparators, on chosen pairs and against naive models.

use bytes::Bytes;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use wasmjudge_core::compare::{Comparison, Difference, Mode, Tolerance};
use wasmjudge_core::text;

const MODES: [Mode; 6] =
    [Mode::Lines, Mode::Exact, Mode::ExactButFinalNewlines, Mode::Tokens, Mode::TokensByLine, Mode::UnorderedLines];

fn by(mode: Mode) -> Comparison {
    Comparison { mode, ..Comparison::default() }
}

fn compare(rule: Comparison, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Option<Difference> {
    rule.compare(&Bytes::copy_from_slice(answer.as_ref()), &Bytes::copy_from_slice(output.as_ref()))
}

#[test]
fn white_space() {
    // One letter for each of `MODES`: accepted or wrong.
    let rows = [
        ("4 9\n", "4 9\r\n", "AAAAAA"),
        ("4 9\r\n", "4 9\n", "AAAAAA"),
        ("6 7\n", "6\n7\n", "WWWAWW"),
        ("6 7\n", "6 7  \n\n", "AWWAAA"),
        ("6 7\n", "6  7\n", "WWWAAW"),
        ("a\n", " a\n", "WWWAAW"),
        ("a\n", "a", "AWAAAA"),
        ("a\nb\n", "a\n\nb\n", "WWWAAW"),
        ("a\nb\nb\n", "b\na\nb\n", "WWWWWA"),
        ("a\nb\nb\n", "b\na\na\n", "WWWWWW"),
        ("", "\n", "AWAAAA"),
        ("12\n", "1\n", "WWWWWW"),
        ("a\n", "A\n", "WWWWWW"),
    ];
    for (answer, output, verdicts) in rows {
        let found = MODES.map(|mode| if compare(by(mode), answer, output).is_none() { 'A' } else { 'W' });
        assert_eq!(String::from_iter(found), verdicts, "{answer:?} against {output:?}");
    }
    assert!(compare(Comparison { strict_line_endings: true, ..by(Mode::Exact) }, "a\n", "a\r\n").is_some());
}

#[test]
fn an_answer_is_the_same_however_it_was_saved() {
    for saved in [&b"\xef\xbb\xbf7\r\n8\r\n"[..], b"\xff\xfe7\0\r\0\n\x008\0", b"7\r8\r"] {
        assert_eq!(compare(by(Mode::Lines), text::decode(&saved.into()).unwrap(), "7\n8\n"), None);
    }
    assert_eq!(text::decode(&Bytes::from_static(b"\xe5\n")), None);
}

#[test]
fn numbers() {
    let either = Tolerance::either(1e-6);
    let (absolute, relative) = (Tolerance { relative: None, ..either }, Tolerance { absolute: None, ..either });
    let rows = [
        (either, "2.5", "nan", false),
        (either, "2.5", "inf", false),
        (either, "0.000", "-0.000", true),
        (either, "0.5", "+.5e0", true),
        (either, "3", "3.", true),
        (either, "3", "3x", false),
        (either, "3", "3e", false),
        (either, "3", "0x3", false),
        (either, "nan", "nan", true),
        (either, "inf", "infinity", false),
        (either, "1e308", "-1e308", false),
        (absolute, "1000", "1000.0001", false),
        (relative, "1000", "1000.0001", true),
        (absolute, "0", "0.0000001", true),
        (relative, "0", "0.0000001", false),
    ];
    for (tolerance, answer, output, is_right) in rows {
        let rule = Comparison { tolerance: Some(tolerance), ..by(Mode::Tokens) };
        assert_eq!(compare(rule, answer, output).is_none(), is_right, "{answer} against {output} within {tolerance}");
    }
    assert!(compare(by(Mode::Tokens), "1.0", "1.00").is_some());
}

#[test]
fn messages_name_the_first_difference() {
    let rows: [(Mode, &str, &[u8], &str); 10] = [
        (Mode::Lines, "a\n", b" a\n", r#"Line 1: expected "a", found " a""#),
        (Mode::Lines, "a\nb\n", b"a\n\xfe\x1b\n", r#"Line 2: expected "b", found "\xFE\u{1b}""#),
        (Mode::Lines, "a b\n", "a\u{a0}b\n".as_bytes(), r#"Line 1: expected "a b", found "a\u{a0}b""#),
        (Mode::Lines, "a\n", b"\n", r#"Expected "a", but the output is empty"#),
        (Mode::Lines, "a\n\nb\n", b"a\n", r#"Expected "b" next, but the output ends at line 1"#),
        (Mode::Lines, "a\n", b"a\n\n\nb\n", r#"Line 4: expected the end of the output, found "b""#),
        (Mode::Exact, "a\nb\n", b"a\n", r#"Expected "b\n" next, but the output ends at line 1"#),
        (Mode::Tokens, "1 2 3", b"1\n2\n4", r#"Line 3: expected "3", found "4""#),
        (Mode::UnorderedLines, "a\nb\n", b"b\n", r#"The output lacks the line "a""#),
        (
            Mode::UnorderedLines,
            "a\n",
            b"a\na\n",
            r#"Line 2: found "a", which the answer does not have, or not so often"#,
        ),
    ];
    for (mode, answer, output, message) in rows {
        assert_eq!(compare(by(mode), answer, output).unwrap().message, message);
    }
    let long = |middle| format!("{0}{middle}{0}", "é".repeat(1000));
    let message = compare(by(Mode::Lines), long('1'), long('2')).unwrap().message;
    assert!(message.len() < 200 && message.contains("é1é") && message.contains("é2é") && !message.contains("\\x"));
}

#[test]
fn descriptions_say_what_applies() {
    let lenient = |mode| Comparison { ignore_case: true, tolerance: Some(Tolerance::either(1e-6)), ..by(mode) };
    assert_eq!(
        lenient(Mode::Tokens).description(),
        "token by token, ignoring white space, in either letter case, \
         with numbers within an absolute or relative error of 1e-6"
    );
    assert!(!lenient(Mode::UnorderedLines).description().contains("numbers"));
}

/// A text as the list of what matters in it.
fn parts(rule: Comparison, text: &str) -> Vec<String> {
    let runs = |text: &str| -> Vec<String> {
        let characters: Vec<_> = text.chars().collect();
        characters.chunk_by(|a, b| a.is_whitespace() == b.is_whitespace()).map(String::from_iter).collect()
    };
    let text = if rule.ignore_case { text.to_ascii_lowercase() } else { text.into() };
    let exact = |text: &str| runs(&if rule.strict_line_endings { text.into() } else { text.replace("\r\n", "\n") });
    let mut lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
    match rule.mode {
        Mode::Regex => unreachable!("an answer that is generated is no regular expression"),
        Mode::Exact => exact(&text),
        Mode::ExactButFinalNewlines => exact(text.trim_end_matches(['\r', '\n'])),
        Mode::Lines => runs(&lines.join("\n")),
        Mode::Tokens => text.split_whitespace().map(String::from).collect(),
        Mode::TokensByLine => {
            let filled = lines.iter().filter(|line| !line.is_empty());
            filled.flat_map(|line| line.split_whitespace().chain(["\n"])).map(String::from).collect()
        }
        Mode::TrimmedLines => {
            let filled = text.split(['\r', '\n']).filter(|line| !line.is_empty());
            filled.flat_map(|line| runs(line.trim()).into_iter().chain(["\n".into()])).collect()
        }
        Mode::UnorderedLines => {
            lines.sort();
            lines.into_iter().map(String::from).collect()
        }
    }
}

fn model_accepts(rule: Comparison, answer: &str, output: &str) -> bool {
    let number = |part: &str| part.parse().ok().filter(|number: &f64| number.is_finite());
    let same = |(one, other): (&String, &String)| match (rule.tolerance, number(one), number(other)) {
        (Some(Tolerance { absolute, relative }), Some(one), Some(other)) if rule.mode != Mode::UnorderedLines => {
            [absolute, relative.map(|share| share * one.abs())]
                .iter()
                .flatten()
                .any(|most| (one - other).abs() <= *most)
        }
        _ => one == other,
    };
    let (answer, output) = (parts(rule, answer), parts(rule, output));
    answer.len() == output.len() && answer.iter().zip(&output).all(same)
}

fn rules() -> impl Strategy<Value = Comparison> {
    let error = || proptest::option::of(Just(0.1));
    let tolerance =
        proptest::option::of((error(), error()).prop_map(|(absolute, relative)| Tolerance { absolute, relative }));
    let tolerance = tolerance.prop_map(|tolerance| tolerance.filter(|tolerance| *tolerance != Tolerance::default()));
    (select([&MODES[..], &[Mode::TrimmedLines]].concat()), any::<bool>(), tolerance, any::<bool>()).prop_map(
        |(mode, ignore_case, tolerance, strict_line_endings)| Comparison {
            mode,
            ignore_case,
            tolerance,
            strict_line_endings,
            scores_each_line: false,
        },
    )
}

/// An answer, and an output that is close to it, so that both verdicts are common.
fn pairs() -> impl Strategy<Value = (String, String)> {
    const WORDS: &[&str] = &["a", "A", "é", "1", "1.05", "1.0", "20", "21", "-0", "0", "nan", "a long stretch of text"];
    const BLANKS: &[&str] = &[" ", "\n", "\n", "\r\n", " \n", "\t", "\x0b", "\r", "\n\n", ""];
    let piece = |choices| {
        (select(choices), proptest::option::weighted(0.12, select(choices)))
            .prop_map(|(one, other)| (one, other.unwrap_or(one)))
    };
    proptest::collection::vec((piece(WORDS), piece(BLANKS)), 0..8)
        .prop_map(|pieces| pieces.into_iter().flat_map(|(word, blank)| [word, blank]).unzip())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn verdicts_are_those_of_the_model(rule in rules(), (answer, output) in pairs()) {
        let difference = compare(rule, &answer, &output);
        prop_assert_eq!(difference.is_none(), model_accepts(rule, &answer, &output));
        if let Some(Difference { line, expected_at, actual_at, message }) = difference {
            prop_assert!(expected_at <= answer.len() && !message.contains(['\n', '\r']));
            prop_assert_eq!(line as usize, output.as_bytes()[..actual_at].split(|byte| *byte == b'\n').count());
        }
    }
}

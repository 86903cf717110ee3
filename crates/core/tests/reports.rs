//! Previews, diffs and summaries, what a student may see of a report, and whether a claimed one holds.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use wasmjudge_core::diff::{DiffLine, DiffRow, diff};
use wasmjudge_core::problem::Limits;
use wasmjudge_core::report::{
    CaseReport, Cause, GroupReport, Preview, Provenance, SecretCases, Speaker, Standing, Transcript,
};
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::wasi::{Record, Side};
use wasmjudge_core::{Digest, Report, Verdict, Verdict::*};

fn texts() -> impl Strategy<Value = String> {
    let stretch = (select(&["a", "é", "🙂", "\n", "word ", "line\n"][..]), select(&[1, 2, 70, 1500][..]));
    proptest::collection::vec(stretch, 0..6)
        .prop_map(|all| all.iter().map(|(text, times)| text.repeat(*times)).collect())
}

fn text_of(line: &DiffLine) -> String {
    line.spans.iter().map(|(text, _)| text.as_str()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_preview_is_a_bounded_part_that_shows_its_place(mut whole in texts(), place: Index) {
        let offset = whole.floor_char_boundary(place.index(whole.len() + 1));
        whole.insert(offset, '!');
        let bytes = whole.as_bytes();
        let (head, tail, around) = (Preview::head(bytes), Preview::tail(bytes), Preview::around(bytes, offset));
        prop_assert!(whole.starts_with(&head.text) && whole.ends_with(&tail.text) && !tail.cut_after);
        let start = offset - around.text.find('!').unwrap();
        for (preview, start) in [(&head, 0), (&tail, whole.len() - tail.text.len()), (&around, start)] {
            prop_assert!(whole[start..].starts_with(&preview.text));
            prop_assert!(preview.text.len() <= 4096 && preview.text.lines().count() <= 100);
            prop_assert_eq!(preview.first_line as usize, whole[..start].split('\n').count());
            prop_assert_eq!((preview.cut_before, preview.cut_after), (start > 0, start + preview.text.len() < whole.len()));
        }
    }

    #[test]
    fn a_diff_holds_both_texts(old in "([ab ]{0,5}\n){0,8}", new in "([ab ]{0,5}\n){0,8}") {
        let rows = diff(&Preview::head(old.as_bytes()), &Preview::head(new.as_bytes()));
        let column = |side: fn(&DiffRow) -> Option<&DiffLine>| -> String {
            rows.iter().filter_map(side).map(|line| text_of(line) + "\n").collect()
        };
        prop_assert_eq!((&column(|row| row.expected.as_ref()), &column(|row| row.actual.as_ref())), (&old, &new));
        let same = old.lines().map(str::trim_end).eq(new.lines().map(str::trim_end));
        prop_assert_eq!(rows.iter().all(|row| !row.differs), same);
    }
}

#[test]
fn a_diff_marks_words() {
    let rows = diff(&Preview::head(b"same\none two\n"), &Preview::head(b"same \none \xfe\n"));
    assert_eq!(rows.iter().map(|row| row.differs).collect::<Vec<_>>(), [false, true]);
    let spans = vec![("one ".into(), false), ("\\xFE".into(), true)];
    assert_eq!(rows[1].actual, Some(DiffLine { number: 2, spans }));
}

#[test]
fn a_diff_pairs_lines_by_their_place_unless_one_is_plainly_extra() {
    let marked = |old: &str, new: &str| {
        let rows = diff(&Preview::head(old.as_bytes()), &Preview::head(new.as_bytes()));
        let number = |line: &Option<DiffLine>| line.as_ref().map_or(0, |line| line.number);
        rows.iter()
            .filter(|row| row.differs)
            .map(|row| (number(&row.expected), number(&row.actual)))
            .collect::<Vec<_>>()
    };
    assert_eq!(marked("yes\nno\nyes\nno\n", "no\nyes\nno\nyes\n"), [(1, 1), (2, 2), (3, 3), (4, 4)]);
    assert_eq!(marked("yes\nno\nyes\nno\n", "no\nyes\nno\n"), [(1, 1), (2, 2), (3, 3), (4, 0)]);
    assert_eq!(marked("1\n2\n3\n", "2\n3\n4\n"), [(1, 1), (2, 2), (3, 3)]);
    assert_eq!(marked("1\n2\n3\n", "debug\n1\n2\n3\n"), [(0, 1)]);
}

#[test]
fn where_previews_are_cut_is_no_difference() {
    for (width, wrong_line) in [(4, 500), (60, 500), (60, 51), (60, 3)] {
        let line = |number| format!("{number:width$}\n");
        let answer: String = (1..1000).map(line).collect();
        let offset = answer.find(&line(wrong_line)).unwrap();
        let output = format!("{}{}\n{}", &answer[..offset], "extra ".repeat(30), &answer[offset..]);
        let rows = diff(&Preview::around(answer.as_bytes(), offset), &Preview::around(output.as_bytes(), offset + 50));
        let differing = rows.iter().filter(|row| row.differs).map(|row| row.actual.as_ref().map(|line| line.number));
        assert_eq!(differing.collect::<Vec<_>>(), [Some(wrong_line)], "in lines of {width}");
    }
}

#[test]
fn a_transcript_keeps_both_ends_and_numbers_its_exchanges() {
    let exchanges = [(Side::Solution, 4), (Side::Judge, 2)].repeat(500);
    let record = Record {
        judge: "j\n".repeat(501).into(),
        solution: "a\nb\n".repeat(500).into(),
        turns: [(Side::Judge, 2)].into_iter().chain(exchanges).collect(),
        ..Record::default()
    };
    let Transcript { head, omitted, tail } = Transcript::from(&record);
    let start: Vec<_> = head[..4].iter().map(|line| (line.from, line.exchange, line.text.as_str())).collect();
    let (judge, solution) = (Speaker::Judge, Speaker::Solution);
    assert_eq!(start, [(judge, 0, "j"), (solution, 1, "a"), (solution, 1, "b"), (judge, 1, "j")]);
    assert_eq!((head.len() + omitted as usize + tail.len(), tail.last().unwrap().exchange), (1501, 500));
}

/// Its cases are named from 1.
fn report(verdicts: &[Verdict]) -> Report {
    let case = |(number, &verdict): (u64, _)| CaseReport {
        name: number.to_string(),
        verdict,
        fuel: Some(number * 100),
        stdout_sha256: Some(Digest::of(b"output")),
        ..CaseReport::default()
    };
    let verdict = verdicts.iter().copied().find(|verdict| *verdict != AC).unwrap_or(AC);
    Report { verdict, cases: (1..).zip(verdicts).map(case).collect(), ..Report::default() }
}

fn changed(report: &Report, change: impl FnOnce(&mut Report)) -> Report {
    let mut report = report.clone();
    change(&mut report);
    report
}

#[test]
fn summaries() {
    let crashes = changed(&report(&[RE, RE, RE]), |report| {
        let causes = [Cause::StackOverflow, Cause::Exit { code: 3 }, Cause::StackOverflow];
        report.cases.iter_mut().zip(causes).for_each(|(case, cause)| case.cause = Some(cause));
    });
    let rows = [
        (report(&[AC]), "Passed 1 case in your browser."),
        (report(&[AC, AC]), "Passed all 2 cases in your browser."),
        (
            Report { unchecked: 3, ..report(&[AC, AC]) },
            "Passed 2 cases in your browser. 3 cases could not be checked here, being secret.",
        ),
        (
            report(&[TLE, TLE, TLE, AC, WA]),
            "Cases 1, 2 and 3 ran out of time. Case 5 gave a wrong answer. Passed 1 of 5 cases in your browser.",
        ),
        (report(&[WA; 9]), "Cases 1, 2, 3, 4, 5 and 4 more gave a wrong answer. Passed 0 of 9 cases in your browser."),
        (
            crashes,
            "Cases 1 and 3 crashed with a stack overflow. Case 2 exited with code 3. \
             Passed 0 of 3 cases in your browser.",
        ),
        (
            Report {
                score: Some(100.0 / 3.0),
                max_score: Some(100.0),
                skipped: vec!["3".into()],
                ..report(&[AC, MLE])
            },
            "Case 2 ran out of memory. Passed 1 of 3 cases in your browser. 1 case did not need to run. \
             Score: 33.3333 of 100.",
        ),
        (Report { verdict: CE, ..Report::default() }, "The program did not compile (judged in your browser)."),
        (Report { error: Some("no disk\ndetails".into()), ..Report::default() }, "Could not judge: no disk"),
    ];
    for (mut report, summary) in rows {
        report.attribute_to(Provenance::Browser);
        assert_eq!(report.summary, summary);
    }
}

#[test]
fn a_missing_or_unknown_provenance_is_unverified() {
    for json in ["{}", r#"{"provenance": "notarised"}"#] {
        assert_eq!(serde_json::from_str::<Report>(json).unwrap().provenance, Provenance::Unverified);
    }
}

#[test]
fn a_student_sees_nothing_that_is_for_staff() {
    let hidden = || Some(Preview::head(b"HIDDEN"));
    let secret_crash = changed(&report(&[WA, RE]), |report| {
        (report.cases[0].message, report.cases[0].staff_message) = ("shown".into(), Some("HIDDEN".into()));
        let case = &mut report.cases[1];
        (case.secret, case.message, case.cause) =
            (true, "HIDDEN".into(), Some(Cause::Uncaught { error: "HIDDEN".into() }));
        (case.input, case.expected, case.stdout, case.stderr) = (hidden(), hidden(), hidden(), hidden());
        report.attribute_to(Provenance::Confirmed);
    });
    let fault = |secret, message: &str| {
        changed(&report(&[SE]), |report| {
            (report.cases[0].secret, report.cases[0].message) = (secret, message.into());
            report.error = Some(message.into());
        })
    };
    for report in [&secret_crash, &fault(true, "HIDDEN"), &fault(false, "the checker crashed\nHIDDEN")] {
        let seen = serde_json::to_string(&report.clone().for_student()).unwrap();
        assert!(!seen.contains("HIDDEN"), "{seen}");
    }
    let shown = secret_crash.for_student();
    assert_eq!(shown.cases.iter().map(|case| case.message.as_str()).collect::<Vec<_>>(), ["shown"]);
    assert_eq!(shown.secret, Some(SecretCases { count: 1, verdict: Some(RE), ..SecretCases::default() }));
}

/// The first of four cases is public. Those that have no verdict were skipped.
fn with_secrets(verdicts: &[Verdict], seconds: f64) -> Report {
    changed(&report(verdicts), |report| {
        report.limits = Some(Limits { seconds: 2.0, ..Limits::default() });
        for case in &mut report.cases[1..] {
            (case.secret, case.time, case.memory) = (true, Some(seconds), Some((seconds * 1e6) as u64));
        }
        report.skipped = (verdicts.len() + 1..=4).map(|number| number.to_string()).collect();
        report.skipped_secret = report.skipped.clone();
        report.groups = vec![GroupReport { cases: vec!["1".into(), "2".into(), "4".into()], ..GroupReport::default() }];
        report.attribute_to(Provenance::Confirmed);
    })
}

#[test]
fn a_student_cannot_tell_which_secret_case_failed_or_what_one_used() {
    let seen =
        |verdicts: &[Verdict], seconds| serde_json::to_string(&with_secrets(verdicts, seconds).for_student()).unwrap();
    assert_eq!(seen(&[AC, WA, AC, AC], 0.1), seen(&[AC, AC, WA, TLE], 1.9));
    assert_eq!(seen(&[AC, TLE], 2.0), seen(&[AC, AC, AC, TLE], 2.0));
    assert_eq!(seen(&[AC; 4], 0.51), seen(&[AC; 4], 1.0));

    let passed = with_secrets(&[AC; 4], 0.51).for_student();
    assert_eq!((passed.standing, passed.secret.as_ref().unwrap().slowest), (Standing::Confirmed, Some(1.0)));
    assert_eq!(passed.summary, "Passed all 4 cases on the server, confirmed.");
    let failed = "A secret case ran out of time. Public cases passed on the server, confirmed: 1 of 1.";
    assert_eq!(with_secrets(&[AC, TLE], 2.0).for_student().summary, failed);

    let guess = changed(&with_secrets(&[AC, TLE], 2.0), |claim| claim.cases[1].fuel = Some(1));
    for truth in [with_secrets(&[AC, TLE], 2.0), with_secrets(&[AC, AC, TLE], 2.0)] {
        assert_eq!(Agreement::between(&guess, &truth), Agreement::Agrees);
    }
}

#[test]
fn claims() {
    let truth = changed(&report(&[AC, WA, TLE]), |truth| {
        (truth.cases[2].secret, truth.score) = (true, Some(40.0));
        (truth.basis.language, truth.basis.judging_version) = ("c".into(), Some(2));
    });
    let check = |claim: Report, difference: &str| {
        let expected = if difference.is_empty() { Agreement::Agrees } else { Agreement::Differs(difference.into()) };
        assert_eq!(Agreement::between(&claim, &truth), expected);
    };
    check(truth.clone(), "");
    check(report(&[AC, WA]), "");
    check(Report { verdict: WA, ..Report::default() }, "");
    check(changed(&truth, |claim| claim.cases[2].stdout_sha256 = Some(Digest::of(b"guess"))), "");

    check(Report { verdict: AC, ..Report::default() }, "verdict: claimed AC, found WA");
    check(Report { verdict: AC, ..report(&[AC, WA]) }, "verdict: claimed AC, found WA");
    check(report(&[AC]), "verdict: claimed AC, found WA");
    check(Report { skipped: vec!["2".into()], ..report(&[AC]) }, "verdict: claimed AC, found WA");
    check(Report { score: Some(100.0), ..report(&[AC, WA]) }, "score: claimed 100, found 40");
    check(report(&[AC, AC]), "case 2 verdict: claimed AC, found WA");
    check(changed(&truth, |claim| claim.cases[0].fuel = Some(1)), "case 1 fuel: claimed 1, found 100");
    check(changed(&truth, |claim| claim.basis.language = "cpp".into()), "language: claimed cpp, found c");
    check(report(&[AC, WA, TLE, AC]), "case \"4\" is claimed, but the problem has no such case");

    let older = changed(&truth, |claim| (claim.basis.judging_version, claim.cases[0].fuel) = (Some(1), Some(1)));
    let why = "the judging version has changed: claimed 1, found 2";
    assert_eq!(Agreement::between(&older, &truth), Agreement::OutOfDate(why.into()));

    let fails_in_secret = changed(&report(&[AC, WA]), |truth| truth.cases[1].secret = true);
    assert_eq!(Agreement::between(&report(&[AC]), &fails_in_secret), Agreement::Agrees);
}

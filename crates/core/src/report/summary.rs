//! Puts a report into a few sentences, merging the cases that failed alike.

use super::{CaseReport, Cause, Report, SecretCases, Verdict};

const MOST_NAMES: usize = 5;
const MOST_KINDS: usize = 5;

pub(super) fn summarize(report: &Report) -> String {
    let how = report.provenance.phrase();
    let mut sentences = match (report.verdict, &report.error) {
        (_, Some(error)) => return format!("Could not judge: {}", error.lines().next().unwrap_or_default()),
        (Verdict::CE, _) if report.cases.is_empty() && report.secret.is_none() => {
            return format!("The program did not compile (judged {how}).");
        }
        _ => failures(&report.cases),
    };
    sentences.extend(report.secret.as_ref().and_then(secret_failure));
    let (secret_passed, has_unpassed_secret) = match &report.secret {
        Some(secret) if secret.verdict == Some(Verdict::AC) => (secret.count as usize, false),
        secret => (0, secret.is_some()),
    };
    let total = report.cases.len() + report.skipped.len() + secret_passed;
    let passed = report.cases.iter().filter(|case| case.verdict == Verdict::AC);
    let only_ran = passed.clone().filter(|case| case.cause == Some(Cause::NotCompared)).count();
    sentences.push(match passed.count() - only_ran + secret_passed {
        passed if has_unpassed_secret => format!("Public cases passed {how}: {passed} of {total}."),
        0 if only_ran == total => format!("Ran {} {how}.", count(total)),
        passed if passed == total && (total == 1 || report.unchecked > 0) => format!("Passed {} {how}.", count(total)),
        passed if passed == total => format!("Passed all {total} cases {how}."),
        passed => format!("Passed {passed} of {} {how}.", count(total)),
    });
    let notes = [
        (only_ran, "had no answer to compare with"),
        (report.skipped.len(), "did not need to run"),
        (report.unchecked as usize, "could not be checked here, being secret"),
    ];
    sentences.extend(notes.into_iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{} {what}.", count(n))));
    if let Some(score) = report.score {
        let most = report.max_score.map(|most| format!(" of {}", round(most))).unwrap_or_default();
        sentences.push(format!("Score: {}{most}.", round(score)));
    }
    sentences.join(" ")
}

fn secret_failure(secret: &SecretCases) -> Option<String> {
    let cause = secret.by_clock.then_some(Cause::Clock);
    let case = CaseReport { verdict: secret.verdict?, cause, ..CaseReport::default() };
    Some(format!("A secret case {}.", predicate(&case)?))
}

fn round(points: f64) -> f64 {
    (points * 1e4).round() / 1e4
}

fn count(cases: usize) -> String {
    format!("{cases} case{}", if cases == 1 { "" } else { "s" })
}

fn failures(cases: &[CaseReport]) -> Vec<String> {
    let mut kinds: Vec<(String, Vec<&str>)> = Vec::new();
    let mut others = Vec::new();
    for (case, what) in cases.iter().filter_map(|case| Some((case.name.as_str(), predicate(case)?))) {
        match kinds.iter().position(|(known, _)| *known == what) {
            Some(kind) => kinds[kind].1.push(case),
            None if kinds.len() < MOST_KINDS => kinds.push((what, vec![case])),
            None => others.push(case),
        }
    }
    kinds.push(("failed in other ways".into(), others));
    kinds.iter().filter_map(|(what, names)| Some(format!("{} {what}.", subject(names)?))).collect()
}

fn subject(names: &[&str]) -> Option<String> {
    Some(match names.split_last()? {
        (only, []) => format!("Case {only}"),
        (last, rest) if rest.len() <= MOST_NAMES => format!("Cases {} and {last}", rest.join(", ")),
        _ => format!("Cases {} and {} more", names[..MOST_NAMES].join(", "), names.len() - MOST_NAMES),
    })
}

fn predicate(case: &CaseReport) -> Option<String> {
    let fixed = match (case.verdict, &case.cause) {
        (Verdict::AC, _) => return None,
        (Verdict::WA, Some(Cause::NoOutputFile)) => "wrote no output file",
        (Verdict::WA, Some(Cause::PartlyRight)) => "gave a partly right answer",
        (Verdict::WA, Some(Cause::OnlyPrompts)) => "gave the right output, but with prompts",
        (Verdict::WA, Some(Cause::PrintedInstead { .. })) => "printed the result in place of returning it",
        (Verdict::WA, Some(Cause::TestFailed)) => "failed",
        (Verdict::WA, _) => "gave a wrong answer",
        (Verdict::PE, _) => "gave output in the wrong format",
        (Verdict::TLE, Some(Cause::Deadlock)) => "stalled, with the program and the interactor waiting for each other",
        (Verdict::TLE, Some(Cause::Clock)) => "ran out of time by the clock, though not by fuel",
        (Verdict::TLE, _) => "ran out of time",
        (Verdict::MLE, _) => "ran out of memory",
        (Verdict::OLE, _) => "wrote too much output",
        (Verdict::RE, Some(Cause::Exit { code })) => return Some(format!("exited with code {code}")),
        (Verdict::RE, Some(Cause::Signal { number })) => return Some(format!("ended with signal {number}")),
        (Verdict::RE, Some(Cause::Uncaught { error })) if !error.is_empty() => {
            return Some(format!("crashed with {error}"));
        }
        (Verdict::RE, Some(Cause::Uncaught { .. })) => "crashed with an uncaught exception",
        (Verdict::RE, Some(Cause::Abort)) => "aborted",
        (Verdict::RE, Some(Cause::StackOverflow)) => "crashed with a stack overflow",
        (Verdict::RE, Some(Cause::DivisionByZero)) => "crashed with a division by zero",
        (Verdict::RE, Some(Cause::Overflow)) => "crashed with an arithmetic overflow",
        (Verdict::RE, Some(Cause::BadAddress)) => "crashed on a bad address",
        (Verdict::RE, Some(Cause::NullPointer)) => "crashed on a null pointer",
        (Verdict::RE, Some(Cause::ReadOnly)) => "crashed on a write to a constant",
        (Verdict::RE, Some(Cause::BadFree)) => "crashed on a double or invalid free",
        (Verdict::RE, Some(Cause::NoFunction { name })) => return Some(format!("found no function {name}")),
        (Verdict::RE, Some(Cause::Checked { .. })) => "had a fault in the checked build",
        (Verdict::RE, Some(Cause::ReadsInput)) => "asked for input where there is none",
        (Verdict::RE, Some(Cause::EndedEarly)) => "exited too early",
        (Verdict::RE, _) => "crashed",
        (Verdict::CE, _) => "did not compile with its test code",
        (Verdict::SE, _) => "could not be judged",
    };
    Some(fixed.into())
}

//! Finds the points that a checker gave. Judges read the same checker in different ways.

use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_wasi::{Ending, Outcome};

use crate::scoring::{Amount, Award, Scale};
use crate::{Verdict, text};

const SCORE_FILE: &str = "feedback/score.txt";
const MULTIPLIER_FILE: &str = "feedback/score_multiplier.txt";
/// By Hydro's numbers, from 1.
const HYDRO_STATUSES: [Verdict; 6] = [Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE, Verdict::RE];

/// What testlib prints before the checker's own words. Hydro takes the `ok` for one of those.
static TESTLIB_OPENING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A(wrong answer|wrong output format|partially correct \(\d+\)|points (1|100)(\.0*)?) ")
        .expect("the pattern is valid")
});
static HYDRO_DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\A\s*(score|status)\((\d+)\)").expect("the pattern is valid"));

/// The award, if there is one, or what is wrong with it.
type Found = Result<Option<Award>, String>;

enum TestlibPoints {
    /// From `quitp`.
    Number(f64),
    /// From `_pc`.
    Percent(i32),
}

/// The exit code of `_pc` may be any, even 0, so it is known by the line that testlib prints.
fn testlib_points(outcome: &Outcome) -> Result<Option<TestlibPoints>, String> {
    const OPENINGS: [&str; 6] = ["ok", "wrong ", "FAIL", "unexpected eof", "points ", "partially correct ("];
    const POINTS_EXIT: i32 = 7;
    let Ending::Exit(code) = outcome.ending else { return Ok(None) };
    let said = String::from_utf8_lossy(&outcome.stderr);
    // Only the first such line is the checker's own: later ones may quote the solution.
    let line = said.lines().find(|line| OPENINGS.iter().any(|opening| line.starts_with(opening))).unwrap_or_default();
    let percent = line.strip_prefix("partially correct (").and_then(|rest| rest.split(')').next()?.parse::<i32>().ok());
    Ok(match percent.filter(|percent| code == *percent || code.checked_sub(50) == Some(*percent)) {
        Some(percent) => Some(TestlibPoints::Percent(percent)),
        None if code == POINTS_EXIT => {
            let word = line.strip_prefix("points ").and_then(|rest| rest.split_whitespace().next());
            Some(TestlibPoints::Number(number(word.unwrap_or_default().as_bytes())?))
        }
        None => None,
    })
}

pub(super) fn testlib(outcome: &Outcome, scale: Scale) -> Found {
    let amount = testlib_points(outcome)?.map(|points| match points {
        TestlibPoints::Number(number) => Amount::on(scale, number),
        TestlibPoints::Percent(percent) => Amount::Share(f64::from(percent) / 100.0),
    });
    Ok(amount.map(|amount| Award { amount, verdict: None }))
}

pub(super) fn dmoj_testlib(outcome: &Outcome, scale: Scale) -> Found {
    match testlib_points(outcome)? {
        Some(TestlibPoints::Number(number)) => Ok(Some(Award::with_verdict(Amount::on(scale, number), Verdict::AC))),
        Some(TestlibPoints::Percent(_)) => Err("gave points by `_pc`, which DMOJ does not read".into()),
        None => Ok(None),
    }
}

pub(super) fn hydro_testlib(outcome: &Outcome, _: Scale) -> Found {
    let directives = hydro_directives(&String::from_utf8_lossy(&outcome.stderr));
    let share = |number: f64| if number > 1.0 { number / 100.0 } else { number };
    let (share, mut verdict) = match (testlib_points(outcome)?, outcome.ending) {
        (Some(TestlibPoints::Number(number)), _) if share(number) == 1.0 => (1.0, Verdict::AC),
        (Some(TestlibPoints::Number(number)), _) => (share(number), Verdict::WA),
        (Some(TestlibPoints::Percent(percent)), _) => (share(percent.into()), Verdict::WA),
        (None, _) if directives.is_empty() => return Ok(None),
        (None, Ending::Exit(0)) => (1.0, Verdict::AC),
        (None, Ending::Exit(1 | 2)) => (0.0, Verdict::WA),
        (None, _) => return Ok(None),
    };
    let mut amount = Amount::ShareRoundedDown(share);
    for (name, digits) in directives {
        if name == "score" {
            amount = Amount::Points(number(digits.as_bytes())?);
        } else {
            let status = digits.parse().ok().and_then(|status: usize| HYDRO_STATUSES.get(status.checked_sub(1)?));
            verdict = *status.ok_or_else(|| format!("asked for status({digits}), which is no verdict of a case"))?;
        }
    }
    Ok(Some(Award::with_verdict(amount, verdict)))
}

/// The run of `score(n)` and `status(n)` at the start of the first line of a message that has one.
fn hydro_directives(said: &str) -> Vec<(String, String)> {
    let message = TESTLIB_OPENING.replace(said, "");
    let mut rest = message.lines().find(|line| HYDRO_DIRECTIVE.is_match(line)).unwrap_or_default();
    let mut directives = Vec::new();
    while let Some(found) = HYDRO_DIRECTIVE.captures(rest) {
        directives.push((found[1].into(), found[2].into()));
        rest = &rest[found[0].len()..];
    }
    directives
}

pub(super) fn kattis(outcome: &Outcome, _: Scale) -> Found {
    let file = |name| outcome.files.get(name).filter(|_| outcome.ending == Ending::Exit(42));
    let amount = match (file(SCORE_FILE), file(MULTIPLIER_FILE)) {
        (None, None) => return Ok(None),
        (Some(points), None) => Amount::Points(number(points)?),
        (None, Some(share)) => Amount::Share(number(share)?),
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".into()),
    };
    Ok(Some(Award::with_verdict(amount, Verdict::AC)))
}

pub(super) fn hydro_kattis(outcome: &Outcome, _: Scale) -> Found {
    let file = outcome.files.get(SCORE_FILE).filter(|_| outcome.ending == Ending::Exit(43));
    let points = file.and_then(|points| number(points).ok());
    Ok(points.map(|points| Award::with_verdict(Amount::Points(points), Verdict::WA)))
}

fn number(word: &[u8]) -> Result<f64, String> {
    let parsed = fast_float2::parse(word.trim_ascii()).ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| format!("gave the score {:?}, which is not a number", text::shorten(word, 40)))
}
